//! The stones that a weaker player starts with.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Color, Position, Size};

const MOST: usize = 9;

/// A number of stones. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Handicap(usize);

impl Handicap {
    /// The most that leaves a chain at least two stones short.
    pub(crate) fn most_on(size: Size) -> Self {
        Self(MOST.min(size.side() - 2))
    }

    pub(crate) fn is_none(self) -> bool {
        self.0 == 0
    }

    /// An empty board but for as many of these stones as it takes, spread out as in Go: the obtuse
    /// corners first, then the acute ones and the sides, and the centre for an odd one.
    pub(crate) fn start(self, size: Size, owner: Color, first: Color) -> Position {
        let (count, last) = (self.min(Self::most_on(size)).0, size.side() - 1);
        let (near, middle) = (last * 3 / 10, last / 2);
        let pairs = [(near, last - near), (near, near), (middle, near), (near, middle)];
        let pairs = pairs.into_iter().take(count / 2).flat_map(|(column, row)| {
            [Cell::at(column, row), size.half_turn(Cell::at(column, row))]
        });
        let mut position = Position::empty(size, first);
        let centre = (count % 2 == 1).then_some(Cell::at(middle, last - middle));
        for cell in pairs.chain(centre) {
            position.stones[owner].insert(if owner == Color::Red { cell } else { cell.mirrored() });
        }
        position
    }

    /// The handicap that `start` was made with, and whose it is.
    pub(crate) fn of_start(start: &Position) -> (Self, Color) {
        let owner = if start.stones(Color::Red).is_empty() { Color::Blue } else { Color::Red };
        (Self(start.stones(owner).len()), owner)
    }
}

impl FromStr for Handicap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = text.parse().ok().filter(|&count| count <= MOST);
        count.map(Self).ok_or("a handicap is from 0 to 9 stones")
    }
}

impl fmt::Display for Handicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cells;

    #[test]
    fn every_handicap_has_its_number_of_stones_and_wins_nothing_at_once() {
        for (size, owner) in Size::all().flat_map(|size| Color::ALL.map(|owner| (size, owner))) {
            for count in 1..=Handicap::most_on(size).0 {
                let start = Handicap(count).start(size, owner, Color::Red);
                assert_eq!(Handicap::of_start(&start), (Handicap(count), owner), "{start}");
                assert!(start.winning_cells(owner).is_empty(), "{start}");
            }
        }
    }

    #[test]
    fn three_stones_stand_on_the_short_diagonal() {
        let start = Handicap(3).start(Size::STANDARD, Color::Red, Color::Red);
        assert_eq!(start.stones(Color::Red), cells("d8 f6 h4"));
    }
}
