//! Plays a line of nodes by the rules.

use std::collections::HashMap;

use super::Record;
use super::node::Node;
use crate::format::error::{Flaw, ReadError};
use crate::format::event::{Action, Event};
use crate::format::tree::{NodeId, Visit};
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
        let error = Self::of(Flaw::IllegalMove, illegal.cause);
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
    let mut state = State::new(size);
    let mut history = History::new(state.position);
    for (depth, node) in line.enumerate() {
        state.set_up(node).map_err(|cause| IllegalNode { depth, number: None, cause })?;
        history.set_position(state.position);
        let number = Some(history.moves().len() + 1);
        state.play(node).map_err(|cause| IllegalNode { depth, number, cause })?;
        match node.event {
            Some(event) => history.push(event, state.position),
            None => history.set_position(state.position),
        }
    }
    Ok(history)
}

impl Record {
    /// Whose turn it is after the set-up stones of each legal node that has some.
    pub(in crate::format) fn unstated_turns(&self) -> HashMap<NodeId, Color> {
        let (tree, mut turns) = (&self.tree, HashMap::new());
        if tree.ids().all(|id| tree[id].setup.is_empty()) {
            return turns;
        }
        // A state for each fork, and not for each node, of the way from the root.
        let (mut state, mut forks) = (Some(State::new(self.size)), Vec::new());
        for visit in tree.walk() {
            let Visit::Enter(id) = visit else {
                if matches!(visit, Visit::Leave(id) if tree.has_siblings(id)) {
                    state = forks.pop().flatten();
                }
                continue;
            };
            if tree.has_siblings(id) {
                forks.push(state);
            }
            let node = &tree[id];
            state = state.and_then(|mut state| state.set_up(node).ok().map(|()| state));
            if let Some(state) = state.filter(|_| !node.setup.is_empty()) {
                let next = tree.children(id).next().filter(|_| !node.is_cursor);
                let event = node.event.or_else(|| tree[next?].event);
                let mover = event.filter(|event| !event.action.gives_up()).map(|it| it.color);
                turns.insert(id, mover.unwrap_or(state.position.to_move()));
            }
            state = state.and_then(|mut state| state.play(node).ok().map(|()| state));
        }
        turns
    }
}

/// What a line's nodes so far have led to.
#[derive(Clone, Copy)]
struct State {
    position: Position,
    turn_is_stated: bool,
    stones_and_swaps: usize,
}

impl State {
    fn new(size: Size) -> Self {
        let position = Position::empty(size, Color::Red);
        Self { position, turn_is_stated: false, stones_and_swaps: 0 }
    }

    /// Unless the turn has been stated, it goes to the colour with fewer stones, or else to Red.
    fn set_up(&mut self, node: &Node) -> Result<(), IllegalMove> {
        for &(cell, stone) in &node.setup {
            self.position.set(cell, stone)?;
        }
        if !node.setup.is_empty() && !self.turn_is_stated {
            let [red, blue] = Color::ALL.map(|color| self.position.stones(color).len());
            let mover = if blue < red { Color::Blue } else { Color::Red };
            self.position = self.position.with_to_move(mover);
        }
        Ok(())
    }

    /// Makes the node's move, and then gives the turn as it says.
    fn play(&mut self, node: &Node) -> Result<(), IllegalMove> {
        if let Some(event @ Event { action, .. }) = node.event {
            if action.is_swap() && self.stones_and_swaps > 1 {
                return Err(IllegalMove::SwapOutOfTurn);
            }
            self.position = event.apply(self.position)?;
            self.turn_is_stated = false;
            self.stones_and_swaps +=
                usize::from(action.is_swap() || matches!(action, Action::Place(_)));
        }
        if let Some(color) = node.to_move {
            self.position = self.position.with_to_move(color);
            self.turn_is_stated = true;
        }
        Ok(())
    }
}
