//! The deciding moments of a game that has just ended, as questions.

use super::line_view::LineView;
use super::own_puzzles::{keep_missed_wins, own_colors};
use crate::coach::challenge::surroundings;
use crate::coach::review::{Effort, Judged, ReviewRequest};
use crate::draw::marks::{Marks, Tint};
use crate::format::Record;
use crate::rules::{Cell, CellSet, Game, Move, PieRule};
use crate::session::activity::{Activity, Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, LearningEvent, Refusal};
use crate::session::job::{Job, JobResult};
use crate::session::prompt::Prompt;
use crate::store::SavedGame;

/// A try that costs less of the chance than this is about as good as the best move.
const TOLERANCE: f32 = 0.08;

pub(in crate::session) struct MistakeSession {
    saved: SavedGame,
    /// Those that are left, the open one last.
    moments: Vec<Judged>,
    is_asking: bool,
    line: Option<LineView>,
}

impl Session for MistakeSession {
    fn start(&mut self, context: &mut Context) -> Next {
        let request = ReviewRequest::new(
            self.saved.record(),
            self.saved.game.pie_rule(),
            Effort::usual(&context.adviser),
        );
        Next::Run(Job::Review { request: Box::new(request), store: context.store.analyses.clone() })
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match (command, self.moments.last().filter(|_| self.is_asking).cloned()) {
            (Command::Quit, _) => return Next::End,
            _ if self.line.as_mut().is_some_and(|line| line.step(command, context)) => {}
            (_, None) => return self.ask_next(context),
            (Command::Cell(cell), Some(moment)) => return self.attempt(&moment, cell, context),
            (Command::Hint, Some(moment)) => hint(&moment, context),
            (Command::Explain, Some(moment)) => {
                context.show_explained(moment.start(), Marks::of_position(&moment.start()));
            }
            (Command::Skip, Some(moment)) => self.reveal(&moment, context),
            (Command::Help, _) => context.emit(Event::Help(self.prompt())),
            (Command::Forward | Command::Back, _) => context.emit(Refusal::NothingToStep),
            (_, Some(moment)) => context.emit(Refusal::NotACell(moment.start().size())),
        }
        Next::Ask(self.prompt())
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        match (result, self.moments.last().cloned()) {
            (JobResult::Review(review), _) => {
                keep_missed_wins(&self.saved, &review, context);
                let own = own_colors(&self.saved, context);
                // The choice of an opening, or of a swap, is no question about the board.
                let is_question = |it: &&Judged| {
                    own[it.step.event.color]
                        && !it.is_open_to_swap
                        && matches!(it.best(), Some(Move::Place(_)))
                };
                self.moments =
                    review.moments().into_iter().rev().filter(is_question).cloned().collect();
                if self.moments.is_empty() {
                    context.set_up_and_show(
                        review.record.position(),
                        Marks::of_record(&review.record),
                    );
                    context.emit(LearningEvent::NoMistakes);
                    return Next::Ask(self.prompt());
                }
                self.ask_next(context)
            }
            (JobResult::LastMove(Some(tried)), Some(moment)) => {
                let color = moment.step.event.color;
                match moment.before.of(color).min(tried.before.of(color)) - tried.after.of(color)
                    < TOLERANCE
                {
                    true => self.accept(&moment, context),
                    false => self.refuse(&tried, context),
                }
                Next::Ask(self.prompt())
            }
            _ => Next::End,
        }
    }
}

impl MistakeSession {
    pub(in crate::session) fn new(saved: SavedGame) -> Self {
        Self { saved, moments: Vec::new(), is_asking: false, line: None }
    }

    fn prompt(&self) -> Prompt {
        let open = self.moments.last().filter(|_| self.is_asking);
        open.map_or(Prompt::LessonStep, |moment| Prompt::Exercise(moment.step.event.color))
    }

