//! The one loop that waits, and what menus and sessions wait in it for.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::clocks::RunningClocks;
use super::inbox::Report;
use super::{FrontEnd, JobFailed, Surface};
use crate::draw::diagram::Theme;
use crate::session::QUIT_WORDS;
use crate::session::{CommandTable, Job, JobId, JobResult, Priority, Prompt};
use crate::ui::live_picture::Notice;
use crate::ui::output::{IS_DARK, note};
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
    /// The deadline has come, a clock shows another second, or the page is out of date.
    Tick,
}

/// What ends the wait at a prompt.
pub(super) enum Answer {
    Typed(Typed),
    TimePassed,
    /// The colours have changed, or the text that filters a list. The page has been erased.
    Stale(String),
    /// By a job in the background.
    Found(JobResult),
}

/// When the page above a question is printed again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reprint {
    Never,
    ForColours,
    ForEachKey,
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
        let shown = self.page_state();
        loop {
            self.take_replies();
            let held_until = self.terminal.abilities.awaited_until();
            let is_open = takes_keys && held_until.is_none();
            while let Some(event) = is_open.then(|| self.inbox.take_event()).flatten() {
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
            if tick.is_some_and(|tick| tick <= Instant::now()) || self.page_state() != shown {
                return Ok(Wake::Tick);
            }
            let is_drawn = self.draw()?;
            if is_drawn && self.picture.due().is_some_and(|due| due <= Instant::now()) {
                self.picture.flush();
            }
            if takes_keys {
                self.terminal.abilities.ask()?;
                self.inbox.listen()?;
            }
            let held_until = held_until.or(self.terminal.abilities.awaited_until());
            let times = [tick, self.picture.due(), held_until, (!is_drawn).then(Instant::now)];
            self.inbox.wait(times.into_iter().flatten().min());
        }
    }

    /// Returns whether all is drawn. A picture goes out in parts, with the keys seen to in between.
    fn draw(&mut self) -> Result<bool> {
        let Some(screen) = &mut self.screen else {
            return self.terminal.draw().map(|()| true);
        };
        let graphics =
            self.terminal.abilities.graphics().filter(|_| self.surface == Surface::Pictures);
        screen.draw(self.clocks.as_ref().map(RunningClocks::remaining), graphics)
    }

    fn take_replies(&mut self) {
        self.inbox.replies.drain(..).for_each(|reply| self.terminal.abilities.learn(reply));
        self.choose_hues();
    }

    /// The menu has the original's colours unless the background is known to be light.
    pub(in crate::ui) fn choose_hues(&self) {
        let theme = self.terminal.abilities.theme();
        IS_DARK.store(theme.map_or(self.has_menu, |theme| theme == Theme::Dark), Ordering::Relaxed);
    }

    /// What a page that is printed line by line may depend on.
    fn page_state(&self) -> (bool, Option<String>) {
        (IS_DARK.load(Ordering::Relaxed), self.terminal.typed_so_far().map(str::to_owned))
    }

    pub(super) fn await_answer(&mut self, prompt: &Prompt) -> Result<Answer> {
        let question = wording::prompt::question(prompt, self.has_menu && !self.is_visiting);
        let Some(screen) = &mut self.screen else {
            if matches!(prompt, Prompt::Move { .. }) {
                say!()?;
            }
            let clocks =
                self.clocks.as_ref().map(|clocks| wording::board::clocks(clocks.remaining()));
            clocks.iter().chain(&wording::prompt::preamble(prompt)).try_for_each(lines::tell)?;
            let reprint = if prompt.is_filter() { Reprint::ForEachKey } else { Reprint::Never };
            return self.ask_below(&lines::painted(&question), Some(prompt.commands()), reprint);
        };
        screen.ask(prompt, question);
        let answer = match self.terminal.typed_ahead.pop_front() {
            Some(typed) => Answer::Typed(typed),
            None => {
                let deadline = self.clocks.as_ref().map(|_| Instant::now() + CLOCK_SAVING);
                self.next_answer(deadline, Reprint::Never)?
            }
        };
        if let (Answer::Typed(_), Some(screen)) = (&answer, &mut self.screen) {
            screen.clear_messages();
        }
        Ok(answer)
    }

    /// Asks on the line below whatever the terminal shows. Tab completes any of `commands`.
    pub(super) fn ask_below(
        &mut self,
        question: &str,
        commands: Option<CommandTable>,
        reprint: Reprint,
    ) -> Result<Answer> {
        if let Some(typed) = self.terminal.begin_question(question, commands)? {
            return Ok(Answer::Typed(typed));
        }
        let answer = self.next_answer(None, reprint);
        match answer {
            Ok(Answer::Stale(_)) => self.terminal.erase_page()?,
            _ => self.terminal.end_question()?,
        }
        answer
    }

    fn next_answer(&mut self, deadline: Option<Instant>, reprint: Reprint) -> Result<Answer> {
        let shown = self.page_state();
        loop {
            let (is_dark, typed) = self.page_state();
            if (reprint != Reprint::Never && is_dark != shown.0)
                || (reprint == Reprint::ForEachKey && typed != shown.1)
            {
                return Ok(Answer::Stale(typed.unwrap_or_default()));
            }
            let is_late = deadline.is_some_and(|deadline| deadline <= Instant::now());
            if is_late || self.clocks.as_ref().is_some_and(RunningClocks::has_run_out) {
                return Ok(Answer::TimePassed);
            }
            match self.wait(deadline)? {
                Wake::Typed(typed) => return Ok(Answer::Typed(typed)),
                Wake::Job(_, Report::Progress(result) | Report::End(Ok(result))) => {
                    return Ok(Answer::Found(result));
                }
                Wake::Job(_, Report::End(Err(cause))) => {
                    self.show_notice(Notice::Warning(format!("{cause:#}")))?;
                    return Ok(Answer::Found(JobResult::Failed));
                }
                Wake::Tick => {}
            }
        }
    }

    /// What is typed meanwhile is kept for the next prompt.
    pub(super) fn await_job(&mut self, id: JobId, job: Job) -> Result<Awaited> {
        let started = Instant::now();
        // A pause would be at the cost of the computer's clock.
        let has_pause = matches!(job, Job::Move { .. }) && self.clocks.is_none() && is_attended();
        let is_solving = matches!(job, Job::Try { .. } | Job::Clues { .. }) && is_attended();
        let is_advice = matches!(job, Job::Analysis(_) | Job::Review { .. });
        let mut note_at = self.screen.is_none().then_some(started + progress::LONGEST_SILENCE);
        let bar = match job {
            Job::Review { .. } => Some(progress::share().with_message("Reviewing the game")),
            Job::Import { .. } => Some(progress::share()),
            Job::MissedWins { .. } if self.screen.is_none() => {
                Some(progress::waiting("Looking for missed wins"))
            }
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
                if is_solving {
                    note("The solver is thinking...");
                } else if is_advice && self.jobs.runner.adviser.name().is_none() {
                    note(progress::ENGINE_LOADING);
                }
            }
            match self.wait(is_early.then_some(started + SHORTEST_THOUGHT).or(note_at))? {
                Wake::Typed(Typed::Interrupt) => {
                    self.terminal.typed_ahead.push_front(Typed::Interrupt);
                }
                Wake::Typed(typed) => self.terminal.typed_ahead.push_back(typed),
                Wake::Job(from, _) if from != id => {}
                Wake::Job(_, Report::Progress(JobResult::Review(so_far))) => {
                    bar.iter().for_each(|bar| progress::set_share(bar, so_far.progress));
                }
                Wake::Job(_, Report::Progress(JobResult::Imported(so_far))) => {
                    bar.iter().for_each(|bar| progress::set_imported(bar, &so_far));
                }
                Wake::Job(_, Report::End(Ok(found))) => result = Some(found),
                Wake::Job(_, Report::End(Err(cause))) => {
                    self.failure = Some(JobFailed(cause));
                    return Ok(Awaited::Left(Typed::EndOfInput));
                }
                Wake::Job(_, Report::Progress(_)) | Wake::Tick => {}
            }
        }
    }
}

fn is_leaving(typed: &Typed) -> bool {
    match typed {
        Typed::Line(line) => QUIT_WORDS.iter().any(|word| line.trim().eq_ignore_ascii_case(word)),
        Typed::TooLong => false,
        Typed::EndOfInput | Typed::Interrupt => true,
    }
}
