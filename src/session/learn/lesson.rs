//! One lesson, step by step. It is finished when none of its tasks was skipped.

use super::exercise::{Exercise, ExerciseState};
use super::line_view::LineView;
use crate::coach::lesson::{Lesson, Task};
use crate::draw::marks::{Marks, Tint};
use crate::session::activity::{Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, LearningEvent};
use crate::session::job::JobResult;
use crate::session::prompt::Prompt;
use crate::store::progress::LearnerProgress;

pub(in crate::session) struct LessonSession {
    lesson: Lesson,
    step_index: usize,
    stage: Stage,
    has_skipped: bool,
}

enum Stage {
    Reading(Option<LineView>),
    Working(Exercise),
    Done(Exercise),
}

impl Session for LessonSession {
    fn start(&mut self, context: &mut Context) -> Next {
        self.begin_step(context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let is_step_in_line = match &mut self.stage {
            Stage::Reading(line) => line.as_mut().is_some_and(|line| line.step(command, context)),
            Stage::Done(exercise) => exercise.step_line(command, context),
            Stage::Working(exercise) => {
                let state = exercise.command(command, context);
                return self.follow(state, context);
            }
        };
        match command {
            _ if is_step_in_line => Next::Ask(Prompt::LessonStep),
            Command::Quit => Next::End,
            Command::Help => {
                context.emit(Event::Help(Prompt::LessonStep));
                Next::Ask(Prompt::LessonStep)
            }
            _ => self.next_step(context),
        }
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        let Stage::Working(exercise) = &mut self.stage else {
            return Next::End;
        };
        let state = exercise.job_done(result, context);
        self.follow(state, context)
    }
}

impl LessonSession {
    pub(in crate::session) fn new(lesson: Lesson) -> Self {
        Self { lesson, step_index: 0, stage: Stage::Reading(None), has_skipped: false }
    }

    fn follow(&mut self, state: ExerciseState, context: &mut Context) -> Next {
        match (state, &self.stage) {
            (ExerciseState::Open, Stage::Working(exercise)) => Next::Ask(exercise.prompt()),
            (ExerciseState::Needs(job), _) => Next::Run(job),
            (ExerciseState::Done, _) => self.finish_step(context),
            (ExerciseState::Skipped, _) => {
                self.has_skipped = true;
                self.next_step(context)
            }
            (ExerciseState::Open | ExerciseState::Quit, _) => Next::End,
        }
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
        marks.last_move = step.last_move;
        step.text.trim().clone_into(&mut marks.heading.remark);
        context.emit(Event::NewPage);
        context.emit(Event::Title(title.clone()));
        context.set_up_board(step.position, marks.clone());
        let line = step.variation().map(|line| LineView::open(line, step.text.trim(), context));
        if line.is_none() {
            context.show(step.position, marks);
        }
        context.emit(LearningEvent::Instruction(step.text.clone()));
        if step.task == Task::Read {
            line.iter().for_each(|line| line.conclude(context));
            self.stage = Stage::Reading(line);
            return self.finish_step(context);
        }
        let exercise = Exercise::of_step(step, self.lesson.topic, title);
        let prompt = exercise.prompt();
        self.stage = Stage::Working(exercise);
        Next::Ask(prompt)
    }

    fn finish_step(&mut self, context: &mut Context) -> Next {
        let step = &self.lesson.steps[self.step_index];
        self.stage = match std::mem::replace(&mut self.stage, Stage::Reading(None)) {
            Stage::Working(mut exercise) if step.task != Task::PlayOut => {
                context.emit(LearningEvent::MoveFound);
                exercise.justify(context);
                Stage::Done(exercise)
            }
            Stage::Working(exercise) => Stage::Done(exercise),
            stage => stage,
        };
        if !step.moral.is_empty() {
            context.emit(Event::Remark(step.moral.clone()));
        }
        if self.step_index + 1 == self.lesson.steps.len() && !self.has_skipped {
            context.add_progress(LearnerProgress::of_lesson(&self.lesson.id));
            context.emit(LearningEvent::LessonFinished);
        }
        Next::Ask(Prompt::LessonStep)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Color, Move};
    use crate::session::Activity;
    use crate::session::testing::Harness;
    use crate::testing::cell;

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
    fn a_refutation_is_numbered_and_can_be_stepped_through_before_the_next_try() {
        let mut harness = taking("board: .../.../... R\ntask: move");
        let numbers = |harness: &Harness| harness.board().marks.labels.len();
        harness.enter("a1");
        assert_eq!(harness.board().marks.labels[&cell("a1")], "1");
        assert!(numbers(&harness) == 2 && !harness.board().marks.links.is_empty());
        for (line, shown) in [("", 0), ("forward", 1), ("f", 2), ("back", 1)] {
            harness.enter(line);
            assert_eq!(numbers(&harness), shown);
        }
        harness.enter("b2");
        assert!(harness.emitted(LearningEvent::LessonFinished));
    }

    #[test]
    fn a_win_that_the_task_does_not_ask_for_is_not_played() {
        let mut harness = taking("board: .../.../... R\ntask: move\nanswer: c1");
        harness.enter("b2");
        assert!(harness.emitted(LearningEvent::WinsAnotherWay(Move::Place(cell("b2")))));
        harness.enter("c1");
        assert!(harness.emitted(LearningEvent::MoveFound));
    }

    #[test]
    fn a_swap_is_right_exactly_when_the_first_stone_wins() {
        for (board, wrong, right) in [(".../.R./...", "a1", "swap"), ("R../.../...", "swap", "b2")]
        {
            let mut harness = taking(&format!("board: {board} B\ntask: swap-or-move"));
            harness.enter(wrong);
            assert!(harness.emitted(LearningEvent::TryAgain));
            harness.enter(right);
            assert!(harness.emitted(LearningEvent::MoveFound));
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
