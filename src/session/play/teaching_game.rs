//! A game in which the coach judges each of a person's moves, and offers a mistake back.

use super::game::GameSession;
use crate::coach::review::Judged;
use crate::rules::Move;
use crate::session::activity::{Next, OpenGame, Session};
use crate::session::command::Command;
use crate::session::context::Context;
use crate::session::event::{LearningEvent, Refusal};
use crate::session::job::{Job, JobResult};
use crate::session::learn::line_view::LineView;
use crate::session::prompt::Prompt;
use crate::store::Unranked;

pub(in crate::session) struct TeachingGame {
    game: GameSession,
    /// The refutation of the last move, while that move is on offer.
    refutation: Option<Refutation>,
}

struct Refutation {
    warning: String,
    line: LineView,
}

impl OpenGame {
    /// This game with a coach. Its reason for being unranked is what brings the coach back.
    pub(crate) fn coached(mut self) -> Self {
        self.saved.unranked = Some(Unranked::Coached);
        self
    }

    pub(in crate::session) fn is_coached(&self) -> bool {
        self.saved.unranked == Some(Unranked::Coached)
    }
}

impl Session for TeachingGame {
    fn start(&mut self, context: &mut Context) -> Next {
        self.game.start(context)
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Next {
        match (self.refutation.take(), command) {
            (None, Command::Cell(cell)) => self.play(Move::Place(cell), context),
            (None, Command::Swap) => self.play(Move::Swap, context),
            (None, _) | (_, Command::Undo | Command::Quit) => self.game.command(command, context),
            (_, Command::Keep) => self.game.show_and_go_on(context),
            (Some(mut refutation), _) => {
                if !refutation.line.step(command, context) {
                    // A screen clears its messages at each answer.
                    if context.is_live {
                        context.emit(LearningEvent::Refuted(refutation.warning.clone()));
                    }
                    context.emit(Refusal::NotAnOption);
                }
                self.refutation = Some(refutation);
                Next::Ask(Prompt::TakeBack)
            }
        }
    }

    fn job_done(&mut self, result: JobResult, context: &mut Context) -> Next {
        let JobResult::LastMove(judged) = result else {
            return self.game.job_done(result, context);
        };
        let mistake = judged.filter(|judged| judged.is_mistake);
        self.refutation = mistake.and_then(|mistake| refute(&mistake, context));
        match self.refutation {
            Some(_) => Next::Ask(Prompt::TakeBack),
            None => self.game.next_turn(context),
        }
    }
}

impl TeachingGame {
    pub(in crate::session) fn new(game: OpenGame) -> Self {
        Self { game: GameSession::new(game), refutation: None }
    }

    fn play(&mut self, played: Move, context: &mut Context) -> Next {
        let moves_before = self.game.saved().game.moves().len();
        self.game.play(played, context);
        let saved = self.game.saved();
        if saved.game.moves().len() == moves_before || saved.outcome().is_some() {
            return self.game.next_turn(context);
        }
        let (record, pie_rule) = (Box::new(saved.record()), saved.game.pie_rule());
        Next::Run(Job::LastMove { record, pie_rule })
    }
}

fn refute(mistake: &Judged, context: &mut Context) -> Option<Refutation> {
    let warning = mistake.warning();
    let line = LineView::open(mistake.refutation_variation()?, &warning, context);
    context.emit(LearningEvent::Refuted(warning.clone()));
    line.conclude(context);
    Some(Refutation { warning, line })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Level;
    use crate::session::Activity;
    use crate::session::event::Event;
    use crate::session::play::setup;
    use crate::session::testing::Harness;
    use crate::store::Seat;

    /// A coached game on 3x3, where B2 wins and A1 loses.
    fn coached() -> Harness {
        let mut harness = Harness::new();
        harness.settings.size = "3".parse().unwrap();
        let opponent = setup::Against::Seat(Seat::Computer(Level::Hard.into()));
        let game = setup::new_game(&mut harness.context, &harness.settings, opponent, None);
        harness.begin(Activity::Game(game.coached()));
        harness
    }

    fn play(harness: &mut Harness, cell: &str) {
        harness.enter(cell);
        assert!(matches!(harness.next, Next::Run(Job::LastMove { .. })));
        harness.run_job();
    }

    #[test]
    fn a_mistake_is_refuted_and_taken_back_and_a_sound_move_is_answered() {
        let mut harness = coached();
        play(&mut harness, "a1");
        assert_eq!(harness.board().marks.labels.len(), 2);
        ["b", "nonsense"].into_iter().for_each(|line| harness.enter(line));
        assert_eq!(harness.prompt(), &Prompt::TakeBack);
        harness.enter("");
        assert_eq!(harness.latest_game().game.moves(), []);
        play(&mut harness, "b2");
        assert!(matches!(harness.next, Next::Run(Job::Move { .. })));
    }

    #[test]
    fn a_screen_keeps_the_warning_after_a_slip_of_the_hand() {
        let mut harness = coached();
        harness.context.is_live = true;
        play(&mut harness, "a1");
        harness.enter("b2");
        let is_warning =
            |event: &Event| matches!(event, Event::Learning(LearningEvent::Refuted(_)));
        assert!(harness.events.iter().any(is_warning));
    }

    #[test]
    fn a_mistake_can_be_kept_and_the_coach_stays_for_a_resumed_game() {
        let mut harness = coached();
        play(&mut harness, "a1");
        harness.enter("keep");
        assert!(harness.board().marks.labels.is_empty());
        assert!(matches!(harness.next, Next::Run(Job::Move { .. })));
        harness.command(Command::Quit);
        assert!(setup::resume_latest(&mut harness.context).unwrap().is_coached());
    }
}
