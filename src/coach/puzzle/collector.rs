//! Finds puzzles for the collection, by playing on from the end of a close game in many ways.

use std::collections::BTreeSet;

use super::collection::{Puzzle, theme_of};
use super::grade::Grade;
use super::quick_game::{close_game, is_quiet, within};
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, CellSet, Position};
use crate::solver::{Solution, Solver};
use crate::theory;

/// A position that takes more to prove is passed over, so every try is refuted at once.
const PROOF_NODES: u64 = 40;
const WALKS_A_GAME: usize = 20;
const MOVES_A_WALK: usize = 10;
/// Among so few winning moves, most are forcing moves. Playing them often leaves just one.
const FEW_WINS: usize = 8;

/// New puzzles without end. A game gives at most one on each theme, since its puzzles look alike.
pub(crate) fn find(grade: Grade, seed: Seed) -> impl Iterator<Item = Puzzle> {
    let mut collector = Collector { grade, rng: Rng::new(seed), solver: Solver::new() };
    let of_one_game = move || {
        let game = close_game(grade.size(), &mut collector.rng).into_iter().rev();
        let starts: Vec<_> = game.take_while(|at| collector.solve(at).winner.is_some()).collect();
        let mut puzzles = Vec::new();
        for &start in starts.iter().rev().take(WALKS_A_GAME) {
            collector.walk(start, &mut puzzles);
        }
        let mut themes = BTreeSet::new();
        puzzles.retain(|puzzle| themes.insert(puzzle.theme));
        puzzles
    };
    std::iter::repeat_with(of_one_game).flatten()
}

struct Collector {
    grade: Grade,
    rng: Rng,
    solver: Solver,
}

impl Collector {
    /// Plays on while the solver can follow, and keeps each position with one winning move.
    fn walk(&mut self, mut position: Position, puzzles: &mut Vec<Puzzle>) -> Option<()> {
        let mut last_move = None;
        for _ in 0..MOVES_A_WALK {
            let Solution { winner, best_move, .. } = self.solve(&position);
            let cell = if winner? != position.to_move() {
                self.defence(&position, best_move?)
            } else {
                let wins = self.few_winning_moves(&position);
                let cell = self.rng.pick(wins.iter()).or(best_move)?;
                let grade = self.grade;
                if wins.len() == 1 && is_quiet(&position) && grade.fits(&position, cell) {
                    let theme = theme_of(&position, cell, last_move);
                    puzzles.push(Puzzle { grade, theme, last_move, position });
                }
                cell
            };
            (position, last_move) = (position.play(cell).ok()?, Some(cell));
        }
        Some(())
    }

    /// The loser's most stubborn move, or by chance another sensible one.
    fn defence(&mut self, position: &Position, stubborn: Cell) -> Cell {
        if self.rng.chance(0.5) {
            return stubborn;
        }
        let facts = theory::analyze(position);
        let tries = facts.decided.map_or(facts.worth_trying, |decided| decided.carrier);
        self.rng.pick(tries.iter()).unwrap_or(stubborn)
    }

    /// All the winning moves, if they are few and all others are proven to lose. Otherwise none.
    fn few_winning_moves(&mut self, position: &Position) -> CellSet {
        let passed = position.with_to_move(!position.to_move());
        if self.solve(&passed).winner != Some(passed.to_move()) {
            return CellSet::EMPTY;
        }
        let solution = self.solver.solve_every_move(position, &within(PROOF_NODES));
        let wins = solution.winning_moves;
        let is_whole = wins | solution.losing_moves == position.free();
        if is_whole && wins.len() <= FEW_WINS { wins } else { CellSet::EMPTY }
    }

    fn solve(&mut self, position: &Position) -> Solution {
        self.solver.solve(position, &within(PROOF_NODES))
    }
}
