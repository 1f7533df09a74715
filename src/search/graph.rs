//! The positions searched so far. Move orders that reach one position share its node.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::node::{Edge, Node, NodeId, Proof, Untried};
use super::referee::Ruling;
use crate::rules::{Cell, Position};

/// How much the policy counts against the values found.
const EXPLORATION: f32 = 1.3;
/// How much worse than its position an untried move is supposed to be.
const UNTRIED_PENALTY: f32 = 0.25;

/// A ruling costs several evaluations, so a node must first show that it matters.
const VISITS_BEFORE_RULING: u32 = 12;

/// The bytes that a graph may take. With many threads the allocator holds nearly as much again.
const MEMORY: usize = 160_000_000;
/// The bytes of a node apart from its untried moves, with room for the moments when a table grows.
const NODE_BYTES: usize = 800;

const ROOT: NodeId = NodeId(0);

/// A move with what the search knows of it, for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub(crate) cell: Cell,
    pub(crate) prior: f32,
    pub(crate) visits: u32,
    /// From -1 to 1; `None` if untried.
    pub(crate) value: Option<f32>,
    pub(crate) proof: Option<Proof>,
}

impl Branch {
    /// Least for the best move: proven wins come first and proven losses last, and otherwise the
    /// most visited. Of losing moves, that is the one that took longest to refute.
    fn rank(&self) -> impl Ord + use<> {
        let certainty = [Some(Proof::Win), None].map(|proof| self.proof == proof);
        std::cmp::Reverse((certainty, self.visits, self.prior.to_bits()))
    }
}

/// A way down from the root: each node passed, and the move taken from it.
pub(super) struct Path(Vec<(NodeId, Cell)>);

/// The work waiting at the end of a [`Path`].
pub(super) enum Errand {
    Nothing,
    /// Fill in and evaluate a position that no move had led to.
    Evaluate(Position),
    /// Ask the theory about a node that has become worth it.
    Rule(Position),
}

/// What came of an [`Errand`].
pub(super) enum Finding {
    Nothing,
    Known(Position),
    New(Node),
    Ruling(Position, Ruling),
}

pub(crate) struct Graph {
    nodes: Vec<Node>,
    ids: FxHashMap<Position, NodeId>,
}

impl Graph {
    pub(super) fn new(root: Node) -> Self {
        Self::of(vec![root])
    }

    fn of(nodes: Vec<Node>) -> Self {
        let ids = nodes.iter().zip(0..);
        let ids = ids.map(|(node, id)| (node.position, NodeId(id))).collect();
        Self { nodes, ids }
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
    }

    pub(super) fn is_full(&self) -> bool {
        let untried_bytes = self[ROOT].position.size().area() * size_of::<Untried>();
        self.len() * (NODE_BYTES + untried_bytes) >= MEMORY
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
        Self::of(nodes)
    }

    /// The root's position, filled in.
    pub(crate) fn position(&self) -> &Position {
        &self[ROOT].position
    }

    pub(super) fn knows(&self, position: &Position) -> bool {
        self.ids.contains_key(position)
    }

    pub(super) fn accept(&mut self, ruling: Ruling) {
        self[ROOT].accept(ruling);
        self.refresh(ROOT);
    }

    /// The root's value, from -1 to 1 for the side to move.
    pub(crate) fn value(&self) -> f32 {
        self[ROOT].value
    }

    pub(crate) fn proof(&self) -> Option<Proof> {
        self[ROOT].proof
    }

    /// Whether the root is proven, but not by one of its moves.
    pub(super) fn is_proven_without_move(&self) -> bool {
        let best = self.ranked_branches().first().and_then(|best| best.proof);
        self.proof().is_some() && best != self.proof()
    }

    /// Records the result of a move from the root that has been tried.
    pub(super) fn prove_move(&mut self, cell: Cell, proof: Proof) {
        if let Some(child) = self.child(ROOT, cell) {
            self[child].prove(!proof);
            self.refresh(ROOT);
        }
    }

    /// The root's moves.
    pub(crate) fn branches(&self) -> impl Iterator<Item = Branch> {
        self.branches_of(ROOT)
    }

    /// The root's moves, best first.
    pub(crate) fn ranked_branches(&self) -> Vec<Branch> {
        let mut branches: Vec<_> = self.branches().collect();
        branches.sort_by_key(Branch::rank);
        branches
    }

    /// The visits by which the best move leads. `None` if it is the only move that may win.
    pub(super) fn lead(&self) -> Option<u32> {
        match self.ranked_branches()[..] {
            [best, next, ..] if next.proof.is_none() => {
                Some(best.visits.saturating_sub(next.visits))
            }
            _ => None,
        }
    }

    /// The best move from the root, and on from there while the best move has been tried.
    pub(super) fn main_line(&self) -> Vec<Cell> {
        let mut at = Some(ROOT);
        let line = std::iter::from_fn(|| {
            let id = at?;
            let best = self.branches_of(id).min_by_key(Branch::rank)?;
            at = self.child(id, best.cell);
            (id == ROOT || (at.is_some() && best.proof == self[id].proof)).then_some(best.cell)
        });
        line.collect()
    }

