//! The changes that are made at a cursor.

use super::{Cursor, Obstacle, first_obstacle};
use crate::format::Record;
use crate::format::event::{Action, Event};
use crate::format::record::markup::Markup;
use crate::format::record::node::Node;
use crate::format::tree::{NodeId, Reversal, Tree};
use crate::rules::{CellSet, Color, IllegalMove};

/// What takes one edit back.
pub(crate) struct Undo {
    tree: Reversal<Node>,
    node: NodeId,
}

impl Cursor {
    /// `earlier` is this cursor as it was before an edit.
    pub(crate) fn undo_to(&self, earlier: Self) -> Undo {
        Undo { node: earlier.node(), tree: self.record.tree.reversal_to(earlier.record.tree) }
    }

    pub(crate) fn undo(&mut self, Undo { tree, node }: Undo) {
        self.record.tree.reverse(tree);
        self.go_to(node);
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

    /// Puts `stone` on `cells`, or clears them, and gives `to_move` the turn. Stones that were set
    /// up here are corrected, and the moves after them stay. Any other position that has moves before
    /// or after it is left as it is, and the change is a variation.
    pub(crate) fn set_up(
        &mut self,
        cells: CellSet,
        stone: Option<Color>,
        to_move: Color,
    ) -> Result<(), Obstacle> {
        let added =
            Node { setup: cells.iter().map(|cell| (cell, stone)).collect(), ..Node::default() };
        self.check(&added)?;
        let (mut id, mut record) = (self.node(), self.record.clone());
        let (here, has_sequel) = (&record.tree[id], record.tree.children(id).next().is_some());
        let is_set_up = !here.setup.is_empty() || (here.to_move.is_some() && id != NodeId::ROOT);
        if here.event.is_some() || (has_sequel && !is_set_up) {
            id = record.tree.add_child(id, Node::default());
        }
        let node = &mut record.tree[id];
        node.setup.retain(|(cell, _)| !cells.contains(*cell));
        node.setup
            .extend(added.setup.into_iter().filter(|_| stone.is_some() || id != NodeId::ROOT));
        node.to_move = Some(to_move);
        let own_line = self.line.iter().copied().filter(|_| id == self.node());
        for line in [own_line.collect(), Vec::from_iter(record.main_line())] {
            if let Some((_, obstacle)) =
                first_obstacle(&record, line.iter().map(|&id| &record.tree[id]))
            {
                return Err(Obstacle::Later(Box::new(obstacle)));
            }
        }
        self.record = record;
        self.go_to(id);
        Ok(())
    }

    /// With no `markup`, the cells lose what they have.
    pub(crate) fn mark(&mut self, cells: CellSet, markup: Option<&Markup>) -> Result<(), Obstacle> {
        let (id, size) = (self.node(), self.record.size);
        if let Some(cell) = (cells - size.cells()).first() {
            return Err(IllegalMove::OffBoard(cell, size).into());
        }
        self.record.tree[id].mark(cells, markup);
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

    #[test]
    fn set_up_stones_are_corrected_under_the_moves_unless_one_of_those_needs_the_cell() {
        let mut cursor = opened("AB[a1]AW[c1]PL[B];B[b2];W[a3]");
        cursor.go_to_move(0);
        cursor.set_up(cells("a1"), None, Color::Red).unwrap();
        cursor.set_up(cells("a2"), Some(Color::Red), Color::Red).unwrap();
        let refusal = cursor.set_up(cells("a3"), Some(Color::Red), Color::Red).unwrap_err();
        assert_eq!(refusal.to_string(), "a later move could not be played: A3 is already occupied");
        assert_eq!(nodes(&cursor), "AB[a2]AW[c1]PL[B]RE[B+];B[b2];W[a3]");
    }
}
