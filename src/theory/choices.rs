//! Which moves are worth trying, and the proof of a loss once none is left.

use super::inferior::PruningWitness;
use crate::rules::bits::Bits;

/// The moves that may still win, and why the others do not.
#[derive(Clone, Debug)]
pub(crate) struct Choices<B> {
    free: B,
    /// Carriers within which the opponent, moving first, wins.
    threats: Vec<B>,
    must_play: B,
    worth_trying: B,
    pruned: Vec<PruningWitness>,
}

impl<B: Bits> Choices<B> {
    pub(super) fn new(
        free: B,
        threats: Vec<B>,
        worth_trying: B,
        pruned: Vec<PruningWitness>,
    ) -> Self {
        Self {
            free,
            must_play: threats.iter().copied().fold(free, B::bitand),
            threats,
            worth_trying,
            pruned,
        }
    }

    /// If any move wins, one of these does.
    pub(crate) fn moves(&self) -> B {
        self.worth_trying & self.must_play
    }

    /// If the opponent threatens to win: the cells outside which every move on this board loses.
    pub(crate) fn must_play(&self) -> Option<B> {
        (!self.threats.is_empty()).then_some(self.must_play)
    }

    /// Records that the opponent, moving first, wins within `carrier`. That refutes every move
    /// outside it.
    pub(crate) fn refute(&mut self, carrier: B) {
        if !carrier.covers(self.moves()) {
            self.must_play &= carrier;
            self.threats.push(carrier);
        }
    }

    /// Once no moves are left: the free cells that the opponent needs for its win.
    pub(crate) fn losing_carrier(&self) -> B {
        let mut threats = self.threats.clone();
        threats.sort_by_key(|carrier| carrier.count());
        let common = |threats: &[B]| threats.iter().copied().fold(self.free, B::bitand);
        let must_play = self.must_play;
        for rank in (0..threats.len()).rev() {
            let spare = threats.remove(rank);
            if common(&threats) != must_play {
                threats.insert(rank, spare);
            }
        }
        let relevant = (self.pruned.iter()).filter(|e| must_play.meets(B::bit(e.index.into())));
        let witnesses = relevant.map(|pruned| B::bit(pruned.witness.into()));
        witnesses.chain(threats).fold(must_play, B::bitor)
    }
}
