//! A move, with both sides' links before and after it.

use crate::rules::{Cell, Color, Position};
use crate::theory::bridges::{Bridge, bridges};
use crate::theory::linkage::{End, Linkage, Route};

pub(super) struct MoveContext {
    pub(super) before: Position,
    pub(super) after: Position,
    pub(super) cell: Cell,
    pub(super) mover: Color,
    /// The opponent's stone that the move answers, if it is known.
    pub(super) last_move: Option<Cell>,
    pub(super) own_before: Linkage,
    pub(super) own_after: Linkage,
    pub(super) theirs_before: Linkage,
    pub(super) theirs_after: Linkage,
}

impl MoveContext {
    /// `None` if the move cannot be played.
    pub(super) fn new(before: &Position, cell: Cell, last_move: Option<Cell>) -> Option<Self> {
        let (mover, after) = (before.to_move(), before.play(cell).ok()?);
        before.winner().is_none().then(|| Self {
            before: *before,
            after,
            cell,
            mover,
            last_move: last_move.filter(|&last| before.stone_at(last) == Some(!mover)),
            own_before: Linkage::of(before, mover),
            own_after: Linkage::of(&after, mover),
            theirs_before: Linkage::of(before, !mover),
            theirs_after: Linkage::of(&after, !mover),
        })
    }

    /// The new stone.
    pub(super) fn stone(&self) -> End {
        End::Stone(self.cell)
    }

    /// The bridges of `color` that have the move's cell in their gap.
    pub(super) fn bridges_over(&self, color: Color) -> impl Iterator<Item = Bridge> {
        let bridges = bridges(&self.before, self.before.stones(color)).into_iter();
        bridges.filter(|bridge| bridge.gap.contains(self.cell))
    }

    /// Whether both cells of the gap were free before the move.
    pub(super) fn is_whole(&self, bridge: &Bridge) -> bool {
        (bridge.gap & self.before.occupied()).is_empty()
    }
}

pub(super) fn ends_of(bridge: &Bridge) -> [End; 2] {
    bridge.ends.map(End::Stone)
}

pub(super) fn link_of(color: Color, bridge: &Bridge) -> Route {
    Route { color, ends: ends_of(bridge), carrier: bridge.gap, key: None }
}

pub(super) fn reaches_edge(route: &Route) -> bool {
    route.ends.iter().any(|end| matches!(end, End::Edge(_)))
}

pub(super) fn are_apart(one: &Route, other: &Route) -> bool {
    (one.carrier & other.carrier).is_empty()
}
