//! Grows a graph on several threads, within a budget.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::analysis::Analysis;
use super::graph::Graph;
use super::worker::Worker;
use crate::budget::Budget;
use crate::rules::CellSet;

/// The steps between looks at whether the best move can still change.
const STEPS_PER_LOOK: u64 = 32;
/// Before this, the pace so far says too little about how many steps are left.
const LEAST_PROGRESS: f64 = 0.2;
/// Making room in a full graph can take this long. With less time left, the search ends instead.
const THINNING_TIME: Duration = Duration::from_millis(300);
const SNAPSHOT_INTERVAL: Duration = Duration::from_millis(100);

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The best move: it ends as soon as that is settled.
    Move,
    /// The winning chance too: only a proof ends it early.
    Chance,
    /// The same, with enough visits for the next best moves that their chances can be compared.
    Candidates,
    /// The chance, as if only these moves were allowed.
    ChanceAmong(CellSet),
}

/// What the threads of one search share, apart from the graph.
pub(super) struct Run<'a> {
    pub(super) goal: Goal,
    pub(super) budget: &'a Budget,
    /// What the theory took at the root. On a large board that can be most of a short search.
    pub(super) ruling_time: Duration,
}

/// Hands the state of a search to its caller, about ten times a second.
pub(super) struct Snapshots<'a> {
    report: &'a mut dyn FnMut(&Analysis),
    due: Duration,
}

impl<'a> Snapshots<'a> {
    pub(super) fn to(report: &'a mut dyn FnMut(&Analysis)) -> Self {
        Self { report, due: SNAPSHOT_INTERVAL / 2 }
    }
}

impl Run<'_> {
    /// Whether another ruling, which cannot be cut short, would end within the limits.
    pub(super) fn allows_ruling(&self) -> bool {
        self.budget.progress_after(self.ruling_time) < 1.0
    }

    pub(super) fn is_done(&self, graph: &Graph) -> bool {
        let progress = self.budget.progress();
        let is_out_of_reach = |lead: u32| {
            let steps_left = self.budget.nodes() as f64 * (1.0 - progress) / progress;
            progress >= LEAST_PROGRESS && f64::from(lead) > steps_left
        };
        let is_settled = || self.goal == Goal::Move && graph.lead().is_none_or(is_out_of_reach);
        progress >= 1.0 || graph.proof().is_some() || is_settled()
    }

    /// Searches on a thread for each worker, until the budget's progress reaches `until`.
    pub(super) fn grow(
        &self,
        mut graph: Graph,
        workers: &mut [Worker<'_>],
        until: f64,
        snapshots: &mut Snapshots<'_>,
    ) -> Graph {
        while self.budget.progress() < until && !self.is_done(&graph) {
            let shared = Mutex::new(graph);
            thread::scope(|scope| {
                let mut workers = workers.iter_mut();
                let own = workers.next();
                for worker in workers {
                    let help = || self.work(worker, &shared, until, None);
                    // If the system has no more threads to give, the search does with fewer.
                    let _ = thread::Builder::new().spawn_scoped(scope, help);
                }
                if let Some(worker) = own {
                    self.work(worker, &shared, until, Some(snapshots));
                }
            });
            graph = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
            if !graph.is_full() || self.budget.progress_after(THINNING_TIME) >= 1.0 {
                break;
            }
            graph = graph.thinned();
        }
        graph
    }

    /// The thread that began the search has the `snapshots`. It also grows the graph's tables.
    fn work(
        &self,
        worker: &mut Worker<'_>,
        shared: &Mutex<Graph>,
        until: f64,
        mut snapshots: Option<&mut Snapshots<'_>>,
    ) {
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let mut slowest = self.ruling_time;
        for step in 1.. {
            let started = self.budget.elapsed();
            if let Some(snapshots) = snapshots.as_mut().filter(|snapshots| started >= snapshots.due)
            {
                let analysis = Analysis::of(&lock(), self.goal, self.budget.nodes());
                (snapshots.report)(&analysis);
                snapshots.due = started + SNAPSHOT_INTERVAL;
            }
            let is_late = self.budget.progress_after(slowest) >= until;
            let mut graph = lock();
            let is_over = is_late || graph.proof().is_some() || graph.is_full();
            if is_over || (step % STEPS_PER_LOOK == 0 && self.is_done(&graph)) {
                break;
            }
            if snapshots.is_some() {
                graph.make_room();
            }
            // The best move keeps at least half of the search.
            let is_sharing = self.goal == Goal::Candidates && step % 2 == 0;
            let first = is_sharing.then(|| graph.neglected_move()).flatten();
            let (path, job) = graph.descend(first);
            drop(graph);
            let result = worker.run(job, |position| lock().knows(position));
            lock().back_up(&path, result);
            self.budget.count(1);
            slowest = (self.budget.elapsed() - started).max(slowest.mul_f32(0.99));
        }
    }
}
