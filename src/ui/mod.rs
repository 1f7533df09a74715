//! How things look and what keys mean.

#[macro_use]
pub(crate) mod output;

pub(crate) mod form;
pub(crate) mod live_picture;
pub(crate) mod progress;
pub(crate) mod terminal;
