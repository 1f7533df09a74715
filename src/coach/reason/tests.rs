//! Every reason that is given in a sample of games is checked: its links by exhaustive search
//! inside their carriers, and whatever it says of the whole game by the solver.

use std::collections::{BTreeSet, HashMap};

use super::{Critique, Kind, Reason, Slip, purpose, purposes};
use crate::coach::lesson::course;
use crate::limits::Limits;
use crate::players::Level;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, CellSet, Color, Game, Move, PieRule, Position, Size};
use crate::solver::Solver;
use crate::testing::{cell, random_position};
use crate::theory::brute_force::with_stones;
use crate::theory::ladder::Ladder;
use crate::theory::linkage::{BOTH_EDGES, End, Linkage, Route};

/// A larger carrier takes too long to search exhaustively.
const MOST_SEARCHED: usize = 10;

fn winner(solver: &mut Solver, position: &Position) -> Color {
    solver.solve(position, &Limits::default()).winner.unwrap()
}

/// Whether `stones` join the route's ends. Chains on one edge are as good as joined.
fn is_joined(size: Size, route: &Route, stones: CellSet) -> bool {
    let edges = size.edges(route.color);
    let [from, to] = route.ends.map(|end| match end {
        End::Edge(edge) => edges[edge],
        End::Stone(stone) => stone.into(),
    });
    let along = |reach: CellSet, edge: &CellSet| match (reach & *edge).is_empty() {
        true => reach,
        false => reach | edge.flood(stones),
    };
    !(edges.iter().chain(&edges).fold(from.flood(stones), along) & to).is_empty()
}

/// Whether the route's owner, moving second inside `free`, joins its ends.
fn holds(
    (size, route): (Size, &Route),
    (stones, free): (CellSet, CellSet),
    known: &mut HashMap<(CellSet, CellSet), bool>,
) -> bool {
    if let Some(&result) = known.get(&(stones, free)) {
        return result;
    }
    let result = is_joined(size, route, stones)
        || is_joined(size, route, stones | free)
            && free.iter().all(|cut| {
                let left = free - cut.into();
                let after = |reply: Cell| (stones | reply.into(), left - reply.into());
                left.iter().any(|reply| holds((size, route), after(reply), known))
            });
    known.insert((stones, free), result);
    result
}

fn check_route(solver: &mut Solver, position: &Position, route: &Route) {
    assert!((route.carrier & position.occupied()).is_empty(), "{position} {route:?}");
    let key: CellSet = route.key.into_iter().collect();
    let keyed = with_stones(position, route.color, key).with_to_move(!route.color);
    let free = route.carrier - key;
    if route.ends.iter().all(|end| BOTH_EDGES.contains(end)) {
        let worst = with_stones(&keyed, !route.color, keyed.free() - free);
        assert_eq!(winner(solver, &worst), route.color, "{position} {route:?}");
    } else if free.len() <= MOST_SEARCHED {
        let start = (keyed.stones(route.color), free);
        let is_sound = holds((position.size(), route), start, &mut HashMap::new());
        assert!(is_sound, "{position} {route:?}");
    }
}

/// The line alternates from `start`, whose side to move pushes the ladder unless it `is_blocking`.
fn check_ladder(solver: &mut Solver, start: &Position, reason: &Reason, is_blocking: bool) {
    let pusher = if is_blocking { !start.to_move() } else { start.to_move() };
    let end = reason.ladder.iter().fold(*start, |at, &cell| at.play(cell).unwrap());
    let edge = usize::from(reason.clause.contains("south") || reason.clause.contains("east"));
    let ends = [End::Stone(reason.ladder[usize::from(is_blocking)]), End::Edge(edge)];
    let link = Linkage::of(&end, pusher).link(ends);
    assert_eq!(link.is_none(), reason.clause.contains("no escape"), "{start}: {}", reason.clause);
    link.iter().for_each(|link| check_route(solver, &end, link));
}

fn check(solver: &mut Solver, before: &Position, played: Cell, reason: &Reason) {
    let (mover, after) = (before.to_move(), before.play(played).unwrap());
    for route in &reason.routes {
        check_route(solver, if route.color == mover { &after } else { before }, route);
    }
    let mut all_lose = |position: &Position, moves: CellSet| {
        let losing = solver.solve_every_move(position, &Limits::default()).losing_moves;
        let spared = moves - losing - position.winning_cells(position.to_move());
        assert!(spared.is_empty(), "{position}: {played} {}", reason.clause);
    };
    match reason.kind {
        Kind::CompletesChain => assert_eq!(after.winner(), Some(mover)),
        Kind::StopsWin => all_lose(before, before.free() - played.into()),
        Kind::MustPlay => all_lose(before, before.free() - reason.must_play),
        Kind::NeededElsewhere => all_lose(before, played.into()),
        Kind::ThreatensWin => all_lose(&after, after.free() - reason.must_play),
        Kind::KeepsConnection => assert_eq!(winner(solver, &after), mover),
        Kind::DeadCell | Kind::CapturedCell => {
            let passed = before.with_to_move(!mover);
            assert_eq!(winner(solver, &after), winner(solver, &passed), "{before}: {played}");
        }
        Kind::LadderWithEscape | Kind::LadderWithoutEscape => {
            check_ladder(solver, before, reason, false);
        }
        Kind::HoldsLadder | Kind::FollowsLadder => check_ladder(solver, before, reason, true),
        Kind::MakesEscape => check_ladder(solver, &after.with_to_move(mover), reason, false),
        Kind::SpoilsEscape => check_ladder(solver, &before.with_to_move(!mover), reason, false),
        _ => {}
    }
}

