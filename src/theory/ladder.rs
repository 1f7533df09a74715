//! Ladders: one side pushes along a row beside its edge, and the other blocks under each stone.

use std::ops::RangeInclusive;

use super::linkage::{End, Linkage, PLAIN_LINK, Route};
use crate::rules::{Cell, CellSet, Color, Edge, Position, Size};

const LADDER_ROWS: RangeInclusive<usize> = 2..=4;
/// Two pushes and the block between them.
const SHORTEST: usize = 3;

/// The board as `color` sees it on its way to one of its edges, which lies below.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    size: Size,
    color: Color,
    pub(crate) edge: usize,
}

impl Approach {
    pub(crate) fn both(size: Size, color: Color) -> [Self; 2] {
        [0, 1].map(|edge| Self { size, color, edge })
    }

    /// From 1, which touches the edge.
    pub(crate) fn row(self, cell: Cell) -> usize {
        Edge::of(self.color)[self.edge].row(cell, self.size)
    }

    /// The two cells under `cell` are one `down`, and -1 or 0 `along`.
    pub(crate) fn offset(self, cell: Cell, along: isize, down: isize) -> Option<Cell> {
        let sign = if self.edge == 0 { -1 } else { 1 };
        let (east, south) = if self.color == Color::Red { (along, down) } else { (down, along) };
        let column = cell.column().checked_add_signed(sign * east)?;
        let row = cell.row().checked_add_signed(sign * south)?;
        Cell::new(column, row).filter(|&cell| self.size.contains(cell))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ladder {
    pub(crate) edge: usize,
    pub(crate) row: usize,
    /// The pushes and the blocks in turn.
    pub(crate) line: Vec<Cell>,
    /// The stone that links the end of the line to the edge. Without one, the line ends at the side
    /// of the board or at an opposing stone.
    pub(crate) escape: Option<Cell>,
}

impl Ladder {
    /// The ladder that the side to move pushes by playing `push`, if it does.
    pub(crate) fn pushed_at(position: &Position, push: Cell) -> Option<Self> {
        let approaches = Approach::both(position.size(), position.to_move());
        let tracks = approaches.into_iter().flat_map(|approach| [(approach, 1), (approach, -1)]);
        tracks
            .map(|(approach, way)| Track { approach, way })
            .filter(|track| track.starts_at(position, push))
            .find_map(|track| track.run(position, push))
    }

    /// The opponent's ladder that the side to move follows by playing `block`, if it does. Its
    /// line starts with that block.
    pub(crate) fn blocked_at(position: &Position, block: Cell) -> Option<Self> {
        let pusher = !position.to_move();
        CellSet::from(block).neighbours(position.stones(pusher)).iter().find_map(|push| {
            let mut earlier = position.with_to_move(pusher);
            earlier.set(push, None).ok()?;
            let mut ladder = Self::pushed_at(&earlier, push)?;
            ladder.line.remove(0);
            (ladder.line.first() == Some(&block)).then_some(ladder)
        })
    }

    /// Every ladder that the side to move could push.
    pub(crate) fn all(position: &Position) -> impl Iterator<Item = Self> {
        let pushes = position.stones(position.to_move()).neighbours(position.free());
        pushes.iter().filter_map(|push| Self::pushed_at(position, push))
    }
}

/// A direction along the rows beside one edge.
#[derive(Clone, Copy)]
struct Track {
    approach: Approach,
    /// 1 or -1.
    way: isize,
}

impl Track {
    fn next(self, cell: Cell) -> Option<Cell> {
        self.approach.offset(cell, self.way, 0)
    }

    /// The one of the two cells under `cell` that lies further along the track.
    fn under(self, cell: Cell) -> Option<Cell> {
        self.approach.offset(cell, self.way.min(0), 1)
    }

    /// Whether `push` goes on from a stone that is blocked from below, and threatens to step down.
    fn starts_at(self, position: &Position, push: Cell) -> bool {
        let (color, back) = (position.to_move(), Self { way: -self.way, ..self });
        let holds = |cell: Option<Cell>, stone| cell.is_some_and(|c| position.stone_at(c) == stone);
        let is_blocked = |stone: Cell| {
            let bridged = self.approach.offset(stone, -1, 2);
            holds(self.under(stone), Some(!color))
                && (!holds(back.under(stone), None) || holds(bridged, Some(!color)))
        };
        let row = self.approach.row(push);
        LADDER_ROWS.contains(&row)
            && row <= position.size().side().div_ceil(2)
            && holds(back.next(push), Some(color))
            && back.next(push).is_some_and(is_blocked)
            && holds(self.under(push), None)
    }

    fn run(self, start: &Position, first: Cell) -> Option<Ladder> {
        let (color, edge) = (start.to_move(), self.approach.edge);
        let (mut position, mut line, mut escape) = (*start, Vec::new(), None);
        let (mut next, mut link, mut could_break_out) = (Some(first), None, false);
        let to_edge = [End::Stone(first), End::Edge(edge)];
        while let Some(push) = next.filter(|&cell| position.stone_at(cell).is_none()) {
            position = position.play(push).ok()?;
            line.push(push);
            link = Linkage::of(&position, color).link(to_edge);
            let is_plain = |link: &Route| link.carrier.len() <= PLAIN_LINK;
            if let Some(link) = link.filter(is_plain).filter(|_| line.len() >= SHORTEST) {
                escape = Some(self.escape_stone(start, push, &link)?);
                break;
            }
            let Some(block) = self.under(push).filter(|&cell| position.stone_at(cell).is_none())
            else {
                break;
            };
            position = position.play(block).ok()?;
            line.push(block);
            could_break_out |= Linkage::of(&position, color).threats(to_edge).next().is_some();
            next = self.next(push);
        }
        // A ladder is said to fail only if no other move on the way is known to reach the edge.
        let meets_own_stone = next.is_some_and(|cell| start.stone_at(cell) == Some(color));
        let is_open = link.is_some() || could_break_out || meets_own_stone;
        let row = self.approach.row(first);
        // Far from the edge, a push or two do not make a ladder.
        let fails = !is_open && line.len() >= SHORTEST + 2 * (row - 2);
        (escape.is_some() || fails).then_some(Ladder { edge, row, line, escape })
    }

    /// The stone, ahead of the last push and nearest to the edge, that `link` leans on.
    fn escape_stone(self, start: &Position, push: Cell, link: &Route) -> Option<Cell> {
        let touching = (link.carrier | push.into()).neighbours(start.stones(start.to_move()));
        let ahead = (1..=4).flat_map(|along| {
            (-2..=3).filter_map(move |down: isize| {
                self.approach.offset(push, self.way * along - down.div_euclid(2), down)
            })
        });
        ahead.filter(|&cell| touching.contains(cell)).min_by_key(|&cell| self.approach.row(cell))
    }
}
