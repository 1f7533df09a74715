//! Runs sessions for a person or a script: on the screen where there is a board and a terminal, and
//! otherwise line by line.

mod asking;
mod background;
mod driving;
mod showing;
mod state;

pub(crate) use state::FrontEnd;
