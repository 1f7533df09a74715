//! The search and the solver together, under one set of limits.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use super::analysis::Analysis;
use super::clock::Clock;
use super::graph::Graph;
use super::node::Proof;
use super::referee::Ruling;
use super::scout::Scout;
use crate::limits::Limits;
use crate::net::Network;
use crate::rng::Rng;
use crate::rules::{Cell, Position, Size};
use crate::solver::Solver;

const SOLVER_MEMORY: usize = 96_000_000;
/// When in a search the solver may have a turn, and how long a turn is, as shares of the limits.
const SOLVER_TURNS: [f64; 2] = [0.25, 0.6];
const SOLVER_SHARE: f64 = 0.15;
/// The solver seldom finishes unless so few cells are free, or the value is so lopsided.
const SOLVABLE_CELLS: usize = Size::of::<7>().area();
const SOLVABLE_VALUE: f32 = 0.85;
/// The steps between looks at whether the best move can still change.
const STEPS_PER_LOOK: u64 = 32;
/// Before this, the pace so far says too little about how many steps are left.
const LEAST_PROGRESS: f64 = 0.2;
/// After this, a full graph ends the search: making room might overrun the time.
const LAST_THINNING: f64 = 0.8;

/// Further from the last search, following it costs more time than its graph is worth.
const MOST_NEW_STONES: usize = 2;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The best move: it ends as soon as that is settled.
    Move,
    /// The winning chance too: only a proof ends it early.
    Chance,
    /// The same, as if this move were not allowed.
    ChanceWithout(Cell),
}

/// Analyses positions, and keeps its work for the positions that follow.
///
/// With one thread and no time limit, the same calls give the same answers on every machine.
pub(crate) struct Engine<'a> {
    pub(super) network: &'a Network,
    solver: Solver,
    /// The last position searched, and its search.
    last: Option<(Position, Graph)>,
}

impl Engine<'static> {
    /// An engine with the network that is built in.
    pub(crate) fn shipped() -> Self {
        Self::new(Network::shipped())
    }
}

impl<'a> Engine<'a> {
    pub(crate) fn new(network: &'a Network) -> Self {
        Self { network, solver: Solver::with_memory(SOLVER_MEMORY), last: None }
    }

    /// Searches until `goal` or a limit is reached, so `limits` should bound the time or the nodes.
    pub(crate) fn analyse(
        &mut self,
        position: &Position,
        goal: Goal,
        limits: &Limits,
        rng: &mut Rng,
    ) -> Analysis {
        let mut clock = Clock::start(limits);
        // With no allowance, the solver only consults the theory and its memory. It has a move
        // wherever the theory decides, which the graph does not.
        let known = self.solver.solve(position, &clock.part(0.0));
        if let Some(winner) = known.winner {
            let proof = Proof::for_mover(position, winner);
            return Analysis::proven(proof, known.best_move, known.nodes);
        }
        clock.note_first_ruling();
        let scout = |_| Scout::new(self.network, position.size(), rng.seed());
        let mut scouts: Vec<_> = (0..clock.threads().get()).map(scout).collect();
        let mut graph = self.graph_for(position, &mut scouts[0], &clock);
        if let Goal::ChanceWithout(cell) = goal {
            graph.accept(Ruling::Open(position.free() - cell.into()));
        }
        for turn in SOLVER_TURNS {
            graph = search(graph, &mut scouts, goal, &clock, turn);
            if is_solvable(&graph) && clock.allows_ruling() && !is_done(&graph, goal, &clock) {
                self.solve_best_move(position, &mut graph, &clock);
            }
        }
        graph = search(graph, &mut scouts, goal, &clock, 1.0);
        let analysis = Analysis::of(&graph, clock.nodes());
        let is_whole = !matches!(goal, Goal::ChanceWithout(_));
        self.last = is_whole.then_some((*position, graph));
        analysis
    }

