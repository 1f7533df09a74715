//! One position of the search, what is known of its moves, and which to try next.

use super::bias::Evidence;
use super::parameters::Parameters;
use crate::net::Evaluation;
use crate::rules::{Cell, Color, Position};
use crate::theory::Ruling;

const CLEAR_VALUE: f32 = 0.6;
/// The spread of a node's values at which exploration is as the parameters state it.
pub(super) const USUAL_SPREAD: f32 = 0.3;
/// The visits for which that usual spread counts, against the spread that is found.
const SPREAD_PRIOR_VISITS: f32 = 4.0;

/// A node's place in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(pub(super) u32);

/// A certain result, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proven {
    Win,
    Loss,
}

impl Proven {
    pub(crate) fn for_mover(position: &Position, winner: Color) -> Self {
        match winner == position.to_move() {
            true => Self::Win,
            false => Self::Loss,
        }
    }
}

impl std::ops::Not for Proven {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
        }
    }
}

/// A move that the search has tried.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) cell: Cell,
    pub(super) prior: f32,
    /// Fewer than the child's own, if other move orders lead there too.
    pub(super) visits: u32,
    /// The threads now below it. Each counts as a loss, to send the next thread elsewhere.
    pub(super) pending: u16,
    pub(super) child: Option<NodeId>,
}

/// A move that it has not. These fill most of the memory, so the prior keeps only its top 16 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Untried {
    pub(super) cell: Cell,
    prior: u16,
}

impl Untried {
    fn new(cell: Cell, prior: f32) -> Self {
        let prior = (prior.to_bits() >> 16) as u16;
        Self { cell, prior }
    }

    pub(super) fn prior(self) -> f32 {
        f32::from_bits(u32::from(self.prior) << 16)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// With its dead and captured cells filled in.
    pub(super) position: Position,
    /// The network's value, from -1 to 1 for the side to move.
    pub(super) estimate: f32,
    /// The mean of that and the values of the moves, weighted mainly by their visits.
    pub(super) value: f32,
    /// Likewise for the squares of the values.
    pub(super) mean_square: f32,
    pub(super) visits: u32,
    /// `None` where the estimate is not to be corrected.
    pub(super) bias: Option<Evidence>,
    pub(super) proof: Option<Proven>,
    /// Whether the theory has been asked about it.
    pub(super) is_ruled: bool,
    pub(super) edges: Vec<Edge>,
    /// The likeliest is last.
    pub(super) untried: Vec<Untried>,
}

impl Node {
    pub(super) fn new(position: Position, evaluation: &Evaluation) -> Self {
        let untried = evaluation.policy.iter();
        let mut node = Self {
            position,
            estimate: evaluation.value,
            value: evaluation.value,
            mean_square: evaluation.value * evaluation.value,
            visits: 1,
            bias: None,
            proof: None,
            is_ruled: false,
            edges: Vec::new(),
            untried: untried.map(|&(cell, prior)| Untried::new(cell, prior)).collect(),
        };
        node.bring_likeliest_last();
        node
    }

    pub(super) fn finished(position: Position, winner: Color) -> Self {
        let mut node = Self::new(position, &Evaluation::default());
        node.prove(Proven::for_mover(&position, winner));
        node
    }

    /// Whether it is time to ask the theory about it.
    pub(super) fn is_due_a_ruling(&self, parameters: &Parameters) -> bool {
        let visits = match self.is_clear() {
            true => parameters.visits_before_ruling,
            false => parameters.visits_before_unclear_ruling,
        };
        !self.is_ruled && self.visits >= visits
    }

    /// Whether one side is far enough ahead for the theory to be likely to say something.
    pub(super) fn is_clear(&self) -> bool {
        self.value.abs() > CLEAR_VALUE
    }

    /// The standard deviation of the estimates below it.
    pub(super) fn spread(&self) -> f32 {
        let visits = self.visits as f32;
        let variance = (self.mean_square - self.value * self.value).max(0.0);
        let usual = SPREAD_PRIOR_VISITS * USUAL_SPREAD * USUAL_SPREAD;
        ((usual + visits * variance) / (SPREAD_PRIOR_VISITS + visits)).sqrt()
    }

