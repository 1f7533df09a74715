//! The solver on positions whose results are known: is it right, and how fast is it?

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use crate::gtp::{Fault, Peer};
use crate::limits::Limits;
use crate::net::Net;
use crate::players::proven_openings;
use crate::rules::{Cell, CellSet, Color, Position, Size};
use crate::solver::Solver;

/// Computed by MoHex 2.0's solver, as were the proven openings.
const SOLVED: &str = include_str!("../../tests/data/solved.tsv");

/// A position and its known result.
#[derive(Clone, Copy)]
pub(crate) struct Case {
    position: Position,
    winner: Color,
    winning_moves: Option<CellSet>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{who} disagrees with the known result of {position}")]
    Wrong { who: &'static str, position: Box<Position> },
    #[error("the peer {0}")]
    Peer(#[from] Fault),
}

/// The positions of `size` in the table of solved ones.
pub(crate) fn solved_cases(size: Size) -> Vec<Case> {
    let case = |line: &str| {
        let [_, board, to_move, winner, moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let cells = moves.split(' ').filter_map(|name| name.parse::<Cell>().ok());
        Some(Case {
            position: format!("{board} {to_move}").parse().ok()?,
            winner: if winner == "R" { Color::Red } else { Color::Blue },
            winning_moves: (moves != "?").then(|| cells.collect()),
        })
    };
    let cases = SOLVED.lines().filter_map(case);
    cases.filter(|case| case.position.size() == size).collect()
}

/// Red's first stones, without those that are another's image in a half turn.
pub(crate) fn opening_cases(size: Size) -> Vec<Case> {
    let case = |cell| {
        let wins = proven_openings(size, Color::Red)?.contains(cell);
        Some(Case {
            position: Position::empty(size, Color::Red).play(cell).ok()?,
            winner: if wins { Color::Red } else { Color::Blue },
            winning_moves: None,
        })
    };
    let distinct = size.cells().iter().filter(|&c| c <= size.half_turn(c));
    distinct.filter_map(case).collect()
}

/// The empty board, if its winning moves are known.
pub(crate) fn empty_board_case(size: Size) -> Option<Case> {
    Some(Case {
        position: Position::empty(size, Color::Red),
        winner: Color::Red,
        winning_moves: Some(proven_openings(size, Color::Red)?),
    })
}

/// Totals over some cases.
#[derive(Clone, Copy, Default)]
pub(crate) struct Timing {
    pub(crate) nodes: u64,
    pub(crate) total: Duration,
    pub(crate) slowest: Duration,
    pub(crate) peer_total: Duration,
}

impl Timing {
    /// Times a new solver on one more case, then the peer, which is first told to forget.
    pub(crate) fn add(
        &mut self,
        case: &Case,
        net: &Net,
        threads: NonZeroUsize,
        peer: Option<&mut Peer>,
    ) -> Result<(), Failure> {
        let started = Instant::now();
        let solution = Solver::new().guided_by(net).solve(&case.position, &on(threads));
        let spent = started.elapsed();
        self.nodes += solution.nodes;
        self.total += spent;
        self.slowest = self.slowest.max(spent);
        case.expect("the solver", solution.winner == Some(case.winner))?;
        if let Some(peer) = peer {
            peer.set_up(&case.position)?;
            peer.ask("dfpn-clear-tt")?;
            let started = Instant::now();
            let winner = peer.solve(case.position.to_move())?;
            self.peer_total += started.elapsed();
            case.expect("the peer", winner == Some(case.winner))?;
        }
        Ok(())
    }
}

impl Case {
    /// Compares all that is known of the case with a new solver's findings.
    pub(crate) fn check(&self, net: &Net, threads: NonZeroUsize) -> Result<(), Failure> {
        let mut solver = Solver::new().guided_by(net);
        let solution = match self.winning_moves {
            Some(_) => solver.solve_every_move(&self.position, &on(threads)),
            None => solver.solve(&self.position, &on(threads)),
        };
        let moves_agree = (self.winning_moves).is_none_or(|known| known == solution.winning_moves);
        self.expect("the solver", solution.winner == Some(self.winner) && moves_agree)
    }

    fn expect(&self, who: &'static str, agrees: bool) -> Result<(), Failure> {
        let position = Box::new(self.position);
        agrees.then_some(()).ok_or(Failure::Wrong { who, position })
    }
}

fn on(threads: NonZeroUsize) -> Limits {
    Limits { threads, ..Limits::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_table_is_read() {
        let cases = Size::all().flat_map(solved_cases).count();
        assert_eq!(cases, SOLVED.lines().count() - 1);
        assert_eq!(opening_cases(Size::of::<7>()).len(), 25);
    }

    #[test]
    fn the_known_results_up_to_6x6_agree_on_one_thread_and_on_three() {
        for threads in [1, 3].map(|count| NonZeroUsize::new(count).unwrap()) {
            for size in Size::all().take_while(|size| size.side() <= 6) {
                for case in solved_cases(size).into_iter().chain(empty_board_case(size)) {
                    case.check(&Net::Small, threads).unwrap();
                }
            }
        }
    }

    #[test]
    fn a_wrong_result_is_noticed() {
        let right = empty_board_case(Size::of::<3>()).unwrap();
        let (winner, winning_moves) = (Color::Blue, Some(CellSet::EMPTY));
        for wrong in [Case { winner, ..right }, Case { winning_moves, ..right }] {
            assert!(wrong.check(&Net::Small, NonZeroUsize::MIN).is_err());
        }
    }
}
