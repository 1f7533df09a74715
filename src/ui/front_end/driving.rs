//! The loop that gives a session what it needs next, and the choice between the screen and lines.

use anyhow::Result;

use super::asking::Answer;
use super::state::{FrontEnd, LastAnswer};
use crate::session::{
    Activity, Command, Context, Job, Next, OpenGame, Prompt, Session, session_for,
};
use crate::system::interrupt;
use crate::ui::progress;
use crate::ui::screen::Screen;
use crate::ui::terminal::input::Typed;
use crate::ui::terminal::is_attended;

impl FrontEnd {
    /// Runs an activity, and whatever follows from it.
    pub(crate) fn run(&mut self, activity: Activity, context: &mut Context) -> Result<()> {
        let (mut next, mut was_list) = (Some(activity), false);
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
            // A person who leaves a past game goes back to the list, and a script to the menu.
            let way_back = (was_list && is_attended()).then_some(Activity::PastGames);
            was_list = matches!(activity, Activity::PastGames);
            next = self.run_session(activity, context)?.or(way_back);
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
        let mut session = session_for(activity);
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
                Next::Run(job) => match self.run_job(job)? {
                    Some(result) => session.job_done(result, context),
                    None => self.leave(&mut *session, context),
                },
                Next::Begin(activity) => break Some(*activity),
                Next::End => break None,
            };
        };
        self.runner.reset();
        self.background = None;
        Ok(sequel)
    }

    fn answer(
        &mut self,
        prompt: Prompt,
        session: &mut dyn Session,
        context: &mut Context,
    ) -> Result<Next> {
        self.last_answer = LastAnswer::default();
        let line = match self.ask(&prompt)? {
            Answer::Typed(Typed::Line(line)) => line,
            Answer::News(news) => {
                return Ok(news
                    .into_iter()
                    .fold(Next::Ask(prompt), |_, result| session.job_done(result, context)));
            }
            Answer::Typed(ending) => {
                self.terminal.typed_ahead.push_front(ending);
                return Ok(self.leave(session, context));
            }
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
        let mut obey = || session.command(command, context);
        // Someone's own lesson may be as hard to answer as it was to prove.
        Ok(match matches!(prompt, Prompt::Exercise(_)) && is_attended() && self.screen.is_none() {
            true => progress::noting_if_slow("The solver is thinking...", obey),
            false => obey(),
        })
    }

    /// Acts on the `quit`, Ctrl+D or Ctrl+C that was typed first. The session hears even of Ctrl+C,
    /// so that it can save its clocks.
    fn leave(&mut self, session: &mut dyn Session, context: &mut Context) -> Next {
        let ending = self.terminal.typed_ahead.pop_front();
        self.last_answer.was_end_of_pipe = !is_attended();
        let next = session.command(Command::Quit, context);
        if ending == Some(Typed::Interrupt) {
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
        !self.is_plain && self.terminal.is_capable()
    }

    /// Opens or closes the screen for what comes `next`, before the events that lead to it are shown.
    fn choose_surface(&mut self, next: &Next) -> Result<()> {
        let has_board = match next {
            Next::Ask(prompt) => prompt.has_board(),
            Next::Run(job) => !matches!(job, Job::Review { .. }),
            Next::Begin(_) | Next::End => return Ok(()),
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
