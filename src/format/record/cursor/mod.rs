//! A place in a record's tree, from which it is walked and edited. No illegal node is ever entered,
//! and no edit leaves the main line illegal.

mod edits;
pub(crate) mod outline;

pub(crate) use self::edits::Undo;
use super::node::Node;
use super::replay::replay;
use super::{Record, Step};
use crate::format::event::Action;
use crate::format::text::quoted;
use crate::format::tree::{NodeId, Tree};
use crate::rules::{IllegalMove, Position};

/// Why the cursor cannot go somewhere, or an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("{0}")]
    Illegal(#[from] IllegalMove),
    #[error("{} is not a move", quoted(.0))]
    Unreadable(String),
    #[error("a later move could not be played: {0}")]
    Later(Box<Self>),
}

/// One way on from a node.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Continuation {
    /// `None` for set-up stones.
    pub(crate) action: Option<Action>,
    pub(crate) obstacle: Option<Obstacle>,
}

#[derive(Clone)]
pub(crate) struct Cursor {
    record: Record,
    /// From the root through the cursor's node, and on to where the last visit went.
    line: Vec<NodeId>,
    depth: usize,
}

impl Cursor {
    /// At the position that `record` shows.
    pub(crate) fn new(record: Record) -> Self {
        let depth = record.main_line().count() - 1;
        let mut record = record.with_later_moves();
        // The writer states such a result again, for as long as the edits leave it true.
        if record.evident_result().as_deref() == record.header("RE") {
            record.tree[NodeId::ROOT].remove("RE");
        }
        let mut cursor = Self { record, line: Vec::new(), depth: 0 };
        cursor.go_to(NodeId::ROOT);
        Self { depth, ..cursor }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn record_mut(&mut self) -> &mut Record {
        &mut self.record
    }

    /// The game so far, as a record with no variations.
    pub(crate) fn shown(&self) -> Record {
        self.record_of(&self.line[..=self.depth])
    }

    /// The main line, as a record with no variations.
    pub(crate) fn main_line(&self) -> Record {
        self.record_of(&Vec::from_iter(self.record.main_line()))
    }

    /// The whole line, with the moves after the cursor kept as later ones.
    pub(crate) fn shown_with_later_moves(&self) -> Record {
        self.record_of(&self.line).with_cursor_after(self.move_number())
    }

    /// The moves of the whole line. Their nodes are not the record's.
    pub(crate) fn steps(&self) -> Vec<Step> {
        self.record_of(&self.line).moves()
    }

    pub(crate) fn position(&self) -> Position {
        self.shown().position()
    }

    /// The moves that lead to the cursor.
    pub(crate) fn move_number(&self) -> usize {
        self.nodes(&self.line[..=self.depth]).filter(|node| node.event.is_some()).count()
    }

    pub(crate) fn is_on_main_line(&self) -> bool {
        self.fork().is_none()
    }

    pub(crate) fn comment(&self) -> Option<String> {
        self.record.tree[self.node()].text("C")
    }

    /// The ways on from here, the main one first.
    pub(crate) fn variations(&self) -> impl Iterator<Item = Continuation> {
        self.record.tree.children(self.node()).map(|id| {
            let node = &self.record.tree[id];
            Continuation {
                action: node.event.map(|event| event.action),
                obstacle: self.check(node).err(),
            }
        })
    }

    /// False at the line's end.
    pub(crate) fn forward(&mut self) -> Result<bool, Obstacle> {
        if self.depth + 1 == self.line.len() {
            return self.enter(0);
        }
        self.depth += 1;
        Ok(true)
    }

    pub(crate) fn back(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    /// To just before move `number + 1` of this line, or to its end.
    pub(crate) fn go_to_move(&mut self, number: usize) {
        let mut moves = self.nodes(&self.line).enumerate().filter(|(_, node)| node.event.is_some());
        let depth = moves.nth(number).map_or(self.line.len(), |(depth, _)| depth) - 1;
        drop(moves);
        self.depth = depth;
    }

    /// Back to where the line leaves the main one.
    pub(crate) fn go_to_main_line(&mut self) {
        self.go_to(self.line[self.fork().map_or(self.depth, |depth| depth - 1)]);
    }

    /// For each step from the root, the index that [`Self::enter`] takes.
    pub(crate) fn choices(&self) -> Vec<usize> {
        let index =
            |pair: &[NodeId]| self.record.tree.children(pair[0]).position(|id| id == pair[1]);
        self.line[..=self.depth].windows(2).map_while(index).collect()
    }

    /// Follows `choices` from the root, as far as they can be made.
    pub(crate) fn follow(&mut self, choices: &[usize]) {
        self.go_to(NodeId::ROOT);
        choices.iter().take_while(|&&index| self.enter(index) == Ok(true)).for_each(drop);
    }

    /// Into one of [`Self::variations`]. False if there is none with this index.
    pub(crate) fn enter(&mut self, index: usize) -> Result<bool, Obstacle> {
        let Some(child) = self.record.tree.children(self.node()).nth(index) else {
            return Ok(false);
        };
        self.check(&self.record.tree[child])?;
        self.go_to(child);
        Ok(true)
    }

    /// To the next legal alternative to the last move, or the one before. False if there is none.
    pub(crate) fn step_aside(&mut self, is_onwards: bool) -> bool {
        let (node, mut parent) = (self.node(), self.clone());
        parent.back();
        let mut siblings: Vec<_> = self.record.tree.children(parent.node()).collect();
        if !is_onwards {
            siblings.reverse();
        }
        let mut later = siblings.into_iter().skip_while(|&sibling| sibling != node).skip(1);
        later
            .find(|&sibling| parent.check(&self.record.tree[sibling]).is_ok())
            .map(|sibling| self.go_to(sibling))
            .is_some()
    }

    fn node(&self) -> NodeId {
        self.line[self.depth]
    }

    fn nodes<'a>(&'a self, line: &'a [NodeId]) -> impl Iterator<Item = &'a Node> {
        line.iter().map(|&id| &self.record.tree[id])
    }

    /// The depth at which the way to the cursor first leaves the main line.
    fn fork(&self) -> Option<usize> {
        let mut main = self.record.main_line();
        self.line[..=self.depth].iter().position(|&id| main.next() != Some(id))
    }

    /// `node` must be legal. The line goes on from it as far as that is.
    fn go_to(&mut self, node: NodeId) {
        let tree = &self.record.tree;
        self.line = std::iter::successors(tree.parent(node), |&id| tree.parent(id)).collect();
        self.line.reverse();
        self.depth = self.line.len();
        self.line.extend(tree.line_from(node));
        if let Some((depth, _)) = first_obstacle(&self.record, self.nodes(&self.line)) {
            self.line.truncate(depth.max(self.depth + 1));
        }
    }

    /// Whether `next` can follow the cursor's node.
    fn check(&self, next: &Node) -> Result<(), Obstacle> {
        let line = self.nodes(&self.line[..=self.depth]).chain([next]);
        first_obstacle(&self.record, line).map_or(Ok(()), |(_, obstacle)| Err(obstacle))
    }

    fn record_of(&self, line: &[NodeId]) -> Record {
        let mut tree = Tree::new(self.record.root().clone());
        if !self.record.main_line().eq(line.iter().copied()) {
            tree[NodeId::ROOT].remove("RE");
        }
        tree.add_line(NodeId::ROOT, self.nodes(&line[1..]).cloned());
        Record { size: self.record.size, tree }
    }
}

/// The first node of `line` that cannot be played, by its depth.
fn first_obstacle<'a>(
    record: &Record,
    line: impl Iterator<Item = &'a Node>,
) -> Option<(usize, Obstacle)> {
    let mut unreadable = None;
    // What a variation holds in place of a move is kept as a plain property.
    let readable = line.enumerate().map_while(|(depth, node)| {
        unreadable = node
            .value("B")
            .or(node.value("W"))
            .map(|text| (depth, Obstacle::Unreadable(text.to_owned())));
        unreadable.is_none().then_some(node)
    });
    replay(record.size, readable)
        .err()
        .map(|illegal| (illegal.depth, illegal.cause.into()))
        .or(unreadable)
}
