use super::*;
use crate::players::Level;
use crate::rules::Color;
use crate::session::event::Award;
use crate::session::play::setup;
use crate::session::testing::Harness;
use crate::store::Name;
use crate::store::settings::Turn;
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
    assert!(harness.saved_games().is_empty());
    let later = harness.clock.advance_minutes(5);
    harness.enter("c3");
    assert!(matches!(
        harness.next,
        Next::Run(Job::Move { entrant: Entrant::Ours(Opponent::Level(Level::Hard)), .. })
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
        harness.exchange("a1", "b1");
        harness.command(Command::TimePassed);
        assert!(matches!(harness.prompt(), Prompt::Move { .. }));
        harness.clock.advance_minutes(2);
        harness.command(command);
        assert!(harness.emitted(GameEvent::Decided("BLUE WINS! (Red Ran Out of Time)".to_owned())));
        let saved = harness.latest_game();
        assert_eq!((saved.outcome().unwrap().winner, saved.game.moves().len()), (Color::Blue, 2));
        assert!(setup::resume_latest(&mut harness.context).is_err());
    }
}

#[test]
fn running_out_before_ones_first_move_is_no_game() {
    for turn in [Turn::First, Turn::Second] {
        let mut harness = Harness::new();
        (harness.settings.turn, harness.settings.pace.clock) = (turn, Some("1+0".parse().unwrap()));
        harness.begin_game(Seat::Computer(Level::Hard.into()));
        if turn == Turn::Second {
            harness.finish_job(JobResult::Move(Move::Place(cell("c3"))));
        }
        harness.clock.advance_minutes(1);
        harness.command(Command::TimePassed);
        assert!(harness.emitted(GameEvent::Aborted) && !harness.emitted(GameEvent::Ended));
        assert!(harness.saved_games().is_empty());
    }
}

#[test]
fn undo_restores_the_clocks_and_no_round_of_it_gains_time() {
    let mut harness = timed("2+20", Seat::Computer(Level::Hard.into()));
    harness.clock.advance_minutes(1);
    for _ in 0..3 {
        harness.exchange("c3", "a1");
        assert_eq!(seconds_left(&mut harness), [80, 140]);
        ["undo", "redo", "undo"].into_iter().for_each(|line| harness.enter(line));
        assert_eq!(seconds_left(&mut harness), [60, 120]);
    }
    harness.exchange("c3", "a1");
    harness.enter("quit");
    let resumed = setup::resume_latest(&mut harness.context).unwrap();
    harness.begin(Activity::Game(resumed));
    harness.enter("undo");
    assert_eq!(seconds_left(&mut harness), [60, 120]);
}

#[test]
fn a_person_is_asked_once_before_anything_unranks_the_game() {
    for word in ["hint", "explain", "undo"] {
        let mut harness = Harness::new();
        harness.context.is_attended = true;
        harness.begin_game(Seat::Computer(Level::Hard.into()));
        harness.exchange("c3", "a1");
        harness.enter(word);
        assert_eq!(harness.prompt(), &Prompt::Unrank);
        harness.enter("");
        assert!(harness.emitted(GameEvent::StaysRanked) && harness.latest_game().is_at_stake());
        [word, "y"].into_iter().for_each(|line| harness.enter(line));
        assert!(!harness.latest_game().is_at_stake());
        harness.command(Command::Explain);
        assert!(matches!(harness.prompt(), Prompt::Move { .. }));
    }
}

#[test]
fn leaving_before_the_first_move_ends_no_game() {
    let mut harness = Harness::new();
    harness.begin_game(Seat::Computer(Level::Hard.into()));
    harness.enter("quit");
    assert!(harness.emitted(GameEvent::LeftUnplayed) && !harness.emitted(GameEvent::Ended));
}

#[test]
fn master_plans_its_time() {
    let mut harness = timed("5+0", Seat::Computer(Level::Master.into()));
    harness.enter("c3");
    let Next::Run(Job::Move { time, .. }) = harness.next else { panic!("no move is wanted") };
    assert!((Duration::from_secs(5)..Duration::from_secs(60)).contains(&time.0), "{time}");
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
