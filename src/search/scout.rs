//! One thread's share of a search: the slow work on positions, which needs no hold on the graph.

use super::graph::{Errand, Finding, Graph};
use super::node::Node;
use super::referee::{Referee, Ruling, referee};
use crate::net::{Facing, Network};
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Position, Size};

pub(crate) struct Scout<'a> {
    network: &'a Network,
    referee: Box<dyn Referee>,
    /// Turns each position one way or the other, so that the network's errors average out.
    rng: Rng,
}

impl<'a> Scout<'a> {
    /// A scout for boards of `size`.
    pub(crate) fn new(network: &'a Network, size: Size, seed: Seed) -> Self {
        Self { network, referee: referee(size), rng: Rng::new(seed) }
    }

    /// A new search of `position`.
    pub(crate) fn start(&mut self, position: &Position) -> Graph {
        let filled = self.referee.filled(position);
        Graph::new(self.evaluate(filled))
    }

    /// The search after the move `cell`, with all that `graph` knows of it. `None` if the root has
    /// no such free cell.
    pub(crate) fn advance(&mut self, graph: Graph, cell: Cell) -> Option<Graph> {
        let next = self.referee.filled(&graph.position().play(cell).ok()?);
        let kept = graph.moved_to(&next);
        Some(kept.unwrap_or_else(|| Graph::new(self.evaluate(next))))
    }

    /// Applies the theory to the root now, rather than after some visits.
    pub(crate) fn rule_on_root(&mut self, graph: &mut Graph) -> Ruling {
        let ruling = self.referee.ruling(graph.position());
        graph.accept(ruling);
        ruling
    }

    /// Takes one step of the search, below the move `first` if one is given.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn simulate(&mut self, graph: &mut Graph, first: Option<Cell>) {
        let (path, errand) = graph.descend(first);
        let finding = self.run(errand, |position| graph.knows(position));
        graph.back_up(&path, finding);
    }

    pub(super) fn run(&mut self, errand: Errand, is_known: impl Fn(&Position) -> bool) -> Finding {
        match errand {
            Errand::Nothing => Finding::Nothing,
            Errand::Rule(position) => Finding::Ruling(position, self.referee.ruling(&position)),
            Errand::Evaluate(position) => match self.referee.filled(&position) {
                filled if is_known(&filled) => Finding::Known(filled),
                filled => Finding::New(self.evaluate(filled)),
            },
        }
    }

    fn evaluate(&mut self, filled: Position) -> Node {
        match filled.winner() {
            Some(winner) => Node::finished(filled, winner),
            None => {
                let facing = Facing::ALL[self.rng.below(2)];
                Node::new(filled, &self.network.evaluate(&filled, facing))
            }
        }
    }
}
