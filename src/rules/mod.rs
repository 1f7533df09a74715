//! The rules of Hex: colours, cells, positions and games.
//!
//! Red joins the top row to the bottom row, and Blue the left column to the right column.
//!
//! ```
//! use hexboard::rules::{Color, Position};
//!
//! let position: Position = "R./.B R".parse()?;
//! assert_eq!(position.winner(), None);
//! assert_eq!(position.play("a2".parse()?)?.winner(), Some(Color::Red));
//! assert!(position.play("b2".parse()?).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod bits;
pub(crate) mod board;
mod cell;
mod cell_set;
pub(crate) mod clocks;
mod color;
mod edge;
mod game;
pub(crate) mod handicap;
pub(crate) mod history;
mod position;
mod region;
mod size;
mod symmetry;
mod wide;

pub use cell::{Cell, ParseCellError};
pub use cell_set::{CellSet, Cells};
pub(crate) use color::ByColor;
pub use color::Color;
pub(crate) use edge::Edge;
pub use game::{Ending, Game, Move, Outcome, PieRule};
pub use position::{IllegalMove, Position};
pub(crate) use region::Region;
pub use size::{Size, SizeError};
pub(crate) use symmetry::Symmetry;
