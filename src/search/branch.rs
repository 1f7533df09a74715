//! The moves of a searched position, and which of them is best.

use super::graph::{Graph, ROOT};
use super::node::{NodeId, Proven};
use crate::rules::Cell;

/// A move cannot be chosen if another has this many times its visits.
const CONTENDER_RATIO: u32 = 6;

/// A move with what the search knows of it, for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub(crate) cell: Cell,
    pub(crate) prior: f32,
    pub(crate) visits: u32,
    /// From -1 to 1; `None` if untried.
    pub(crate) value: Option<f32>,
    pub(crate) proof: Option<Proven>,
}

impl Branch {
    /// Least for the best move: proven wins come first and proven losses last, and otherwise the
    /// most visited. Of losing moves, that is the one that took longest to refute.
    fn rank(&self) -> impl Ord + use<> {
        let certainty = [Some(Proven::Win), None].map(|proof| self.proof == proof);
        std::cmp::Reverse((certainty, self.visits, self.prior.to_bits()))
    }
}

impl Graph {
    /// The root's moves.
    pub(crate) fn branches(&self) -> impl Iterator<Item = Branch> {
        self.branches_of(ROOT)
    }

    /// The root's moves, best first.
    pub(crate) fn ranked_branches(&self) -> Vec<Branch> {
        let mut branches: Vec<_> = self.branches().collect();
        branches.sort_by_key(Branch::rank);
        if let Some(best) = self.best_by_lower_bound(&branches) {
            branches[..=best].rotate_right(1);
        }
        branches
    }

    /// Where among `ranked` the move stands whose value is surest to be high. A good move that is
    /// found late has too little time to overtake in visits.
    fn best_by_lower_bound(&self, ranked: &[Branch]) -> Option<usize> {
        let caution = self.parameters.caution;
        let least_visits = ranked.first().filter(|_| caution > 0.0)?.visits / CONTENDER_RATIO;
        let lower_bound = |branch: &Branch| {
            let spread = self[self.child(ROOT, branch.cell)?].spread();
            Some(branch.value? - caution * spread / (branch.visits as f32).sqrt())
        };
        let is_contender =
            |branch: &&Branch| branch.proof.is_none() && branch.visits > least_visits;
        let bounds = ranked.iter().take_while(is_contender).map_while(lower_bound).enumerate();
        bounds.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(place, _)| place)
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

    /// The move `first` from the root, and on from there while the best move has been tried.
    pub(super) fn line_from(&self, first: Cell) -> Vec<Cell> {
        let mut at = self.child(ROOT, first);
        let replies = std::iter::from_fn(|| {
            let id = at?;
            let best = self.branches_of(id).min_by_key(Branch::rank)?;
            at = self.child(id, best.cell);
            (at.is_some() && best.proof == self[id].proof).then_some(best.cell)
        });
        [first].into_iter().chain(replies).collect()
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Evaluation;
    use crate::rules::{Color, Position, Size};
    use crate::search::Parameters;
    use crate::search::node::Node;
    use crate::testing::cell;

    /// The choice between A1, worth 0.1 after 600 visits, and B2 with this value and these visits.
    fn choice(parameters: Parameters, value: f32, visits: u32) -> Cell {
        let position = Position::empty(Size::STANDARD, Color::Red);
        let policy = vec![(cell("a1"), 0.5), (cell("b2"), 0.5)];
        let mut graph =
            Graph::new(Node::new(position, &Evaluation { policy, value: 0.0 }), parameters);
        for (cell, value, visits) in [(cell("a1"), 0.1, 600), (cell("b2"), value, visits)] {
            let evaluation = Evaluation { policy: Vec::new(), value: -value };
            let leaf = Node::new(position.play(cell).unwrap(), &evaluation);
            let child = graph.insert(Node { visits, mean_square: value * value + 0.09, ..leaf });
            let edge = graph[ROOT].edge_for(cell).unwrap();
            (edge.child, edge.visits) = (Some(child), visits);
        }
        graph.ranked_branches()[0].cell
    }

    #[test]
    fn master_takes_a_less_visited_move_only_if_it_is_surely_better() {
        assert_eq!(choice(Parameters::MASTER, 0.2, 200), cell("b2"));
        assert_eq!(choice(Parameters::MASTER, 0.11, 200), cell("a1"));
        assert_eq!(choice(Parameters::MASTER, 0.9, 50), cell("a1"));
    }

    #[test]
    fn strong_goes_by_visits_alone() {
        assert_eq!(choice(Parameters::STRONG, 0.2, 200), cell("a1"));
    }
}
