//! What a file holds: a header and a tree of events.

mod header;

use super::event::{Action, Event};
use crate::rules::{Cell, Color, Game, IllegalMove, PieRule, Position, Size};

/// A game as it was recorded: set-up stones, moves by either colour in any order, comments and
/// variations. Its main line is always legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    size: Size,
    /// The root, which holds the header and no event, then each node after its parent.
    nodes: Vec<Node>,
}

/// A node's place in its [`Record`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeId(pub(super) usize);

impl NodeId {
    pub(crate) const ROOT: Self = Self(0);
}

/// One step of a record. Its parts take effect in the order of these fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    pub(super) parent: NodeId,
    /// Stones added or, with no colour, taken away.
    pub(super) setup: Vec<(Cell, Option<Color>)>,
    pub(super) event: Option<Event>,
    pub(super) to_move: Option<Color>,
    /// Everything else, under its SGF name.
    pub(super) properties: Vec<Property>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) values: Vec<String>,
}

impl Node {
    pub(super) fn value(&self, name: &str) -> Option<&str> {
        let property = self.properties.iter().find(|property| property.name == name)?;
        property.values.first().map(String::as_str)
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.properties.retain(|property| property.name != name);
    }

    fn set(&mut self, name: &str, value: String) {
        self.remove(name);
        self.properties.push(Property { name: name.to_owned(), values: vec![value] });
    }
}

/// A move of the main line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) node: NodeId,
    pub(crate) event: Event,
    pub(crate) before: Position,
}

impl Step {
    /// The cell on which it put a stone.
    pub(crate) fn stone(&self) -> Option<Cell> {
        match self.event.action {
            Action::Place(cell) => Some(cell),
            Action::SwapPieces => self.before.occupied().first().map(Cell::mirrored),
            _ => None,
        }
    }
}

/// The first node of a main line that breaks the rules.
pub(crate) struct IllegalNode {
    pub(super) node: NodeId,
    /// The move's number; none for set-up stones.
    pub(super) number: Option<usize>,
    pub(super) cause: IllegalMove,
}

impl Record {
    /// `nodes` must start with the root.
    pub(super) fn checked(size: Size, nodes: Vec<Node>) -> Result<Self, IllegalNode> {
        let record = Self { size, nodes };
        record.replay(|_| ())?;
        Ok(record)
    }

