//! A local question, set into a board of its own on which Red heads south.

use super::{Question, Target};
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{ByColor, Cell, CellSet, Color, Edge, Position, Size, Symmetry};

/// A turn of the real board, and the smallest square that then holds the region.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    real: Size,
    symmetry: Symmetry,
    /// The square's first column and last row, on the turned board.
    corner: (usize, usize),
    pub(super) size: Size,
    /// The colour that Red stands for.
    pub(super) owner: Color,
    pub(super) region: CellSet,
}

impl Frame {
    pub(super) fn new(question: &Question, region: CellSet) -> Self {
        let (real, stone) = (question.position.size(), question.stone);
        let (is_mirrored, is_turned) = match question.target {
            Target::Edge(side) => {
                (matches!(side, Edge::West | Edge::East), matches!(side, Edge::North | Edge::West))
            }
            Target::Stone(other)
                if other.row().abs_diff(stone.row()) >= other.column().abs_diff(stone.column()) =>
            {
                (false, other.row() < stone.row())
            }
            Target::Stone(other) => (true, other.column() < stone.column()),
        };
        let region = region | question.ends();
        let mut frame = Self {
            real,
            symmetry: Symmetry { is_turned, is_mirrored },
            corner: (0, 0),
            size: real,
            owner: question.owner,
            region,
        };
        let cells = Vec::from_iter(region.iter().map(|cell| frame.turned(cell)));
        let span = |line: fn(Cell) -> usize| {
            let lines = cells.iter().copied().map(line);
            (lines.clone().min().unwrap_or(0), lines.max().unwrap_or(0))
        };
        let ((west, east), (north, south)) = (span(Cell::column), span(Cell::row));
        let south = if let Target::Edge(_) = question.target { real.side() - 1 } else { south };
        frame.corner = (west, south);
        frame.size = Size::new(1 + (east - west).max(south - north)).unwrap_or(Size::MIN);
        frame
    }

    fn turned(&self, cell: Cell) -> Cell {
        self.symmetry.cell(self.real, cell)
    }

    /// For a cell of the region.
    fn inner(&self, cell: Cell) -> Cell {
        let (cell, (west, south)) = (self.turned(cell), self.corner);
        Cell::at(cell.column() - west, cell.row() + self.size.side() - 1 - south)
    }

    /// For a cell that stands for one of the region.
    pub(super) fn outer(&self, cell: Cell) -> Cell {
        let (west, south) = self.corner;
        self.turned(Cell::at(cell.column() + west, cell.row() + south + 1 - self.size.side()))
    }

    /// Blue has every cell outside the region.
    pub(super) fn stones<B: Bits>(&self, position: &Position) -> ByColor<B> {
        let inner = |cells: CellSet| {
            B::pack((cells & self.region).iter().map(|cell| self.inner(cell)).collect())
        };
        let red = inner(position.stones(self.owner));
        ByColor { red, blue: B::square(self.size) & !(red | inner(position.free())) }
    }

    /// The board on which Red wins exactly if the stone is joined to its target.
    pub(super) fn board<B: Bits>(&self, question: &Question) -> Board<B> {
        let (stones, stone) = (self.stones::<B>(&question.position), self.inner(question.stone));
        let ([north, south], mut sides) =
            (B::edges(self.size, Color::Red), B::edges(self.size, Color::Blue));
        let mut slit = B::EMPTY;
        // On either side of the slit's end, that edge is as good to Blue as its own.
        let mut cut = |from: Cell, edge: B, is_northward| {
            let (cells, end) = self.slit(stones, from, is_northward);
            slit |= cells;
            edge.cells()
                .filter(|&cell| cell != end)
                .for_each(|cell| sides[usize::from(cell > end)] |= B::of(cell));
        };
        cut(stone, north, true);
        let target = match question.target {
            Target::Edge(_) => south,
            Target::Stone(other) => {
                cut(self.inner(other), south, false);
                B::of(self.inner(other))
            }
        };
        Board {
            cells: B::square(self.size),
            edges: ByColor { red: [B::of(stone), target], blue: sides },
            stones,
            slit,
        }
    }

    /// A line from the chain of `from` to the north or the south edge, and its last cell. It takes
    /// as few of the region's cells as it can, since Blue's connections are blind to them.
    fn slit<B: Bits>(&self, stones: ByColor<B>, from: Cell, is_northward: bool) -> (B, Cell) {
        let chain = B::of(from).flood(stones.red);
        let inside =
            B::pack(self.region.iter().map(|cell| self.inner(cell)).collect()) & !stones.red;
        let turned = |cell| if is_northward { cell } else { self.size.half_turn(cell) };
        let start = chain.cells().map(turned).min().unwrap_or(from);
        // By column, the cheapest line that has come to each cell of a row.
        let mut lines = vec![None; self.size.side()];
        lines[start.column()] = Some((0, chain));
        for row in (0..start.row()).rev() {
            lines = Vec::from_iter((0..lines.len()).map(|column| {
                let below = lines[column.saturating_sub(1)..=column].iter().rev().flatten();
                let &(cost, line): &(usize, B) = below.min_by_key(|(cost, _)| *cost)?;
                let cell = B::of(turned(Cell::at(column, row)));
                Some((cost + usize::from(inside.meets(cell)), line | cell))
            }));
        }
        let ends = lines.into_iter().enumerate().filter_map(|(column, line)| Some((column, line?)));
        let (column, (_, line)) =
            ends.min_by_key(|&(_, (cost, _))| cost).unwrap_or((start.column(), (0, chain)));
        (line, turned(Cell::at(column, 0)))
    }
}
