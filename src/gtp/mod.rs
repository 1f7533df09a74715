//! The Go Text Protocol as Hex programs use it, from either end. docs/protocol.md lists the commands.

mod analysis;
mod board;
mod client;
mod handler;
mod last_words;
mod server;
mod solving;
mod stream;
mod timing;

pub(crate) use client::{Fault, Peer, PeerSpec};
pub(crate) use handler::Handler;
pub(crate) use server::serve;
pub(crate) use stream::Stream;
