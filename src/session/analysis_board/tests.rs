use super::event::{AnalysisEvent, AnalysisRefusal, Panel};
use super::open::OpenStudy;
use crate::coach::adviser::AnalysisRequest;
use crate::coach::review::{Effort, Review, ReviewRequest};
use crate::format::read;
use crate::players::Level;
use crate::rules::{Color, Move, PieRule, Size};
use crate::search::{Analysis, Candidate};
use crate::session::event::{Event, GameEvent, LearningEvent};
use crate::session::job::Job;
use crate::session::prompt::Prompt;
use crate::session::testing::Harness;
use crate::session::{Activity, JobResult, Next};
use crate::store::{Name, Seat, Unranked};
use crate::testing::cell;

fn studying(moves: &str) -> Harness {
    let mut harness = Harness::new();
    harness.context.is_live = true;
    let record = read(moves.as_bytes(), Size::of::<5>()).next().unwrap().unwrap();
    harness.begin(Activity::AnalysisBoard(Box::new(record.into())));
    harness
}

fn analysis_events(harness: &Harness) -> impl DoubleEndedIterator<Item = &AnalysisEvent> {
    harness
        .events
        .iter()
        .filter_map(|event| if let Event::Analysis(event) = event { Some(event) } else { None })
}

fn panel(harness: &Harness) -> &Panel {
    analysis_events(harness)
        .find_map(|event| if let AnalysisEvent::Panel(panel) = event { Some(panel) } else { None })
        .unwrap()
}

fn asked(harness: &Harness) -> Option<AnalysisRequest> {
    harness.events.iter().find_map(|event| {
        if let Event::StartJob(_, Job::Analysis(request)) = event { Some(*request) } else { None }
    })
}

fn answer(harness: &mut Harness, request: AnalysisRequest, name: &str, chance: f32, visits: u32) {
    let is_proven = chance == 0.0 || chance == 1.0;
    let best = Candidate {
        cell: cell(name),
        chance,
        is_proven,
        prior: 1.0,
        visits,
        line: vec![cell(name)],
    };
    harness.deliver(JobResult::Analysis(
        request,
        Analysis { chance, is_proven, candidates: vec![best], nodes: visits.into() },
    ));
}

#[test]
fn stepping_back_keeps_what_was_learned_and_takes_in_a_later_proof() {
    let mut harness = studying("c3");
    let first = asked(&harness).unwrap();
    answer(&mut harness, first, "b2", 0.4, 1000);
    harness.enter("b2");
    let second = asked(&harness).unwrap();
    harness.enter("back");
    answer(&mut harness, first, "e5", 0.9, 10);
    let best = |harness: &Harness| panel(harness).analysis.clone().unwrap().candidates.remove(0);
    assert_eq!((best(&harness).cell, best(&harness).chance), (cell("b2"), 0.4));
    answer(&mut harness, second, "d2", 1.0, 0);
    assert_eq!((best(&harness).chance, best(&harness).is_proven), (0.0, true));
    assert!(!panel(&harness).analysis.as_ref().unwrap().is_proven);
}

#[test]
fn every_edit_is_on_disk_at_once_and_can_be_undone() {
    let mut harness = studying("c3 b2");
    let stored = |harness: &Harness| {
        Vec::from_iter(harness.studies().iter().map(|study| study.record.to_sgf()))
    };
    ["0", "end", "b"].into_iter().for_each(|line| harness.enter(line));
    assert!(stored(&harness).is_empty());
    ["d4", "comment Better?", "delete", "undo"].into_iter().for_each(|line| harness.enter(line));
    assert!(matches!(&stored(&harness)[..], [only] if only.contains("(;W[b2])(;W[d4]C[Better?])")));
    harness.enter("quit");
    assert!(
        matches!(harness.next, Next::End)
            && analysis_events(&harness).any(|event| matches!(event, AnalysisEvent::Kept))
    );
}

#[test]
fn the_next_mistake_is_shown_where_it_was_made() {
    let mut harness = studying("a1 c3 b3 a5");
    harness.enter("mistake");
    assert!(
        analysis_events(&harness)
            .any(|event| matches!(event, AnalysisEvent::Refused(AnalysisRefusal::NoMistake)))
    );
    let record = read(b"a1 c3 b3 a5", Size::of::<5>()).next().unwrap().unwrap();
    let request = ReviewRequest::new(record, PieRule::Off, Effort::Nodes(1000));
    harness.deliver(JobResult::Review(Box::new(Review::quick(request))));
    harness.enter("m");
    assert_eq!(panel(&harness).move_number, 0);
    assert!(panel(&harness).remark.starts_with("1. Red A1"));
    assert!(harness.board().marks.heading.chart.as_ref().unwrap().points[1].unwrap().is_key);
}

/// The analysis board, opened after a game of these moves on 3x3.
fn studying_own_game(moves: [&str; 3]) -> Harness {
    let mut harness = Harness::new();
    (harness.context.is_live, harness.context.is_attended) = (true, true);
    harness.settings.size = Size::of::<3>();
    harness.begin_game(Seat::Person(Name::guest()));
    moves.into_iter().chain(["v"]).for_each(|line| harness.enter(line));
    harness
}

fn deliver_review(harness: &mut Harness) {
    let record = harness.latest_game().record();
    let review = Review::quick(ReviewRequest::new(record, PieRule::Off, Effort::Nodes(1000)));
    harness.deliver(JobResult::Review(Box::new(review)));
}

