use super::{Opener, Rating, Terms};
use crate::players::rating_table::Elo;
use crate::players::{Level, Opponent, Rank};
use crate::rng::{Rng, Seed};
use crate::rules::Size;

const FAIR: Terms = Terms { size: Size::STANDARD, opener: Opener::Neither };
const HARD: Opponent = Opponent::Level(Level::Hard);

fn settled(value: Elo) -> Rating {
    Rating { value, uncertainty: Elo(100.0) }
}

fn gain(rating: Rating, terms: Terms, is_won: bool) -> f64 {
    rating.after(HARD, terms, is_won).value.0 - rating.value.0
}

#[test]
fn an_even_game_moves_a_rating_equally_either_way_and_narrows_it() {
    let rating = settled(HARD.rating());
    let (up, down) = (gain(rating, FAIR, true), gain(rating, FAIR, false));
    assert!(up > 10.0 && (up + down).abs() < 1e-6, "{up} {down}");
    assert!(rating.after(HARD, FAIR, true).uncertainty < rating.uncertainty);
}

#[test]
fn a_win_is_worth_less_to_the_opener_and_less_on_a_small_board() {
    let rating = settled(HARD.rating());
    let openers = [Opener::Player, Opener::Neither, Opener::Opponent];
    let gains = openers.map(|opener| gain(rating, Terms { opener, ..FAIR }, true));
    assert!(gains[0] < gains[1] && gains[1] < gains[2], "{gains:?}");
    assert!(gain(rating, Terms { size: Size::of::<7>(), ..FAIR }, true) < gains[1]);
}

#[test]
fn no_number_of_wins_on_five_by_five_buys_a_rating() {
    for opener in [Opener::Player, Opener::Neither, Opener::Opponent] {
        let terms = Terms { size: Size::of::<5>(), opener };
        let rating = (0..500).fold(Rating::default(), |now, _| now.after(HARD, terms, true));
        assert!(rating.value < Opponent::from(Level::Medium).rating(), "{rating:?}");
        assert!(rating.uncertainty > Elo(400.0) && rating.has_outgrown(terms), "{rating:?}");
    }
}

#[test]
fn a_board_that_cannot_raise_a_rating_cannot_lower_it() {
    let terms = Terms { size: Size::of::<5>(), opener: Opener::Player };
    assert_eq!(gain(settled(HARD.rating()), terms, false), 0.0);
}

#[test]
fn a_foregone_result_changes_nothing() {
    let newcomer = Rating::default();
    assert_eq!(newcomer.after(Rank::LOWEST.into(), FAIR, true), newcomer);
    assert_eq!(newcomer.after(Level::Master.into(), FAIR, false), newcomer);
}

#[test]
fn whoever_opens_is_given_a_higher_rank() {
    let rating = settled(HARD.rating());
    let rank = |opener| rating.even_rank(Terms { size: Size::of::<7>(), opener });
    assert!(rank(Opener::Player) > rank(Opener::Neither));
    assert!(rank(Opener::Neither) > rank(Opener::Opponent));
}

#[test]
fn a_newcomer_who_opens_on_a_small_board_starts_low() {
    let terms = Terms { size: Size::of::<5>(), opener: Opener::Player };
    assert_eq!(Rating::default().even_rank(terms).number(), 4);
}

/// Here the results are drawn by the Elo odds. `hex bench auto` plays real games.
#[test]
fn a_newcomer_of_any_strength_is_placed_in_fifteen_games_and_then_wins_about_half() {
    let (players, later_games, rng) = (200, 30, &mut Rng::new(Seed(1)));
    for truth in Rank::all() {
        let (mut placed, mut wins) = (0, 0);
        for _ in 0..players {
            let mut rating = Rating::default();
            for game in 0..15 + later_games {
                let rank = rating.even_rank(FAIR);
                let [own, other] = [truth, rank].map(|rank| Opponent::from(rank).rating());
                let is_won = rng.chance(own.score_against(other));
                placed += usize::from(game == 15 && rank.number().abs_diff(truth.number()) <= 2);
                wins += usize::from(game >= 15 && is_won);
                rating = rating.after(rank.into(), FAIR, is_won);
            }
        }
        assert!(placed >= players * 95 / 100, "{truth}: {placed}");
        let percent = 100 * wins / (players * later_games);
        assert!((40..60).contains(&percent), "{truth}: {percent}");
    }
}