/// The positions of the lessons and of some quick games, each with its last move.
fn sample() -> Vec<(Position, Option<Cell>)> {
    let steps = course().unwrap().into_iter().flat_map(|lesson| lesson.steps);
    let mut sample: Vec<_> = steps.map(|step| (step.position, step.last_move)).collect();
    // Ladders with an escape, which Blue must do more than follow.
    let ladders = [
        "R....../R....../R....../R....../RBBBBBB/RR...R./BB..... B",
        "R....../R....../R....../RBBBBBB/RRR..R./BB..R../..B.... B",
    ];
    sample.extend(ladders.map(|position| (position.parse().unwrap(), None)));
    let mut rng = Rng::new(Seed(1));
    for _ in 0..6 {
        let mut game = Game::new(random_position(Size::of::<6>(), 4, &mut rng), PieRule::Off);
        while game.outcome().is_none() {
            let chosen = Level::Hard.player().choose(&game, &Limits::default(), &mut rng).chosen;
            let (Move::Place(cell), Ok(())) = (chosen, game.play(chosen)) else { break };
            sample.push((*game.position(), Some(cell)));
        }
    }
    sample.retain(|(position, _)| position.winner().is_none() && position.free().len() <= 34);
    sample
}

#[test]
fn every_kind_of_reason_is_true_and_is_given_for_a_move_that_the_solver_agrees_on() {
    let (mut solver, mut confirmed) = (Solver::new(), BTreeSet::new());
    for (position, last_move) in sample() {
        let solution = solver.solve_every_move(&position, &Limits::default());
        let is_won = !solution.winning_moves.is_empty();
        for played in position.free() {
            let wins = solution.winning_moves.contains(played);
            let mut reasons = purposes(&position, played, last_move);
            confirmed.extend(reasons.iter().filter(|_| wins).map(|reason| reason.kind));
            if is_won && !wins {
                let after = position.play(played).unwrap();
                let reply = solver.solve(&after, &Limits::default()).best_move;
                let slip = Slip { last_move, played, reply, best: solution.best_move };
                let fault = Critique::of(&position, slip).fault;
                confirmed.extend(fault.iter().map(|fault| fault.kind));
                reasons.extend(fault);
            }
            reasons.iter().for_each(|reason| check(&mut solver, &position, played, reason));
        }
    }
    // The two after these concern the pie rule, and are tested with the review.
    assert_eq!(confirmed.len(), Kind::UnevenOpening as usize, "{confirmed:?}");
    let ids: Vec<String> = course().unwrap().into_iter().map(|lesson| lesson.id).collect();
    assert!(confirmed.iter().all(|kind| ids.iter().any(|id| id == kind.lesson())));
}

#[test]
fn the_reason_is_what_the_stone_does() {
    for (position, name, expected) in [
        (".R./.R./B.B R", "b3", "completes Red's chain"),
        ("R.R/BB./... R", "c2", "stops Blue from winning at once"),
        ("...../...R./..B../..R../..... R", "d3", "saves Red's bridge from D2 to C4"),
        ("...../...R./..B../..R../..... B", "d3", "cuts through Red's bridge from D2 to C4"),
        (
            "BBBB./...../BBRBB/B..BB/...BB R",
            "b4",
            "makes a second-row edge template that joins C3 to the south edge safely",
        ),
        (
            "....../...RBB/....RR/.BR.BR/BBBBBR/...... B",
            "d3",
            "attacks two of Red's links at once, C4 to D2 and C4 to E3, which both need that cell",
        ),
        (
            "R....../R....../R....../R....../RBBBBBB/RR...R./BB..... R",
            "c6",
            "pushes Red's second-row ladder along the south edge, which has an escape at F6",
        ),
        (
            "R....../R....../R....../R....../RBBBBBB/RRR..../BB..... B",
            "c7",
            "holds Red's second-row ladder along the south edge, which has no escape and ends at G7",
        ),
    ] {
        let reason = purpose(&position.parse().unwrap(), cell(name), None);
        assert_eq!(reason.map(|reason| reason.clause).as_deref(), Some(expected), "{position}");
    }
}

#[test]
fn a_stone_that_does_nothing_gets_no_reason() {
    let position = "......./......./......./...R.../......./......./....... B".parse().unwrap();
    assert_eq!(purposes(&position, cell("a1"), None), []);
}

#[test]
fn a_ladder_that_could_jump_to_a_stone_ahead_is_not_said_to_have_no_escape() {
    let escape = |sixth_row| {
        let position = format!("R....../R....../R....../RBBBBBB/RR...../{sixth_row}/....... R");
        Ladder::pushed_at(&position.parse().unwrap(), cell("c5")).map(|ladder| ladder.escape)
    };
    assert_eq!(escape("BB....."), Some(None));
    assert_eq!(escape("BB...R."), Some(Some(cell("f6"))));
}
