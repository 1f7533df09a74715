//! The search and the solver together, under one set of limits.

use super::allowance::{MOST_NODES, budget_for};
use super::analysis::Analysis;
use super::graph::Graph;
use super::node::Proven;
use super::parameters::Parameters;
use super::run::{Goal, Run, Snapshots};
use super::worker::Worker;
use crate::budget::Budget;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Rng;
use crate::rules::{Position, Size};
use crate::solver::Solver;
use crate::theory::Ruling;

const SOLVER_MEMORY: usize = 96_000_000;
/// When in a search the solver may have a turn, as shares of the limits.
const SOLVER_TURNS: [f64; 2] = [0.25, 0.6];
/// The solver seldom finishes unless so few cells are free, or the value is so lopsided.
const SOLVABLE_CELLS: usize = Size::of::<7>().area();
const SOLVABLE_VALUE: f32 = 0.85;

/// A search with no limit goes in rounds, so that the solver gets its turns. The first round has so
/// many nodes, and each has twice as many as the last, up to the second number.
const ROUND_NODES: (u64, u64) = (2_000, 64_000);

/// Further from the last search, following it costs more time than its graph is worth.
const MOST_NEW_STONES: usize = 2;

/// Analyses positions, and keeps its work for the positions that follow.
///
/// With one thread and no time limit, the same calls give the same answers on every machine.
pub(crate) struct Engine {
    pub(super) net: Net,
    parameters: Parameters,
    solver: Solver,
    /// The last position searched, and its search.
    pub(super) last: Option<(Position, Graph)>,
}

impl Engine {
    pub(crate) fn new(net: Net, parameters: Parameters) -> Self {
        let solver = Solver::with_memory(SOLVER_MEMORY).guided_by(&net);
        Self { net, parameters, solver, last: None }
    }

    /// Master's search, which also gives every hint, review and analysis.
    pub(crate) fn master(net: &Net) -> Self {
        Self::new(net.clone(), Parameters::MASTER)
    }

    /// Searches until `goal` or a limit is reached, or it is stopped.
    pub(crate) fn analyze(
        &mut self,
        position: &Position,
        goal: Goal,
        limits: &Limits,
        rng: &mut Rng,
    ) -> Analysis {
        self.analyze_reporting(position, goal, limits, rng, |_| {})
    }

    /// The same, with a snapshot for `report` about ten times a second, on the calling thread.
    pub(crate) fn analyze_reporting(
        &mut self,
        position: &Position,
        goal: Goal,
        limits: &Limits,
        rng: &mut Rng,
        mut report: impl FnMut(&Analysis),
    ) -> Analysis {
        let is_bounded = limits.time.is_some() || limits.nodes.is_some();
        if is_bounded || !matches!(goal, Goal::Chance | Goal::Candidates) {
            return self.search(position, goal, limits, rng, &mut report);
        }
        let (mut earlier, (mut nodes, most)) = (0, ROUND_NODES);
        loop {
            let in_all = |analysis: &Analysis| Analysis {
                nodes: earlier + analysis.nodes,
                ..analysis.clone()
            };
            let round = Limits { nodes: Some(nodes), ..limits.clone() };
            let analysis =
                self.search(position, goal, &round, rng, &mut |now| report(&in_all(now)));
            let analysis = in_all(&analysis);
            if analysis.is_proven || limits.stop.is_raised() || analysis.nodes >= MOST_NODES {
                return analysis;
            }
            report(&analysis);
            (earlier, nodes) = (analysis.nodes, most.min(2 * nodes));
        }
    }

    fn search(
        &mut self,
        position: &Position,
        goal: Goal,
        limits: &Limits,
        rng: &mut Rng,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let budget = &budget_for(limits);
        // With no allowance, the solver only consults the theory and its memory. It has a move
        // wherever the theory decides, which the graph does not.
        let known = self.solver.solve(position, &budget.part(0.0));
        if let Some(winner) = known.winner {
            let proof = Proven::for_mover(position, winner);
            return Analysis::proven(proof, known.best_move, known.nodes);
        }
        let run = Run { goal, budget, ruling_time: budget.elapsed() };
        let (net, mut snapshots) = (self.net.clone(), Snapshots::to(report));
        let worker = |_| Worker::new(&net, self.parameters, position.size(), rng.seed());
        let mut workers: Vec<_> = (0..budget.threads().get()).map(worker).collect();
        let mut graph = self.graph_for(position, &mut workers[0], &run);
        if let Goal::ChanceAmong(moves) = goal {
            graph.accept(Ruling::Open(moves));
        }
        for turn in SOLVER_TURNS {
            graph = run.grow(graph, &mut workers, turn, &mut snapshots);
            if is_solvable(&graph) && run.allows_ruling() && !run.is_done(&graph) {
                self.solve_best_move(position, &mut graph, budget);
            }
        }
        graph = run.grow(graph, &mut workers, 1.0, &mut snapshots);
        let analysis = Analysis::of(&graph, goal, budget.nodes());
        let is_whole = !matches!(goal, Goal::ChanceAmong(_));
        self.last = is_whole.then_some((*position, graph));
        analysis
    }

    /// The part of the last search that `position` leads to, or else a new search.
    fn graph_for(&mut self, position: &Position, worker: &mut Worker<'_>, run: &Run<'_>) -> Graph {
        let last = self.last.take().filter(|(at, _)| {
            at.size() == position.size()
                && (position.occupied() - at.occupied()).len() <= MOST_NEW_STONES
        });
        let kept = last.and_then(|(mut at, mut graph)| {
            while at != *position {
                let cell = (position.stones(at.to_move()) & at.free()).first()?;
                at = at.play(cell).ok()?;
                graph = worker.advance(graph, cell)?;
            }
            Some(graph)
        });
        let ruled = |mut graph: Graph, worker: &mut Worker<'_>| {
            if run.allows_ruling() {
                worker.rule_on_root(&mut graph);
            }
            graph
        };
        // A proof from the theory or the solver comes without its move, which must be found again.
        kept.map(|graph| ruled(graph, worker))
            .filter(|graph| !graph.is_proven_without_move())
            .unwrap_or_else(|| ruled(worker.start(position), worker))
    }

    /// Has the solver try to prove or refute the move that the search likes best.
    fn solve_best_move(&mut self, position: &Position, graph: &mut Graph, budget: &Budget) {
        let Some(best) = graph.ranked_branches().first().copied() else {
            return;
        };
        let Ok(next) = position.play(best.cell) else {
            return;
        };
        let solution = self.solver.solve(&next, &budget.part(self.parameters.solver_share));
        budget.count(solution.nodes);
        if let Some(winner) = solution.winner {
            graph.prove_move(best.cell, Proven::for_mover(position, winner));
        }
    }
}

fn is_solvable(graph: &Graph) -> bool {
    graph.position().free().len() <= SOLVABLE_CELLS || graph.value().abs() > SOLVABLE_VALUE
}
