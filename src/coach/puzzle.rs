//! Puzzles, found in the engine's own quick games. Only node limits are used, so a seed repeats.

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use crate::limits::Limits;
use crate::net::Net;
use crate::players::Level;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, CellSet, Color, Game, Move, PieRule, Position, Size};
use crate::search::{Engine, Goal, Parameters};
use crate::solver::{Solution, Solver};
use crate::theory;

/// So few that the games are natural and still have mistakes in them.
const NODES_A_MOVE: u64 = 1;
const RANDOM_OPENING: usize = 2;
const FEWEST_STONES: usize = 4;
/// A position that takes more to prove is passed over.
const PROOF_NODES: u64 = 200;
const POSITIONS_A_GAME: usize = 200;

/// How hard the winning move is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    /// Hard, which looks three moves ahead, finds it.
    Shallow = 1,
    /// Hard misses it; once it is played, bridges and templates show the win.
    Hidden = 2,
    /// Hard misses it, and even then the win has to be read out.
    Deep = 3,
}

impl Grade {
    pub(crate) const ALL: [Self; 3] = [Self::Shallow, Self::Hidden, Self::Deep];

    fn size(self) -> Size {
        match self {
            Self::Shallow => Size::of::<5>(),
            Self::Hidden | Self::Deep => Size::of::<6>(),
        }
    }

    fn of(position: &Position, answer: Cell) -> Option<Self> {
        let after = position.play(answer).ok()?;
        let game = Game::new(*position, PieRule::Off);
        let guess = Level::Hard.player().choose(&game, &Limits::default(), &mut Rng::new(Seed(0)));
        Some(if guess.chosen == Move::Place(answer) {
            Self::Shallow
        } else if theory::analyse(&after).decided.is_some() {
            Self::Hidden
        } else {
            Self::Deep
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl FromStr for Grade {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut grades = Self::ALL.into_iter();
        grades.find(|grade| grade.to_string() == text).ok_or("the grades are 1, 2 and 3")
    }
}

/// A position with exactly one winning move, in which neither side can connect at once.
///
/// Two searches race. The one that needs less work wins, not the one that ends first, so the
/// result does not depend on the machine.
pub(crate) fn generate(grade: Grade, seed: Seed) -> Position {
    let least_work = AtomicU64::new(u64::MAX);
    let search = |lane| Prospector::new(grade, seed.branch(lane)).search(&least_work);
    let finds = thread::scope(|scope| {
        let rival = scope.spawn(|| search(1));
        [search(0), rival.join().ok().flatten()]
    });
    let best = finds.into_iter().flatten().min_by_key(|&(work, _)| work);
    best.map_or_else(|| generate(grade, seed.branch(2)), |(_, position)| position)
}

struct Prospector {
    grade: Grade,
    rng: Rng,
    engine: Engine,
    solver: Solver,
    /// The solver's nodes and calls so far.
    work: u64,
}

impl Prospector {
    fn new(grade: Grade, seed: Seed) -> Self {
        Self {
            grade,
            rng: Rng::new(seed),
            engine: Engine::new(Net::Small, Parameters::STRONG),
            solver: Solver::new(),
            work: 0,
        }
    }

    /// A puzzle and the work that it took, or `None` once another search has needed less.
    fn search(mut self, least_work: &AtomicU64) -> Option<(u64, Position)> {
        loop {
            // Backwards, so that each proof helps the next, until they become too long.
            let game = self.quick_game().into_iter().rev();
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
            return ControlFlow::Continue(theory::analyse(position).worth_trying | best.into());
        }
        // Once connections decide the game, nothing after it needs reading.
        if self.grade == Grade::Deep && theory::analyse(position).decided.is_some() {
            return ControlFlow::Continue(CellSet::EMPTY);
        }
        match Grade::of(position, best) == Some(self.grade) && self.is_only_win(position, best) {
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
        let solution = self.solver.solve(position, &within(PROOF_NODES));
        self.work += 1 + solution.nodes;
        solution
    }

    /// The positions of a game, from the end of its opening until the winner is plain.
    fn quick_game(&mut self) -> Vec<Position> {
        let mut position = Position::empty(self.grade.size(), Color::ALL[self.rng.below(2)]);
        let mut positions = Vec::new();
        for stones in 0.. {
            positions.extend((stones >= FEWEST_STONES).then_some(position));
            let cell = if stones < RANDOM_OPENING {
                self.rng.pick(position.free().iter())
            } else {
                let analysis = self.engine.analyse(
                    &position,
                    Goal::Move,
                    &within(NODES_A_MOVE),
                    &mut self.rng,
                );
                analysis.best_move().filter(|_| !analysis.is_proven || stones < FEWEST_STONES + 2)
            };
            match cell.and_then(|cell| position.play(cell).ok()) {
                Some(next) => position = next,
                None => break,
            }
        }
        positions
    }
}

fn within(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// Whether neither side can connect at once.
fn is_quiet(position: &Position) -> bool {
    Color::ALL.into_iter().all(|color| position.winning_cells(color).is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_puzzle_has_one_winning_move_of_its_grade() {
        for (grade, seed) in
            Grade::ALL.into_iter().flat_map(|grade| [1, 2].map(|seed| (grade, Seed(seed))))
        {
            let position = generate(grade, seed);
            let wins = |&cell: &Cell| {
                let after = position.play(cell).unwrap();
                assert_eq!(after.winner(), None, "{position}");
                Solver::new().solve(&after, &Limits::default()).winner == Some(position.to_move())
            };
            let answers: Vec<Cell> = position.free().iter().filter(wins).collect();
            assert_eq!(answers.len(), 1, "{position}");
            assert_eq!(Grade::of(&position, answers[0]), Some(grade));
        }
        assert_eq!(generate(Grade::Hidden, Seed(3)), generate(Grade::Hidden, Seed(3)));
    }
}
