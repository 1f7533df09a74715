//! One thread's share of a search: the slow work on positions, which needs no hold on the graph.

use super::graph::{Graph, LeafJob, LeafResult};
use super::node::Node;
use super::parameters::Parameters;
use crate::net::{Facing, Network};
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Position, Size};
use crate::theory::{AnyJudge, Ruling, judge_for};

pub(crate) struct Worker<'a> {
    network: &'a Network,
    parameters: Parameters,
    judge: Box<dyn AnyJudge>,
    /// Turns each position one way or the other, so that the network's errors average out.
    rng: Rng,
}

impl<'a> Worker<'a> {
    /// A worker for boards of `size`.
    pub(crate) fn new(
        network: &'a Network,
        parameters: Parameters,
        size: Size,
        seed: Seed,
    ) -> Self {
        Self { network, parameters, judge: judge_for(size), rng: Rng::new(seed) }
    }

    /// A new search of `position`.
    pub(crate) fn start(&mut self, position: &Position) -> Graph {
        let filled = self.judge.filled(position);
        Graph::new(self.evaluate(filled), self.parameters)
    }

    /// The search after the move `cell`, with all that `graph` knows of it. `None` if the root has
    /// no such free cell.
    pub(crate) fn advance(&mut self, graph: Graph, cell: Cell) -> Option<Graph> {
        let next = self.judge.filled(&graph.position().play(cell).ok()?);
        let kept = graph.moved_to(&next);
        Some(kept.unwrap_or_else(|| Graph::new(self.evaluate(next), self.parameters)))
    }

    /// Applies the theory to the root now, rather than after some visits.
    pub(crate) fn rule_on_root(&mut self, graph: &mut Graph) -> Ruling {
        let ruling = self.judge.ruling(graph.position());
        graph.accept(ruling);
        ruling
    }

    /// Takes one step of the search, below the move `first` if one is given.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn simulate(&mut self, graph: &mut Graph, first: Option<Cell>) {
        let (path, job) = graph.descend(first);
        let result = self.run(job, |position| graph.knows(position));
        graph.back_up(&path, result);
    }

    pub(super) fn run(&mut self, job: LeafJob, is_known: impl Fn(&Position) -> bool) -> LeafResult {
        match job {
            LeafJob::Nothing => LeafResult::Nothing,
            LeafJob::Rule(position) => LeafResult::Ruling(position, self.judge.ruling(&position)),
            LeafJob::Evaluate(position) => match self.judge.filled(&position) {
                filled if is_known(&filled) => LeafResult::Known(filled),
                filled => LeafResult::New(self.evaluate(filled)),
            },
        }
    }

    fn evaluate(&mut self, filled: Position) -> Node {
        match filled.winner() {
            Some(winner) => Node::finished(filled, winner),
            None => {
                let facing = Facing::ALL[self.rng.below(2)];
                let temperature = self.parameters.policy_temperature;
                Node::new(filled, &self.network.evaluate_at(temperature, &filled, facing))
            }
        }
    }
}
