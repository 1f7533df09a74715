//! What the solver is asked and what it reports. Each answer takes one or more proofs.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::endgame::{prompt_win, stubborn_loss};
use super::prover::Prover;
use crate::budget::Budget;
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{Cell, CellSet, Color, Position, Size};
use crate::theory::{Proof, Verdict};

/// What has been proven about a position. Moves are stones: the pie rule is not considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins with best play, unless a limit came first.
    pub winner: Option<Color>,
    /// If the side to move wins, a winning move that gets on with it; if it loses, its most stubborn
    /// move. `None` if the winner is unknown or the game is over.
    pub best_move: Option<Cell>,
    /// The moves proven to win.
    pub winning_moves: CellSet,
    /// The moves proven to lose.
    pub losing_moves: CellSet,
    /// The positions examined.
    pub nodes: u64,
}

/// A report from a search that is under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// The time since it began.
    pub(crate) elapsed: Duration,
    /// What it has proven.
    pub(crate) so_far: Solution,
}

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// The positions that each move gets at first, which is enough for most.
const FIRST_ALLOWANCE: u64 = 1000;
/// Of the moves that are left then, each gets so many times the work of the next harder one.
const FAVOUR: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Scope {
    Winner,
    EveryMove,
}

/// A [`Prover`] with its bit-set type hidden.
pub(super) trait AnyProver: Send {
    fn answer(
        &mut self,
        scope: Scope,
        position: &Position,
        budget: &Budget,
        report: &mut dyn FnMut(&Progress),
    ) -> Solution;

    fn lines(&self) -> Box<dyn Iterator<Item = String> + '_>;

    /// Whether the line was sound.
    fn take_line(&mut self, line: &str, size: Size) -> bool;
}

impl<B: Bits> AnyProver for Prover<B> {
    fn answer(
        &mut self,
        scope: Scope,
        position: &Position,
        budget: &Budget,
        report: &mut dyn FnMut(&Progress),
    ) -> Solution {
        let mut query = Query {
            prover: self,
            position,
            board: Board::new(position),
            budget,
            report,
            next_report: REPORT_EVERY,
            solution: Solution {
                winner: position.winner(),
                best_move: None,
                winning_moves: CellSet::EMPTY,
                losing_moves: CellSet::EMPTY,
                nodes: 0,
            },
        };
        if query.solution.winner.is_none() {
            match scope {
                Scope::Winner => query.find_winner(u64::MAX),
                Scope::EveryMove => query.try_every_move(),
            }
        }
        let nodes = budget.nodes();
        Solution { nodes, ..query.solution }
    }

    fn lines(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.checkpoint())
    }

    fn take_line(&mut self, line: &str, size: Size) -> bool {
        self.restore(line, size).is_some()
    }
}

/// A move whose first allowance did not prove it.
struct OpenMove {
    cell: Cell,
    /// How hard its proof looks.
    doubt: f32,
    /// The positions that it has been allowed so far.
    work: u64,
}

/// The work on one question about an unfinished game.
struct Query<'a, B> {
    prover: &'a mut Prover<B>,
    position: &'a Position,
    board: Board<B>,
    budget: &'a Budget,
    report: &'a mut dyn FnMut(&Progress),
    next_report: Duration,
    solution: Solution,
}

