//! Finds one small puzzle while the player waits. A seed must always give the same one.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::grade::Grade;
use super::quick_game::{QuickGames, is_quiet};
use crate::limits::Limits;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, CellSet, Position};
use crate::solver::{Solution, Solver};
use crate::theory;

/// A position that takes more to prove is passed over.
const PROOF_NODES: u64 = 200;
const POSITIONS_A_GAME: usize = 200;

/// A position with exactly one winning move, in which neither side can connect at once.
///
/// Two searches race. The one that needs less work wins, not the one that ends first, so the
/// result does not depend on the machine.
pub(super) fn generate(grade: Grade, seed: Seed) -> Position {
    let least_work = AtomicU64::new(u64::MAX);
    let search = |lane| Generator::new(grade, seed.branch(lane)).search(&least_work);
    let finds = thread::scope(|scope| {
        let rival = scope.spawn(|| search(1));
        [search(0), rival.join().ok().flatten()]
    });
    let best = finds.into_iter().flatten().min_by_key(|&(work, _)| work);
    best.map_or_else(|| generate(grade, seed.branch(2)), |(_, position)| position)
}

struct Generator {
    grade: Grade,
    rng: Rng,
    games: QuickGames,
    solver: Solver,
    /// The solver's nodes and calls so far.
    work: u64,
}

impl Generator {
    fn new(grade: Grade, seed: Seed) -> Self {
        Self {
            grade,
            rng: Rng::new(seed),
            games: QuickGames::new(),
            solver: Solver::new(),
            work: 0,
        }
    }

    /// A puzzle and the work that it took, or `None` once another search has needed less.
    fn search(mut self, least_work: &AtomicU64) -> Option<(u64, Position)> {
        loop {
            // Backwards, so that each proof helps the next, until they become too long.
            let game = self.games.play(self.grade.size(), &mut self.rng).into_iter().rev();
            let mut unseen: Vec<_> =
                game.take_while(|position| self.solve(position).winner.is_some()).collect();
            let mut seen = HashSet::new();
            while let Some(position) = unseen.pop().filter(|_| seen.len() < POSITIONS_A_GAME) {
                if self.work > least_work.load(Ordering::Relaxed) {
                    return None;
                }
                if !seen.insert(position) || !is_quiet(&position) {
                    continue;
                }
                let ControlFlow::Continue(moves) = self.examine(&position) else {
                    least_work.fetch_min(self.work, Ordering::Relaxed);
                    return Some((self.work, position));
                };
                unseen.extend(moves.iter().filter_map(|cell| position.play(cell).ok()));
            }
        }
    }

    /// Breaks at a puzzle, and otherwise gives the moves that may lead to one. A stubborn defence
    /// often leaves just one way to win, so those are all of the loser's sensible tries.
    fn examine(&mut self, position: &Position) -> ControlFlow<(), CellSet> {
        let Solution { winner, best_move: Some(best), .. } = self.solve(position) else {
            return ControlFlow::Continue(CellSet::EMPTY);
        };
        if winner != Some(position.to_move()) {
            return ControlFlow::Continue(theory::analyze(position).worth_trying | best.into());
        }
        // Once connections decide the game, nothing after it needs reading.
        if self.grade == Grade::Deep && theory::analyze(position).decided.is_some() {
            return ControlFlow::Continue(CellSet::EMPTY);
        }
        match self.grade.fits(position, best) && self.is_only_win(position, best) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(best.into()),
        }
    }

    fn is_only_win(&mut self, position: &Position, answer: Cell) -> bool {
        let others = position.free() - answer.into();
        // A second winning move is most likely next to the first.
        let near = CellSet::from(answer).neighbours(others);
        near.iter().chain(others - near).all(|cell| {
            position.play(cell).is_ok_and(|next| self.solve(&next).winner == Some(next.to_move()))
        })
    }

    fn solve(&mut self, position: &Position) -> Solution {
        let solution = self.solver.solve(position, &Limits::of_nodes(PROOF_NODES));
        self.work += 1 + solution.nodes;
        solution
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;

    #[test]
    fn every_puzzle_has_one_winning_move_of_its_grade() {
        for (grade, seed) in
            Grade::ENDLESS.into_iter().flat_map(|grade| [1, 2].map(|seed| (grade, Seed(seed))))
        {
            let position = generate(grade, seed);
            let wins = |&cell: &Cell| {
                let after = position.play(cell).unwrap();
                assert_eq!(after.winner(), None, "{position}");
                Solver::new().solve(&after, &Limits::default()).winner == Some(position.to_move())
            };
            let answers: Vec<Cell> = position.free().iter().filter(wins).collect();
            assert_eq!(answers.len(), 1, "{position}");
            assert!(grade.fits(&position, answers[0]));
        }
        // Pinned, so that any machine that finds another fails.
        let pinned = "....../.RB.../.R..R./RB.B../R...../B..... B";
        assert_eq!(generate(Grade::Hidden, Seed(1)).to_string(), pinned);
    }
}
