//! The board game Hex: its [`rules`], its [records](mod@format), its computer [`players`] and an
//! exact [`solver`].
//!
//! ```
//! use hexboard::limits::Limits;
//! use hexboard::players::Level;
//! use hexboard::rng::{Rng, Seed};
//! use hexboard::rules::{Color, Game, Move, PieRule, Position};
//!
//! let mut game = Game::new(Position::empty("5x5".parse()?, Color::Red), PieRule::Off);
//! game.play(Move::Place("c3".parse()?))?;
//! let reply = Level::Hard.player().choose(&game, &Limits::default(), &mut Rng::new(Seed(1)));
//! game.play(reply.chosen)?;
//!
//! let link = hexboard::format::Record::from(&game).to_link()?;
//! assert_eq!(link, "https://hexworld.org/board/#5c1,c3c4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// First, so that `cli` sees its macro.
#[macro_use]
mod ui;

mod arena;
mod bench;
mod budget;
#[doc(hidden)]
pub mod cli;
mod coach;
mod draw;
pub mod format;
mod gtp;
pub mod limits;
mod net;
pub mod players;
mod rating;
pub mod rng;
pub mod rules;
mod search;
mod session;
pub mod solver;
mod store;
mod system;
mod theory;
#[cfg(feature = "train")]
mod train;

#[cfg(test)]
mod testing;
