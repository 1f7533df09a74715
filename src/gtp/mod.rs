//! The Go Text Protocol as Hex programs use it, from either end. docs/reference/protocol.md lists the commands.

mod analysis;
mod board;
mod client;
mod coordinates;
mod handler;
mod opinion;
mod outside;
mod pipes;
mod server;
mod solving;
mod timing;

pub(crate) use client::{Fault, Peer, PeerSpec};
pub(crate) use handler::Handler;
pub(crate) use outside::OutsideEngine;
pub(crate) use server::{Stream, serve};
