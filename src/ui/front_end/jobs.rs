//! The jobs that are running, each on a thread of its own.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::thread;

use anyhow::anyhow;

use super::inbox::{Input, Report};
use crate::limits::StopFlag;
use crate::session::{Job, JobId, JobRunner, Priority};

/// They stop when this is dropped.
pub(super) struct Jobs {
    pub(super) runner: JobRunner,
    sender: Sender<Input>,
    running: HashMap<JobId, StopFlag>,
}

impl Jobs {
    pub(super) fn new(runner: JobRunner, sender: Sender<Input>) -> Self {
        Self { runner, sender, running: HashMap::new() }
    }

    pub(super) fn start(&mut self, id: JobId, job: Job, priority: Priority) {
        let stop = self.running.entry(id).or_default().clone();
        let (runner, sender) = (self.runner.clone(), self.sender.clone());
        let work = move || {
            let send = |report| _ = sender.send(Input::Job(id, report));
            let run = || runner.run(job, priority, stop, &|so_far| send(Report::Progress(so_far)));
            // Otherwise the loop would wait for ever.
            let result = catch_unwind(AssertUnwindSafe(run));
            send(Report::End(result.unwrap_or_else(|_| Err(anyhow!("hex has a fault")))));
        };
        if let Err(cause) = thread::Builder::new().spawn(work) {
            let _ = self.sender.send(Input::Job(id, Report::End(Err(cause.into()))));
        }
    }

    pub(super) fn stop(&mut self, id: JobId) {
        self.running.remove(&id).iter().for_each(StopFlag::raise);
    }

    /// Also frees what the jobs of this session kept for each other.
    pub(super) fn stop_all(&mut self) {
        self.running.drain().for_each(|(_, stop)| stop.raise());
        self.runner.reset();
    }

    /// Whether `report` is still wanted. One from a job that was stopped is not.
    pub(super) fn accept(&mut self, id: JobId, report: &Report) -> bool {
        match report {
            Report::Progress(_) => self.running.contains_key(&id),
            Report::End(_) => self.running.remove(&id).is_some(),
        }
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.stop_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;
    use std::time::Duration;

    use super::*;
    use crate::arena::Entrant;
    use crate::coach::adviser::AnalysisRequest;
    use crate::gtp::PeerSpec;
    use crate::limits::Seconds;
    use crate::rng::Seed;
    use crate::rules::{Color, Game, PieRule, Position, Size};

    fn empty() -> Position {
        Position::empty(Size::STANDARD, Color::Red)
    }

    #[test]
    fn a_job_reports_until_it_is_stopped_and_what_comes_later_is_dropped() {
        let ((sender, inputs), id) = (channel(), JobId::default());
        let mut jobs = Jobs::new(JobRunner::default(), sender);
        jobs.start(
            id,
            Job::Analysis(AnalysisRequest::new(empty(), PieRule::Off)),
            Priority::Background,
        );
        let mut reports = inputs.iter().filter_map(|input| match input {
            Input::Job(_, report) => Some(report),
            Input::Terminal(_) => None,
        });
        let first = reports.next().unwrap();
        assert!(matches!(first, Report::Progress(_)) && jobs.accept(id, &first));
        jobs.stop(id);
        let last = reports.find(|report| matches!(report, Report::End(_))).unwrap();
        assert!(!jobs.accept(id, &last));
    }

    #[test]
    fn a_job_that_fails_gives_its_cause() {
        let (sender, inputs) = channel();
        let command = "no-such-engine".parse().unwrap();
        let spec = PeerSpec { command, setup: Vec::new(), patience: Duration::from_secs(1) };
        let (game, entrant) = (Box::new(Game::new(empty(), PieRule::Off)), Entrant::Engine(spec));
        let job = Job::Move { game, entrant, time: Seconds::ONE, seed: Seed(1) };
        let mut jobs = Jobs::new(JobRunner::default(), sender);
        jobs.start(JobId::default(), job, Priority::Awaited);
        let Input::Job(_, Report::End(Err(cause))) = inputs.recv().unwrap() else {
            panic!("it did not fail");
        };
        assert!(cause.to_string().contains("'no-such-engine'"), "{cause}");
    }
}
