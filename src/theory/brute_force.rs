//! The plain, slow search and the sample positions that the theory and the solver are checked on.

use rustc_hash::FxHashMap;

use super::analyze;
use crate::rng::{Rng, Seed};
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{ByColor, Cell, CellSet, Color, Position, Size};
use crate::testing::random_position;

/// Tries every move, on boards up to 8x8. It knows only the rules.
#[derive(Default)]
pub(crate) struct BruteForce(FxHashMap<(u64, ByColor<u64>, Color), bool>);

impl BruteForce {
    pub(crate) fn winner(&mut self, position: &Position) -> Color {
        let mover = position.to_move();
        position.winner().unwrap_or_else(|| {
            let wins = self.wins(&Board::new(position), mover);
            if wins { mover } else { !mover }
        })
    }

    pub(crate) fn winning_moves(&mut self, position: &Position) -> CellSet {
        let wins = |&cell: &_| self.winner(&position.play(cell).unwrap()) == position.to_move();
        position.free().iter().filter(wins).collect()
    }

    /// Whether `mover`, who has no chain yet, wins.
    pub(crate) fn wins(&mut self, board: &Board<u64>, mover: Color) -> bool {
        if board.winning_cells(mover) != 0 {
            return true;
        }
        let key = (board.cells, board.stones, mover);
        if let Some(&wins) = self.0.get(&key) {
            return wins;
        }
        let moves = match board.winning_cells(!mover) {
            0 => board.free(),
            threats => threats,
        };
        let wins = (moves.indices()).any(|i| !self.wins(&board.with(mover, 1 << i), !mover));
        self.0.insert(key, wins);
        wins
    }
}

/// `position` with stones of `color` on `cells`.
pub(crate) fn with_stones(position: &Position, color: Color, cells: CellSet) -> Position {
    let mut position = *position;
    for cell in cells {
        position.set(cell, Some(color)).unwrap();
    }
    position
}

/// Where a small board lies in a larger one.
#[derive(Clone, Copy)]
pub(crate) enum Corner {
    First,
    Last,
}

impl Corner {
    /// The same game on `size`, where stones carry each edge out to the small board, and what
    /// becomes of each cell.
    pub(crate) fn embed(self, small: &Position, size: Size) -> (Position, impl Fn(Cell) -> Cell) {
        let moved = move |cell| match self {
            Self::First => cell,
            Self::Last => size.half_turn(cell),
        };
        let mut large = Position::empty(size, small.to_move());
        for cell in size.cells() {
            let stone = match small.size().contains(cell) {
                true => small.stone_at(cell),
                false if cell.row() > cell.column() => Some(Color::Red),
                false => Some(Color::Blue),
            };
            large.set(moved(cell), stone).unwrap();
        }
        (large, moved)
    }
}

/// Every unfinished position on 2x2 and 3x3, and seeded ones on 4x4, 5x5 and 6x6.
pub(crate) fn sample_positions() -> impl Iterator<Item = Position> {
    let every = |side| {
        let size = Size::new(side).unwrap();
        (0..2 * 3usize.pow(size.area() as u32)).map(move |code| {
            let mut position = Position::empty(size, Color::ALL[code % 2]);
            for (place, cell) in size.cells().iter().enumerate() {
                let digit = code / 2 / 3usize.pow(place as u32) % 3;
                position.set(cell, Color::ALL.get(digit).copied()).unwrap();
            }
            position
        })
    };
    let seeded = |side, count| {
        let (size, mut rng) = (Size::new(side).unwrap(), Rng::new(Seed(side as u64)));
        (0..count).map(move |_| random_position(size, size.area() - 9 - rng.below(6), &mut rng))
    };
    // Most random positions are so one-sided that they would test little.
    let undecided = |side, count| {
        let positions = seeded(side, usize::MAX).skip(300);
        (positions.filter(|position| analyze(position).decided.is_none())).take(count)
    };
    (every(2).chain(every(3)))
        .chain(seeded(4, 300))
        .chain(seeded(5, 300))
        .chain(seeded(6, 200))
        .chain(undecided(4, 100))
        .chain(undecided(5, 100))
        .filter(|position| position.winner().is_none())
}
