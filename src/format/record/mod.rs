//! What a file holds: a header and a tree of events.

mod annotation;
pub(crate) mod cursor;
mod header;
pub(crate) mod markup;
pub(super) mod node;
pub(crate) mod pie_rule;
mod replay;

use self::node::Node;
use self::replay::{IllegalNode, replay};
use super::event::{Action, Event, played_in_turn};
use super::tree::{NodeId, Tree};
use crate::rules::history::History;
use crate::rules::{Cell, Color, Game, PieRule, Position, Size};

/// A game as it was recorded: set-up stones, moves by either colour in any order, comments and
/// variations. Its main line is always legal. If it came from a link that shows an earlier position
/// than its last, the main line stops at the position shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    size: Size,
    /// The root holds the header, and no event.
    tree: Tree<Node>,
}

/// A move of the main line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) node: NodeId,
    pub(crate) event: Event,
    pub(crate) before: Position,
}

impl Step {
    /// The position in which it was made, with its maker to move.
    pub(crate) fn start(&self) -> Position {
        self.before.with_to_move(self.event.color)
    }

    /// The cell on which it put a stone.
    pub(crate) fn stone(&self) -> Option<Cell> {
        match self.event.action {
            Action::Place(cell) => Some(cell),
            Action::SwapPieces => self.before.occupied().first().map(Cell::mirrored),
            _ => None,
        }
    }
}

impl Record {
    pub(super) fn checked(size: Size, tree: Tree<Node>) -> Result<Self, IllegalNode> {
        replay(size, tree.line_from(NodeId::ROOT).map(|id| &tree[id]))?;
        Ok(Self { size, tree })
    }

    /// A record of `events` on an empty board.
    pub(crate) fn of_events(size: Size, events: Vec<Event>) -> Result<Self, IllegalNode> {
        let mut tree = Tree::new(Node::default());
        tree.add_line(NodeId::ROOT, events.into_iter().map(Node::from));
        Self::checked(size, tree)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The position at the end of the main line.
    pub fn position(&self) -> Position {
        *self.history().position()
    }

    /// The number of moves in the main line, counting swaps, passes and resignations.
    pub(crate) fn move_count(&self) -> usize {
        self.events().count()
    }

    /// The main line's first `moves` moves, with no variations and no stated result.
    #[must_use]
    pub fn truncated(&self, moves: usize) -> Self {
        let next = self.move_nodes().nth(moves);
        let kept = self.main_line().take_while(|&id| Some(id) != next);
        let mut tree = Tree::new(self.root().clone());
        tree[NodeId::ROOT].remove("RE");
        let end = tree.add_line(NodeId::ROOT, kept.skip(1).map(|id| self.tree[id].clone()));
        tree.ids().for_each(|id| tree[id].clear_cursor());
        let mut record = Self { size: self.size, tree };
        if let Some(Event { color, action }) = next.and_then(|id| self.tree[id].event)
            && !action.gives_up()
            && color != record.position().to_move()
        {
            record.tree[end].to_move = Some(color);
        }
        record
    }

    /// A game that has reached this record's position: by the same moves if they alternate, else
    /// by starting there. A swap among them turns the pie rule on.
    pub fn to_game(&self, pie_rule: PieRule) -> Game {
        let history = self.history();
        let (end, events) = (*history.position(), history.moves());
        let swapped = events.iter().any(|event| event.action == Action::SwapPieces);
        let replayed = events.first().and_then(|first| {
            let start = history.start().with_to_move(first.color);
            let game = Game::new(start, if swapped { PieRule::On } else { pie_rule });
            played_in_turn(game, events.iter().copied()).filter(|game| *game.position() == end)
        });
        replayed.unwrap_or_else(|| Game::new(end, pie_rule))
    }

    /// Stops the main line after `moves` moves, and keeps the later ones.
    pub(super) fn with_cursor_after(mut self, moves: usize) -> Self {
        let next = self.move_nodes().nth(moves);
        if let Some(last_shown) = next.and_then(|id| self.tree.parent(id)) {
            self.tree[last_shown].is_cursor = true;
        }
        self
    }

    /// The number of moves that follow the cursor.
    pub(crate) fn later_move_count(&self) -> usize {
        let whole_line = self.tree.line_from(NodeId::ROOT);
        whole_line.filter(|&id| self.tree[id].event.is_some()).count() - self.move_count()
    }

    /// Lets the main line run on past the cursor.
    #[must_use]
    pub(crate) fn with_later_moves(mut self) -> Self {
        self.tree.ids().for_each(|id| self.tree[id].is_cursor = false);
        self
    }

    /// The main line, played out.
    pub(crate) fn history(&self) -> History<Event> {
        let replayed = replay(self.size, self.main_line().map(|id| &self.tree[id]));
        // The main line was checked when it was made.
        replayed.unwrap_or_else(|_| History::new(Position::empty(self.size, Color::Red)))
    }

    pub(crate) fn moves(&self) -> Vec<Step> {
        let history = self.history();
        let steps = self.move_nodes().zip(history.steps());
        steps.map(|(node, (before, event))| Step { node, event, before }).collect()
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = Event> {
        self.main_line().filter_map(|id| self.tree[id].event)
    }

    /// The comment on the position at the end of the main line.
    pub(crate) fn last_comment(&self) -> Option<String> {
        self.tree[self.main_line().last()?].text("C")
    }

    pub(super) fn tree(&self) -> &Tree<Node> {
        &self.tree
    }

    /// Whether any stone of the main line is put down or taken away other than by a move.
    pub(super) fn has_setup(&self) -> bool {
        self.main_line().any(|id| !self.tree[id].setup.is_empty())
    }

    fn root(&self) -> &Node {
        &self.tree[NodeId::ROOT]
    }

    fn main_line(&self) -> impl Iterator<Item = NodeId> {
        let mut is_past_cursor = false;
        self.tree
            .line_from(NodeId::ROOT)
            .take_while(move |&id| !std::mem::replace(&mut is_past_cursor, self.tree[id].is_cursor))
    }

    fn move_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.main_line().filter(|&id| self.tree[id].event.is_some())
    }
}

impl From<&Position> for Record {
    fn from(position: &Position) -> Self {
        let stones = Color::ALL
            .into_iter()
            .flat_map(|color| position.stones(color).iter().map(move |cell| (cell, Some(color))));
        let is_usual = *position == Position::empty(position.size(), Color::Red);
        let root = Node {
            setup: stones.collect(),
            to_move: (!is_usual).then_some(position.to_move()),
            ..Node::default()
        };
        Self { size: position.size(), tree: Tree::new(root) }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut record = Self::from(game.start());
        let events = game.turns().map(|(color, played)| Event { color, action: played.into() });
        record.tree.add_line(NodeId::ROOT, events.map(Node::from));
        if let Some(outcome) = game.outcome() {
            record.set_outcome(outcome);
        }
        record
    }
}
