//! The analysis board: walking and editing a record, with the engine's opinion of each position.

mod coaching;
mod editing;
pub(crate) mod event;
mod knowledge;
mod line;
pub(crate) mod open;
pub(crate) mod question;
mod session;
mod state;
#[cfg(test)]
mod tests;
pub(crate) mod view;

pub(super) use state::StudySession;
