//! A [`Judge`] for positions of one size, whatever their bit-set type.

use super::judge::{Judge, Verdict};
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{CellSet, Color, Position, Size};

/// What virtual connections say of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ruling {
    WonBy(Color),
    /// If any move wins, one of these does.
    Open(CellSet),
}

pub(crate) trait AnyJudge: Send {
    /// `position` with its dead and captured cells filled in, which keeps its winner.
    fn filled(&mut self, position: &Position) -> Position;

    fn ruling(&mut self, position: &Position) -> Ruling;
}

pub(crate) fn judge_for(size: Size) -> Box<dyn AnyJudge> {
    with_bits!(size, B => Box::new(Judge::<B>::default()))
}

impl<B: Bits> AnyJudge for Judge<B> {
    fn filled(&mut self, position: &Position) -> Position {
        let filled = self.fill(&Board::new(position)).board;
        Position::of_board(&filled, position.to_move()).unwrap_or(*position)
    }

    fn ruling(&mut self, position: &Position) -> Ruling {
        match self.examine(&Board::new(position), position.to_move()).1 {
            Verdict::Decided(proof) => Ruling::WonBy(proof.winner),
            Verdict::Open(choices) => Ruling::Open(choices.moves().unpack()),
        }
    }
}
