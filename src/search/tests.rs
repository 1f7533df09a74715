use std::num::NonZeroUsize;
use std::time::Duration;

use super::allowance::budget_for;
use super::graph::Graph;
use super::node::Proven;
use super::worker::Worker;
use super::{Engine, Goal, Parameters};
use crate::limits::{Limits, SearchClock};
use crate::net::Net;
use crate::rng::{Rng, Seed};
use crate::rules::{Color, Position, Size};
use crate::solver::{Solution, Solver};
use crate::testing::{cell, cells, random_position};
use crate::theory::brute_force::{BruteForce, sample_positions, with_stones};

fn within(nodes: u64, threads: usize) -> Limits {
    Limits { nodes: Some(nodes), threads: NonZeroUsize::new(threads).unwrap(), ..Limits::default() }
}

fn engine() -> Engine {
    Engine::new(Net::Small, Parameters::MASTER)
}

/// Each reading of the clock takes a millisecond.
fn ticking(time: Option<Duration>) -> Limits {
    Limits { time, clock: SearchClock::ticking(Duration::from_millis(1)), ..Limits::default() }
}

fn searched(position: &Position, steps: usize) -> (Worker<'static>, Graph) {
    let mut worker = Worker::new(&Net::Small, Parameters::MASTER, position.size(), Seed(1));
    let mut graph = worker.start(position);
    for _ in 0..steps {
        worker.simulate(&mut graph, None);
    }
    (worker, graph)
}

/// Early positions on 6x6, which take a search to prove, with their winning moves.
fn open_positions() -> impl Iterator<Item = (Position, Solution)> {
    let (mut rng, mut solver) = (Rng::new(Seed(1)), Solver::new());
    (0..12).map(move |_| {
        let position = random_position(Size::of::<6>(), 5 + rng.below(3), &mut rng);
        (position, solver.solve_every_move(&position, &Limits::default()))
    })
}

#[test]
fn the_graph_alone_proves_what_brute_force_does() {
    let mut brute = BruteForce::default();
    for position in sample_positions().step_by(23) {
        let (_, graph) = searched(&position, 300);
        let expected = Proven::for_mover(&position, brute.winner(&position));
        assert_eq!(graph.proof(), Some(expected), "{position}");
    }
}

#[test]
fn every_proven_move_agrees_with_the_solver_on_one_thread_and_several() {
    let mut rng = Rng::new(Seed(2));
    for ((position, truth), threads) in open_positions().zip([1, 3].into_iter().cycle()) {
        let limits = within(100_000, threads);
        let analysis = engine().analyze(&position, Goal::Chance, &limits, &mut rng);
        assert!(analysis.is_proven, "{position}");
        assert_eq!(analysis.chance, f32::from(!truth.winning_moves.is_empty()), "{position}");
        assert!(analysis.candidates[0].is_proven, "{position}");
        assert_eq!(analysis.candidates[0].chance, analysis.chance, "{position}");
        for candidate in analysis.candidates.iter().filter(|c| c.is_proven) {
            let wins = truth.winning_moves.contains(candidate.cell);
            assert_eq!(candidate.chance, f32::from(wins), "{position}");
        }
    }
}

#[test]
fn a_search_keeps_to_its_nodes_and_gives_a_legal_line() {
    let (mut rng, mut engine) = (Rng::new(Seed(3)), engine());
    for size in Size::all() {
        let position = random_position(size, size.side() - 1, &mut rng);
        let analysis = engine.analyze(&position, Goal::Chance, &within(12, 1), &mut rng);
        assert!(analysis.nodes <= 13, "{position}");
        assert_eq!(analysis.main_line().first().copied(), analysis.best_move());
        let mut line = analysis.main_line().iter();
        assert!(line.try_fold(position, |at, &cell| at.play(cell)).unwrap() != position);
    }
}

#[test]
fn a_stopped_search_still_has_a_move() {
    let (position, limits) = (Position::empty(Size::STANDARD, Color::Red), Limits::default());
    limits.stop.raise();
    let analysis = engine().analyze(&position, Goal::Chance, &limits, &mut Rng::new(Seed(4)));
    assert_eq!((analysis.nodes, analysis.is_proven), (0, false));
    assert!(analysis.best_move().is_some());
}

#[test]
fn the_work_below_a_move_is_kept() {
    let (mut rng, mut engine) = (Rng::new(Seed(5)), engine());
    let position = Position::empty(Size::of::<9>(), Color::Red);
    let first = engine.analyze(&position, Goal::Chance, &within(200, 1), &mut rng);
    let next = position.play(first.main_line()[0]).unwrap();
    let second = engine.analyze(&next, Goal::Chance, &within(1, 1), &mut rng);
    assert!(second.candidates.iter().map(|c| c.visits).sum::<u32>() > 5);
}