    fn ask_next(&mut self, context: &mut Context) -> Next {
        let Some(moment) = self.moments.last() else {
            let record = self.saved.record();
            context.emit(Event::NewPage);
            context.show(record.position(), Marks::of_record(&record));
            return Next::begin(Activity::AfterGame(self.saved.clone()));
        };
        let mut marks = Marks::of_record(&self.saved.record().truncated(moment.number - 1));
        let deed = moment
            .step
            .stone()
            .map_or("giving up".to_owned(), |_| moment.step.event.action.to_string());
        let task = format!("Here {deed} was a mistake. Find a better move.");
        marks.heading.remark.clone_from(&task);
        context.emit(Event::NewPage);
        context.emit(Event::Title(format!("Your game, move {}", moment.number)));
        context.set_up_and_show(moment.start(), marks);
        context.emit(LearningEvent::Instruction(task));
        (self.is_asking, self.line) = (true, None);
        Next::Ask(self.prompt())
    }

    fn attempt(&mut self, moment: &Judged, cell: Cell, context: &mut Context) -> Next {
        let mut game = Game::new(moment.start(), PieRule::Off);
        match game.play(Move::Place(cell)) {
            Err(cause) => context.emit(Refusal::IllegalMove(cause)),
            Ok(()) if moment.best() == Some(Move::Place(cell)) => self.accept(moment, context),
            Ok(()) if moment.step.stone() == Some(cell) => self.refuse(moment, context),
            Ok(()) => {
                return Next::Run(Job::LastMove {
                    record: Box::new(Record::from(&game)),
                    pie_rule: PieRule::Off,
                });
            }
        }
        Next::Ask(self.prompt())
    }

    fn accept(&mut self, moment: &Judged, context: &mut Context) {
        context.emit(LearningEvent::BetterMoveFound);
        self.reveal(moment, context);
    }

    fn refuse(&mut self, tried: &Judged, context: &mut Context) {
        let warning = tried.warning();
        self.line =
            tried.refutation_variation().map(|line| LineView::open(line, &warning, context));
        context.emit(LearningEvent::Refuted(format!("{warning} Try another move instead.")));
    }

    fn reveal(&mut self, moment: &Judged, context: &mut Context) {
        let verdict = format!("{}: {}", moment.title(), moment.judgement());
        self.line = moment.best_variation().map(|line| LineView::open(line, &verdict, context));
        context.emit(Event::Remark(verdict));
        self.is_asking = false;
        self.moments.pop();
    }
}

fn hint(moment: &Judged, context: &mut Context) {
    let position = moment.start();
    let area = match moment.best() {
        Some(Move::Place(best)) => surroundings(&position, best),
        _ => CellSet::EMPTY,
    };
    context
        .show(position, Marks::of_position(&position).with_area(area, Tint::Unknown, "look here"));
    let text = "The best move is among the marked cells. Type skip to see it.".to_owned();
    context.emit(LearningEvent::Hint { text, is_last: true });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Color;
    use crate::session::testing::Harness;
    use crate::store::{Name, Seat};

    #[test]
    fn a_mistake_is_asked_again_and_any_move_as_good_as_the_best_is_accepted() {
        for answer in ["b2", "c1", "a3"] {
            let mut harness = Harness::new();
            harness.settings.size = "3".parse().unwrap();
            harness.begin_game(Seat::Person(Name::guest()));
            ["a1", "b2", "resign", "m"].into_iter().for_each(|line| harness.enter(line));
            harness.run_job();
            assert_eq!(harness.board().position.to_string(), ".../.../... R");
            for (line, prompt) in [
                ("a1", Prompt::Exercise(Color::Red)),
                ("c3", Prompt::Exercise(Color::Red)),
                (answer, Prompt::LessonStep),
            ] {
                harness.enter(line);
                if matches!(harness.next, Next::Run(_)) {
                    harness.run_job();
                }
                assert_eq!(harness.prompt(), &prompt, "{line}");
            }
            assert!(harness.emitted(LearningEvent::BetterMoveFound));
        }
    }

    #[test]
    fn a_game_with_no_mistake_stays_on_the_board() {
        let mut harness = Harness::new();
        harness.settings.size = "3".parse().unwrap();
        harness.begin_game(Seat::Person(Name::guest()));
        ["b2", "resign", "m"].into_iter().for_each(|line| harness.enter(line));
        harness.run_job();
        assert!(harness.emitted(LearningEvent::NoMistakes));
        assert!(harness.events.iter().any(|event| matches!(event, Event::Board(_))));
    }
}
