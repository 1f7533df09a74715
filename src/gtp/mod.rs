//! The Go Text Protocol as Hex programs use it, from either end. docs/protocol.md lists the commands.

mod client;
mod engine;
mod last_words;
mod server;
mod solving;
mod table;

pub(crate) use client::{Fault, Peer, PeerSpec};
pub(crate) use engine::Engine;
pub(crate) use server::serve;

use crate::rules::Color;

fn color_name(color: Color) -> &'static str {
    match color {
        Color::Red => "black",
        Color::Blue => "white",
    }
}
