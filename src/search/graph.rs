//! The positions searched so far. Move orders that reach one position share its node.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::bias::Biases;
use super::node::{Node, NodeId, Proven, Untried, most_promising};
use super::parameters::Parameters;
use crate::rules::{Cell, Position};
use crate::theory::Ruling;

/// The bytes of a node apart from its untried moves, with room for the moments when a table grows.
const NODE_BYTES: usize = 860;

pub(super) const ROOT: NodeId = NodeId(0);

/// A way down from the root: each node passed, and the move taken from it.
pub(super) struct Path(pub(super) Vec<(NodeId, Cell)>);

/// The work waiting at the end of a [`Path`].
pub(super) enum LeafJob {
    Nothing,
    /// Fill in and evaluate a position that no move had led to.
    Evaluate(Position),
    /// Ask the theory about a node that has become worth it.
    Rule(Position),
}

/// What came of a [`LeafJob`].
pub(super) enum LeafResult {
    Nothing,
    Known(Position),
    New(Node),
    Ruling(Position, Ruling),
}

pub(crate) struct Graph {
    nodes: Vec<Node>,
    ids: FxHashMap<Position, NodeId>,
    pub(super) biases: Biases,
    pub(super) parameters: Parameters,
}

impl Graph {
    pub(super) fn new(root: Node, parameters: Parameters) -> Self {
        Self::of(vec![root], parameters)
    }

    fn of(nodes: Vec<Node>, parameters: Parameters) -> Self {
        let ids = nodes.iter().zip(0..);
        let ids = ids.map(|(node, id)| (node.position, NodeId(id))).collect();
        let biases = nodes.iter().filter_map(|node| node.bias).collect();
        Self { nodes, ids, biases, parameters }
    }

    /// The part of this graph that follows from `position`, if that is in it.
    pub(super) fn moved_to(self, position: &Position) -> Option<Self> {
        let root = *self.ids.get(position)?;
        Some(self.reachable_from(root))
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Grows the tables ahead of need, so that one thread can do all the growing. The allocator
    /// keeps memory apart for each thread, and would hold an outgrown table for every one.
    pub(super) fn make_room(&mut self) {
        let spare = self.len() / 16;
        self.nodes.reserve(spare);
        self.ids.reserve(spare);
        self.biases.reserve(spare);
    }

    pub(super) fn is_full(&self) -> bool {
        let untried_bytes = self[ROOT].position.size().area() * size_of::<Untried>();
        self.len() * (NODE_BYTES + untried_bytes) >= self.parameters.graph_memory
    }

    /// Makes room by forgetting what lies below all but the most visited tenth of the nodes.
    pub(super) fn thinned(mut self) -> Self {
        let mut visits: Vec<u32> = self.nodes.iter().map(|node| node.visits).collect();
        let rank = visits.len() * 9 / 10;
        let (_, &mut most, _) = visits.select_nth_unstable(rank);
        let small = self.nodes[1..].iter_mut().filter(|node| node.visits <= most);
        small.for_each(Node::forget_moves);
        self.reachable_from(ROOT)
    }

    fn reachable_from(self, root: NodeId) -> Self {
        let mut old: Vec<Option<Node>> = self.nodes.into_iter().map(Some).collect();
        let mut new_ids = vec![None; old.len()];
        let mut order = vec![root];
        let mut nodes = Vec::new();
        while let Some(mut node) = order.get(nodes.len()).and_then(|id| old[id.0 as usize].take()) {
            for child in node.edges.iter_mut().filter_map(|edge| edge.child.as_mut()) {
                *child = *new_ids[child.0 as usize].get_or_insert_with(|| {
                    order.push(*child);
                    NodeId(order.len() as u32 - 1)
                });
            }
            nodes.push(node);
        }
        Self::of(nodes, self.parameters)
    }

    /// The root's position, filled in.
    pub(crate) fn position(&self) -> &Position {
        &self[ROOT].position
    }

    pub(super) fn knows(&self, position: &Position) -> bool {
        self.ids.contains_key(position)
    }

    pub(super) fn id_of(&self, position: &Position) -> Option<NodeId> {
        self.ids.get(position).copied()
    }

    pub(super) fn insert(&mut self, node: Node) -> NodeId {
        let id = NodeId(self.len() as u32);
        self.ids.insert(node.position, id);
        self.nodes.push(node);
        id
    }

    pub(super) fn child(&self, id: NodeId, cell: Cell) -> Option<NodeId> {
        self[id].edges.iter().find(|edge| edge.cell == cell)?.child
    }

    pub(super) fn accept(&mut self, ruling: Ruling) {
        self[ROOT].accept(ruling);
        self.refresh(ROOT);
    }

    /// The root's value, from -1 to 1 for the side to move.
    pub(crate) fn value(&self) -> f32 {
        self[ROOT].value
    }

    #[cfg(feature = "train")]
    pub(crate) fn is_clear(&self) -> bool {
        self[ROOT].is_clear()
    }

    pub(crate) fn proof(&self) -> Option<Proven> {
        self[ROOT].proof
    }

    /// Whether the root is proven, but not by one of its moves.
    pub(crate) fn is_proven_without_move(&self) -> bool {
        let best = self.ranked_branches().first().and_then(|best| best.proof);
        self.proof().is_some() && best != self.proof()
    }

    /// Records the result of a move from the root that has been tried.
    pub(super) fn prove_move(&mut self, cell: Cell, proof: Proven) {
        if let Some(child) = self.child(ROOT, cell) {
            self[child].prove(!proof);
            self.refresh(ROOT);
        }
    }

    /// Follows the most promising moves, or `first` and then those. [`Self::back_up`] must follow.
    pub(super) fn descend(&mut self, mut first: Option<Cell>) -> (Path, LeafJob) {
        let mut steps = Vec::new();
        let mut id = ROOT;
        let job = loop {
            let node = &mut self.nodes[id.0 as usize];
            if node.proof.is_some() {
                break LeafJob::Nothing;
            }
            if node.is_due_a_ruling(&self.parameters) {
                node.is_ruled = true;
                break LeafJob::Rule(node.position);
            }
            let cell = first
                .take()
                .or_else(|| most_promising(&self[id], |id| &self[id], &self.parameters));
            let Some(edge) = cell.and_then(|cell| self[id].edge_for(cell)) else {
                break LeafJob::Nothing;
            };
            edge.pending += 1;
            let edge = *edge;
            steps.push((id, edge.cell));
            match edge.child {
                None => {
                    break self[id]
                        .position
                        .play(edge.cell)
                        .map_or(LeafJob::Nothing, LeafJob::Evaluate);
                }
                // A child that other move orders have searched further has an answer ready.
                Some(child) if id != ROOT && self[child].visits > edge.visits => {
                    break LeafJob::Nothing;
                }
                Some(child) => id = child,
            }
        };
        (Path(steps), job)
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
