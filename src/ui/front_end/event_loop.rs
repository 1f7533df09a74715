//! The one loop that waits, and what menus and sessions wait in it for.

use std::time::{Duration, Instant};

use anyhow::Result;
use dialoguer::theme::{SimpleTheme, Theme};

use super::FrontEnd;
use super::clocks::RunningClocks;
use super::inbox::Report;
use crate::session::{CommandTable, Job, JobId, JobResult, Priority, Prompt};
use crate::system::interrupt;
use crate::ui::live_picture::Notice;
use crate::ui::output::note;
use crate::ui::terminal::input::Typed;
use crate::ui::terminal::is_attended;
use crate::ui::{lines, progress, wording};

/// The original's pause.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(500);
/// How often running clocks are saved, so that a closed terminal gives little time back.
const CLOCK_SAVING: Duration = Duration::from_secs(3);

/// What ends one wait.
enum Wake {
    Typed(Typed),
    Job(JobId, Report),
    /// The deadline has come, or a clock shows another second.
    Tick,
}

/// What ends the wait at a prompt.
pub(super) enum Answer {
    Typed(Typed),
    TimePassed,
    /// By a job in the background.
    Found(JobResult),
}

/// What ends the wait for a job.
pub(super) enum Awaited {
    Done(JobResult),
    /// The person has asked to leave in this way, or the job has failed.
    Left(Typed),
}

impl FrontEnd {
    /// Takes in keys, keeps the screen and the picture up to date, and sleeps in between.
    fn wait(&mut self, deadline: Option<Instant>) -> Result<Wake> {
        let takes_keys = self.screen.is_some() || self.terminal.is_asking();
        let tick = self.clocks.as_ref().and_then(RunningClocks::next_tick);
        let tick = deadline.into_iter().chain(tick).min();
        loop {
            while let Some(event) = takes_keys.then(|| self.inbox.take_event()).flatten() {
                let typed = match &mut self.screen {
                    Some(screen) => screen.take(event?)?,
                    None => self.terminal.take(event?)?,
                };
                if let Some(typed) = typed {
                    return Ok(Wake::Typed(typed));
                }
            }
            while let Some((id, report)) = self.inbox.take_report() {
                if self.jobs.accept(id, &report) {
                    return Ok(Wake::Job(id, report));
                }
            }
            if tick.is_some_and(|tick| tick <= Instant::now()) {
                return Ok(Wake::Tick);
            }
            match &mut self.screen {
                Some(screen) => screen.draw(self.clocks.as_ref().map(RunningClocks::remaining))?,
                None => self.terminal.draw()?,
            }
            if self.picture.due().is_some_and(|due| due <= Instant::now()) {
                self.picture.flush();
            }
            if takes_keys {
                self.inbox.listen()?;
            }
            self.inbox.wait(tick.into_iter().chain(self.picture.due()).min());
        }
    }

    /// A trimmed line, or `None` for Ctrl+D and the end of input.
    pub(crate) fn ask(&mut self, question: &str) -> Result<Option<String>> {
        loop {
            match self.ask_below(question, None)? {
                Answer::Typed(Typed::Line(line)) => return Ok(Some(line.trim().to_owned())),
                Answer::Typed(Typed::Interrupt) => interrupt::end_program(),
                Answer::Typed(Typed::TooLong) => self.refuse_long_line()?,
                _ => return Ok(None),
            }
        }
    }

    /// One value in a sub-menu, or `None` if the answer is to leave things as they are. dialoguer
    /// words the question but does not read the keys, since it sees neither Ctrl+D nor Ctrl+Z.
    pub(crate) fn ask_value(
        &mut self,
        prompt: &str,
        default: Option<&str>,
    ) -> Result<Option<String>> {
        let mut question = String::new();
        SimpleTheme.format_input_prompt(&mut question, prompt, default)?;
        let or_default =
            |line: String| if line.is_empty() { default.map(str::to_owned) } else { Some(line) };
        Ok(self.ask(&question)?.and_then(or_default))
    }

    pub(super) fn await_answer(&mut self, prompt: &Prompt) -> Result<Answer> {
        let question = wording::prompt::question(prompt, self.has_menu);
        let Some(screen) = &mut self.screen else {
            if matches!(prompt, Prompt::Move { .. }) {
                say!()?;
            }
            let clocks =
                self.clocks.as_ref().map(|clocks| wording::board::clocks(clocks.remaining()));
            clocks.iter().chain(&wording::prompt::preamble(prompt)).try_for_each(lines::tell)?;
            return self.ask_below(&lines::painted(&question), Some(prompt.commands()));
        };
        screen.ask(prompt, question);
        let answer = match self.terminal.typed_ahead.pop_front() {
            Some(typed) => Answer::Typed(typed),
            None => {
                self.next_answer(self.clocks.as_ref().map(|_| Instant::now() + CLOCK_SAVING))?
            }
        };
        if let (Answer::Typed(_), Some(screen)) = (&answer, &mut self.screen) {
            screen.clear_messages();
        }
        Ok(answer)
    }