    /// A record of `events` on an empty board.
    pub(crate) fn of_events(size: Size, events: Vec<Event>) -> Result<Self, IllegalNode> {
        let mut record = Self { size, nodes: vec![Node::default()] };
        record.add_line(NodeId::ROOT, events);
        Self::checked(size, record.nodes)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The position at the end of the main line.
    pub fn position(&self) -> Position {
        let end = self.replay(|_| ());
        end.unwrap_or(Position::empty(self.size, Color::Red))
    }

    /// The number of moves in the main line, counting swaps, passes and resignations.
    pub fn move_count(&self) -> usize {
        self.events().count()
    }

    /// The main line's first `moves` moves, with no variations and no stated result.
    #[must_use]
    pub fn truncated(&self, moves: usize) -> Self {
        let next = self.moves().get(moves).copied();
        let kept = self.main_line().take_while(|&(id, _)| Some(id) != next.map(|step| step.node));
        let relinked = kept.enumerate().map(|(index, (_, node))| Node {
            parent: NodeId(index.saturating_sub(1)),
            ..node.clone()
        });
        let mut record = Self { size: self.size, nodes: relinked.collect() };
        record.nodes[0].remove("RE");
        let mover = next.filter(|step| !step.event.action.gives_up()).map(|step| step.event.color);
        if mover.is_some_and(|color| color != record.position().to_move())
            && let Some(last) = record.nodes.last_mut()
        {
            last.to_move = mover;
        }
        record
    }

    /// A game that has reached this record's position: by the same moves if they alternate, else
    /// by starting there. A swap among them turns the pie rule on.
    pub fn to_game(&self, pie_rule: PieRule) -> Game {
        let (end, steps) = (self.position(), self.moves());
        let swapped = steps.iter().any(|step| step.event.action == Action::SwapPieces);
        let replayed = steps.first().and_then(|first| {
            let start = first.before.with_to_move(first.event.color);
            let mut game = Game::new(start, if swapped { PieRule::On } else { pie_rule });
            for step in &steps {
                let next = step.event.action.to_move();
                let in_turn = step.event.color == game.position().to_move();
                game.play(next.filter(|_| in_turn)?).ok()?;
            }
            (*game.position() == end).then_some(game)
        });
        replayed.unwrap_or_else(|| Game::new(end, pie_rule))
    }

    pub(crate) fn moves(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        // The main line was checked when it was made.
        let _ = self.replay(|step| steps.push(step));
        steps
    }

    /// The comment on the position at the end of the main line.
    pub(crate) fn last_comment(&self) -> Option<&str> {
        self.main_line().last()?.1.value("C")
    }

    /// Adds a paragraph to a node's comment.
    pub(crate) fn add_comment(&mut self, id: NodeId, text: &str) {
        if let Some(node) = self.nodes.get_mut(id.0) {
            let before = node.value("C").map_or(String::new(), |old| format!("{old}\n\n"));
            node.set("C", before + text);
        }
    }

    /// Adds a variation to be played instead of the move in `id`, and returns its first node.
    pub(crate) fn add_alternative(
        &mut self,
        id: NodeId,
        events: impl IntoIterator<Item = Event>,
    ) -> NodeId {
        let Node { parent, setup, .. } = self.nodes[id.0].clone();
        let first = self.add_line(parent, events);
        if let Some(node) = self.nodes.get_mut(first.0) {
            node.setup = setup;
        }
        first
    }

    /// Adds a line of play after `parent`, as its last child, and returns the line's first node.
    fn add_line(&mut self, mut parent: NodeId, events: impl IntoIterator<Item = Event>) -> NodeId {
        let first = NodeId(self.nodes.len());
        for event in events {
            self.nodes.push(Node { parent, event: Some(event), ..Node::default() });
            parent = NodeId(self.nodes.len() - 1);
        }
        first
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Whether any stone of the main line is put down or taken away other than by a move.
    pub(super) fn has_setup(&self) -> bool {
        self.main_line().any(|(_, node)| !node.setup.is_empty())
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = Event> {
        self.main_line().filter_map(|(_, node)| node.event)
    }

    /// The root, its first child, and so on.
    fn main_line(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        let mut tip = NodeId::ROOT;
        let nodes = (0..).map(NodeId).zip(&self.nodes);
        nodes.filter(move |&(id, node)| {
            let continues = node.parent == tip;
            if continues {
                tip = id;
            }
            continues
        })
    }

    fn replay(&self, mut visit: impl FnMut(Step)) -> Result<Position, IllegalNode> {
        let mut position = Position::empty(self.size, Color::Red);
        let (mut moves, mut turn_is_stated) = (0, false);
        let mut stones_and_swaps = 0;
        for (id, node) in self.main_line() {
            let illegal = |number, cause| IllegalNode { node: id, number, cause };
            for &(cell, stone) in &node.setup {
                position.set(cell, stone).map_err(|cause| illegal(None, cause))?;
            }
            if !node.setup.is_empty() && !turn_is_stated {
                let [red, blue] = Color::ALL.map(|color| position.stones(color).len());
                position = position.with_to_move(if blue < red { Color::Blue } else { Color::Red });
            }
            if let Some(event) = node.event {
                (moves, turn_is_stated) = (moves + 1, false);
                if event.action.is_swap() && stones_and_swaps > 1 {
                    return Err(illegal(Some(moves), IllegalMove::SwapOutOfTurn));
                }
                stones_and_swaps +=
                    usize::from(event.action.is_swap() || matches!(event.action, Action::Place(_)));
                visit(Step { node: id, event, before: position });
                position = event.apply(position).map_err(|cause| illegal(Some(moves), cause))?;
            }
            if let Some(color) = node.to_move {
                (position, turn_is_stated) = (position.with_to_move(color), true);
            }
        }
        Ok(position)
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
        Self { size: position.size(), nodes: vec![root] }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut record = Self::from(game.start());
        let events = game.turns().map(|(color, played)| Event { color, action: played.into() });
        record.add_line(NodeId::ROOT, events);
        if let Some(outcome) = game.outcome() {
            record.set_outcome(outcome);
        }
        record
    }
}
