use std::num::NonZeroUsize;
use std::time::Duration;

use super::*;
use crate::limits::SearchClock;
use crate::rng::{Rng, Seed};
use crate::rules::{CellSet, Color};
use crate::testing::{cell, random_position};
use crate::theory::brute_force::{BruteForce, Corner, sample_positions};

fn opening(side: usize, first: &str) -> Position {
    let empty = Position::empty(Size::new(side).unwrap(), Color::Red);
    empty.play(cell(first)).unwrap()
}

#[test]
fn winners_and_moves_agree_with_brute_force() {
    let (mut brute, mut solver, limits) = (BruteForce::default(), Solver::new(), Limits::default());
    for position in sample_positions() {
        let (winner, winning) = (brute.winner(&position), brute.winning_moves(&position));
        let quick = solver.solve(&position, &limits);
        let full = solver.solve_every_move(&position, &limits);
        assert_eq!(full.winning_moves, winning, "{position}");
        assert_eq!(full.losing_moves, position.free() - winning, "{position}");
        for solution in [quick, full] {
            assert_eq!(solution.winner, Some(winner), "{position}");
            let best = solution.best_move.unwrap();
            assert!(position.free().contains(best), "{position}");
            assert_eq!(winning.contains(best), !winning.is_empty(), "{position}");
            assert!((solution.winning_moves - winning).is_empty(), "{position}");
        }
    }
}

/// Boards above 8x8 and above 11x11 each have a bit set of their own.
#[test]
fn positions_embedded_in_larger_boards_agree_with_brute_force() {
    let mut brute = BruteForce::default();
    let hardest = sample_positions().filter(|position| position.size().side() >= 4);
    let hardest: Vec<Position> = hardest.step_by(5).collect();
    for size in [Size::of::<9>(), Size::of::<13>(), Size::MAX] {
        let mut solver = Solver::new();
        for (small, corner) in hardest.iter().zip([Corner::First, Corner::Last].into_iter().cycle())
        {
            let (large, moved) = corner.embed(small, size);
            let winning: CellSet = brute.winning_moves(small).iter().map(moved).collect();
            let solution = solver.solve_every_move(&large, &Limits::default());
            assert_eq!(solution.winner, Some(brute.winner(small)), "{large}");
            assert_eq!(solution.winning_moves, winning, "{large}");
        }
    }
}

#[test]
fn the_main_line_stops_when_its_time_is_up() {
    let bridged: Position = "...../...R./...../..R../..... R".parse().unwrap();
    let clock = SearchClock::ticking(Duration::from_secs(1));
    let limits = Limits { time: Some(Duration::from_secs(2)), clock, ..Limits::default() };
    assert_eq!(Solver::new().main_line(&bridged, &limits).len(), 1);
}

#[test]
fn the_main_line_ends_in_the_winners_chain_at_every_size() {
    let (mut rng, mut solver) = (Rng::new(Seed(1)), Solver::new());
    for size in Size::all() {
        for _ in 0..4 {
            let start = random_position(
                size,
                size.area().saturating_sub(25).max(size.area() / 4),
                &mut rng,
            );
            let winner = solver.solve(&start, &Limits::default()).winner;
            let mut position = start;
            for cell in solver.main_line(&start, &Limits::default()) {
                assert_eq!(position.winner(), None, "{start}");
                position = position.play(cell).unwrap();
            }
            assert!(winner.is_some() && position.winner() == winner, "{start}");
        }
    }
}

#[test]
fn a_won_game_is_finished_without_a_wasted_stone() {
    let bridged: Position = "...../...R./...../..R../..... R".parse().unwrap();
    let line = Solver::new().main_line(&bridged, &Limits::default());
    assert_eq!(line.len(), 5, "{line:?}");
}

#[test]
fn a_limit_leaves_the_winner_unknown_and_a_later_call_goes_on() {
    let (position, mut solver) = (opening(6, "a2"), Solver::new());
    let cut_short = solver.solve(&position, &Limits::of_nodes(10));
    assert_eq!((cut_short.winner, cut_short.best_move), (None, None));
    assert_eq!(cut_short.nodes, 10);
    let stopped = Limits::default();
    stopped.stop.raise();
    assert_eq!(solver.solve(&position, &stopped).winner, None);
    let done = solver.solve(&position, &Limits::default());
    assert_eq!(done.winner, Some(Color::Blue));
    assert_eq!(solver.solve(&position, &Limits::default()).nodes, 0);
}

#[test]
fn one_thread_repeats_itself() {
    let run = || Solver::new().solve_every_move(&opening(6, "b2"), &Limits::of_nodes(300));
    assert_eq!(run(), run());
}

#[test]
fn threads_and_a_tiny_table_change_no_result() {
    for (memory, threads) in [(Solver::DEFAULT_MEMORY, 4), (100_000, 1), (100_000, 3)] {
        let limits = Limits { threads: NonZeroUsize::new(threads).unwrap(), ..Limits::default() };
        for (first, winner) in [("b1", Color::Blue), ("f1", Color::Red), ("b2", Color::Red)] {
            let solution = Solver::with_memory(memory).solve(&opening(6, first), &limits);
            assert_eq!(solution.winner, Some(winner), "{first}");
        }
    }
}
