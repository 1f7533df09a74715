//! A local question on the analysis board, and the intrusions that the person tries against its answer.

use super::AnalysisBoard;
use super::event::AnalysisRefusal;
use crate::draw::marks::Marks;
use crate::format::record::cursor::Obstacle;
use crate::rules::{Cell, Move, Position, Region};
use crate::session::activity::Next;
use crate::session::context::Context;
use crate::session::job::{Job, JobId};
use crate::solver::local::{Answer, Joined, Question, Request};

const USAGE: &str = "connect c3 south, or connect c3 f4 within a1:g5, or connect c3 south minimal";

pub(super) struct Connecting {
    request: Request,
    /// The stones that have been tried, with their replies. They are not part of the record.
    tried: Vec<Cell>,
    /// What is said of the last try.
    news: String,
    /// `None` while the solver works.
    answer: Option<Answer>,
    pub(super) job: Option<JobId>,
}

impl Connecting {
    pub(super) fn take(&mut self, answer: Answer) {
        (self.answer, self.job) = (Some(answer), None);
    }

    pub(super) fn board(&self, mut marks: Marks) -> (Position, Marks) {
        marks.number_suggested(self.tried.iter().copied());
        let mut words = "The solver is at work. Any command stops it.".to_owned();
        if let Some(answer) = &self.answer {
            marks = answer.draw(marks);
            let offer = format!(" Play a move for {} to see the reply.", !answer.holder());
            words = answer.in_words() + if answer.carrier.is_empty() { "" } else { &offer };
        }
        marks.heading.remark = format!("{}{words}", self.news);
        (self.request.question.position, marks)
    }

    /// Whether a cell is now taken as a try against the answer.
    pub(super) fn takes_tries(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| !answer.carrier.is_empty())
    }
}

impl AnalysisBoard {
    pub(super) fn connect(
        &mut self,
        text: &str,
        context: &mut Context,
    ) -> Result<Next, AnalysisRefusal> {
        let (position, text) = (self.cursor.position(), text.to_lowercase());
        let mut words =
            text.split_whitespace().filter(|word| !["to", "within", "minimal"].contains(word));
        let (stone, target) = (
            words.next().and_then(|it| it.parse().ok()),
            words.next().and_then(|it| it.parse().ok()),
        );
        let (stone, target) = stone.zip(target).ok_or(AnalysisRefusal::Usage(USAGE))?;
        let region = Some(Vec::from_iter(words).join(" ")).filter(|text| !text.is_empty());
        let within = region.map(|text| Region::parse_cells(&text, position.size())).transpose();
        let within = within.map_err(|_| AnalysisRefusal::Usage(USAGE))?;
        let request = Request {
            question: Question::new(position, stone, target)?,
            within,
            is_minimal: text.contains("minimal"),
        };
        self.accept_help(context)?;
        Ok(self.begin_connecting(
            Connecting { request, tried: Vec::new(), news: String::new(), answer: None, job: None },
            context,
        ))
    }

    /// Plays `cell` against the answer that is shown, and its reply.
    pub(super) fn intrude(
        &mut self,
        mut shown: Connecting,
        cell: Cell,
        context: &mut Context,
    ) -> Result<Next, AnalysisRefusal> {
        let Some(answer) = &shown.answer else { return Ok(self.show(context)) };
        let after = match answer.position().play(cell) {
            Ok(after) => after,
            Err(cause) => {
                self.connecting = Some(shown);
                return Err(Obstacle::from(cause).into());
            }
        };
        let reply = answer.replies.iter().find(|pair| pair.0 == cell).map(|pair| pair.1);
        let key = if let Joined::WithMove(key, _) = answer.joined { Some(key) } else { None };
        shown.tried.extend(key.into_iter().chain([cell]).chain(reply));
        shown.news = match reply {
            Some(reply) => {
                format!("{} answers {cell} with {}. ", answer.holder(), Move::Place(reply))
            }
            None => format!("{cell} needs no answer. "),
        };
        let position = reply.and_then(|reply| after.play(reply).ok()).unwrap_or(after);
        shown.request = Request {
            question: Question { position, ..shown.request.question },
            within: Some(answer.region),
            ..shown.request
        };
        Ok(self.begin_connecting(Connecting { answer: None, ..shown }, context))
    }

    fn begin_connecting(&mut self, mut connecting: Connecting, context: &mut Context) -> Next {
        let job = Job::Connect(Box::new(connecting.request));
        if !context.is_live {
            self.connecting = Some(connecting);
            return Next::Run(job);
        }
        connecting.job = Some(context.start_job(job));
        self.connecting = Some(connecting);
        self.show(context)
    }
}
