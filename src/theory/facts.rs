//! The theory for those who hold a [`Position`]: what it says about cells and moves.

use super::judge::{Choices, Judge, Verdict};
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{ByColor, Cell, CellSet, Color, Position};

/// What is certain about a position without search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facts {
    /// Free cells whose colour cannot matter, given that the captured cells are as good as taken.
    pub(crate) dead: CellSet,
    /// Free cells that a colour as good as owns: it can answer any stone played among them.
    pub(crate) captured: ByColor<CellSet>,
    /// The result, if connections settle it.
    pub(crate) decided: Option<Decided>,
    /// In an undecided position where the opponent threatens to force a win: every other move loses.
    pub(crate) must_play: Option<CellSet>,
    /// In an undecided position: if any move wins, one of these does. Otherwise empty.
    pub(crate) worth_trying: CellSet,
}

/// A win that needs no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decided {
    /// Who wins.
    pub(crate) winner: Color,
    /// The free cells that the winner needs.
    pub(crate) carrier: CellSet,
    /// A winning move, if the winner is to move. If it is to move and this is `None`, any wins.
    pub(crate) key: Option<Cell>,
}

/// Applies the theory to `position`.
pub(crate) fn analyze(position: &Position) -> Facts {
    with_bits!(position.size(), B => analyze_in::<B>(position))
}

fn analyze_in<B: Bits>(position: &Position) -> Facts {
    let mut judge = Judge::<B>::default();
    let (filled, verdict) = judge.examine(&Board::new(position), position.to_move());
    let (decided, choices) = match verdict {
        Verdict::Decided(proof) => (Some(filled.real_proof(proof)), None),
        Verdict::Open(choices) => (None, Some(choices)),
    };
    Facts {
        dead: filled.dead.unpack(),
        captured: ByColor::from_fn(|color| filled.captured[color].unpack()),
        decided: decided.map(|proof| Decided {
            winner: proof.winner,
            carrier: proof.carrier.unpack(),
            key: proof.key,
        }),
        // A stone among the opponent's captured cells demands an answer, and so loses nothing.
        must_play: (choices.as_ref().and_then(Choices::must_play))
            .map(|region| (region | filled.captured[!position.to_move()]).unpack()),
        worth_trying: choices.map_or(CellSet::EMPTY, |choices| choices.moves().unpack()),
    }
}
