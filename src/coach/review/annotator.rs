//! The chances and the best lines of a game's positions, by proof or else by search.

use std::collections::HashMap;

use super::judged::{Chance, Judged, MISTAKE, Resistance, SLIP, Why};
use crate::budget::Budget;
use crate::coach::variation::{placed, winning_line};
use crate::format::event::{Action, Event};
use crate::format::record::Step;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Color, Move, Position};
use crate::search::{Engine, Goal, favours_swap};
use crate::solver::Solver;

/// With so few free cells, the solver has a turn before the search.
const SOLVABLE_CELLS: usize = 42;
/// Further on, a line that is not proven means little.
const LONGEST_GUESS: usize = 7;

#[derive(Clone)]
struct Finding {
    chance: Chance,
    line: Vec<Cell>,
}

pub(super) struct Annotator {
    engine: Engine,
    solver: Solver,
    rng: Rng,
    limits: Limits,
    known: HashMap<Position, Finding>,
}

impl Annotator {
    pub(super) fn new(net: &Net, limits: &Limits) -> Self {
        Self {
            engine: Engine::master(net),
            solver: Solver::new().guided_by(net),
            rng: Rng::new(Seed(0)),
            limits: limits.clone(),
            known: HashMap::new(),
        }
    }

    pub(super) fn judge(&mut self, number: usize, step: Step) -> Judged {
        let Event { color, action } = step.event;
        let start = step.before.with_to_move(color);
        let end = step.event.apply(start).unwrap_or(start);
        let Finding { chance: after, line: continuation } = match action.gives_up() {
            true => {
                Finding { chance: Chance::certain(start.winner().unwrap_or(!color)), line: vec![] }
            }
            false => self.find(&end, false),
        };
        // What is known of a position leaves the pie rule aside, so a swap must not add to it.
        let played = step.stone().filter(|_| !action.is_swap()).map(|cell| {
            let line = [cell].into_iter().chain(continuation.iter().copied());
            Finding { chance: after, line: line.collect() }
        });
        if let Some(played) = &played
            && after.is_win_for(color)
            && start.winner().is_none()
        {
            // No move is better than one that is proven to win.
            let line = self.proven_line(&start, color, &played.line);
            self.known.insert(start, Finding { chance: after, line });
        }
        let mut finding = self.find(&start, after.is_proven);
        if let (Some(played), false) = (played, finding.chance.is_proven) {
            finding = self.with_hindsight(&start, finding, played);
            self.known.insert(start, finding.clone());
        }
        let shown = |chance: Chance, line: Vec<Cell>| {
            placed(line.into_iter().take(if chance.is_proven { usize::MAX } else { LONGEST_GUESS }))
        };
        let is_good_swap =
            action == Action::SwapPieces && after.of(color) > finding.chance.of(color);
        let (before, best_line) = match is_good_swap {
            true => (after, vec![Move::Swap]),
            false => (finding.chance, shown(finding.chance, finding.line)),
        };
        Judged {
            number,
            step,
            before,
            after,
            best_line,
            is_open_to_swap: false,
            continuation: shown(after, continuation),
            resistance: None,
            why: Why::Unknown,
        }
    }

    /// Whether the best move in a lost position is proven to leave the winner fewer ways to go
    /// right than the one that was played.
    pub(super) fn tougher_defence(&mut self, judged: &Judged) -> Option<Resistance> {
        let (Move::Place(best), played) = (judged.best()?, judged.step.stone()?) else {
            return None;
        };
        let [by_best, by_played] = [best, played].map(|cell| judged.start().play(cell).ok());
        let (by_best, by_played, limits) = (by_best?, by_played?, self.part(0.25));
        let refuted = self.solver.solve_every_move(&by_best, &limits).losing_moves;
        let after_best = (by_best.free() - refuted).len();
        let after_played = self.solver.solve_every_move(&by_played, &limits).winning_moves.len();
        (after_best < after_played).then_some(Resistance::FewerWins { after_best, after_played })
    }

    /// The second player takes the better side, so the best opening is the most even one.
    pub(super) fn allow_for_swap(&mut self, opening: &mut Judged, reply: Option<&mut Judged>) {
        let (opener, start) = (opening.step.event.color, opening.step.before);
        let (true, Some(played)) = (start.occupied().is_empty(), opening.step.stone()) else {
            return;
        };
        let after_choice =
            |Chance { red, is_proven }| Chance::new(opener, red.min(1.0 - red), is_proven);
        let by_playing = opening.after;
        let (mut best, mut worth) = (played, after_choice(by_playing));
        let start = start.with_to_move(opener);
        if let (Some(even), _) = self.engine.even_opening(&start, &self.limits, &mut self.rng)
            && let Ok(next) = start.play(even)
        {
            let other = after_choice(self.find(&next, false).chance);
            if other.of(opener) > worth.of(opener) + SLIP {
                (best, worth) = (even, other);
            }
        }
        (opening.before, opening.after) = (worth, after_choice(by_playing));
        (opening.best_line, opening.is_open_to_swap) = (vec![Move::Place(best)], true);
        if favours_swap(by_playing.of(!opener)) {
            opening.continuation = vec![Move::Swap];
        }
        let Some(reply) = reply else {
            return;
        };
        if favours_swap(by_playing.of(!opener)) {
            reply.best_line = vec![Move::Swap];
        }
        // Chances go by colour, and a change of sides leaves the colours' chances as they were.
        match reply.step.event.action {
            Action::SwapSides => (opening.before, opening.after) = (by_playing, by_playing),
            _ => reply.before = opening.after,
        }
    }

