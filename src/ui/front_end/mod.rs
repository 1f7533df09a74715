//! Runs sessions for a person or a script: on the screen where there is a board and a terminal, and
//! otherwise line by line.

mod clocks;
mod event_loop;
mod inbox;
mod jobs;
mod questions;
mod showing;

use anyhow::Result;

use self::clocks::RunningClocks;
use self::event_loop::{Answer, Awaited};
use self::inbox::Inbox;
use self::jobs::Jobs;
use super::live_picture::LivePicture;
use super::screen::Screen;
use super::terminal::input::Typed;
use super::terminal::{Terminal, is_attended};
use crate::session::event::Board;
use crate::session::{
    Activity, Command, Context, Job, JobRunner, NearMiss, Next, OpenGame, Prompt, Session,
};
use crate::system::interrupt;

/// The most that is used of what a terminal can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Surface {
    Lines,
    /// The screen, with a board of text.
    Text,
    Pictures,
}

pub(crate) struct FrontEnd {
    pub(crate) terminal: Terminal,
    pub(crate) surface: Surface,
    /// Whether the menu follows the last session, or the program ends.
    pub(crate) has_menu: bool,
    /// Whether the session was begun by another, which goes on after it.
    is_visiting: bool,
    /// Dropped before the picture, whose last warnings must be seen.
    screen: Option<Screen>,
    picture: LivePicture,
    inbox: Inbox,
    jobs: Jobs,
    /// The one that was shown last.
    board: Option<Board>,
    clocks: Option<RunningClocks>,
    last_answer: LastAnswer,
    /// It is returned once the session that waited for the job has saved its work.
    failure: Option<JobFailed>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub(crate) struct JobFailed(anyhow::Error);

/// What the words about a command depend on, apart from its events.
#[derive(Clone, Copy, Default)]
struct LastAnswer {
    near_miss: Option<NearMiss>,
    was_end_of_pipe: bool,
}

impl FrontEnd {
    pub(crate) fn new(picture: LivePicture, runner: JobRunner, surface: Surface) -> Self {
        let inbox = Inbox::new();
        Self {
            terminal: Terminal::new(),
            surface,
            has_menu: false,
            is_visiting: false,
            screen: None,
            picture,
            jobs: Jobs::new(runner, inbox.sender()),
            inbox,
            board: None,
            clocks: None,
            last_answer: LastAnswer::default(),
            failure: None,
        }
    }

    /// Runs an activity, and whatever follows from it.
    pub(crate) fn run(&mut self, activity: Activity, context: &mut Context) -> Result<()> {
        let mut next = Some(activity);
        while let Some(activity) = next {
            if !matches!(activity, Activity::AfterGame(_)) {
                self.close_screen()?;
            }
            if matches!(activity, Activity::Game(_)) {
                self.show_events(context)?;
                if !self.uses_screen() {
                    self.terminal.clear()?;
                }
            }
            next = self.run_session(activity, context)?;
        }
        self.close_screen()
    }

    /// Plays one game below what the terminal already shows. Only a person who has finished it is
    /// offered anything after it.
    pub(crate) fn run_single_game(&mut self, game: OpenGame, context: &mut Context) -> Result<()> {
        self.show_events(context)?;
        match self.run_session(Activity::Game(game), context)? {
            Some(Activity::AfterGame(saved)) if saved.outcome().is_some() && is_attended() => {
                self.run(Activity::AfterGame(saved), context)
            }
            _ => self.close_screen(),
        }
    }

    /// Returns the activity that follows, if one does.
    fn run_session(
        &mut self,
        activity: Activity,
        context: &mut Context,
    ) -> Result<Option<Activity>> {
        context.is_live = self.uses_screen();
        self.jobs.runner.adviser = context.adviser.clone();
        let mut session = activity.into_session();
        let mut next = session.start(context);
        let sequel = loop {
            self.choose_surface(&next)?;
            self.show_events(context)?;
            next = match next {
                // Through a pipe the guide comes whole.
                Next::Ask(Prompt::GuidePage) if !is_attended() => {
                    session.command(Command::Next, context)
                }
                Next::Ask(prompt) => self.answer(prompt, &mut *session, context)?,
                Next::Run(job) => match self.await_job(context.new_job_id(), job)? {
                    Awaited::Done(result) => session.job_done(result, context),
                    Awaited::Left(how) => self.leave(&how, &mut *session, context),
                },
                Next::Visit(activity) => {
                    self.jobs.stop_all();
                    let was_visiting = std::mem::replace(&mut self.is_visiting, true);
                    let visit = self.run(*activity, context);
                    self.is_visiting = was_visiting;
                    visit?;
                    session.start(context)
                }
                Next::Begin(activity) => break Some(*activity),
                Next::End => break None,
            };
        };
        self.jobs.stop_all();
        match self.failure.take() {
            Some(failure) => self.close_screen().and(Err(failure.into())),
            None => Ok(sequel),
        }
    }

    fn answer(
        &mut self,
        prompt: Prompt,
        session: &mut dyn Session,
        context: &mut Context,
    ) -> Result<Next> {
        self.last_answer = LastAnswer::default();
        let line = match self.await_answer(&prompt)? {
            Answer::Typed(Typed::Line(line)) => line,
            Answer::Typed(Typed::TooLong) => {
                return self.refuse_long_line().map(|()| Next::Ask(prompt));
            }
            Answer::Typed(how) => return Ok(self.leave(&how, session, context)),
            Answer::Found(result) => return Ok(session.job_done(result, context)),
            Answer::Stale(text) => return Ok(session.command(Command::Typing(&text), context)),
            Answer::TimePassed => return Ok(session.command(Command::TimePassed, context)),
        };
        let command = prompt.commands().parse(&line);
        if let Command::Other(text) = command {
            self.last_answer.near_miss = prompt.near_miss(text);
        }
        // A script may answer the offer after a game with any line, these too.
        let takes_any_line = matches!(prompt, Prompt::AfterGame { .. }) && !is_attended();
        if !takes_any_line && self.show_again(command)? {
            return Ok(Next::Ask(prompt));
        }
        Ok(session.command(command, context))
    }

    /// Acts on `quit`, Ctrl+D or Ctrl+C. The session hears even of Ctrl+C, so that it can save its clocks.
    fn leave(&mut self, how: &Typed, session: &mut dyn Session, context: &mut Context) -> Next {
        self.last_answer.was_end_of_pipe = !is_attended();
        let next = session.command(Command::Quit, context);
        if *how == Typed::Interrupt {
            // A session that would ask again must have its last word.
            if let Next::Ask(_) = next {
                session.command(Command::Quit, context);
            }
            let _ = self.close_screen().and_then(|()| self.show_events(context));
            interrupt::end_program();
        }
        next
    }

    fn uses_screen(&self) -> bool {
        self.surface != Surface::Lines && self.terminal.is_capable()
    }

    /// Opens or closes the screen for what comes `next`, before the events that lead to it are shown.
    fn choose_surface(&mut self, next: &Next) -> Result<()> {
        let has_board = match next {
            Next::Ask(prompt) => prompt.has_board(),
            Next::Run(job) => !matches!(job, Job::Import { .. }),
            Next::Visit(_) | Next::Begin(_) | Next::End => return Ok(()),
        };
        if !(has_board && self.uses_screen()) {
            return self.close_screen();
        }
        if self.screen.is_none() {
            self.screen = Some(Screen::open()?);
        }
        Ok(())
    }

    fn close_screen(&mut self) -> Result<()> {
        self.screen.take().map_or(Ok(()), Screen::close)?;
        self.picture.flush();
        self.show_notices()
    }
}
