//! What a review adds to a record. It is marked, so that the next review can replace it and leave
//! whatever a person wrote.

use super::Record;
use super::node::Node;
use crate::format::event::Event;
use crate::format::tree::NodeId;

/// Our private property. On a move of the game it repeats the paragraph that was added to the
/// comment. Each node of an added line has it too.
const ANNOTATION: &str = "XJ";

impl Record {
    /// Adds a paragraph to a node's comment.
    pub(crate) fn annotate(&mut self, id: NodeId, text: &str) {
        self.tree[id].add_paragraph(text);
        self.tree[id].set(ANNOTATION, text.to_owned());
    }

    /// Adds a variation to be played instead of the move in `id`, unless one begins so already.
    pub(crate) fn annotate_alternative(&mut self, id: NodeId, events: &[Event], comment: &str) {
        let (Some(parent), [first, rest @ ..]) = (self.tree.parent(id), events) else {
            return;
        };
        if self.tree.children(parent).any(|sibling| self.tree[sibling].event == Some(*first)) {
            return;
        }
        let setup = self.tree[id].setup.clone();
        let mut tip = self.tree.add_child(parent, Node { setup, ..Node::from(*first) });
        self.annotate(tip, comment);
        for &event in rest {
            tip = self.tree.add_child(tip, event.into());
            self.tree[tip].set(ANNOTATION, String::new());
        }
    }

    /// Removes the paragraphs and the lines of an earlier review, unless someone has changed them.
    pub(crate) fn remove_annotations(&mut self) {
        let marked: Vec<NodeId> = self.tree.ids().filter(|&id| self.is_annotated(id)).collect();
        let main_line: Vec<NodeId> = self.tree.line_from(NodeId::ROOT).collect();
        marked.iter().for_each(|&id| remove_paragraph(&mut self.tree[id]));
        let is_untouched = |id: NodeId| {
            let has_one_child = self.tree.children(id).nth(1).is_none();
            self.is_annotated(id) && self.tree[id].properties.len() == 1 && has_one_child
        };
        let alternatives = main_line.iter().flat_map(|&id| self.tree.children(id).skip(1));
        let ours = alternatives.filter(|&first| self.tree.line_from(first).all(is_untouched));
        for first in ours.collect::<Vec<_>>() {
            self.tree.detach(first);
        }
        marked.into_iter().for_each(|id| self.tree[id].remove(ANNOTATION));
    }

    fn is_annotated(&self, id: NodeId) -> bool {
        self.tree[id].value(ANNOTATION).is_some()
    }
}

fn remove_paragraph(node: &mut Node) {
    let added = node.value(ANNOTATION).unwrap_or("").to_owned();
    for value in node.comments_mut() {
        if value.text.split("\n\n").any(|paragraph| paragraph == added) {
            let kept = value.text.split("\n\n").filter(|&paragraph| paragraph != added);
            value.text = kept.collect::<Vec<_>>().join("\n\n");
        }
    }
    if node.text("C").is_some_and(|text| text.is_empty()) {
        node.remove("C");
    }
}
