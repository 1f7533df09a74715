//! Good manners in a decided game: win promptly, and lose slowly.
//!
//! A proof is about the filled-in board, where bridges are as good as stones. These choices are
//! made on the real board, where the chain still has to be built.

use super::prover::Prover;
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{Cell, Color};
use crate::theory::Proof;

/// The free cells on the cheapest chains for `color` that use no free cells but `usable`, and how
/// many stones such a chain needs. `None` if there is no chain, or it is complete.
fn shortest_chains<B: Bits>(board: &Board<B>, color: Color, usable: B) -> Option<(B, usize)> {
    let (own, [near, far]) = (board.stones[color], board.edges[color]);
    let touching = |cells: B| cells | cells.flood(own).neighbours();
    let (start, goal) = (touching(near) & usable, touching(far) & usable);
    let (mut ring, mut unseen, mut rings) = (start, usable, Vec::new());
    while !ring.meets(goal) {
        if ring.is_empty() {
            return None;
        }
        rings.push(ring);
        unseen &= !ring;
        ring = touching(ring.neighbours()) & unseen;
    }
    ring &= goal;
    let mut cells = ring;
    for &earlier in rings.iter().rev() {
        ring = touching(ring.neighbours()) & earlier;
        cells |= ring;
    }
    Some((cells, rings.len() + 1))
}

/// A winning move for the winner of `proof`, who is to move in an unfinished game.
pub(super) fn prompt_win<B: Bits>(board: &Board<B>, proof: &Proof<B>) -> Option<Cell> {
    let at_once = board.winning_cells(proof.winner).cells().next();
    // Without a key every move wins, so it may as well be one that the chain needs.
    at_once.or(proof.key).or_else(|| {
        let chains = shortest_chains(board, proof.winner, proof.carrier)
            .or_else(|| shortest_chains(board, proof.winner, board.free()));
        chains?.0.cells().next()
    })
}

/// The move of the loser of `proof` that took most search to refute; among equals, the one that
/// leaves the winner most stones to place, and then the fewest ways to place them.
pub(super) fn stubborn_loss<B: Bits>(
    prover: &mut Prover<B>,
    board: &Board<B>,
    proof: &Proof<B>,
) -> Option<Cell> {
    let (winner, free) = (proof.winner, board.free());
    let at_once = board.winning_cells(winner);
    if !at_once.is_empty() {
        return at_once.cells().next();
    }
    let chains = shortest_chains(board, winner, free).map_or(free, |(cells, _)| cells);
    let moves = match proof.carrier.is_empty() {
        true => chains,
        false => proof.carrier,
    };
    moves.cells().max_by_key(|&cell| {
        let after = board.with(!winner, B::of(cell));
        let left = shortest_chains(&after, winner, after.free());
        let length = left.map(|(cells, stones)| (stones, std::cmp::Reverse(cells.count())));
        (prover.work(&after, winner).max(1), length)
    })
}