    /// Corrects an estimate that the game itself refutes, as a long ladder does. Otherwise the
    /// chances would jump where the search first sees the end, and no move would be to blame.
    fn with_hindsight(&mut self, start: &Position, estimate: Finding, played: Finding) -> Finding {
        let worth = |finding: &Finding| finding.chance.of(start.to_move());
        let surprise = worth(&played) - worth(&estimate);
        match estimate.line.first() {
            _ if surprise >= MISTAKE => played,
            Some(&best) if surprise <= -MISTAKE && played.line.first() == Some(&best) => {
                let other = self.search(start, Goal::ChanceAmong(start.free() - best.into()), 0.5);
                if worth(&other) > worth(&played) { other } else { played }
            }
            _ => estimate,
        }
    }

    fn find(&mut self, position: &Position, is_near_proof: bool) -> Finding {
        if let Some(finding) = self.known.get(position) {
            return finding.clone();
        }
        let finding = match is_near_proof || position.free().len() <= SOLVABLE_CELLS {
            true => {
                self.prove(position).unwrap_or_else(|| self.search(position, Goal::Chance, 0.5))
            }
            false => self.search(position, Goal::Chance, 1.0),
        };
        self.known.insert(*position, finding.clone());
        finding
    }

    fn prove(&mut self, position: &Position) -> Option<Finding> {
        let winner = self.solver.solve(position, &self.part(0.5)).winner?;
        let line = self.proven_line(position, winner, &[]);
        Some(Finding { chance: Chance::certain(winner), line })
    }

    fn proven_line(&mut self, position: &Position, winner: Color, known: &[Cell]) -> Vec<Cell> {
        let budget = Budget::new(&self.part(0.1));
        winning_line(&mut self.solver, &budget, (position, winner), known)
    }

    fn search(&mut self, position: &Position, goal: Goal, share: f32) -> Finding {
        let analysis = self.engine.analyze(position, goal, &self.part(share), &mut self.rng);
        let chance = Chance::new(position.to_move(), analysis.chance, analysis.is_proven);
        let line = match Color::ALL.into_iter().find(|&color| chance.is_win_for(color)) {
            Some(winner) => self.proven_line(position, winner, analysis.main_line()),
            None => analysis.main_line().to_vec(),
        };
        Finding { chance, line }
    }

    fn part(&self, share: f32) -> Limits {
        Limits { time: self.limits.time.map(|time| time.mul_f32(share)), ..self.limits.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::testing::{cell, cells};
    use crate::theory::brute_force::with_stones;

    /// Red's finding in `start`, once the game has shown E5, thought worth 70%, to be worth `truth`.
    fn corrected(start: &Position, truth: Chance) -> Finding {
        let limits = Limits { nodes: Some(30), ..Limits::default() };
        let by_e5 = |chance| Finding { chance, line: vec![cell("e5")] };
        let estimate = by_e5(Chance::new(Color::Red, 0.7, false));
        Annotator::new(&Net::Small, &limits).with_hindsight(start, estimate, by_e5(truth))
    }

    fn empty() -> Position {
        Position::empty(Size::of::<9>(), Color::Red)
    }

    #[test]
    fn a_move_that_the_game_refutes_is_not_called_best() {
        let Finding { chance, line } = corrected(&empty(), Chance::certain(Color::Blue));
        assert_ne!(line[0], cell("e5"));
        assert!(chance.red > 0.5 && !chance.is_proven, "{chance:?}");
    }

    #[test]
    fn a_forced_move_passes_its_refutation_back() {
        let start = with_stones(&empty(), Color::Blue, cells("a5 b5 c5 d5 f5 g5 h5 i5"));
        let start = with_stones(&start, Color::Red, cells("a3 a4 b4 i4 a6 h6 i6 i7"));
        let truth = Chance::new(Color::Red, 0.1, false);
        let Finding { chance, line } = corrected(&start, truth);
        assert_eq!((chance, line), (truth, vec![cell("e5")]));
    }

    #[test]
    fn only_a_large_gain_lifts_the_estimate() {
        for (truth, expected) in [(0.95, 0.95), (0.75, 0.7)] {
            let finding = corrected(&empty(), Chance::new(Color::Red, truth, false));
            assert_eq!(finding.chance.red, expected);
        }
    }
}