#[test]
fn a_mistake_in_ones_own_game_has_a_refutation_a_better_line_a_lesson_and_a_puzzle() {
    let mut harness = studying_own_game(["a1", "b2", "resign"]);
    harness.enter("why");
    assert!(
        analysis_events(&harness)
            .any(|event| matches!(event, AnalysisEvent::Refused(AnalysisRefusal::NotReviewed)))
    );
    deliver_review(&mut harness);
    assert!(harness.emitted(LearningEvent::MissedWinsKept(1)));
    harness.enter("mistake");
    for (word, winner) in [("better", Color::Red), ("why", Color::Blue)] {
        harness.enter(word);
        let marks = &harness.board().marks;
        assert_eq!(marks.labels.contains_key(&cell("a1")), word == "why");
        assert!(!marks.links.is_empty() && marks.links.iter().all(|link| link.color == winner));
    }
    let length = panel(&harness).line.len();
    harness.enter("back");
    assert_eq!(harness.board().position.occupied().len(), length - 1);
    ["next", "next"].into_iter().for_each(|line| harness.enter(line));
    assert!(panel(&harness).line.is_empty() && panel(&harness).is_at_mistake);
    harness.enter("lesson");
    assert!(matches!(harness.prompt(), Prompt::LessonStep | Prompt::Exercise(_)));
}

#[test]
fn the_coach_stays_at_a_resignation_that_was_a_mistake() {
    let mut harness = studying_own_game(["b2", "a1", "resign"]);
    deliver_review(&mut harness);
    ["mistake", "why"].into_iter().for_each(|line| harness.enter(line));
    let line = &panel(&harness).line;
    assert!(!line.is_empty() && !line.contains(&Move::Place(cell("a1"))), "{line:?}");
    harness.enter("retry");
    assert!(matches!(harness.prompt(), Prompt::Move { color: Color::Red, .. }));
}

#[test]
fn a_position_is_set_up_and_played_on_against_any_level() {
    let mut harness = studying("c3");
    ["blue", "a1", "a2", "clear c3, a2", "done", "turn red", "play easy"]
        .into_iter()
        .for_each(|line| harness.enter(line));
    harness.enter("resign");
    let saved = harness.latest_game();
    assert_eq!(saved.game.start().to_string(), "B..../...../...../...../..... R");
    assert_eq!(
        saved.against_computer(),
        Some((harness.context.name(), Color::Red, Level::Easy.into()))
    );
    assert_eq!(saved.unranked, Some(Unranked::FromAnotherGame));
}

#[test]
fn an_unfinished_game_is_unranked_by_anything_but_stepping_through_it() {
    let mut harness = Harness::new();
    harness.context.is_live = true;
    harness.begin_game(Seat::Computer(Level::Hard.into()));
    harness.exchange("c3", "a1");
    harness.enter("quit");
    let study = OpenStudy::from(harness.saved_games().remove(0));
    harness.begin(Activity::AnalysisBoard(Box::new(study)));
    harness.enter("back");
    assert!(asked(&harness).is_none() && harness.latest_game().is_at_stake());
    ["end", "comment Hmm"].into_iter().for_each(|line| harness.enter(line));
    assert!(harness.emitted(GameEvent::BecameUnranked(Unranked::Help)));
    harness.enter("pause");
    assert!(asked(&harness).is_some());
    ["end", "play", "e5"].into_iter().for_each(|line| harness.enter(line));
    assert_eq!(harness.saved_games().len(), 1);
    assert_eq!(harness.latest_game().unranked, Some(Unranked::Help));
}

#[test]
fn the_engine_judges_an_explored_move_that_its_search_passed_over() {
    let mut harness = studying_own_game(["a1", "b2", "resign"]);
    ["start", "explore"].into_iter().for_each(|line| harness.enter(line));
    let empty = AnalysisRequest::new(harness.board().position, PieRule::Off);
    answer(&mut harness, empty, "b2", 0.9, 1000);
    let after = asked(&harness).unwrap();
    assert_eq!(after.position.to_string(), "R../.../... B");
    answer(&mut harness, after, "b2", 0.75, 1000);
    let [judged] = &panel(&harness).explored[..] else { panic!() };
    assert_eq!((judged.cell, judged.chance), (cell("a1"), 0.25));
    assert_eq!(asked(&harness), Some(empty));
}

#[test]
fn a_game_opens_again_with_its_study_and_in_its_variation() {
    let mut harness = Harness::new();
    (harness.context.is_live, harness.context.is_attended) = (true, true);
    let open = |harness: &mut Harness, text: &str| {
        let record = read(text.as_bytes(), Size::of::<5>()).next().unwrap().unwrap();
        harness.begin(Activity::AnalysisBoard(Box::new(record.into())));
    };
    let game = "(;SZ[5];B[c3];W[b2])";
    open(&mut harness, game);
    ["back", "d4", "e1", "quit"].into_iter().for_each(|line| harness.enter(line));
    open(&mut harness, game);
    assert_eq!((panel(&harness).move_number, panel(&harness).is_on_main_line), (3, false));
    ["a1", "quit"].into_iter().for_each(|line| harness.enter(line));
    assert_eq!(harness.studies().len(), 1);
    let saved = harness.studies()[0].record.to_sgf();
    for cell in ["a2", "a3"] {
        open(&mut harness, &saved);
        [cell, "quit"].into_iter().for_each(|line| harness.enter(line));
    }
    assert_eq!(harness.studies().len(), 1);
    // The study lacks this record's comment, so it must not stand in for it.
    open(&mut harness, "(;SZ[5];B[c3]C[New];W[b2])");
    assert_eq!(panel(&harness).comment.as_deref(), Some("New"));
}

#[test]
fn a_pasted_link_opens_its_game() {
    let mut harness = studying("c3");
    harness.enter("https://hexworld.org/board/#7c1,a4b2");
    assert_eq!(harness.board().position.size(), Size::of::<7>());
}