    /// Takes a decided result, or else drops the needless moves and shares out their priors.
    pub(super) fn accept(&mut self, ruling: Ruling) {
        self.is_ruled = true;
        let moves = match ruling {
            Ruling::Open(moves) => moves,
            Ruling::WonBy(winner) => {
                return self.prove(Proven::for_mover(&self.position, winner));
            }
        };
        if self.proof.is_some() {
            return;
        }
        self.edges.retain(|edge| moves.contains(edge.cell));
        self.untried.retain(|next| moves.contains(next.cell));
        self.untried.shrink_to_fit();
        let tried = self.edges.iter().map(|edge| edge.prior);
        let total: f32 = tried.chain(self.untried.iter().map(|next| next.prior())).sum();
        for edge in &mut self.edges {
            edge.prior /= total;
        }
        for next in &mut self.untried {
            *next = Untried::new(next.cell, next.prior() / total);
        }
        self.bring_likeliest_last();
    }

    /// Becomes a leaf again, with the value that the search gave it.
    pub(super) fn forget_moves(&mut self) {
        let tried = std::mem::take(&mut self.edges).into_iter();
        self.untried.extend(tried.map(|edge| Untried::new(edge.cell, edge.prior)));
        self.bring_likeliest_last();
        (self.estimate, self.visits, self.bias) = (self.value, 1, None);
    }

    pub(super) fn prove(&mut self, proof: Proven) {
        (self.proof, self.mean_square) = (Some(proof), 1.0);
        self.value = match proof {
            Proven::Win => 1.0,
            Proven::Loss => -1.0,
        };
    }

    /// The edge for `cell`, which is made if the move is untried.
    pub(super) fn edge_for(&mut self, cell: Cell) -> Option<&mut Edge> {
        if let Some(index) = self.edges.iter().position(|edge| edge.cell == cell) {
            return self.edges.get_mut(index);
        }
        let index = self.untried.iter().rposition(|next| next.cell == cell)?;
        let prior = self.untried.swap_remove(index).prior();
        self.bring_likeliest_last();
        self.edges.push(Edge { cell, prior, visits: 0, pending: 0, child: None });
        self.edges.last_mut()
    }

    /// Most nodes try one move or none, so a full sort would be wasted.
    fn bring_likeliest_last(&mut self) {
        let count = self.untried.len();
        if let Some(best) = (0..count).max_by_key(|&index| self.untried[index].prior) {
            self.untried.swap(best, count - 1);
        }
    }
}

/// The PUCT rule. Moves that are proven to lose are never chosen.
pub(super) fn most_promising<'a>(
    node: &Node,
    child: impl Fn(NodeId) -> &'a Node,
    parameters: &Parameters,
) -> Option<Cell> {
    // Where the values agree, small differences between the moves mean more.
    let scale = 1.0 + parameters.spread_weight * (node.spread() / USUAL_SPREAD - 1.0);
    let urge = scale * parameters.exploration * (node.visits as f32).sqrt();
    let (mut best_score, mut best_move) = (f32::MIN, None);
    let mut tried_prior = 0.0;
    for edge in &node.edges {
        tried_prior += edge.prior;
        let value = match edge.child.map(&child) {
            Some(child) if child.proof == Some(Proven::Win) => continue,
            Some(child) if child.proof == Some(Proven::Loss) => return Some(edge.cell),
            Some(child) => -child.value,
            None => -1.0,
        };
        let (visits, pending) = (edge.visits as f32, f32::from(edge.pending));
        let value = value - (value + 1.0) * pending / (visits + pending).max(1.0);
        let score = value + urge * edge.prior / (1.0 + visits + pending);
        if score > best_score {
            (best_score, best_move) = (score, Some(edge.cell));
        }
    }
    let untried_value = node.value - scale * parameters.untried_penalty * f32::sqrt(tried_prior);
    match node.untried.last() {
        Some(next) if untried_value + urge * next.prior() > best_score => Some(next.cell),
        // With every move refuted by other move orders, any will bring the proof up.
        _ => best_move.or(node.edges.first().map(|edge| edge.cell)),
    }
}
