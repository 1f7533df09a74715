//! Puzzles, found in the engine's own quick games. Only node limits are used, so a seed repeats.

use std::fmt;
use std::str::FromStr;

use crate::limits::Limits;
use crate::players::Level;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Color, Game, Move, PieRule, Position, Size};
use crate::search::{Engine, Goal};
use crate::solver::Solver;
use crate::theory;

/// So few that the games are natural and still have mistakes in them.
const NODES_A_MOVE: u64 = 4;
const RANDOM_OPENING: usize = 2;
const FEWEST_STONES: usize = 5;
/// A position that takes more to prove is passed over.
const PROOF_NODES: u64 = 250;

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
            Self::Hidden => Size::of::<6>(),
            Self::Deep => Size::of::<7>(),
        }
    }

    fn of(position: &Position, answer: Cell) -> Option<Self> {
        let after = position.play(answer).ok()?;
        let game = Game::new(*position, PieRule::Off);
        let guess = Level::Hard
            .player()
            .choose(&game, &Limits::default(), &mut Rng::new(Seed(0)));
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
        grades
            .find(|grade| grade.to_string() == text)
            .ok_or("the grades are 1, 2 and 3")
    }
}

/// A position with exactly one winning move, in which neither side can connect at once.
pub(crate) fn generate(grade: Grade, seed: Seed) -> Position {
    let mut rng = Rng::new(seed);
    let (mut engine, mut solver) = (Engine::shipped(), Solver::new());
    let budget = Limits {
        nodes: Some(PROOF_NODES),
        ..Limits::default()
    };
    loop {
        // Backwards, so that each proof helps the next, until they become too long.
        for position in quick_game(grade.size(), &mut engine, &mut rng)
            .into_iter()
            .rev()
        {
            let solution = solver.solve(&position, &budget);
            let Some(winner) = solution.winner else { break };
            let is_candidate = |&answer: &Cell| {
                winner == position.to_move()
                    && is_quiet(&position)
                    && Grade::of(&position, answer) == Some(grade)
            };
            if let Some(answer) = solution.best_move.filter(is_candidate)
                && solver.solve_every_move(&position, &budget).losing_moves
                    == position.free() - answer.into()
            {
                return position;
            }
        }
    }
}

fn is_quiet(position: &Position) -> bool {
    let connects = |color, cell| {
        position
            .with_to_move(color)
            .play(cell)
            .is_ok_and(|then| then.winner().is_some())
    };
    !position
        .free()
        .iter()
        .any(|cell| connects(Color::Red, cell) || connects(Color::Blue, cell))
}

/// The positions of a game, from the end of its opening until the winner is plain.
fn quick_game(size: Size, engine: &mut Engine<'_>, rng: &mut Rng) -> Vec<Position> {
    let limits = Limits {
        nodes: Some(NODES_A_MOVE),
        ..Limits::default()
    };
    let mut position = Position::empty(size, Color::ALL[rng.below(2)]);
    let mut positions = Vec::new();
    for stones in 0.. {
        positions.extend((stones >= FEWEST_STONES).then_some(position));
        let cell = if stones < RANDOM_OPENING {
            rng.pick(position.free().iter())
        } else {
            let analysis = engine.analyse(&position, Goal::Move, &limits, rng);
            analysis
                .best_move()
                .filter(|_| !analysis.is_proven || stones < FEWEST_STONES + 2)
        };
        match cell.and_then(|cell| position.play(cell).ok()) {
            Some(next) => position = next,
            None => break,
        }
    }
    positions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_puzzle_has_one_winning_move_of_its_grade() {
        for (grade, seed) in Grade::ALL
            .into_iter()
            .flat_map(|grade| [1, 2].map(|seed| (grade, Seed(seed))))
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
        assert_eq!(
            generate(Grade::Hidden, Seed(3)),
            generate(Grade::Hidden, Seed(3))
        );
    }
}