#[test]
fn a_thinned_graph_keeps_its_opinion_and_can_go_on_to_a_proof() {
    let searches = open_positions().map(|case| (searched(&case.0, 10), case));
    // A search that is over in a few steps has nothing to forget.
    let branching = searches.filter(|((_, graph), _)| graph.len() > 8);
    let branching: Vec<_> = branching.take(4).collect();
    assert_eq!(branching.len(), 4);
    for ((mut worker, graph), (position, truth)) in branching {
        let (best, size) = (graph.ranked_branches()[0].cell, graph.len());
        let mut graph = graph.thinned();
        assert!(graph.len() < size, "{position}");
        assert_eq!(graph.ranked_branches()[0].cell, best);
        while graph.proof().is_none() {
            worker.simulate(&mut graph, None);
        }
        assert_eq!(graph.proof(), truth.winner.map(|winner| Proven::for_mover(&position, winner)));
    }
}

#[test]
fn a_forced_move_takes_no_search_but_a_kept_lead_does() {
    let (mut rng, mut engine) = (Rng::new(Seed(6)), engine());
    let mut position = Position::empty(Size::of::<9>(), Color::Red);
    engine.analyze(&position, Goal::Chance, &within(300, 1), &mut rng);
    let again = engine.analyze(&position, Goal::Move, &within(20, 1), &mut rng);
    assert!(again.nodes > 0);

    // Blue needs only E5.
    for (color, names) in
        [(Color::Blue, "a5 b5 c5 d5 f5 g5 h5 i5"), (Color::Red, "a3 a4 b4 i4 a6 h6 i6 i7")]
    {
        position = with_stones(&position, color, cells(names));
    }
    let forced = engine.analyze(&position, Goal::Move, &within(300, 1), &mut rng);
    assert_eq!((forced.best_move(), forced.is_proven), (Some(cell("e5")), false));
    assert!(forced.nodes <= 1, "{}", forced.nodes);

    let no_time = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    let hurried = self::engine().analyze(&position, Goal::Move, &no_time, &mut rng);
    assert_eq!((hurried.best_move(), hurried.nodes), (Some(cell("e5")), 0));
}

#[test]
fn neither_the_search_nor_its_solver_takes_more_than_eight_threads() {
    for (allowed, taken) in [(1, 1), (8, 8), (64, 8)] {
        let limits = within(100, allowed);
        let budget = budget_for(&limits);
        assert_eq!([budget.threads().get(), budget.part(0.5).threads.get()], [taken; 2]);
    }
}

#[test]
fn a_search_uses_most_of_its_time_and_no_more() {
    let position = Position::empty(Size::STANDARD, Color::Red);
    for time in [100, 1000].map(Duration::from_millis) {
        let limits = ticking(Some(time));
        let started = limits.clock.now();
        engine().analyze(&position, Goal::Chance, &limits, &mut Rng::new(Seed(7)));
        let share = (limits.clock.now() - started).div_duration_f64(time);
        assert!((0.9..=1.05).contains(&share), "{share} of {time:?}");
    }
}

#[test]
fn a_search_with_no_limit_reports_until_it_is_stopped() {
    let (position, limits) = (Position::empty(Size::of::<9>(), Color::Red), ticking(None));
    let mut seen = Vec::new();
    let rng = &mut Rng::new(Seed(8));
    let last = engine().analyze_reporting(&position, Goal::Chance, &limits, rng, |snapshot| {
        seen.push(snapshot.nodes);
        // Beyond its first round.
        if snapshot.nodes > 2100 {
            limits.stop.raise();
        }
    });
    assert!(seen.len() > 10 && seen.is_sorted(), "{seen:?}");
    assert!((2100..2200).contains(&last.nodes), "{}", last.nodes);
    assert!(last.candidates.iter().map(|candidate| candidate.visits).sum::<u32>() > 1000);
}

#[test]
fn a_full_graph_is_thinned_and_the_search_goes_on_within_its_memory() {
    const MOST_NODES: usize = 100;
    let parameters = Parameters { graph_memory: MOST_NODES * 1184, ..Parameters::MASTER };
    let position = Position::empty(Size::of::<9>(), Color::Red);
    for threads in [1, 2] {
        let mut engine = Engine::new(Net::Small, parameters);
        let limits = within(1000, threads);
        let analysis = engine.analyze(&position, Goal::Chance, &limits, &mut Rng::new(Seed(9)));
        assert!(analysis.nodes >= 1000 && analysis.best_move().is_some(), "{analysis:?}");
        assert!(engine.last.unwrap().1.len() <= MOST_NODES + threads);
    }
}

#[test]
fn a_full_graph_ends_a_search_that_has_no_time_to_thin_it() {
    let parameters = Parameters { graph_memory: 10_000, ..Parameters::MASTER };
    let position = Position::empty(Size::of::<9>(), Color::Red);
    let (limits, rng) = (ticking(Some(Duration::from_millis(300))), &mut Rng::new(Seed(9)));
    let analysis =
        Engine::new(Net::Small, parameters).analyze(&position, Goal::Chance, &limits, rng);
    assert!((5..15).contains(&analysis.nodes), "{}", analysis.nodes);
}
