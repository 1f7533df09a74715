//! The threads that think for the analysis board while the screen waits for keys.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use crate::coach::review::Reviewer;
use crate::format::Record;
use crate::limits::{Limits, StopFlag};
use crate::net::Net;
use crate::rules::PieRule;
use crate::search::Analysis;
use crate::session::study::question::{Question, Task, Thinker};
use crate::session::{JobResult, JobRunner};

/// For each position of the review, which has one thread beside the search.
const REVIEW_TIME: Duration = Duration::from_millis(300);

/// A question, what stops the work on it, and a token that is held for as long as that goes on.
type Order = (Question, StopFlag, Arc<()>);

/// Its threads stop when it is dropped.
pub(super) struct Background {
    net: Net,
    orders: Sender<Order>,
    sender: Sender<JobResult>,
    results: Receiver<JobResult>,
    search: StopFlag,
    review: StopFlag,
    busy: Arc<()>,
}

impl Background {
    pub(super) fn start(runner: &JobRunner) -> Self {
        let ((orders, inbox), (sender, results)) = (channel(), channel());
        let (thinker, threads, outbox) =
            (Thinker::new(&runner.net), runner.threads, sender.clone());
        thread::spawn(move || search(thinker, threads, &inbox, &outbox));
        let (search, review, busy) = Default::default();
        Self { net: runner.net.clone(), orders, sender, results, search, review, busy }
    }

    pub(super) fn take(&mut self, task: &Task) {
        match task {
            Task::Search(question) => {
                std::mem::take(&mut self.search).raise();
                let _ = self.orders.send((*question, self.search.clone(), Arc::clone(&self.busy)));
            }
            Task::Review(record, rule) => self.begin_review((**record).clone(), *rule),
            Task::Pause => [&self.search, &self.review].into_iter().for_each(StopFlag::raise),
        }
    }

    /// Whether any result may still come. Ask this before [`Self::news`], so that none is missed.
    pub(super) fn is_busy(&self) -> bool {
        Arc::strong_count(&self.busy) > 1
    }

    pub(super) fn news(&self) -> Vec<JobResult> {
        let mut news: Vec<JobResult> = self.results.try_iter().collect();
        // Of several snapshots of one search, only the last is worth showing.
        news.reverse();
        news.dedup_by(|one, other| matches!((one, other), (JobResult::Analysis(one, _), JobResult::Analysis(other, _)) if one == other));
        news.reverse();
        news
    }

    fn begin_review(&mut self, record: Record, rule: PieRule) {
        std::mem::take(&mut self.review).raise();
        let limits =
            Limits { time: Some(REVIEW_TIME), stop: self.review.clone(), ..Limits::default() };
        let mut reviewer = Reviewer::new(record, rule, &self.net, &limits);
        let (results, busy) = (self.sender.clone(), Arc::clone(&self.busy));
        thread::spawn(move || {
            let _busy = busy;
            // A move that was judged after the stop got no time.
            while let Some(review) = reviewer.advance().filter(|_| !limits.stop.is_raised()) {
                let _ = results.send(JobResult::Review(Box::new(review.clone())));
            }
        });
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.take(&Task::Pause);
    }
}

fn search(
    mut thinker: Thinker,
    threads: NonZeroUsize,
    orders: &Receiver<Order>,
    results: &Sender<JobResult>,
) {
    for (question, stop, _busy) in orders.iter().filter(|(_, stop, _)| !stop.is_raised()) {
        let send =
            |analysis: &Analysis| _ = results.send(JobResult::Analysis(question, analysis.clone()));
        send(&thinker.answer(question, &Limits { threads, stop, ..Limits::default() }, send));
    }
}
