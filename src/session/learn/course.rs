//! How to Play: the guide for whoever has finished no lesson yet, and the list of lessons.

use super::lesson::LessonSession;
use crate::coach::GUIDE;
use crate::coach::lesson::{self, Lesson};
use crate::session::activity::{Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, LearningEvent, LessonStatus};
use crate::session::job::JobResult;
use crate::session::prompt::Prompt;

pub(in crate::session) struct CourseSession {
    lessons: Vec<Lesson>,
    stage: Stage,
}

enum Stage {
    Guide { page: usize, is_from_list: bool },
    List { first_unfinished: Option<usize> },
    Lesson(Box<LessonSession>),
}

impl Session for CourseSession {
    fn start(&mut self, context: &mut Context) -> Next {
        match context.progress().lessons.is_empty() {
            true => self.show_guide(0, false, context),
            false => self.show_list(false, context),
        }
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match (&mut self.stage, command) {
            (Stage::Lesson(lesson), _) => match lesson.command(command, context) {
                Next::End => self.show_list(false, context),
                next => next,
            },
            (Stage::Guide { is_from_list: true, .. }, Command::Quit) => {
                self.show_list(false, context)
            }
            (_, Command::Quit) | (Stage::List { first_unfinished: None }, Command::Next) => {
                Next::End
            }
            (&mut Stage::Guide { page, is_from_list }, _) => {
                self.show_guide(page + 1, is_from_list, context)
            }
            (_, Command::Number(0)) => self.show_guide(0, true, context),
            (&mut Stage::List { first_unfinished: Some(number) }, Command::Next)
            | (_, Command::Number(number)) => self.teach(&number.to_string(), context),
            (_, Command::Other(name)) => self.teach(name, context),
            _ => self.show_list(true, context),
        }
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        match &mut self.stage {
            Stage::Lesson(lesson) => lesson.job_done(result, context),
            _ => Next::End,
        }
    }
}

impl CourseSession {
    pub(in crate::session) fn new(lessons: Vec<Lesson>) -> Self {
        Self { lessons, stage: Stage::List { first_unfinished: None } }
    }

    fn show_guide(&mut self, page: usize, is_from_list: bool, context: &mut Context) -> Next {
        let Some(text) = GUIDE.split('\x0c').nth(page) else {
            return self.show_list(false, context);
        };
        self.stage = Stage::Guide { page, is_from_list };
        context.emit(Event::NewPage);
        context.emit(LearningEvent::GuidePage(text));
        Next::Ask(Prompt::GuidePage)
    }

    fn show_list(&mut self, was_choice_invalid: bool, context: &mut Context) -> Next {
        context.emit(Event::NewPage);
        let finished = context.progress().lessons;
        let status = |lesson: &Lesson| LessonStatus {
            title: lesson.title.clone(),
            is_finished: finished.contains(&lesson.id),
        };
        let lessons: Vec<_> = self.lessons.iter().map(status).collect();
        let first_unfinished =
            lessons.iter().position(|lesson| !lesson.is_finished).map(|index| index + 1);
        let name = context.name().clone();
        context.emit(LearningEvent::Lessons { name, lessons, was_choice_invalid });
        self.stage = Stage::List { first_unfinished };
        Next::Ask(Prompt::Lessons { count: self.lessons.len(), first_unfinished })
    }

    fn teach(&mut self, number_or_id: &str, context: &mut Context) -> Next {
        let Some(lesson) = lesson::find(&self.lessons, number_or_id) else {
            return self.show_list(true, context);
        };
        let mut session = LessonSession::new(lesson.clone());
        let next = session.start(context);
        self.stage = Stage::Lesson(Box::new(session));
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Activity;
    use crate::session::testing::Harness;

    #[test]
    fn the_guide_comes_first_until_a_lesson_is_finished_and_enter_takes_the_next() {
        let lessons = ["one", "two"].map(|id| Lesson::parse(id, b"board: ../.. R").unwrap());
        let list = |first_unfinished| Prompt::Lessons { count: 2, first_unfinished };
        let mut harness = Harness::new();
        harness.begin(Activity::Course(lessons.to_vec()));
        assert_eq!(harness.prompt(), &Prompt::GuidePage);
        while harness.prompt() == &Prompt::GuidePage {
            harness.enter("");
        }
        assert_eq!(harness.prompt(), &list(Some(1)));
        ["ONE", ""].into_iter().for_each(|line| harness.enter(line));
        harness.begin(Activity::Course(lessons.to_vec()));
        assert_eq!(harness.prompt(), &list(Some(2)));
        ["", ""].into_iter().for_each(|line| harness.enter(line));
        assert_eq!(harness.prompt(), &list(None));
    }
}
