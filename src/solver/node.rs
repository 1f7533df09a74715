//! What the search knows about one position.

use super::patterns::Bookmark;
use crate::rules::bits::Bits;
use crate::rules::{ByColor, Cell, Color};
use crate::theory::{Choices, Filled, Proof};

/// A filled-in position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key<B> {
    pub(super) stones: ByColor<B>,
    pub(super) mover: Color,
}

/// Estimates of the work left to show that the mover wins, or that it loses.
#[derive(Clone, Copy, Debug)]
pub(super) struct ProofNumbers {
    pub(super) win: f32,
    pub(super) loss: f32,
}

impl ProofNumbers {
    pub(super) const UNBOUNDED: Self = Self { win: f32::INFINITY, loss: f32::INFINITY };

    pub(super) fn exceeds(self, bound: Self) -> bool {
        self.win > bound.win || self.loss > bound.loss
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Status<B> {
    Proven(Proof<B>),
    Open(ProofNumbers),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) cell: Cell,
    /// Positive, and greater for a move that is likelier to win.
    pub(super) promise: f32,
}

/// How the search came to a position below the root.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) last_move: Cell,
    /// The lead of the side that made that move, before it.
    pub(super) opposing_lead: f32,
}

/// A first impression of a position.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    /// The most promising comes last.
    pub(super) candidates: Vec<Candidate>,
    /// The greatest promise among them at first.
    pub(super) best_promise: f32,
    /// How many times better the mover stands than its opponent.
    pub(super) lead: f32,
}

/// The other threads that are at work on a child.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crowd {
    pub(super) threads: u16,
    pub(super) is_first_visit: bool,
}

/// A move that the search has looked at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child<B> {
    pub(super) candidate: Candidate,
    pub(super) key: Key<B>,
    /// The cells filled in as dead after the move. No proof needs them.
    pub(super) dead: B,
    /// As last seen, in case the table forgets it.
    pub(super) numbers: ProofNumbers,
    pub(super) crowd: Crowd,
}

/// How the search of an unproven position goes on.
#[derive(Clone, Debug)]
pub(super) enum Expansion<B> {
    Branches(Branches<B>),
    /// In another position, with more cells filled in.
    SameAs(Filled<B>),
}

/// The moves of an unproven position.
#[derive(Clone, Debug)]
pub(super) struct Branches<B> {
    pub(super) choices: Choices<B>,
    /// The moves looked at so far and not refuted, most promising first.
    pub(super) children: Vec<Child<B>>,
    /// The other moves.
    pub(super) waiting: Ranking,
    pub(super) bookmark: Bookmark,
    /// Whether it was made at the root of a search, with the whole of the theory.
    pub(super) was_root: bool,
}

impl<B: Bits> Expansion<B> {
    pub(super) fn suits_a_root(&self) -> bool {
        matches!(self, Self::SameAs(_) | Self::Branches(Branches { was_root: true, .. }))
    }

    /// The most memory that one can hold on a board of `cells` cells. Most hold a third of it.
    pub(super) fn most_bytes(cells: usize) -> usize {
        let each_cell = size_of::<Candidate>() + size_of::<B>() + size_of::<Child<B>>() / 4;
        size_of::<Self>() + cells * each_cell
    }
}
