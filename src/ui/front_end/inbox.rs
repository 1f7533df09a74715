//! The one channel on which keys, resizes and the reports of jobs arrive.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

use anyhow::Result;
use crossterm::event::Event;

use crate::session::{JobId, JobResult};
use crate::ui::terminal::abilities::Reply;
use crate::ui::terminal::reader::{Arrival, Reader};

pub(super) enum Input {
    Terminal(Arrival),
    Job(JobId, Report),
}

pub(super) enum Report {
    Progress(JobResult),
    End(Result<JobResult>),
}

pub(super) struct Inbox {
    sender: Sender<Input>,
    receiver: Receiver<Input>,
    /// Started when keys are first wanted, so a script's input is never read ahead.
    reader: Option<Reader>,
    events: VecDeque<io::Result<Event>>,
    reports: VecDeque<(JobId, Report)>,
    pub(super) replies: Vec<Reply>,
}

impl Inbox {
    pub(super) fn new() -> Self {
        let (sender, receiver) = channel();
        let (events, reports, replies) = Default::default();
        Self { sender, receiver, reader: None, events, reports, replies }
    }

    pub(super) fn sender(&self) -> Sender<Input> {
        self.sender.clone()
    }

    pub(super) fn take_event(&mut self) -> Option<io::Result<Event>> {
        self.events.pop_front()
    }

    pub(super) fn take_report(&mut self) -> Option<(JobId, Report)> {
        self.reports.pop_front()
    }

    /// Whether a key has been read ahead, or the next one would be.
    pub(super) fn holds_keyboard(&self) -> bool {
        let is_key = |event: &io::Result<Event>| !matches!(event, Ok(Event::Resize(..)));
        self.events.iter().any(is_key) || self.reader.as_ref().is_some_and(Reader::is_reading)
    }

    /// Has the keyboard read until something is typed.
    pub(super) fn listen(&mut self) -> io::Result<()> {
        let sender = self.sender.clone();
        let deliver = move |arrival| _ = sender.send(Input::Terminal(arrival));
        let reader = self.reader.take().map_or_else(|| Reader::start(deliver), Ok)?;
        self.reader.insert(reader).request();
        Ok(())
    }

    /// Sleeps until something arrives, or until `deadline`.
    pub(super) fn wait(&mut self, deadline: Option<Instant>) {
        let mut next = match deadline {
            Some(at) => {
                self.receiver.recv_timeout(at.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        };
        while let Some(input) = next {
            self.sort(input);
            next = self.receiver.try_recv().ok();
        }
    }

    fn sort(&mut self, input: Input) {
        match input {
            Input::Terminal(Arrival::Resize) => self.events.push_back(Ok(Event::Resize(0, 0))),
            Input::Terminal(Arrival::Reply(reply)) => self.replies.push(reply),
            Input::Terminal(Arrival::Read(read)) => {
                self.reader.iter_mut().for_each(Reader::note_arrival);
                match read {
                    Ok(events) => self.events.extend(events.into_iter().map(Ok)),
                    Err(cause) => self.events.push_back(Err(cause)),
                }
            }
            Input::Job(id, report) => {
                // Each report of a job holds all that its earlier ones did.
                self.reports.retain(|(earlier, _)| *earlier != id);
                self.reports.push_back((id, report));
            }
        }
    }
}
