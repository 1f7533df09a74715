//! A position on one line: its rows, top first, then the side to move, as in `..R/.B./... R`.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::rules::{Cell, Color, Position, Size};

/// Why a text is no position line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// There are too few or too many rows.
    #[error("a position has 2 to 19 rows, and this has {0}")]
    RowCount(usize),
    /// A row's length differs from the number of rows.
    #[error("the board must be square, but there are {rows} rows and row {row} has {cells} cells")]
    RowLength {
        /// Which row, from 1.
        row: usize,
        /// Its length.
        cells: usize,
        /// The number of rows.
        rows: usize,
    },
    /// A cell is not `R`, `B` or `.`.
    #[error("cell {0} is {1:?}; write R for Red, B for Blue or . for a free cell")]
    Stone(Cell, char),
    /// The side to move is missing, or is not `R` or `B`.
    #[error("a position ends with the side to move, R or B")]
    SideToMove,
}

fn letter(color: Color) -> char {
    match color {
        Color::Red => 'R',
        Color::Blue => 'B',
    }
}

fn color(symbol: char) -> Option<Color> {
    let mut colors = Color::ALL.into_iter();
    colors.find(|&color| letter(color).eq_ignore_ascii_case(&symbol))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.size().cells() {
            if cell.column() == 0 && cell.row() > 0 {
                f.write_char('/')?;
            }
            f.write_char(self.stone_at(cell).map_or('.', letter))?;
        }
        write!(f, " {}", letter(self.to_move()))
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (board, side) =
            (text.trim().rsplit_once(char::is_whitespace)).ok_or(ParsePositionError::SideToMove)?;
        let to_move = side.parse().ok().and_then(color);
        let to_move = to_move.ok_or(ParsePositionError::SideToMove)?;
        let rows = board.split('/').count();
        let size = Size::new(rows).ok_or(ParsePositionError::RowCount(rows))?;
        let mut position = Self::empty(size, to_move);
        for (row, line) in board.split('/').map(str::trim).enumerate() {
            let cells = line.chars().count();
            if cells != rows {
                return Err(ParsePositionError::RowLength { row: row + 1, cells, rows });
            }
            for (column, symbol) in line.chars().enumerate().filter(|&(_, symbol)| symbol != '.') {
                let cell = Cell::at(column, row);
                color(symbol)
                    .and_then(|stone| position.set(cell, Some(stone)).ok())
                    .ok_or(ParsePositionError::Stone(cell, symbol))?;
            }
        }
        Ok(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};
    use crate::testing::{cell, random_position};

    #[test]
    fn a_written_position_reads_back() {
        let mut rng = Rng::new(Seed(4));
        for size in Size::all() {
            let position = random_position(size, rng.below(size.area()), &mut rng);
            assert_eq!(position.to_string().parse(), Ok(position));
            assert_eq!(position.to_string().to_lowercase().parse(), Ok(position));
        }
    }

    #[test]
    fn errors_name_the_place() {
        let error = |text: &str| text.parse::<Position>().unwrap_err();
        assert_eq!(error("../.."), ParsePositionError::SideToMove);
        assert_eq!(error(".. R"), ParsePositionError::RowCount(1));
        assert_eq!(error("../.x B"), ParsePositionError::Stone(cell("b2"), 'x'));
        let (row, cells, rows) = (2, 3, 2);
        assert_eq!(error("../... B"), ParsePositionError::RowLength { row, cells, rows });
    }
}
