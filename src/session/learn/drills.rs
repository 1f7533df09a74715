//! Drills in rounds: without end on one idea, or a round for each idea that is due today.

use crate::coach::practice::{Drill, Idea, Response};
use crate::draw::marks::Tint;
use crate::rules::Cell;
use crate::session::activity::{Next, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{Event, LearningEvent, Refusal};
use crate::session::job::{Job, JobResult};
use crate::session::prompt::Prompt;

/// The drills in a round. An idea has gone well if all were won with no slip and no hint.
const ROUND: usize = 3;

pub(in crate::session) struct DrillSession {
    /// The idea of each round, the next one last.
    rounds: Vec<Idea>,
    is_endless: bool,
    /// The drills of this round that are over.
    done: usize,
    has_slipped: bool,
    /// With the number of hints for its position. `None` between drills.
    open: Option<(Drill, usize)>,
}

impl Session for DrillSession {
    fn start(&mut self, context: &mut Context) -> Next {
        match self.rounds.last() {
            Some(&idea) => Next::Run(Job::Drill { idea, seed: context.take_seed() }),
            None => Next::End,
        }
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        let Some((drill, hints)) = &mut self.open else {
            return if command == Command::Quit { Next::End } else { self.start(context) };
        };
        match command {
            Command::Quit => return Next::End,
            Command::Skip => {
                self.has_slipped = true;
                self.finish(context);
                return self.start(context);
            }
            Command::Cell(tried) if drill.open_cells().contains(tried) => {
                return Next::Run(Job::DrillMove { drill: Box::new(*drill), tried });
            }
            Command::Cell(cell) => match drill.position().play(cell) {
                Ok(_) => context.emit(LearningEvent::OutsideDrill(cell)),
                Err(cause) => context.emit(Refusal::IllegalMove(cause)),
            },
            Command::Hint | Command::Explain => {
                (*hints, self.has_slipped) = (*hints + 1, true);
                hint(drill, *hints > 1, context);
            }
            Command::Forward | Command::Back => show(drill, context),
            Command::Help => context.emit(Event::Help(Prompt::Exercise(drill.learner()))),
            _ => context.emit(Refusal::NotACell(drill.position().size())),
        }
        self.ask()
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        match (result, self.open, self.rounds.last()) {
            (JobResult::Drill(drill), _, Some(idea)) => {
                context.emit(Event::NewPage);
                context.emit(Event::Title(format!("Drill: {idea}, {} of {ROUND}", self.done + 1)));
                context.set_up_and_show(drill.position(), drill.marks(&drill.position()));
                context.emit(LearningEvent::Instruction(drill.task()));
                self.open = Some((*drill, 0));
            }
            (JobResult::DrillMove(Some(response)), Some((drill, _)), _) => {
                self.take(&drill, *response, context);
            }
            _ => return Next::End,
        }
        self.ask()
    }
}

impl DrillSession {
    pub(in crate::session) fn new(mut rounds: Vec<Idea>, is_endless: bool) -> Self {
        rounds.reverse();
        Self { rounds, is_endless, done: 0, has_slipped: false, open: None }
    }

    fn ask(&self) -> Next {
        Next::Ask(
            self.open.map_or(Prompt::LessonStep, |(drill, _)| Prompt::Exercise(drill.learner())),
        )
    }

    fn take(&mut self, drill: &Drill, response: Response, context: &mut Context) {
        let learner = drill.learner();
        match response {
            Response::Refuted { tried, reply } => {
                self.has_slipped = true;
                refute(drill, tried, reply, context);
            }
            Response::Resisted(next) => {
                show(&next, context);
                next.last_move.into_iter().for_each(|cell| {
                    context.emit(LearningEvent::Resisted { color: !learner, cell });
                });
                self.open = Some((next, 0));
            }
            Response::Won { position, carrier } => {
                let mut marks = drill.marks(&position).with_area(
                    carrier,
                    Tint::Side(learner),
                    "the cells that secure it",
                );
                marks.last_move = (position.occupied() - drill.position().occupied()).first();
                context.show(position, marks);
                context.emit(LearningEvent::DrillWon(drill.result(learner)));
                self.finish(context);
            }
        }
    }

    fn finish(&mut self, context: &mut Context) {
        (self.open, self.done) = (None, (self.done + 1) % ROUND);
        if let (0, Some(&idea)) = (self.done, self.rounds.last()) {
            context.note_practice(idea.name(), !std::mem::take(&mut self.has_slipped));
            self.rounds.pop();
            if self.is_endless {
                self.rounds.insert(0, idea);
            }
        }
    }
}

fn show(drill: &Drill, context: &mut Context) {
    context.show(drill.position(), drill.marks(&drill.position()));
}

fn hint(drill: &Drill, is_last: bool, context: &mut Context) {
    let marks = drill.marks(&drill.position());
    let (marks, text) = match drill.answers.first().filter(|_| is_last) {
        Some(cell) => (marks.with_area(drill.answers, Tint::Good, "wins"), format!("Play {cell}.")),
        None => (marks, drill.hint().to_owned()),
    };
    context.show(drill.position(), marks);
    context.emit(LearningEvent::Hint { text, is_last });
}

fn refute(drill: &Drill, tried: Cell, reply: Option<Cell>, context: &mut Context) {
    let (mut position, opponent) = (drill.position(), !drill.learner());
    let mut marks = drill.marks(&position);
    let line = [tried].into_iter().chain(reply);
    marks.number_suggested(line.clone());
    for cell in line {
        position = position.play(cell).unwrap_or(position);
    }
    context.show(position, marks);
    let answer = reply.map_or(String::new(), |reply| format!("{opponent} answers {reply}, and "));
    let result = drill.result(opponent);
    context.emit(LearningEvent::Refuted(format!(
        "{tried} fails: {answer}{result}. Try another move instead."
    )));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Activity;
    use crate::session::testing::Harness;

    /// Wins a drill by its last hints, or, if `is_helped` is false, by asking the solver aside.
    fn win(harness: &mut Harness, is_helped: bool) {
        let Next::Run(Job::Drill { idea, seed }) = harness.next else {
            panic!("no drill is wanted")
        };
        let mut drill = Drill::generate(idea, seed);
        harness.run_job();
        if is_helped {
            ["hint", "hint"].into_iter().for_each(|line| harness.enter(line));
            assert_eq!(harness.board().marks.areas.last().unwrap().cells, drill.answers);
        }
        while harness.prompt() != &Prompt::LessonStep {
            let answer = drill.answers.first().unwrap();
            harness.command(Command::Cell(answer));
            if matches!(harness.next, Next::Run(_)) {
                harness.run_job();
            }
            if let Some(Response::Resisted(next)) = drill.respond(answer) {
                drill = next;
            }
        }
        harness.enter("");
    }

    #[test]
    fn a_day_s_practice_ends_and_an_idea_that_needed_help_comes_back_sooner() {
        let (mut harness, ideas) = (Harness::new(), [Idea::Bridge, Idea::ThirdRow]);
        let mut due_ideas = Vec::new();
        harness.clock.advance_minutes(24 * 60);
        for _ in 0..2 {
            harness.begin(Activity::Drills { ideas: ideas.to_vec(), is_endless: false });
            (0..2 * ROUND).for_each(|number| win(&mut harness, number == 0));
            assert!(matches!(harness.next, Next::End));
            let (now, progress) =
                (harness.clock.advance_minutes(24 * 60), harness.context.progress());
            due_ideas.push(ideas.map(|idea| progress.repetition(idea.name()).is_due(now)));
        }
        assert_eq!(due_ideas, [[true, true], [true, false]]);
    }
}
