//! One lesson, step by step. It is finished when none of its tasks was skipped.

use super::activity::{Next, Session};
use super::command::Command;
use super::context::Context;
use super::event::{Event, LearningEvent};
use super::exercise::{Exercise, Standing};
use super::prompt::Prompt;
use crate::coach::lesson::{Lesson, Task};
use crate::draw::marks::{Marks, Tint};
use crate::store::progress::Progress;

pub(super) struct LessonSession {
    lesson: Lesson,
    step_index: usize,
    /// The step's task, while it is open.
    exercise: Option<Exercise>,
    has_skipped: bool,
}

impl Session for LessonSession {
    fn start(&mut self, context: &mut Context) -> Next {
        self.begin_step(context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let Some(exercise) = &mut self.exercise else {
            return if command == Command::Quit { Next::End } else { self.next_step(context) };
        };
        match exercise.command(command, context) {
            Standing::Open => Next::Ask(exercise.prompt()),
            Standing::Done => self.finish_step(context),
            Standing::Skipped => {
                self.has_skipped = true;
                self.next_step(context)
            }
            Standing::Quit => Next::End,
        }
    }
}

impl LessonSession {
    pub(super) fn new(lesson: Lesson) -> Self {
        Self { lesson, step_index: 0, exercise: None, has_skipped: false }
    }

    fn next_step(&mut self, context: &mut Context) -> Next {
        self.step_index += 1;
        self.begin_step(context)
    }

    fn begin_step(&mut self, context: &mut Context) -> Next {
        let Lesson { title, steps, .. } = &self.lesson;
        let Some(step) = steps.get(self.step_index) else {
            return Next::End;
        };
        let title = format!("{title}, {} of {}", self.step_index + 1, steps.len());
        let mut marks =
            Marks::of_position(&step.position).with_area(step.marked, Tint::Good, "look here");
        step.text.trim().clone_into(&mut marks.heading.remark);
        context.emit(Event::NewPage);
        context.emit(Event::Title(title.clone()));
        context.set_up_and_show(step.position, marks);
        context.emit(LearningEvent::Instruction(step.text.clone()));
        let exercise = match step.task {
            Task::Read => return self.finish_step(context),
            Task::FindMove => Exercise::find_move(step.position, title),
            Task::PlayOut => Exercise::play_out(step.position, title),
        };
        Next::Ask(self.exercise.insert(exercise).prompt())
    }

    fn finish_step(&mut self, context: &mut Context) -> Next {
        self.exercise = None;
        let step = &self.lesson.steps[self.step_index];
        if step.task == Task::FindMove {
            context.emit(LearningEvent::MoveFound);
        }
        if !step.moral.is_empty() {
            context.emit(Event::Remark(step.moral.clone()));
        }
        if self.step_index + 1 == self.lesson.steps.len() && !self.has_skipped {
            context.add_progress(Progress::of_lesson(&self.lesson.id));
            context.emit(LearningEvent::LessonFinished);
        }
        Next::Ask(Prompt::LessonStep)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Color;
    use crate::session::Activity;
    use crate::session::testing::Harness;

    fn taking(text: &str) -> Harness {
        let mut harness = Harness::new();
        harness.begin(Activity::Lesson(Lesson::parse("mine", text.as_bytes()).unwrap()));
        harness
    }

    #[test]
    fn a_wrong_try_is_no_bar_to_finishing_but_a_skip_is() {
        for (lines, is_finished) in [(&["a1", "b1", ""][..], true), (&["skip"], false)] {
            let mut harness = taking("board: ../.. R\ntask: move\nboard: ../.. R");
            lines.iter().for_each(|line| harness.enter(line));
            assert_eq!(harness.prompt(), &Prompt::LessonStep);
            assert_eq!(harness.context.progress().lessons.contains("mine"), is_finished);
        }
    }

    #[test]
    fn a_task_to_play_out_lasts_until_the_chain_is_complete() {
        let mut harness = taking("board: ../.. R\ntask: play");
        harness.enter("b1");
        assert_eq!(harness.prompt(), &Prompt::Exercise(Color::Red));
        let last = harness.board().position.winning_cells(Color::Red).first().unwrap();
        harness.command(Command::Cell(last));
        assert!(harness.emitted(LearningEvent::Connected));
        assert!(harness.emitted(LearningEvent::LessonFinished));
    }
}