    fn child(&self, id: NodeId, cell: Cell) -> Option<NodeId> {
        self[id].edges.iter().find(|edge| edge.cell == cell)?.child
    }

    fn branches_of(&self, id: NodeId) -> impl Iterator<Item = Branch> {
        let tried = self[id].edges.iter().map(|edge| Branch {
            cell: edge.cell,
            prior: edge.prior,
            visits: edge.visits,
            value: edge.child.map(|child| -self[child].value),
            proof: edge.child.and_then(|child| Some(!self[child].proof?)),
        });
        let untried = self[id].untried.iter().map(|next| Branch {
            cell: next.cell,
            prior: next.prior(),
            visits: 0,
            value: None,
            proof: None,
        });
        tried.chain(untried)
    }

    /// Follows the most promising moves, or `first` and then those. [`Self::back_up`] must follow.
    pub(super) fn descend(&mut self, mut first: Option<Cell>) -> (Path, Errand) {
        let mut steps = Vec::new();
        let mut id = ROOT;
        let errand = loop {
            let node = &mut self[id];
            if node.proof.is_some() {
                break Errand::Nothing;
            }
            if !node.is_ruled && node.visits >= VISITS_BEFORE_RULING {
                node.is_ruled = true;
                break Errand::Rule(node.position);
            }
            let cell = first.take().or_else(|| self.most_promising(&self[id]));
            let Some(edge) = cell.and_then(|cell| self[id].edge_for(cell)) else {
                break Errand::Nothing;
            };
            edge.pending += 1;
            let edge = *edge;
            steps.push((id, edge.cell));
            match edge.child {
                None => {
                    break self[id]
                        .position
                        .play(edge.cell)
                        .map_or(Errand::Nothing, Errand::Evaluate);
                }
                // A child that other move orders have searched further has an answer ready.
                Some(child) if id != ROOT && self[child].visits > edge.visits => {
                    break Errand::Nothing;
                }
                Some(child) => id = child,
            }
        };
        (Path(steps), errand)
    }

    pub(super) fn back_up(&mut self, path: &Path, finding: Finding) {
        let mut visits = 1;
        let mut leaf = match finding {
            Finding::Nothing => None,
            Finding::Known(position) => self.ids.get(&position).copied(),
            // Another thread may have got there first.
            Finding::New(node) => Some(*self.ids.entry(node.position).or_insert_with(|| {
                self.nodes.push(node);
                NodeId(self.nodes.len() as u32 - 1)
            })),
            Finding::Ruling(position, ruling) => {
                let id = self.ids[&position];
                self[id].accept(ruling);
                self.refresh(id);
                visits = u32::from(self[id].proof.is_some());
                None
            }
        };
        for &(id, cell) in path.0.iter().rev() {
            let child = leaf.take();
            // Another thread's ruling may have dropped the move.
            if let Some(edge) = self[id].edge_for(cell) {
                edge.child = edge.child.or(child);
                edge.pending -= 1;
                edge.visits += visits;
            }
            self.refresh(id);
        }
    }

    /// The PUCT rule. Moves that are proven to lose are never chosen.
    fn most_promising(&self, node: &Node) -> Option<Cell> {
        let urge = EXPLORATION * (node.visits as f32).sqrt();
        let mut best = (f32::MIN, None);
        let mut tried_prior = 0.0;
        for edge in &node.edges {
            tried_prior += edge.prior;
            let value = match edge.child.map(|child| &self[child]) {
                Some(child) if child.proof == Some(Proof::Win) => continue,
                Some(child) if child.proof == Some(Proof::Loss) => return Some(edge.cell),
                Some(child) => -child.value,
                None => -1.0,
            };
            let (visits, pending) = (edge.visits as f32, f32::from(edge.pending));
            let value = value - (value + 1.0) * pending / (visits + pending).max(1.0);
            let score = value + urge * edge.prior / (1.0 + visits + pending);
            if score > best.0 {
                best = (score, Some(edge.cell));
            }
        }
        let untried_value = node.value - UNTRIED_PENALTY * f32::sqrt(tried_prior);
        match node.untried.last() {
            Some(next) if untried_value + urge * next.prior() > best.0 => Some(next.cell),
            // With every move refuted by other move orders, any will bring the proof up.
            _ => best.1.or(node.edges.first().map(|edge| edge.cell)),
        }
    }

    /// Recomputes a node from its children, which other parents may have changed.
    fn refresh(&mut self, id: NodeId) {
        let node = &self[id];
        if node.proof.is_some() {
            return;
        }
        let reply = |edge: &Edge| edge.child.and_then(|child| self[child].proof);
        let (mut total, mut visits) = (node.estimate, 1);
        let (mut wins, mut loses) = (false, node.untried.is_empty());
        for edge in &node.edges {
            wins |= reply(edge) == Some(Proof::Loss);
            loses &= reply(edge) == Some(Proof::Win);
            if let Some(child) = edge.child {
                total -= self[child].value * edge.visits as f32;
                visits += edge.visits;
            }
        }
        let node = &mut self[id];
        (node.value, node.visits) = (total / visits as f32, visits);
        if wins {
            node.prove(Proof::Win);
        } else if loses {
            node.prove(Proof::Loss);
        }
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
