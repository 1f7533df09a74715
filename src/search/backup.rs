//! Carries what was found at a leaf back to the root: values, visits and proofs.

use super::bias::{Evidence, Tactic};
use super::graph::{Graph, LeafResult, Path};
use super::node::{Edge, Node, NodeId, Proven};

/// One term of a node's mean, for the side to move there.
#[derive(Clone, Copy, Debug)]
struct Term {
    value: f32,
    mean_square: f32,
    weight: f32,
}

impl Graph {
    pub(super) fn back_up(&mut self, path: &Path, result: LeafResult) {
        let mut visits = 1;
        let mut leaf = match result {
            LeafResult::Nothing => None,
            LeafResult::Known(position) => self.id_of(&position),
            // Another thread may have got there first.
            LeafResult::New(node) => {
                self.id_of(&node.position).or_else(|| Some(self.add_leaf(node, path)))
            }
            LeafResult::Ruling(position, ruling) => {
                if let Some(id) = self.id_of(&position) {
                    self[id].accept(ruling);
                    self.refresh(id);
                    visits = u32::from(self[id].proof.is_some());
                }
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

    fn add_leaf(&mut self, mut node: Node, path: &Path) -> NodeId {
        let mut steps = path.0.iter().rev();
        if let Some(&(parent, cell)) = steps.next().filter(|_| self.parameters.bias_share > 0.0) {
            let previous = steps.next().map(|&(_, cell)| cell);
            node.bias = Some(Evidence::none(Tactic::of(&self[parent].position, cell, previous)));
        }
        let id = self.insert(node);
        self.refresh(id);
        id
    }

    /// Recomputes a node from its children, which other parents may have changed.
    pub(super) fn refresh(&mut self, id: NodeId) {
        let node = &self[id];
        if node.proof.is_some() {
            return;
        }
        let tried = || node.edges.iter().filter_map(|edge| Some((&self[edge.child?], edge.visits)));
        let visits = 1 + tried().map(|(_, visits)| visits).sum::<u32>();
        let mut terms = Vec::from_iter(tried().map(|(child, visits)| Term {
            value: -child.value,
            mean_square: child.mean_square,
            weight: visits as f32,
        }));
        discount_poor_moves(&mut terms, self.parameters.focus);

        let (own, proof) = (self.corrected_estimate(id, &terms), self.proof_by_moves(id));
        let total = terms.iter().fold(own, |sum, term| sum + term.value * term.weight);
        let squares =
            terms.iter().fold(own * own, |sum, term| sum + term.mean_square * term.weight);
        let node = &mut self[id];
        (node.value, node.visits) = (total / visits as f32, visits);
        node.mean_square = squares / visits as f32;
        if let Some(proof) = proof {
            node.prove(proof);
        }
    }

    /// The network's value, less its usual error. What the node's `moves` say of that is recorded.
    fn corrected_estimate(&mut self, id: NodeId, moves: &[Term]) -> f32 {
        let Node { estimate, bias: Some(old), .. } = self[id] else {
            return self[id].estimate;
        };
        let new = Evidence::of_search(old.tactic, mean(moves) - estimate, total_weight(moves));
        self[id].bias = Some(new);
        let bias = self.biases.replace(old, new);
        (estimate + self.parameters.bias_share * bias).clamp(-1.0, 1.0)
    }

    fn proof_by_moves(&self, id: NodeId) -> Option<Proven> {
        let node = &self[id];
        let leads_to = |proof| {
            move |edge: &Edge| edge.child.is_some_and(|child| self[child].proof == Some(proof))
        };
        if node.edges.iter().any(leads_to(Proven::Loss)) {
            return Some(Proven::Win);
        }
        (node.untried.is_empty() && node.edges.iter().all(leads_to(Proven::Win)))
            .then_some(Proven::Loss)
    }
}

/// Shifts weight from the moves below the mean to those above it. The search must try poor moves,
/// but a player need not play them.
fn discount_poor_moves(moves: &mut [Term], focus: f32) {
    let (mean, before) = (mean(moves), total_weight(moves));
    if before == 0.0 {
        return;
    }
    for term in moves.iter_mut() {
        let lead = focus * (term.value - mean) * term.weight.sqrt().sqrt();
        // An S-curve from 0 to 2, of operations that give the same bits on every machine.
        term.weight *= 1.0 + lead / (2.0 + lead * lead).sqrt();
    }
    let scale = before / total_weight(moves);
    moves.iter_mut().for_each(|term| term.weight *= scale);
}

fn total_weight(terms: &[Term]) -> f32 {
    terms.iter().map(|term| term.weight).sum()
}

fn mean(terms: &[Term]) -> f32 {
    terms.iter().map(|term| term.value * term.weight).sum::<f32>() / total_weight(terms).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn discounted(focus: f32) -> [Term; 3] {
        let term = |(value, weight)| Term { value, mean_square: 0.0, weight };
        let mut moves = [(0.5, 60.0), (-0.5, 40.0), (-1.0, 0.0)].map(term);
        discount_poor_moves(&mut moves, focus);
        moves
    }

    #[test]
    fn without_focus_each_move_keeps_exactly_its_visits() {
        assert_eq!(discounted(0.0).map(|term| term.weight), [60.0, 40.0, 0.0]);
    }

    #[test]
    fn focus_draws_the_mean_towards_the_best_move_and_keeps_the_total_weight() {
        let [none, mild, sharp] = [0.0, 1.0, 3.0].map(|focus| mean(&discounted(focus)));
        assert!(
            none < mild && mild < sharp && 0.45 < sharp && sharp < 0.5,
            "{none} {mild} {sharp}"
        );
        assert!((total_weight(&discounted(3.0)) - 100.0).abs() < 1e-3);
    }
}