    /// Asks on the line below whatever the terminal shows. Tab completes any of `commands`.
    fn ask_below(&mut self, question: &str, commands: Option<CommandTable>) -> Result<Answer> {
        if let Some(typed) = self.terminal.begin_question(question, commands)? {
            return Ok(Answer::Typed(typed));
        }
        let answer = self.next_answer(None);
        self.terminal.end_question()?;
        answer
    }

    fn next_answer(&mut self, deadline: Option<Instant>) -> Result<Answer> {
        loop {
            let is_late = deadline.is_some_and(|deadline| deadline <= Instant::now());
            if is_late || self.clocks.as_ref().is_some_and(RunningClocks::has_run_out) {
                return Ok(Answer::TimePassed);
            }
            match self.wait(deadline)? {
                Wake::Typed(typed) => return Ok(Answer::Typed(typed)),
                Wake::Job(_, Report::Progress(result) | Report::End(Ok(result))) => {
                    return Ok(Answer::Found(result));
                }
                Wake::Job(_, Report::End(Err(cause))) => self.show_failure(&cause)?,
                Wake::Tick => {}
            }
        }
    }

    /// What is typed meanwhile is kept for the next prompt.
    pub(super) fn await_job(&mut self, id: JobId, job: Job) -> Result<Awaited> {
        let started = Instant::now();
        // A pause would be at the cost of the computer's clock.
        let has_pause = matches!(job, Job::Move { .. }) && self.clocks.is_none() && is_attended();
        let is_silent = matches!(job, Job::Try { .. } | Job::Clues { .. }) && self.screen.is_none();
        let mut note_at =
            (is_silent && is_attended()).then_some(started + progress::LONGEST_SILENCE);
        let bar = match &job {
            Job::Review { record, .. } => Some(progress::bar(record.move_count(), "moves")),
            _ => None,
        };
        self.screen.iter_mut().for_each(|screen| screen.stop_asking());
        self.jobs.start(id, job, Priority::Awaited);
        let mut result = None;
        loop {
            let is_early = started.elapsed() < SHORTEST_THOUGHT;
            if let Some(result) = result.take_if(|_| !(has_pause && is_early)) {
                return Ok(Awaited::Done(result));
            }
            // A quick reply is still played, as it would be on a terminal that reads lines.
            let next = self.terminal.typed_ahead.front();
            if next
                .is_some_and(|typed| *typed == Typed::Interrupt || (!is_early && is_leaving(typed)))
            {
                self.jobs.stop(id);
                return Ok(Awaited::Left(
                    self.terminal.typed_ahead.pop_front().unwrap_or(Typed::EndOfInput),
                ));
            }
            if note_at.take_if(|at| *at <= Instant::now()).is_some() {
                note("The solver is thinking...");
            }
            match self.wait(is_early.then_some(started + SHORTEST_THOUGHT).or(note_at))? {
                Wake::Typed(Typed::Interrupt) => {
                    self.terminal.typed_ahead.push_front(Typed::Interrupt);
                }
                Wake::Typed(typed) => self.terminal.typed_ahead.push_back(typed),
                Wake::Job(from, _) if from != id => {}
                Wake::Job(_, Report::Progress(JobResult::Review(so_far))) => {
                    bar.iter().for_each(|bar| bar.set_position(so_far.moves.len() as u64));
                }
                Wake::Job(_, Report::End(Ok(found))) => result = Some(found),
                Wake::Job(_, Report::End(Err(cause))) => {
                    return self.show_failure(&cause).map(|()| Awaited::Left(Typed::EndOfInput));
                }
                Wake::Job(_, Report::Progress(_)) | Wake::Tick => {}
            }
        }
    }

    fn show_failure(&mut self, cause: &anyhow::Error) -> Result<()> {
        self.show_notice(Notice::Warning(format!("the engine has stopped: {cause:#}")))
    }
}

fn is_leaving(typed: &Typed) -> bool {
    match typed {
        Typed::Line(line) => {
            ["quit", "q", "exit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
        }
        Typed::TooLong => false,
        Typed::EndOfInput | Typed::Interrupt => true,
    }
}
