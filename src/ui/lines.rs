//! The line front end: it prints each event below the last, and reads commands a line at a time.

use std::time::{Duration, Instant};

use anyhow::Result;
use console::Style;

use super::export::export;
use super::live_picture::LivePicture;
use super::message::{Message, Tone};
use super::output::{self, paragraph, warn};
use super::terminal::{Terminal, is_attended};
use super::{progress, review, wording};
use crate::draw::picture::draw_live;
use crate::draw::text_board::side_style;
use crate::limits::StopFlag;
use crate::session::event::{Event, GameEvent, HistoryEvent, LearningEvent, ReviewEvent};
use crate::session::{
    Activity, Command, Context, Job, JobResult, JobRunner, Next, OpenGame, Prompt, session_for,
};

/// The original's pauses.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(500);
const COIN_PAUSE: Duration = Duration::from_secs(1);
/// How long a result stays in a viewer that closes with us.
const LAST_LOOK: Duration = Duration::from_secs(2);

pub(crate) struct LineFrontEnd {
    pub(crate) terminal: Terminal,
    picture: LivePicture,
    runner: JobRunner,
}

impl LineFrontEnd {
    pub(crate) fn new(picture: LivePicture, runner: JobRunner) -> Self {
        Self { terminal: Terminal::new(), picture, runner }
    }

    /// Runs an activity, and whatever follows from it.
    pub(crate) fn run(&mut self, activity: Activity, context: &mut Context) -> Result<()> {
        let mut next = Some(activity);
        while let Some(activity) = next {
            if matches!(activity, Activity::Game(_)) {
                self.show_events(context)?;
                self.terminal.clear()?;
            }
            next = self.run_session(activity, context)?;
        }
        Ok(())
    }

    /// Plays one game below what the terminal already shows, and offers nothing after it.
    pub(crate) fn run_single_game(&mut self, game: OpenGame, context: &mut Context) -> Result<()> {
        let next = self.run_session(Activity::Game(game), context)?;
        if let Some(Activity::AfterGame(saved)) = next
            && saved.game.outcome().is_some()
            && self.picture.owns_viewer()
        {
            self.terminal.pause(LAST_LOOK);
        }
        Ok(())
    }

    pub(crate) fn show_events(&mut self, context: &mut Context) -> Result<()> {
        context.take_events().iter().try_for_each(|event| self.show(event))
    }

    /// Returns the activity that follows, if one does.
    fn run_session(
        &mut self,
        activity: Activity,
        context: &mut Context,
    ) -> Result<Option<Activity>> {
        let mut session = session_for(activity);
        let mut next = session.start(context);
        let sequel = loop {
            self.show_events(context)?;
            next = match next {
                // Through a pipe the guide comes whole.
                Next::Ask(Prompt::GuidePage) if !is_attended() => {
                    session.command(Command::Next, context)
                }
                Next::Ask(prompt) => {
                    let line = self.ask(&prompt)?;
                    let command =
                        line.as_deref().map_or(Command::Quit, |line| prompt.commands().parse(line));
                    let mut obey = || session.command(command, context);
                    // Someone's own lesson may be as hard to answer as it was to prove.
                    match matches!(prompt, Prompt::Exercise(_)) && is_attended() {
                        true => progress::noting_if_slow("The solver is thinking...", obey),
                        false => obey(),
                    }
                }
                Next::Run(job) => session.job_done(self.run_job(job), context),
                Next::Begin(activity) => break Some(*activity),
                Next::End => break None,
            };
        };
        self.runner.reset();
        Ok(sequel)
    }

    fn ask(&mut self, prompt: &Prompt) -> Result<Option<String>> {
        if matches!(prompt, Prompt::Move { .. }) {
            say!()?;
        }
        wording::prompt::preamble(prompt).iter().try_for_each(tell)?;
        let question = painted(&wording::prompt::question(prompt));
        self.terminal.ask_command(&question, Some(&prompt.commands()))
    }

    fn run_job(&mut self, job: Job) -> JobResult {
        let started = Instant::now();
        let bar = match &job {
            Job::Review { record, .. } => Some(progress::bar(record.move_count(), "moves")),
            _ => None,
        };
        let advance = || bar.iter().for_each(|bar| bar.inc(1));
        let result = self.runner.run(job, StopFlag::default(), advance);
        if matches!(result, JobResult::Move(_)) {
            self.terminal.pause(SHORTEST_THOUGHT.saturating_sub(started.elapsed()));
        }
        result
    }

    fn show(&mut self, event: &Event) -> Result<()> {
        if has_blank_line_before(event) {
            say!()?;
        }
        match event {
            Event::NewPage => self.terminal.clear(),
            Event::Title(title) => tell(&Message::new(Tone::Heading, title)),
            Event::BoardSetUp(board) => {
                self.picture.open(&draw_live(&board.position, &board.marks))
            }
            Event::Board(board) => {
                output::board(&board.position, &board.marks)?;
                self.picture.update(&draw_live(&board.position, &board.marks));
                Ok(())
            }
            Event::Remark(text) => paragraph(text),
            Event::Help(prompt) => tell(&wording::help::of(prompt)),
            Event::Export(record, form) => tell(&export(record, form)),
            Event::Refused(refusal) => tell(&wording::trouble::refusal(refusal)),
            Event::Warning(warning) => {
                warn(&wording::trouble::warning(warning));
                Ok(())
            }
            Event::Game(event) => self.show_game_event(event),
            Event::Review(ReviewEvent::Summary(judged)) => review::print_summary(judged),
            Event::Review(ReviewEvent::Moves(judged)) => review::print_moves(judged),
            Event::Review(ReviewEvent::Verdict { title, verdict }) => {
                let heading = Message::new(Tone::Heading, title);
                tell(&heading.then_plain(format!(": {verdict}")).into_prose())
            }
            Event::History(event) => tell(&wording::history::of(event)),
            Event::Learning(event) => tell(&wording::learning::of(event)),
        }
    }

    fn show_game_event(&self, event: &GameEvent) -> Result<()> {
        let Some(message) = wording::game::of(event) else {
            return Ok(());
        };
        match event {
            GameEvent::Decided(_) => say!("{0}\n {1} \n{0}", "=".repeat(40), painted(&message)),
            GameEvent::RoleDrawn(_) | GameEvent::TurnDrawn { .. } => {
                tell(&message).map(|()| self.terminal.pause(COIN_PAUSE))
            }
            _ => tell(&message),
        }
    }
}

fn has_blank_line_before(event: &Event) -> bool {
    matches!(
        event,
        Event::Game(GameEvent::Thinking(_) | GameEvent::Decided(_) | GameEvent::Ended)
            | Event::History(HistoryEvent::Status(_))
            | Event::Learning(LearningEvent::Instruction(_) | LearningEvent::PuzzleSet(_))
    )
}

fn tell(message: &Message) -> Result<()> {
    let text = painted(message);
    if message.is_prose { paragraph(&text) } else { say!("{text}") }
}

fn painted(message: &Message) -> String {
    let style = |tone| match tone {
        Tone::Plain => Style::new(),
        Tone::Good => Style::new().green().bold(),
        Tone::Bad => Style::new().red().bold(),
        Tone::Heading => Style::new().yellow().bold(),
        Tone::Side(color) => side_style(color),
    };
    message.spans.iter().map(|(tone, text)| style(*tone).apply_to(text).to_string()).collect()
}
