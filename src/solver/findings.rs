//! What a search found out on its way, for training the networks.

use std::ops::ControlFlow::Continue;

use super::Solver;
use super::node::{Key, Status};
use super::prover::Prover;
use super::table::Entry;
use crate::budget::Budget;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Rng;
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{Cell, CellSet, Color, Position};

/// The positions allowed for each one that the search left open.
const SECOND_LOOK: u64 = 200;

/// A position that a search examined.
pub(crate) struct Finding {
    pub(crate) position: Position,
    /// The positions expanded from it on, which are at least 1.
    pub(crate) work: u32,
    pub(crate) outcome: Option<Outcome>,
}

pub(crate) struct Outcome {
    pub(crate) winner: Color,
    pub(crate) carrier: CellSet,
    /// The winning move; or in a lost position, each move with the work that its refutation took.
    pub(crate) moves: Vec<(Cell, f32)>,
}

/// Searches `position` with nothing remembered. Returns the positions that this took, which are
/// `allowance` at most, and the findings.
pub(crate) fn gather(
    position: &Position,
    net: &Net,
    allowance: u64,
    rng: &mut Rng,
) -> (u64, Vec<Finding>) {
    with_bits!(position.size(), B => gather_in::<B>(position, net, allowance, rng))
}

fn gather_in<B: Bits>(
    position: &Position,
    net: &Net,
    allowance: u64,
    rng: &mut Rng,
) -> (u64, Vec<Finding>) {
    let root = Board::<B>::new(position);
    let board = |key: &Key<B>| Board { stones: key.stones, ..root };
    let mut prover = Prover::new(Solver::DEFAULT_MEMORY, position.size(), net);
    let work = search(&mut prover, &root, position.to_move(), allowance);

    // A search finishes only what turns out easy. With nothing else to learn from, the network would
    // take everything for easy.
    let mut open = Vec::from_iter(prover.table.entries());
    open.retain(|(_, entry)| matches!(entry.status, Some(Status::Open(_))));
    rng.shuffle(&mut open);
    let mut extra = 0;
    while let Some((key, _)) = open.pop().filter(|_| extra < work / 2) {
        extra += search(&mut prover, &board(&key), key.mover, SECOND_LOOK);
    }

    let examined =
        Vec::from_iter(prover.table.entries().filter(|(_, entry)| entry.work > 0)).into_iter();
    let findings =
        examined.map(|(key, entry)| finding(&mut prover, &board(&key), key.mover, entry));
    (work, findings.flatten().collect())
}

fn search<B: Bits>(prover: &mut Prover<B>, board: &Board<B>, mover: Color, nodes: u64) -> u64 {
    let budget = Budget::new(&Limits::of_nodes(nodes));
    prover.prove(board, mover, &budget, || Continue(()));
    budget.nodes()
}

/// `None` for a finished game.
fn finding<B: Bits>(
    prover: &mut Prover<B>,
    board: &Board<B>,
    mover: Color,
    Entry { status, work, .. }: Entry<B>,
) -> Option<Finding> {
    let position = Position::of_board(board, mover).filter(|game| game.winner().is_none())?;
    let Some(Status::Proven(proof)) = status else {
        return Some(Finding { position, work, outcome: None });
    };
    let resistance = |cell| (cell, prover.work(&board.with(mover, B::of(cell)), !mover) as f32);
    let moves = match proof.key {
        Some(key) => vec![(key, 1.0)],
        None if proof.winner != mover && work > 1 => {
            proof.carrier.cells().map(resistance).collect()
        }
        None => Vec::new(),
    };
    let outcome = Outcome { winner: proof.winner, carrier: proof.carrier.unpack(), moves };
    Some(Finding { position, work, outcome: Some(outcome) })
}