    /// The part of the last search that `position` leads to, or else a new search.
    fn graph_for(
        &mut self,
        position: &Position,
        scout: &mut Scout<'_>,
        clock: &Clock<'_>,
    ) -> Graph {
        let last = self.last.take().filter(|(at, _)| {
            at.size() == position.size()
                && (position.occupied() - at.occupied()).len() <= MOST_NEW_STONES
        });
        let kept = last.and_then(|(mut at, mut graph)| {
            while at != *position {
                let cell = (position.stones(at.to_move()) & at.free()).first()?;
                at = at.play(cell).ok()?;
                graph = scout.advance(graph, cell)?;
            }
            Some(graph)
        });
        let ruled = |mut graph: Graph, scout: &mut Scout<'_>| {
            if clock.allows_ruling() {
                scout.rule_on_root(&mut graph);
            }
            graph
        };
        // A proof from the theory or the solver comes without its move, which must be found again.
        kept.map(|graph| ruled(graph, scout))
            .filter(|graph| !graph.is_proven_without_move())
            .unwrap_or_else(|| ruled(scout.start(position), scout))
    }

    /// Has the solver try to prove or refute the move that the search likes best.
    fn solve_best_move(&mut self, position: &Position, graph: &mut Graph, clock: &Clock<'_>) {
        let Some(best) = graph.ranked_branches().first().copied() else {
            return;
        };
        let Ok(next) = position.play(best.cell) else {
            return;
        };
        let solution = self.solver.solve(&next, &clock.part(SOLVER_SHARE));
        clock.count(solution.nodes);
        if let Some(winner) = solution.winner {
            graph.prove_move(best.cell, Proof::for_mover(position, winner));
        }
    }
}

fn is_solvable(graph: &Graph) -> bool {
    graph.position().free().len() <= SOLVABLE_CELLS || graph.value().abs() > SOLVABLE_VALUE
}

fn is_done(graph: &Graph, goal: Goal, clock: &Clock<'_>) -> bool {
    let progress = clock.progress();
    let is_out_of_reach = |lead: u32| {
        let steps_left = clock.nodes() as f64 * (1.0 - progress) / progress;
        progress >= LEAST_PROGRESS && f64::from(lead) > steps_left
    };
    let is_settled = || goal == Goal::Move && graph.lead().is_none_or(is_out_of_reach);
    progress >= 1.0 || graph.proof().is_some() || is_settled()
}

/// Searches on a thread for each scout, until the clock's progress reaches `until`.
fn search(
    mut graph: Graph,
    scouts: &mut [Scout<'_>],
    goal: Goal,
    clock: &Clock<'_>,
    until: f64,
) -> Graph {
    while clock.progress() < until && !is_done(&graph, goal, clock) {
        let shared = Mutex::new(graph);
        thread::scope(|scope| {
            let work = |scout, role| work(scout, role, &shared, goal, clock, until);
            let mut scouts = scouts.iter_mut();
            let own = scouts.next();
            for scout in scouts {
                // If the system has no more threads to give, the search does with fewer.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, move || work(scout, Role::Helper));
            }
            if let Some(scout) = own {
                work(scout, Role::Host);
            }
        });
        graph = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !graph.is_full() || clock.progress() > LAST_THINNING {
            break;
        }
        graph = graph.thinned();
    }
    graph
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The thread that began the search, and that grows the graph's tables.
    Host,
    Helper,
}

fn work(
    scout: &mut Scout<'_>,
    role: Role,
    shared: &Mutex<Graph>,
    goal: Goal,
    clock: &Clock<'_>,
    until: f64,
) {
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut slowest = clock.ruling_time();
    for step in 1.. {
        let mut graph = lock();
        let is_over =
            graph.proof().is_some() || graph.is_full() || clock.progress_after(slowest) >= until;
        if is_over || (step % STEPS_PER_LOOK == 0 && is_done(&graph, goal, clock)) {
            break;
        }
        if role == Role::Host {
            graph.make_room();
        }
        let (path, errand) = graph.descend(None);
        drop(graph);
        let started = Instant::now();
        let finding = scout.run(errand, |position| lock().knows(position));
        slowest = started.elapsed().max(slowest.mul_f32(0.99));
        lock().back_up(&path, finding);
        clock.count(1);
    }
}
