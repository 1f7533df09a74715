use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// One of the two sides. `!color` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// Joins north to south. Records and other programs call it Black.
    Red,
    /// Joins west to east. Records and other programs call it White.
    Blue,
}

impl Color {
    /// Red, then Blue.
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Red => "Red",
            Self::Blue => "Blue",
        })
    }
}

/// A value for each colour, indexed by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ByColor<T> {
    pub(crate) red: T,
    pub(crate) blue: T,
}

impl<T> ByColor<T> {
    /// Computes Red's value, then Blue's.
    #[inline]
    pub(crate) fn from_fn(mut value: impl FnMut(Color) -> T) -> Self {
        Self { red: value(Color::Red), blue: value(Color::Blue) }
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline]
    fn index(&self, color: Color) -> &T {
        match color {
            Color::Red => &self.red,
            Color::Blue => &self.blue,
        }
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline]
    fn index_mut(&mut self, color: Color) -> &mut T {
        match color {
            Color::Red => &mut self.red,
            Color::Blue => &mut self.blue,
        }
    }
}
