//! Learn: the list of lessons, the guide, and one suggested next step.

use std::mem::discriminant;

use super::path::{self, NextStep};
use crate::coach::GUIDE;
use crate::coach::lesson::{self, Lesson};
use crate::coach::practice::Idea;
use crate::coach::puzzle::Selection;
use crate::players::Opponent;
use crate::rules::Size;
use crate::session::OpenGame;
use crate::session::activity::{Activity, Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, LearningEvent, LessonStatus};
use crate::session::play::setup::{self, Against};
use crate::session::prompt::Prompt;
use crate::store::Difficulty;
use crate::store::settings::GameSettings;
use crate::store::{SavedGame, Seat};

pub(in crate::session) struct CourseSession {
    lessons: Vec<Lesson>,
    stage: Stage,
    /// The steps taken since the last lesson. One that was left unfinished is not pressed again.
    taken: Vec<NextStep>,
}

enum Stage {
    Guide { page: usize },
    List(NextStep),
}

impl Session for CourseSession {
    fn start(&mut self, context: &mut Context) -> Next {
        self.show_list(None, context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let drills = |ideas| visit(Activity::Drills { ideas, is_endless: true });
        match (&self.stage, command) {
            (Stage::Guide { .. }, Command::Quit) | (_, Command::Help) => self.start(context),
            (&Stage::Guide { page }, _) => self.show_guide(page + 1, context),
            (_, Command::Quit) => Next::End,
            (Stage::List(step), Command::Next) => self.take(step.clone(), context),
            (_, Command::Number(0)) => self.show_guide(0, context),
            (_, Command::Number(number)) => self.take(NextStep::Lesson(number), context),
            (_, Command::Other(name)) => self.teach(name, context),
            (_, Command::Puzzles) => self.take(NextStep::Puzzles, context),
            (_, Command::OwnPuzzles) => self.take(NextStep::OwnPuzzles, context),
            (_, Command::DailyPuzzle) => {
                visit(Activity::Puzzles(Selection { is_daily: true, ..Selection::default() }))
            }
            (_, Command::Placement) => visit(Activity::Placement),
            (_, Command::Drill("")) => drills(Idea::ALL.to_vec()),
            (_, Command::Drill(name)) => match name.parse() {
                Ok(idea) => drills(vec![idea]),
                Err(cause) => self.show_list(Some(format!("Sorry, {cause}.")), context),
            },
            _ => self.teach("", context),
        }
    }
}

impl CourseSession {
    pub(in crate::session) fn new(lessons: Vec<Lesson>) -> Self {
        Self { lessons, stage: Stage::List(NextStep::Puzzles), taken: Vec::new() }
    }

    fn show_guide(&mut self, page: usize, context: &mut Context) -> Next {
        let Some(text) = GUIDE.split('\x0c').nth(page) else {
            return self.start(context);
        };
        self.stage = Stage::Guide { page };
        context.emit(Event::NewPage);
        context.emit(LearningEvent::GuidePage(text));
        Next::Ask(Prompt::GuidePage)
    }

    fn show_list(&mut self, complaint: Option<String>, context: &mut Context) -> Next {
        context.emit(Event::NewPage);
        let (progress, name) = (context.progress(), context.name().clone());
        let status = |lesson: &Lesson| LessonStatus {
            title: lesson.title.clone(),
            is_finished: progress.lessons.contains(&lesson.id),
            is_known: lesson::is_known(&progress, &lesson.id),
        };
        let lessons = self.lessons.iter().map(status).collect();
        let games = context.ranked_games().iter().filter(|game| game.name == name).count();
        let is_new = |step: &NextStep| {
            self.taken.iter().all(|taken| discriminant(taken) != discriminant(step))
        };
        let next =
            path::steps(&self.lessons, &progress, games, context.now()).into_iter().find(is_new);
        let next = next.unwrap_or(NextStep::Puzzles);
        context.emit(LearningEvent::Lessons { name, lessons, complaint });
        self.stage = Stage::List(next.clone());
        Next::Ask(Prompt::Lessons { count: self.lessons.len(), next })
    }

    fn take(&mut self, step: NextStep, context: &mut Context) -> Next {
        let activity = match &step {
            NextStep::Lesson(number) => return self.teach(&number.to_string(), context),
            NextStep::Drills(ideas) => Activity::Drills { ideas: ideas.clone(), is_endless: false },
            NextStep::OwnPuzzles => Activity::OwnPuzzles,
            &NextStep::Game(size) => Activity::Game(game_on(size, context)),
            NextStep::Puzzles => Activity::Puzzles(Selection::default()),
        };
        self.taken.push(step);
        visit(activity)
    }

    fn teach(&mut self, number_or_id: &str, context: &mut Context) -> Next {
        let Some(lesson) = lesson::find(&self.lessons, number_or_id) else {
            return self.show_list(Some("Invalid option.".to_owned()), context);
        };
        self.taken.clear();
        visit(Activity::Lesson(lesson.clone()))
    }
}

/// The one that was left unfinished, or else a new one.
fn game_on(size: Size, context: &mut Context) -> OpenGame {
    let is_like = |saved: SavedGame| {
        saved.game.position().size() == size
            && matches!(saved.computer(), Some(Seat::Computer(Opponent::Rank(_))))
    };
    let is_left = setup::to_continue(context).is_some_and(is_like);
    is_left.then(|| setup::resume_latest(context).ok()).flatten().unwrap_or_else(|| {
        let settings = GameSettings { size, ..GameSettings::default() };
        setup::new_game(context, &settings, Against::Computer(Difficulty::Auto), None)
    })
}

fn visit(activity: Activity) -> Next {
    Next::Visit(Box::new(activity))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::Harness;

    #[test]
    fn the_suggested_game_is_the_unfinished_one_if_that_is_on_its_board() {
        let mut harness = Harness::new();
        let stones_in_game_on = |size, harness: &mut Harness| {
            let game = game_on(size, &mut harness.context);
            harness.begin(Activity::Game(game));
            harness.board().position.occupied().len()
        };
        assert_eq!(stones_in_game_on(Size::of::<5>(), &mut harness), 0);
        harness.exchange("c3", "b2");
        harness.enter("quit");
        assert_eq!(stones_in_game_on(Size::of::<5>(), &mut harness), 2);
        assert_eq!(stones_in_game_on(Size::of::<7>(), &mut harness), 0);
    }
}
