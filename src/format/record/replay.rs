//! Plays a line of nodes by the rules.

use super::node::Node;
use crate::format::error::ReadError;
use crate::format::event::{Action, Event};
use crate::rules::history::History;
use crate::rules::{Color, IllegalMove, Position, Size};

/// The first node of a line that breaks the rules.
pub(crate) struct IllegalNode {
    /// How many nodes come before it.
    pub(crate) depth: usize,
    /// The move's number; none for set-up stones.
    number: Option<usize>,
    pub(crate) cause: IllegalMove,
}

impl From<IllegalNode> for ReadError {
    fn from(illegal: IllegalNode) -> Self {
        let error = Self::new(illegal.cause);
        match illegal.number {
            Some(number) => error.at_move(number),
            None => error.at("set-up stones"),
        }
    }
}

/// `line` starts at a root.
pub(super) fn replay<'a>(
    size: Size,
    line: impl Iterator<Item = &'a Node>,
) -> Result<History<Event>, IllegalNode> {
    let mut history = History::new(Position::empty(size, Color::Red));
    let (mut turn_is_stated, mut stones_and_swaps) = (false, 0);
    for (depth, node) in line.enumerate() {
        if !node.setup.is_empty() {
            let position = set_up(*history.position(), node, turn_is_stated);
            history.set_position(position.map_err(|cause| IllegalNode {
                depth,
                number: None,
                cause,
            })?);
        }
        if let Some(event) = node.event {
            let after = match event.action.is_swap() && stones_and_swaps > 1 {
                true => Err(IllegalMove::SwapOutOfTurn),
                false => event.apply(*history.position()),
            };
            let number = Some(history.moves().len() + 1);
            history.push(event, after.map_err(|cause| IllegalNode { depth, number, cause })?);
            turn_is_stated = false;
            stones_and_swaps +=
                usize::from(event.action.is_swap() || matches!(event.action, Action::Place(_)));
        }
        if let Some(color) = node.to_move {
            history.set_position(history.position().with_to_move(color));
            turn_is_stated = true;
        }
    }
    Ok(history)
}

/// Unless the turn has been stated, it goes to the colour with fewer stones, or else to Red.
fn set_up(
    mut position: Position,
    node: &Node,
    turn_is_stated: bool,
) -> Result<Position, IllegalMove> {
    for &(cell, stone) in &node.setup {
        position.set(cell, stone)?;
    }
    if turn_is_stated {
        return Ok(position);
    }
    let [red, blue] = Color::ALL.map(|color| position.stones(color).len());
    Ok(position.with_to_move(if blue < red { Color::Blue } else { Color::Red }))
}