impl<B: Bits> Query<'_, B> {
    fn find_winner(&mut self, allowance: u64) {
        let Some(proof) = self.prove(None, allowance) else {
            return;
        };
        self.solution.winner = Some(proof.winner);
        if proof.winner == self.position.to_move() {
            self.solution.best_move = prompt_win(&self.board, &proof);
            let winning = match proof.key {
                Some(_) => self.solution.best_move.into_iter().chain(proof.key).collect(),
                None => self.position.free(),
            };
            self.solution.winning_moves = self.solution.winning_moves | winning;
        } else {
            self.solution.best_move = stubborn_loss(self.prover, &self.board, &proof);
            self.solution.losing_moves = self.position.free();
        }
    }

    /// Most of the work goes to the move that looks easiest, whose proof then helps with the next.
    /// The others get a little, in case that one is harder than it looks.
    fn try_every_move(&mut self) {
        self.find_winner(FIRST_ALLOWANCE);
        let moves = self.moves_by_promise();
        let mut open = Vec::new();
        for &cell in &moves {
            let is_twin =
                |other: &OpenMove| with_twins(self.position, other.cell.into()).contains(cell);
            if self.unproven().contains(cell)
                && !self.budget.is_spent()
                && !open.iter().any(is_twin)
            {
                self.try_move(cell, FIRST_ALLOWANCE);
                let board = self.board.with(self.position.to_move(), B::of(cell));
                let doubt = self.prover.workspace.ordering.doubt(&board, !self.position.to_move());
                open.push(OpenMove { cell, doubt, work: FIRST_ALLOWANCE });
            }
        }
        open.sort_by(|one, other| one.doubt.total_cmp(&other.doubt));
        while !self.budget.is_spent() {
            open.retain(|open| self.unproven().contains(open.cell));
            let handicaps = std::iter::successors(Some(1.0), |handicap| Some(handicap * FAVOUR));
            let debts = open
                .iter_mut()
                .zip(handicaps)
                .map(|(open, handicap)| (open.work as f64 * handicap, open));
            let Some((_, next)) = debts.min_by(|(one, _), (other, _)| one.total_cmp(other)) else {
                break;
            };
            self.try_move(next.cell, next.work);
            next.work = next.work.saturating_mul(2);
        }
        if self.solution.winner.is_none() {
            self.find_winner(FIRST_ALLOWANCE);
        }
        if self.solution.winner.is_none() && self.unproven().is_empty() {
            self.solution.winner = Some(!self.position.to_move());
            self.solution.best_move = moves.first().copied();
        }
    }

    fn try_move(&mut self, cell: Cell, allowance: u64) {
        let Some(proof) = self.prove(Some(cell), allowance) else {
            return;
        };
        let (position, solution) = (self.position, &mut self.solution);
        if proof.winner == position.to_move() {
            solution.winner = Some(proof.winner);
            solution.best_move.get_or_insert(cell);
            solution.winning_moves = solution.winning_moves | with_twins(position, cell.into());
        } else {
            let refuted = position.free() - proof.carrier.unpack();
            solution.losing_moves = solution.losing_moves | with_twins(position, refuted);
        }
    }

    fn unproven(&self) -> CellSet {
        self.position.free() - self.solution.winning_moves - self.solution.losing_moves
    }

    fn moves_by_promise(&mut self) -> Vec<Cell> {
        let (workspace, free) = (&mut self.prover.workspace, self.board.free());
        let mover = self.position.to_move();
        if let Verdict::Decided(_) = workspace.judge.verdict(&self.board, mover) {
            return free.cells().collect();
        }
        let ranked = workspace.ordering.rank(&self.board, mover, None, free).candidates.into_iter();
        ranked.rev().map(|candidate| candidate.cell).collect()
    }

    /// Proves the position, or the one after `first`, in about `allowance` positions at most.
    fn prove(&mut self, first: Option<Cell>, allowance: u64) -> Option<Proof<B>> {
        let mover = self.position.to_move();
        let (board, mover) = match first {
            Some(cell) => (self.board.with(mover, B::of(cell)), !mover),
            None => (self.board, mover),
        };
        let last_node = self.budget.nodes().saturating_add(allowance);
        self.prover.prove(&board, mover, self.budget, || {
            let (nodes, elapsed) = (self.budget.nodes(), self.budget.elapsed());
            if elapsed >= self.next_report {
                self.next_report = elapsed + REPORT_EVERY;
                let so_far = Solution { nodes, ..self.solution };
                (self.report)(&Progress { elapsed, so_far });
            }
            if nodes < last_node { Continue(()) } else { Break(()) }
        })
    }
}

/// `moves`, and their images if the position looks the same turned half round.
fn with_twins(position: &Position, moves: CellSet) -> CellSet {
    let twin = |cell| position.size().half_turn(cell);
    let mut stones = position.occupied().iter();
    match stones.all(|cell| position.stone_at(cell) == position.stone_at(twin(cell))) {
        true => moves | moves.iter().map(twin).collect(),
        false => moves,
    }
}
