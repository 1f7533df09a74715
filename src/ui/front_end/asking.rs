//! Waiting: for an answer, or for a job.

use std::panic::resume_unwind;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::background::Background;
use super::state::FrontEnd;
use crate::limits::StopFlag;
use crate::session::{Job, JobResult, Prompt};
use crate::ui::live_picture::LivePicture;
use crate::ui::running_clocks::RunningClocks;
use crate::ui::screen::Screen;
use crate::ui::terminal::input::Typed;
use crate::ui::{lines, progress, wording};

/// The original's pause.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(500);
const CLOCK_SAVING: Duration = Duration::from_secs(3);
/// How often the screen looks whether a job is done.
const GLANCE: Duration = Duration::from_millis(15);

/// What ends the wait at a prompt.
pub(super) enum Answer {
    Typed(Typed),
    TimePassed,
    News(Vec<JobResult>),
}

impl FrontEnd {
    pub(super) fn ask(&mut self, prompt: &Prompt) -> Result<Answer> {
        let question = wording::prompt::question(prompt, self.has_menu);
        let deadline = self.clocks.map(RunningClocks::deadline);
        let Some(screen) = &mut self.screen else {
            if matches!(prompt, Prompt::Move { .. }) {
                say!()?;
            }
            let clocks = self.clocks.map(|clocks| wording::board::clocks(clocks.remaining()));
            clocks.iter().chain(&wording::prompt::preamble(prompt)).try_for_each(lines::tell)?;
            let typed = self.terminal.ask_command(
                &lines::painted(&question),
                Some(&prompt.commands()),
                deadline,
            )?;
            return Ok(typed.map_or(Answer::TimePassed, Answer::Typed));
        };
        screen.ask(prompt, question);
        let deadline = deadline.map(|deadline| deadline.min(Instant::now() + CLOCK_SAVING));
        let mut typed = self.terminal.typed_ahead.pop_front();
        loop {
            if let Some(typed) = typed {
                screen.clear_messages();
                return Ok(Answer::Typed(typed));
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Answer::TimePassed);
            }
            let is_busy = self.background.as_ref().is_some_and(Background::is_busy);
            let news = self.background.as_ref().map_or_else(Vec::new, Background::news);
            // Keys get their turn even if there is always news.
            let patience =
                if news.is_empty() { is_busy.then_some(GLANCE) } else { Some(Duration::ZERO) };
            typed = attend(
                screen,
                &mut self.picture,
                self.clocks,
                patience.map(|time| Instant::now() + time),
            )?;
            if !news.is_empty() {
                self.terminal.typed_ahead.extend(typed);
                return Ok(Answer::News(news));
            }
        }
    }

    /// `None` if the player has asked to leave, which is then first among what was typed ahead.
    pub(super) fn run_job(&mut self, job: Job) -> Result<Option<JobResult>> {
        let started = Instant::now();
        // A pause would be at the cost of the computer's clock.
        let has_pause = matches!(job, Job::Move { .. }) && self.clocks.is_none();
        let shortest = if has_pause { SHORTEST_THOUGHT } else { Duration::ZERO };
        let Some(screen) = &mut self.screen else {
            let bar = match &job {
                Job::Review { record, .. } => Some(progress::bar(record.move_count(), "moves")),
                _ => None,
            };
            let result =
                self.runner.run(job, StopFlag::default(), || bar.iter().for_each(|bar| bar.inc(1)));
            self.terminal.pause(shortest.saturating_sub(started.elapsed()));
            return Ok(Some(result));
        };
        screen.stop_asking();
        let (stop, typed_ahead) = (StopFlag::default(), &mut self.terminal.typed_ahead);
        thread::scope(|scope| {
            let work = scope.spawn(|| self.runner.run(job, stop.clone(), || {}));
            while !work.is_finished() || started.elapsed() < shortest {
                let typed =
                    attend(screen, &mut self.picture, self.clocks, Some(Instant::now() + GLANCE));
                match typed.inspect_err(|_| stop.raise())? {
                    Some(Typed::Interrupt) => typed_ahead.push_front(Typed::Interrupt),
                    typed => typed_ahead.extend(typed),
                }
                // A quick reply is still played, as it would be on a terminal that reads lines.
                let is_slow = !work.is_finished() && started.elapsed() > SHORTEST_THOUGHT;
                if typed_ahead.front().is_some_and(|typed| {
                    *typed == Typed::Interrupt || (is_slow && is_leaving(typed))
                }) {
                    stop.raise();
                    return Ok(None);
                }
            }
            Ok(Some(work.join().unwrap_or_else(|panic| resume_unwind(panic))))
        })
    }
}

/// Draws the screen, and waits for a key or for the next thing to fall due.
fn attend(
    screen: &mut Screen,
    picture: &mut LivePicture,
    clocks: Option<RunningClocks>,
    until: Option<Instant>,
) -> Result<Option<Typed>> {
    screen.draw(clocks.map(RunningClocks::remaining))?;
    if picture.due().is_some_and(|due| due <= Instant::now()) {
        picture.flush();
    }
    screen.wait(
        [until, picture.due(), clocks.map(RunningClocks::next_tick)].into_iter().flatten().min(),
    )
}

fn is_leaving(typed: &Typed) -> bool {
    match typed {
        Typed::Line(line) => {
            ["quit", "q", "exit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
        }
        Typed::EndOfInput | Typed::Interrupt => true,
    }
}
