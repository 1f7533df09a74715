use std::fmt;
use std::str::FromStr;

/// The columns, and the rows, of the largest board.
pub(super) const MAX_SIDE: usize = 19;

/// A cell, named by column letter and row number from A1 at the top left. Cells sort in reading
/// order. A cell does not know its board, so it may lie outside a given one.
///
/// Displayed as `C3`, or as `c3` with `{:#}`. Parsing also takes `c 3`, `c03` and `3C`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u8,
    column: u8,
}

/// A text names no cell of any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a column from A to S and a row from 1 to 19, like C3")]
#[non_exhaustive]
pub struct ParseCellError;

impl Cell {
    /// The cell at `column` and `row`, counted from 0, if the largest board has it.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < MAX_SIDE && row < MAX_SIDE { Some(Self::at(column, row)) } else { None }
    }

    /// [`Cell::new`] for coordinates that are known to be in range.
    #[inline]
    pub(crate) const fn at(column: usize, row: usize) -> Self {
        debug_assert!(column < MAX_SIDE && row < MAX_SIDE);
        Self { row: row as u8, column: column as u8 }
    }

    /// The column, from 0 in the west.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, from 0 in the north.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column's capital letter.
    pub(crate) const fn letter(self) -> char {
        (b'A' + self.column) as char
    }

    /// The steps to `other` on an empty board.
    pub(crate) fn distance(self, other: Self) -> usize {
        let diagonal = |cell: Self| cell.column() + cell.row();
        let (across, down) =
            (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        across.max(down).max(diagonal(self).abs_diff(diagonal(other)))
    }

    /// The mirror image in the long diagonal: C2 for B3.
    #[must_use]
    pub(crate) const fn mirrored(self) -> Self {
        Self { row: self.column, column: self.row }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match f.alternate() {
            true => self.letter().to_ascii_lowercase(),
            false => self.letter(),
        };
        write!(f, "{letter}{}", self.row + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        let (letter, digits) = match text.trim().as_bytes() {
            [letter, digits @ ..] | [digits @ .., letter] if letter.is_ascii_alphabetic() => {
                (letter, digits.trim_ascii())
            }
            _ => return Err(ParseCellError),
        };
        let column = usize::from(letter.to_ascii_uppercase() - b'A');
        digits
            .iter()
            .try_fold(0usize, |number, &digit| {
                let digit = char::from(digit).to_digit(10)? as usize;
                number.checked_mul(10)?.checked_add(digit)
            })
            .and_then(|number| Self::new(column, number.checked_sub(1)?))
            .ok_or(ParseCellError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;

    #[test]
    fn parses_the_ways_people_type_a_cell() {
        for text in ["C3", "c3", "C 3", "c03", "3C", "3 c", "\tc3\r\n"] {
            assert_eq!(text.parse(), Ok(Cell::at(2, 2)), "{text:?}");
        }
    }

    #[test]
    fn refuses_what_is_no_cell() {
        let huge = "a99999999999999999999999";
        for text in ["", "c", "3", "c0", "c20", "t1", "c+3", "cc3", "c1 1", "é3", huge] {
            assert_eq!(text.parse::<Cell>(), Err(ParseCellError), "{text:?}");
        }
    }

    #[test]
    fn every_name_parses_back() {
        for cell in Size::MAX.cells() {
            assert_eq!(format!("{cell}").parse(), Ok(cell));
            assert_eq!(format!("{cell:#}").parse(), Ok(cell));
        }
    }
}
