//! Games between ranks that measure the rating: what a board does to the odds, and how well a
//! newcomer is placed.

use crate::limits::Limits;
use crate::players::rating_table::Elo;
use crate::players::{Opponent, Rank, play_out};
use crate::rating::{Opener, Rating, Terms};
use crate::rng::Rng;
use crate::rules::{Color, Game, PieRule, Position, Size};

/// The games in which a newcomer is to be placed, and as many follow.
pub(crate) const PLACING_GAMES: usize = 15;
/// The ranks that play for [`board_effect`]: above the aimless ones, and quick.
const SURVEYED: std::ops::RangeInclusive<usize> = 3..=15;
const GAMES_A_PAIRING: usize = 8;

/// The two factors of `rating/terms.rs`.
#[derive(Clone, Copy)]
pub(crate) struct BoardEffect {
    pub(crate) opening: f64,
    pub(crate) sharpness: f64,
}

/// How a rank fared as a newcomer who opens every game against the automatic rank.
pub(crate) struct Placement {
    /// The rank of its rating after [`PLACING_GAMES`].
    pub(crate) placed: Rank,
    pub(crate) later_wins: usize,
}

fn opener_wins(size: Size, ranks: [Rank; 2], rng: &mut Rng) -> bool {
    let game = Game::new(Position::empty(size, Color::Red), PieRule::Off);
    let [mut first, mut second] = ranks.map(Rank::player);
    play_out(game, [&mut *first, &mut *second], &Limits::default(), rng) == Color::Red
}

/// The factors under which the results of a round robin are most likely.
pub(crate) fn board_effect(size: Size, rng: &mut Rng) -> Option<BoardEffect> {
    let ranks = || SURVEYED.filter_map(Rank::new);
    let pairings = ranks().flat_map(|first| ranks().map(move |second| [first, second]));
    let results = Vec::from_iter(pairings.map(|pair| {
        let wins = (0..GAMES_A_PAIRING).filter(|_| opener_wins(size, pair, rng)).count();
        (pair.map(|rank| Opponent::from(rank).rating().0), wins as f64 / GAMES_A_PAIRING as f64)
    }));
    let log_likelihood = |BoardEffect { opening, sharpness }| -> f64 {
        let of_pairing = |&([first, second], won): &([f64; 2], f64)| {
            let lead = sharpness * (first * opening.sqrt() - second / opening.sqrt());
            let [win, loss] = [lead, -lead].map(|lead| Elo(lead).score_against(Elo(0.0)));
            won * win.ln() + (1.0 - won) * loss.ln()
        };
        results.iter().map(of_pairing).sum()
    };
    let hundredths = |from: u32, to: u32| (from..to).map(|count| f64::from(count) / 100.0);
    let effects = hundredths(100, 300).flat_map(|opening| {
        hundredths(10, 200).map(move |sharpness| BoardEffect { opening, sharpness })
    });
    let scored = effects.map(|effect| (effect, log_likelihood(effect)));
    scored.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(effect, _)| effect)
}

pub(crate) fn placement(truth: Rank, rng: &mut Rng) -> Placement {
    let terms = Terms { size: Size::STANDARD, opener: Opener::Player };
    let mut rating = Rating::default();
    let mut play = |rating: &mut Rating| {
        let rank = rating.even_rank(terms);
        let is_won = opener_wins(terms.size, [truth, rank], rng);
        *rating = rating.after(rank.into(), terms, is_won);
        is_won
    };
    (0..PLACING_GAMES).for_each(|_| _ = play(&mut rating));
    let placed = Rank::nearest(rating.value);
    Placement { placed, later_wins: (0..PLACING_GAMES).filter(|_| play(&mut rating)).count() }
}
