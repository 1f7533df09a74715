//! The moves that have won of late. A search meets the same local fight again and again.

use crate::rules::bits::Bits;
use crate::rules::{ByColor, Cell, Color};

/// The bonus for a move that has had all the recent wins: as an answer to the same move, for the
/// same side after any move, and for the other side.
const REPLY_BONUS: f32 = 12.0;
const OWN_BONUS: f32 = 3.0;
const OPPOSING_BONUS: f32 = 4.0;
/// What is left of a win's weight after each later one.
const REPLY_FADING: f32 = 0.8;
const FADING: f32 = 0.98;

/// A weight for each cell, by bit index. It is empty until its first win.
#[derive(Clone, Debug, Default)]
struct Tally(Vec<f32>);

impl Tally {
    fn add<B: Bits>(&mut self, cell: Cell, fading: f32) {
        self.0.resize(B::STRIDE * B::STRIDE, 0.0);
        for weight in &mut self.0 {
            // Stopping short of zero keeps clear of subnormal numbers, which are slow.
            *weight = (*weight * fading).max(1e-6);
        }
        self.0[B::index_of(cell)] += 1.0;
    }

    /// Each cell's share of the wins of `moves`.
    fn shares<B: Bits>(&self, moves: B) -> impl Fn(Cell) -> f32 {
        let wins = |index: usize| self.0.get(index).copied().unwrap_or(0.0);
        let total = 1.0 + moves.indices().map(wins).sum::<f32>();
        move |cell| wins(B::index_of(cell)) / total
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    wins: ByColor<Tally>,
    /// By the bit index of the move that was answered.
    replies: ByColor<Vec<Tally>>,
}

impl History {
    pub(super) fn note_win<B: Bits>(&mut self, winner: Color, last_move: Cell, reply: Cell) {
        self.wins[winner].add::<B>(reply, FADING);
        self.replies[winner].resize(B::STRIDE * B::STRIDE, Tally::default());
        self.replies[winner][B::index_of(last_move)].add::<B>(reply, REPLY_FADING);
    }

    /// How many times more promising each of `moves` is for its recent wins.
    pub(super) fn boosts<B: Bits>(
        &self,
        mover: Color,
        last_move: Option<Cell>,
        moves: B,
    ) -> impl Fn(Cell) -> f32 {
        let replies = last_move.and_then(|cell| self.replies[mover].get(B::index_of(cell)));
        let reply = replies.map(|tally| tally.shares(moves));
        let [own, opposing] = [mover, !mover].map(|color| self.wins[color].shares(moves));
        move |cell| {
            let reply = reply.as_ref().map_or(0.0, |share| share(cell));
            1.0 + REPLY_BONUS * reply + OWN_BONUS * own(cell) + OPPOSING_BONUS * opposing(cell)
        }
    }
}
