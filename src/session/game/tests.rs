use super::*;
use crate::players::Level;
use crate::rules::Color;
use crate::session::event::Award;
use crate::session::setup;
use crate::session::testing::Harness;
use crate::store::Name;
use crate::testing::cell;

fn win(harness: &mut Harness) {
    harness.begin_game(Seat::Computer(Level::Easy.into()));
    for (own, reply) in [("a1", "e1"), ("a2", "e2"), ("a3", "e3"), ("a4", "e4")] {
        harness.exchange(own, reply);
    }
    harness.enter("a5");
}

#[test]
fn a_move_is_saved_at_the_clocks_time_before_the_computer_thinks() {
    let mut harness = Harness::new();
    harness.begin_game(Seat::Computer(Level::Hard.into()));
    assert!(harness.context.saved_games().is_empty());
    let later = harness.clock.advance_minutes(5);
    harness.enter("c3");
    assert!(matches!(
        harness.next,
        Next::Run(Job::Move { opponent: Opponent::Level(Level::Hard), .. })
    ));
    let saved = harness.latest_game();
    assert_eq!(saved.game.moves(), [Move::Place(cell("c3"))]);
    assert!(saved.last_played == later && saved.started < later);
}

#[test]
fn a_game_left_while_the_computer_thinks_resumes_with_its_turn() {
    let mut harness = Harness::new();
    harness.begin_game(Seat::Computer(Level::Hard.into()));
    harness.enter("c3");
    harness.command(Command::Quit);
    assert!(harness.emitted(GameEvent::SavedForLater));
    let resumed = setup::resume_latest(&mut harness.context).unwrap();
    harness.begin(Activity::Game(resumed));
    assert!(harness.emitted(GameEvent::Thinking(Color::Blue)));
}

#[test]
fn undo_takes_back_the_reply_too_and_unranks_once() {
    let mut harness = Harness::new();
    harness.begin_game(Seat::Computer(Level::Hard.into()));
    harness.enter("undo");
    assert_eq!(harness.refusal(), Some(&Refusal::NothingToUndo));
    for is_first_time in [true, false] {
        harness.exchange("c3", "a1");
        harness.enter("undo");
        let undone = ["c3", "a1"].map(|name| Move::Place(cell(name)));
        assert!(harness.emitted(GameEvent::TookBack(undone.into())));
        assert_eq!(harness.emitted(GameEvent::BecameUnranked(Unranked::Undo)), is_first_time);
    }
    assert_eq!(harness.latest_game().game.moves(), []);
}

#[test]
fn asking_for_a_hint_unranks_the_game_before_the_hint_is_known() {
    let mut harness = Harness::new();
    harness.begin_game(Seat::Computer(Level::Hard.into()));
    harness.enter("hint");
    assert!(matches!(harness.next, Next::Run(Job::Hint { .. })));
    assert_eq!(harness.latest_game().unranked, Some(Unranked::Help));
}

#[test]
fn a_win_scores_once() {
    let mut harness = Harness::new();
    win(&mut harness);
    let (name, opponent) = (harness.context.name().clone(), Level::Easy.into());
    assert!(harness.emitted(GameEvent::Awarded(Award::Points { name, opponent, points: 10 })));
    harness.clock.advance_minutes(1);
    win(&mut harness);
    assert!(harness.emitted(GameEvent::Awarded(Award::Repeat)));
}

fn timed(control: &str, opponent: Seat) -> Harness {
    let mut harness = Harness::new();
    harness.settings.pace.clock = Some(control.parse().unwrap());
    harness.begin_game(opponent);
    harness
}

fn seconds_left(harness: &mut Harness) -> [u64; 2] {
    let remaining = harness.latest_game().clocks.unwrap().remaining;
    Color::ALL.map(|color| remaining[color].as_secs())
}

#[test]
fn a_move_costs_its_time_and_earns_the_increment_and_leaving_stops_the_clock() {
    let mut harness = timed("5+3", Seat::Person(Name::guest()));
    harness.clock.advance_minutes(1);
    harness.enter("c3");
    assert_eq!(seconds_left(&mut harness), [243, 300]);
    harness.clock.advance_minutes(2);
    harness.command(Command::TimePassed);
    assert_eq!(seconds_left(&mut harness), [243, 180]);
    ["c3", "quit"].into_iter().for_each(|line| harness.enter(line));
    harness.clock.advance_minutes(600);
    let resumed = setup::resume_latest(&mut harness.context).unwrap();
    harness.begin(Activity::Game(resumed));
    harness.enter("a1");
    assert_eq!(seconds_left(&mut harness), [243, 183]);
}

#[test]
fn running_out_loses_whether_a_late_move_comes_or_none() {
    for command in [Command::Cell(cell("c3")), Command::TimePassed, Command::Quit] {
        let mut harness = timed("1+5", Seat::Computer(Level::Hard.into()));
        harness.command(Command::TimePassed);
        assert!(matches!(harness.prompt(), Prompt::Move { .. }));
        harness.clock.advance_minutes(1);
        harness.command(command);
        assert!(harness.emitted(GameEvent::Decided("BLUE WINS! (Red Ran Out of Time)".to_owned())));
        let saved = harness.latest_game();
        assert_eq!((saved.outcome().unwrap().winner, saved.game.moves().len()), (Color::Blue, 0));
        assert!(setup::resume_latest(&mut harness.context).is_none());
    }
}

#[test]
fn master_plans_its_time_and_is_not_charged_for_a_suspension() {
    let mut harness = timed("5+0", Seat::Computer(Level::Master.into()));
    harness.enter("c3");
    let Next::Run(Job::Move { time, .. }) = harness.next else { panic!("no move is wanted") };
    assert!((Duration::from_secs(5)..Duration::from_secs(60)).contains(&time.0), "{time}");
    harness.clock.advance_minutes(5);
    harness.finish_job(JobResult::Move(Move::Place(cell("a1"))));
    assert!((240..300).contains(&seconds_left(&mut harness)[1]));
}

#[test]
fn redo_plays_again_what_was_undone_until_another_move_is_made() {
    let mut harness = Harness::new();
    harness.begin_game(Seat::Computer(Level::Hard.into()));
    harness.exchange("c3", "a1");
    harness.exchange("c4", "a2");
    ["undo", "undo", "redo"].into_iter().for_each(|line| harness.enter(line));
    assert_eq!(
        harness.latest_game().game.moves(),
        ["c3", "a1"].map(|name| Move::Place(cell(name)))
    );
    harness.exchange("e5", "a3");
    harness.enter("redo");
    assert_eq!(harness.refusal(), Some(&Refusal::NothingToRedo));
}

#[test]
fn a_handicap_is_unranked_is_saved_and_stays_with_its_player_in_a_rematch() {
    let mut harness = Harness::new();
    harness.settings.handicap = "2".parse().unwrap();
    harness.begin_game(Seat::Computer(Level::Hard.into()));
    harness.enter("resign");
    let saved = harness.latest_game();
    assert_eq!(
        (saved.unranked, saved.game.start().stones(Color::Red).len()),
        (Some(Unranked::Handicap), 2)
    );
    harness.enter("r");
    assert!(harness.emitted(GameEvent::Handicap(harness.settings.handicap, Color::Blue)));
    assert!(harness.emitted(GameEvent::Thinking(Color::Red)));
}
