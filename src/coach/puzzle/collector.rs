//! Finds puzzles for the collection, by playing on from the end of a close game in many ways.

use std::collections::BTreeSet;

use super::collection::{Puzzle, theme_of};
use super::difficulty::rate;
use super::grade::Grade;
use super::quick_game::{close_game, is_quiet};
use crate::limits::Limits;
use crate::net::{Facing, Net};
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, CellSet, Color, Position, Size};
use crate::solver::{Solution, Solver};
use crate::theory;

/// A position that takes more to prove is passed over, so every try is refuted at once.
const PROOF_NODES: u64 = 40;
/// The network seldom errs where a proof is as short as that.
const EXPERTS_PROOF_NODES: u64 = 250;
const WALKS_A_GAME: usize = 20;
const EXPERTS_WALKS_A_GAME: usize = 3;
const MOVES_A_WALK: usize = 10;
/// Among so few winning moves, most are forcing moves. Playing them often leaves just one.
const FEW_WINS: usize = 8;

/// New puzzles without end. A game gives at most one on each theme, since its puzzles look alike.
pub(crate) fn find(grade: Grade, size: Size, seed: Seed) -> impl Iterator<Item = Puzzle> {
    let mut collector = Collector { grade, rng: Rng::new(seed), solver: Solver::new() };
    let walks = if grade == Grade::Expert { EXPERTS_WALKS_A_GAME } else { WALKS_A_GAME };
    let of_one_game = move || {
        let game = close_game(size, &mut collector.rng).into_iter().rev();
        let starts: Vec<_> = game.take_while(|at| collector.solve(at).winner.is_some()).collect();
        let mut puzzles = Vec::new();
        for &start in starts.iter().rev().take(walks) {
            collector.walk(start, &mut puzzles);
        }
        let mut themes = BTreeSet::new();
        puzzles.retain(|puzzle| themes.insert(puzzle.theme.filter(|_| grade != Grade::Expert)));
        for Puzzle { position, last_move, rating, .. } in &mut puzzles {
            let wins = |cell| collector.winner_after(position, cell) == Some(position.to_move());
            *rating = rate(position, *last_move, wins);
        }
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
    /// Plays on while the solver can follow, and keeps each position that makes a puzzle.
    fn walk(&mut self, mut position: Position, puzzles: &mut Vec<Puzzle>) -> Option<()> {
        let (grade, mut last_move) = (self.grade, None);
        for _ in 0..MOVES_A_WALK {
            let Solution { winner, best_move, .. } = self.solve(&position);
            let cell = if winner? != position.to_move() {
                self.defence(&position, best_move?)
            } else {
                let (cell, is_hard) = if grade == Grade::Expert {
                    let instinct = first_instinct(&position)?;
                    (
                        best_move?,
                        self.winner_after(&position, instinct) == Some(!position.to_move()),
                    )
                } else {
                    let wins = self.few_winning_moves(&position);
                    (self.rng.pick(wins.iter()).or(best_move)?, wins.len() == 1)
                };
                if is_hard && is_quiet(&position) && grade.fits(&position, cell) {
                    let theme = theme_of(&position, cell, last_move);
                    puzzles.push(Puzzle { theme, last_move, ..Puzzle::fresh(grade, position) });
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
        let solution = self.solver.solve_every_move(position, &Limits::of_nodes(PROOF_NODES));
        let wins = solution.winning_moves;
        let is_whole = wins | solution.losing_moves == position.free();
        if is_whole && wins.len() <= FEW_WINS { wins } else { CellSet::EMPTY }
    }

    fn winner_after(&mut self, position: &Position, cell: Cell) -> Option<Color> {
        self.solve(&position.play(cell).ok()?).winner
    }

    fn solve(&mut self, position: &Position) -> Solution {
        let nodes = if self.grade == Grade::Expert { EXPERTS_PROOF_NODES } else { PROOF_NODES };
        self.solver.solve(position, &Limits::of_nodes(nodes))
    }
}

/// The move that Master looks at first. `None` if filling in decides the game.
fn first_instinct(position: &Position) -> Option<Cell> {
    let filled = theory::judge_for(position.size()).filled(position);
    let opinion =
        filled.winner().is_none().then(|| Net::Large.evaluate(&filled, Facing::Upright))?;
    opinion
        .policy
        .into_iter()
        .max_by(|(_, one), (_, other)| one.total_cmp(other))
        .map(|(cell, _)| cell)
}
