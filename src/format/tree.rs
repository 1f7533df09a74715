//! An ordered tree in one flat list, so that nothing recurses however deep a record is.

use std::fmt;
use std::iter::successors;
use std::ops::{Index, IndexMut};

/// A node's place in its [`Tree`]. It stays valid as the tree grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    pub(crate) const ROOT: Self = Self(0);
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One step of a depth-first walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visit {
    /// Comes before the node's descendants.
    Enter(NodeId),
    /// Comes after them.
    Leave(NodeId),
}

/// A node's first child continues its line, and the others start variations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tree<T>(Vec<Slot<T>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Slot<T> {
    value: T,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl<T> Slot<T> {
    fn leaf(value: T, parent: Option<NodeId>) -> Self {
        Self { value, parent, first_child: None, last_child: None, next_sibling: None }
    }
}

impl<T> Tree<T> {
    pub(crate) fn new(root: T) -> Self {
        Self(vec![Slot::leaf(root, None)])
    }

    /// Adds a node after the children that `parent` has.
    pub(crate) fn add_child(&mut self, parent: NodeId, value: T) -> NodeId {
        let id = NodeId(self.0.len() as u32);
        self.0.push(Slot::leaf(value, Some(parent)));
        match self.slot_mut(parent).last_child.replace(id) {
            Some(elder) => self.slot_mut(elder).next_sibling = Some(id),
            None => self.slot_mut(parent).first_child = Some(id),
        }
        id
    }

    /// Adds nodes one below another, and returns the last: `parent` itself if there are none.
    pub(crate) fn add_line(
        &mut self,
        parent: NodeId,
        values: impl IntoIterator<Item = T>,
    ) -> NodeId {
        values.into_iter().fold(parent, |tip, value| self.add_child(tip, value))
    }

    /// Makes a node the first of its siblings.
    pub(crate) fn promote(&mut self, id: NodeId) {
        self.reorder_siblings(id, |others| [id].into_iter().chain(others).collect());
    }

    /// Takes a node, and all below it, out of its parent's children.
    pub(crate) fn detach(&mut self, id: NodeId) {
        self.reorder_siblings(id, |others| others);
    }

    fn reorder_siblings(&mut self, id: NodeId, order: impl FnOnce(Vec<NodeId>) -> Vec<NodeId>) {
        let Some(parent) = self.parent(id) else {
            return;
        };
        let children = order(self.children(parent).filter(|&child| child != id).collect());
        for (index, &child) in children.iter().enumerate() {
            self.slot_mut(child).next_sibling = children.get(index + 1).copied();
        }
        let slot = self.slot_mut(parent);
        (slot.first_child, slot.last_child) = (children.first().copied(), children.last().copied());
    }

    pub(crate) fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.slot(id).parent
    }

    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.slot(id).first_child, |&child| self.slot(child).next_sibling)
    }

    pub(crate) fn has_siblings(&self, id: NodeId) -> bool {
        self.parent(id).is_some_and(|parent| self.children(parent).nth(1).is_some())
    }

    /// The node, its first child, and so on.
    pub(crate) fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&node| self.slot(node).first_child)
    }

    /// Every node, in the order in which they were added.
    pub(crate) fn ids(&self) -> impl Iterator<Item = NodeId> + use<T> {
        (0..self.0.len() as u32).map(NodeId)
    }

    /// Enters and leaves every node, in the order in which SGF writes them.
    pub(crate) fn walk(&self) -> impl Iterator<Item = Visit> {
        successors(Some(Visit::Enter(NodeId::ROOT)), |&visit| match visit {
            Visit::Enter(id) => {
                Some(self.slot(id).first_child.map_or(Visit::Leave(id), Visit::Enter))
            }
            Visit::Leave(id) => {
                self.slot(id).next_sibling.map(Visit::Enter).or(self.parent(id).map(Visit::Leave))
            }
        })
    }

    fn slot(&self, id: NodeId) -> &Slot<T> {
        &self.0[id.0 as usize]
    }

    fn slot_mut(&mut self, id: NodeId) -> &mut Slot<T> {
        &mut self.0[id.0 as usize]
    }
}

/// What turns a tree back into an earlier state of itself. Its size goes by what has changed.
pub(crate) struct Reversal<T> {
    length: usize,
    slots: Vec<(usize, Slot<T>)>,
}

impl<T: PartialEq> Tree<T> {
    /// `earlier` must be a state that this tree has grown from.
    pub(crate) fn reversal_to(&self, earlier: Self) -> Reversal<T> {
        let (length, mut slots) = (earlier.0.len(), Vec::new());
        slots.extend(earlier.0.into_iter().enumerate().filter(|(id, slot)| self.0[*id] != *slot));
        Reversal { length, slots }
    }

    pub(crate) fn reverse(&mut self, Reversal { length, slots }: Reversal<T>) {
        self.0.truncate(length);
        slots.into_iter().for_each(|(id, slot)| self.0[id] = slot);
    }
}

impl<T> Index<NodeId> for Tree<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.slot(id).value
    }
}

impl<T> IndexMut<NodeId> for Tree<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.slot_mut(id).value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_variation_is_walked_in_its_place_and_leaves_the_main_line_alone() {
        let mut tree = Tree::new('r');
        let fork = tree.add_child(NodeId::ROOT, 'a');
        let end = tree.add_line(fork, "bc".chars());
        tree.add_child(NodeId::ROOT, 'x');
        let variation = tree.add_child(fork, 'y');
        let spell = |visit| match visit {
            Visit::Enter(id) => tree[id],
            Visit::Leave(_) => '.',
        };
        assert_eq!(tree.walk().map(spell).collect::<String>(), "rabc..y..x..");
        assert_eq!(tree.line_from(NodeId::ROOT).map(|id| tree[id]).collect::<String>(), "rabc");
        assert_eq!(tree.parent(variation), Some(fork));
        assert!(tree.has_siblings(variation) && !tree.has_siblings(end));
    }

    #[test]
    fn a_reversal_holds_only_what_changed_and_restores_the_tree() {
        let mut earlier = Tree::new(0);
        let end = earlier.add_line(NodeId::ROOT, 1..10_000);
        let mut tree = earlier.clone();
        tree.add_child(end, 7);
        tree[NodeId::ROOT] = 8;
        let reversal = tree.reversal_to(earlier.clone());
        assert!(reversal.slots.len() == 2 && reversal.slots.capacity() < 100);
        tree.reverse(reversal);
        assert_eq!(tree, earlier);
    }
}
