use std::collections::HashSet;
use std::time::Duration;

use super::rating_table::RatingTable;
use super::{Opponent, Player, Random, Rank, play_out};
use crate::limits::Limits;
use crate::rng::{Rng, Seed};
use crate::rules::{Color, Game, Move, PieRule, Position, Size};
use crate::testing::cell;
use crate::theory::analyze;

fn rank(number: usize) -> Rank {
    Rank::new(number).unwrap()
}

fn new_game(size: Size, pie_rule: PieRule) -> Game {
    Game::new(Position::empty(size, Color::Red), pie_rule)
}

/// The wins of `one` in `games` games, of which each side opens half.
fn wins(one: &mut dyn Player, other: &mut dyn Player, size: Size, games: usize) -> usize {
    let (game, limits, rng) =
        (new_game(size, PieRule::Off), &Limits::default(), &mut Rng::new(Seed(1)));
    let won = (0..games).filter(|number| match number % 2 {
        0 => play_out(game.clone(), [one, other], limits, rng) == Color::Red,
        _ => play_out(game.clone(), [other, one], limits, rng) == Color::Blue,
    });
    won.count()
}

fn against_itself(rank: Rank, mut game: Game, limits: &Limits, seed: u64) -> Game {
    let (mut player, rng) = (rank.player(), &mut Rng::new(Seed(seed)));
    while game.outcome().is_none() {
        game.play(player.choose(&game, limits, rng).chosen).unwrap();
    }
    game
}

#[test]
fn names_are_read_as_people_write_them() {
    for text in ["rank-7", "Rank 7", "RANK7"] {
        assert_eq!(text.parse(), Ok(rank(7)));
    }
    for text in ["rank-0", "rank-21", "rank", "7", "rank--7", "rank-99999999999999999999"] {
        assert!(text.parse::<Rank>().is_err(), "{text}");
    }
    for opponent in Opponent::all() {
        assert_eq!(opponent.name().parse(), Ok(opponent));
    }
}

#[test]
fn the_table_lists_every_opponent_and_is_written_as_it_is_read() {
    let table = RatingTable::built_in();
    let listed = table.rows.iter().map(|row| (row.name.clone(), row.skill.is_some()));
    let all = Opponent::all().map(|one| (one.name(), matches!(one, Opponent::Rank(_))));
    assert_eq!(Vec::from_iter(listed), Vec::from_iter(all));
    assert_eq!(table.to_string(), include_str!("ratings.tsv"));
    assert!(Rank::all().map(|rank| Opponent::from(rank).rating()).is_sorted());
}

#[test]
fn random_play_beats_the_lowest_rank_one_game_in_five_or_more() {
    let won = wins(&mut Random, &mut *Rank::LOWEST.player(), Size::STANDARD, 100);
    assert!((20..50).contains(&won), "{won}");
}

#[test]
fn a_rank_beats_the_one_four_below() {
    for number in [5, 9, 13, 16] {
        let [mut higher, mut lower] = [number, number - 4].map(|number| rank(number).player());
        let won = wins(&mut *higher, &mut *lower, Size::of::<9>(), 20);
        assert!(won >= 15, "rank {number} won {won}");
    }
}

#[test]
fn every_size_is_played_to_its_end_under_the_pie_rule() {
    for (size, rank) in Size::all().zip((1..=18).rev().map(rank)) {
        let game = against_itself(rank, new_game(size, PieRule::On), &Limits::default(), 1);
        assert!(game.position().winner().is_some(), "{rank} on {size}");
    }
}

#[test]
fn a_strong_first_stone_is_swapped_and_a_weak_one_left() {
    for (first, is_strong) in [("f6", true), ("a1", false)] {
        let mut game = new_game(Size::STANDARD, PieRule::On);
        game.play(Move::Place(cell(first))).unwrap();
        for rank in Rank::all() {
            let reply = rank.player().choose(&game, &Limits::default(), &mut Rng::new(Seed(1)));
            assert_eq!(reply.chosen == Move::Swap, is_strong, "{rank}, {first}");
        }
    }
}

#[test]
fn games_vary_with_the_seed_and_not_with_the_limits() {
    let hurried = Limits {
        time: Some(Duration::from_nanos(1)),
        nodes: Some(1),
        threads: 4.try_into().unwrap(),
        ..Limits::default()
    };
    for rank in [2, 9, 14, 17].map(rank) {
        let start = new_game(Size::of::<8>(), PieRule::Off);
        let moves =
            |limits, seed| against_itself(rank, start.clone(), limits, seed).moves().to_vec();
        let usual = Limits::default();
        let games: HashSet<_> = (0..6).map(|seed| moves(&usual, seed)).collect();
        assert!(games.len() >= 5, "{rank}");
        assert_eq!(moves(&hurried, 0), moves(&usual, 0), "{rank}");
    }
}

#[test]
fn above_the_lowest_ranks_no_stone_is_wasted_on_a_dead_cell() {
    let start = new_game(Size::of::<7>(), PieRule::Off);
    let mut chances = 0;
    for seed in 0..10 {
        let mut position = *start.position();
        for &played in against_itself(rank(5), start.clone(), &Limits::default(), seed).moves() {
            let (Move::Place(cell), facts) = (played, analyze(&position)) else { continue };
            if facts.decided.is_none() && !facts.dead.is_empty() {
                assert!(!facts.dead.contains(cell), "{position} {cell}");
                chances += 1;
            }
            position = position.play(cell).unwrap();
        }
    }
    assert!(chances > 10, "{chances}");
}
