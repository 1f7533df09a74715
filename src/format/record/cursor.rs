//! A place in a record's tree, from which it is walked and edited. No illegal node is ever entered,
//! and no edit leaves the main line illegal.

use super::node::Node;
use super::replay::replay;
use super::{Record, Step};
use crate::format::event::{Action, Event};
use crate::format::text::quoted;
use crate::format::tree::{NodeId, Reversal, Tree};
use crate::rules::{CellSet, Color, IllegalMove, Position};

/// Why the cursor cannot go somewhere, or an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("{0}")]
    Illegal(#[from] IllegalMove),
    #[error("{} is not a move", quoted(.0))]
    Unreadable(String),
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

/// What takes one edit back.
pub(crate) struct Undo {
    tree: Reversal<Node>,
    node: NodeId,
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

    /// `earlier` is this cursor as it was before an edit.
    pub(crate) fn undo_to(&self, earlier: Self) -> Undo {
        Undo { node: earlier.node(), tree: self.record.tree.reversal_to(earlier.record.tree) }
    }

    pub(crate) fn undo(&mut self, Undo { tree, node }: Undo) {
        self.record.tree.reverse(tree);
        self.go_to(node);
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

    /// Makes a move for the side to move. Returns whether that added to the record.
    pub(crate) fn play(&mut self, action: Action) -> Result<bool, Obstacle> {
        if self.position().winner().is_some() {
            return Err(IllegalMove::GameOver.into());
        }
        // To play on is an alternative to giving up, not a sequel.
        if self.record.tree[self.node()].event.is_some_and(|event| event.action.gives_up()) {
            self.back();
        }
        let node = Node::from(Event { color: self.position().to_move(), action });
        self.check(&node)?;
        let (parent, tree) = (self.node(), &mut self.record.tree);
        let known = tree
            .children(parent)
            .find(|&id| tree[id].event == node.event && tree[id].setup.is_empty());
        let id = known.unwrap_or_else(|| tree.add_child(parent, node));
        self.go_to(id);
        Ok(known.is_none())
    }

    /// Puts `stone` on `cells`, or clears them, and gives `to_move` the turn. A position that has
    /// moves before or after it is left as it is, and the change is a variation.
    pub(crate) fn set_up(
        &mut self,
        cells: CellSet,
        stone: Option<Color>,
        to_move: Color,
    ) -> Result<(), Obstacle> {
        let added =
            Node { setup: cells.iter().map(|cell| (cell, stone)).collect(), ..Node::default() };
        self.check(&added)?;
        let (mut id, tree) = (self.node(), &mut self.record.tree);
        if tree[id].event.is_some() || tree.children(id).next().is_some() {
            id = tree.add_child(id, Node::default());
        }
        let node = &mut tree[id];
        node.setup.retain(|(cell, _)| !cells.contains(*cell));
        node.setup
            .extend(added.setup.into_iter().filter(|_| stone.is_some() || id != NodeId::ROOT));
        node.to_move = Some(to_move);
        self.go_to(id);
        Ok(())
    }

    /// Adds a paragraph to the comment here, or with no text removes the comment.
    pub(crate) fn add_comment(&mut self, text: &str) {
        let id = self.node();
        match text {
            "" => self.record.tree[id].remove("C"),
            _ => self.record.tree[id].add_paragraph(text),
        }
    }

    /// Makes the cursor's line the main one.
    pub(crate) fn promote(&mut self) -> Result<(), Obstacle> {
        let (node, line) = (self.node(), self.line.clone());
        self.restructure(node, |tree| line.into_iter().for_each(|id| tree.promote(id)))
    }

    /// Deletes the cursor's node and all that follows from it. False at the root.
    pub(crate) fn delete(&mut self) -> Result<bool, Obstacle> {
        let node = self.node();
        let Some(parent) = self.record.tree.parent(node) else {
            return Ok(false);
        };
        // An illegal variation must not become the main line, so an empty node ends that instead.
        let end_here = |tree: &mut Tree<Node>| {
            tree.detach(node);
            let end = tree.add_child(parent, Node::default());
            tree.promote(end);
        };
        let deleted = self.restructure(parent, |tree| tree.detach(node));
        deleted.or_else(|_| self.restructure(parent, end_here)).map(|()| true)
    }

    fn restructure(
        &mut self,
        then_at: NodeId,
        change: impl FnOnce(&mut Tree<Node>),
    ) -> Result<(), Obstacle> {
        let mut record = self.record.clone();
        change(&mut record.tree);
        self.settle_result(&mut record);
        if let Some((_, obstacle)) =
            first_obstacle(&record, record.main_line().map(|id| &record.tree[id]))
        {
            return Err(obstacle);
        }
        self.record = record;
        self.go_to(then_at);
        Ok(())
    }

    /// A stated result belongs to the main line. If `edited` has another, a result that the moves
    /// do not show, such as a loss on time, is kept in a comment where the two lines part.
    fn settle_result(&self, edited: &mut Record) {
        let (old, Some(result)) = (&self.record, self.record.header("RE")) else {
            return;
        };
        let shared = old.main_line().zip(edited.main_line()).take_while(|(a, b)| a == b).last();
        let Some((fork, _)) = shared.filter(|_| !edited.main_line().eq(old.main_line())) else {
            return;
        };
        let is_only_shorter = edited.tree.children(fork).next().is_none();
        if old.evident_result().is_some() {
            edited.tree[NodeId::ROOT].remove("RE");
        } else if !is_only_shorter {
            edited.tree[NodeId::ROOT].remove("RE");
            edited.tree[fork].add_paragraph(&format!("The game that was played ended {result}."));
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read;
    use crate::rules::Size;
    use crate::testing::{cell, cells};

    fn opened(nodes: &str) -> Cursor {
        let sgf = format!("(;SZ[3]RE[B+]{nodes})");
        Cursor::new(read(sgf.as_bytes(), Size::STANDARD).next().unwrap().unwrap())
    }

    fn nodes(cursor: &Cursor) -> String {
        let sgf = cursor.record().to_sgf().replace('\n', "");
        sgf.split_once("SZ[3]").unwrap().1.strip_suffix(')').unwrap().to_owned()
    }

    #[test]
    fn a_new_move_opens_a_variation_that_can_be_promoted_or_deleted() {
        let mut cursor = opened(";B[a1];W[b2]");
        cursor.back();
        assert_eq!(cursor.play(Action::Place(cell("b2"))), Ok(false));
        cursor.back();
        assert_eq!(cursor.play(Action::Place(cell("c3"))), Ok(true));
        cursor.add_comment("mine]");
        assert_eq!(nodes(&cursor), "RE[B+];B[a1](;W[b2])(;W[c3]C[mine\\]])");
        cursor.go_to_move(0);
        cursor.go_to_move(2);
        assert!(!cursor.is_on_main_line() && cursor.step_aside(false) && cursor.is_on_main_line());
        assert!(cursor.step_aside(true) && !cursor.step_aside(true));
        cursor.promote().unwrap();
        let start = ";B[a1]C[The game that was played ended B+.]";
        assert_eq!(nodes(&cursor), format!("{start}(;W[c3]C[mine\\]])(;W[b2])"));
        assert_eq!((cursor.delete(), nodes(&cursor)), (Ok(true), format!("{start};W[b2]")));
    }

    #[test]
    fn an_illegal_variation_is_named_and_never_entered_or_made_the_main_line() {
        let mut cursor = opened(";B[a1](;W[b2])(;W[a1])(;W[zz9])(;W[c1];B[c1])");
        let mut shortened = cursor.clone();
        assert_eq!((shortened.delete(), shortened.record().move_count()), (Ok(true), 1));
        cursor.back();
        let faults: Vec<_> =
            cursor.variations().map(|way| way.obstacle.map(|why| why.to_string())).collect();
        let [occupied, unreadable] =
            ["A1 is already occupied", "'zz9' is not a move"].map(|why| Some(why.to_owned()));
        assert_eq!(faults, [None, occupied, unreadable, None]);
        assert!(
            cursor.enter(1).is_err() && cursor.enter(2).is_err() && cursor.enter(3) == Ok(true)
        );
        assert!(cursor.forward().is_err() && cursor.promote().is_err());
        assert_eq!(cursor.move_number(), 2);
    }

    #[test]
    fn set_up_stones_gather_in_one_node_and_leave_the_game_alone() {
        let mut cursor = opened(";B[a1];W[b2]");
        cursor.back();
        for (names, stone) in [("c1 c2", Some(Color::Blue)), ("a1", None), ("c1", Some(Color::Red))]
        {
            cursor.set_up(cells(names), stone, Color::Red).unwrap();
        }
        assert_eq!(nodes(&cursor), "RE[B+];B[a1](;W[b2])(;AE[a1]AB[c1]AW[c2]PL[B])");
        assert_eq!(cursor.position().to_string(), "..R/..B/... R");
        assert!(cursor.set_up(cells("d4"), None, Color::Red).is_err());
    }

    #[test]
    fn edits_keep_a_stated_result_and_every_value_of_a_comment() {
        let mut cursor = opened(";B[a1]C[one\\:][two]");
        cursor.play(Action::Place(cell("b2"))).unwrap();
        cursor.delete().unwrap();
        cursor.add_comment("three");
        assert_eq!(nodes(&cursor), "RE[B+];B[a1]C[one\\:][twothree]");
        assert_eq!(cursor.comment().unwrap(), "one:\n\ntwo\n\nthree");
    }

    #[test]
    fn a_result_that_the_moves_show_goes_with_them() {
        let mut cursor = opened(";B[a1];W[resign]");
        cursor.delete().unwrap();
        assert_eq!(nodes(&cursor), ";B[a1]");
    }
}
