//! A verdict on every move of a game.

use std::collections::HashMap;

use crate::budget::Budget;
use crate::format::Record;
use crate::format::event::{Action, Event};
use crate::format::record::Step;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Color, Move, PieRule, Position};
use crate::search::{Engine, Goal, Parameters, favours_swap};
use crate::solver::Solver;

/// With so few free cells, the solver has a turn before the search.
const SOLVABLE_CELLS: usize = 42;
/// The least loss of winning chance that makes an estimated mistake.
const MISTAKE: f32 = 0.15;
/// The least that can be a deciding moment, in a game that was lost by degrees.
const SLIP: f32 = 0.05;
/// From a lower chance, a fall mostly shows the search catching up with a game already lost.
const HOPE: f32 = 0.2;
/// Under the pie rule, the openings that strong players use leave the opener about this much or more.
const FAIR_OPENING: f32 = 0.12;
const MOST_MOMENTS: usize = 3;
const LONGEST_LINE: usize = 8;

/// Red's chance of winning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chance {
    pub(crate) red: f32,
    pub(crate) is_proven: bool,
}

impl Chance {
    fn certain(winner: Color) -> Self {
        Self::new(winner, 1.0, true)
    }

    pub(crate) fn new(color: Color, chance: f32, is_proven: bool) -> Self {
        Self { red: if color == Color::Red { chance } else { 1.0 - chance }, is_proven }
    }

    pub(super) fn of(self, color: Color) -> f32 {
        Self::new(color, self.red, self.is_proven).red
    }

    fn is_win_for(self, color: Color) -> bool {
        self == Self::certain(color)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Judged {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) step: Step,
    pub(crate) before: Chance,
    pub(crate) after: Chance,
    /// The best move, then the best play after it. Empty if the game was already over.
    pub(crate) best_line: Vec<Move>,
    /// Whether it is a first stone under the pie rule.
    pub(crate) is_open_to_swap: bool,
}

impl Judged {
    pub(crate) fn best(&self) -> Option<Move> {
        self.best_line.first().copied()
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.before.is_proven && self.after.is_proven
    }

    pub(crate) fn throws_away_win(&self) -> bool {
        let mover = self.step.event.color;
        self.before.is_win_for(mover) && self.after.is_win_for(!mover)
    }

    pub(crate) fn is_mistake(&self) -> bool {
        self.is_slip() && self.loss() >= MISTAKE
    }

    /// When the best move was played, a fall in the chances only corrects the estimate before it.
    pub(super) fn is_slip(&self) -> bool {
        let Event { color, action } = self.step.event;
        let was_worse = self.best().is_some() && self.best() != action.to_move();
        let hope = if action.gives_up() { 0.5 } else { HOPE };
        let is_fair_opening = self.is_open_to_swap && self.after.of(color) >= FAIR_OPENING;
        was_worse && !is_fair_opening && self.before.of(color) >= hope && self.loss() >= SLIP
    }

    fn loss(&self) -> f32 {
        self.before.of(self.step.event.color) - self.after.of(self.step.event.color)
    }
}

#[derive(Clone)]
pub(crate) struct Review {
    pub(crate) record: Record,
    pub(crate) moves: Vec<Judged>,
}

/// Judges a game a move at a time. It works from the end, where proofs are short, so that they carry
/// back.
pub(crate) struct Reviewer {
    analyst: Analyst,
    pie_rule: PieRule,
    /// The moves that are still to be judged.
    steps: Vec<Step>,
    /// The moves that have been: the last ones of the game.
    review: Review,
}

impl Reviewer {
    /// Each position gets `limits`.
    pub(crate) fn new(record: Record, pie_rule: PieRule, net: &Net, limits: &Limits) -> Self {
        let (analyst, steps) = (Analyst::new(net, limits), record.moves());
        Self { analyst, pie_rule, steps, review: Review { record, moves: Vec::new() } }
    }

    /// Judges one more move, unless none is left.
    pub(crate) fn advance(&mut self) -> Option<&Review> {
        let step = self.steps.pop()?;
        let moves = &mut self.review.moves;
        moves.insert(0, self.analyst.judge(self.steps.len() + 1, step));
        if let ([opening, rest @ ..], []) = (&mut moves[..], &self.steps[..]) {
            let is_swapped = rest.first().is_some_and(|reply| reply.step.event.action.is_swap());
            if self.pie_rule == PieRule::On || is_swapped {
                self.analyst.allow_for_swap(opening, rest.first_mut());
            }
        }
        Some(&self.review)
    }
}

impl Review {
    /// Gives each position `limits`, and calls `advance` after each move.
    pub(crate) fn of(
        record: Record,
        pie_rule: PieRule,
        net: &Net,
        limits: &Limits,
        mut advance: impl FnMut(),
    ) -> Self {
        let mut reviewer = Reviewer::new(record, pie_rule, net, limits);
        while reviewer.advance().is_some() {
            advance();
        }
        reviewer.review
    }

    /// The costliest moves, in the order played. Among equals, the later ones decided the game.
    pub(crate) fn moments(&self) -> Vec<&Judged> {
        let mut moments: Vec<&Judged> =
            self.moves.iter().rev().filter(|judged| judged.is_slip()).collect();
        moments.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
        moments.truncate(MOST_MOMENTS);
        let worst = moments.first().map_or(0.0, |judged| judged.loss());
        moments.retain(|judged| judged.is_mistake() || judged.loss() >= worst / 2.0);
        moments.sort_by_key(|judged| judged.number);
        moments
    }
}

#[derive(Clone)]
struct Finding {
    chance: Chance,
    line: Vec<Cell>,
}

struct Analyst {
    engine: Engine,
    solver: Solver,
    rng: Rng,
    limits: Limits,
    known: HashMap<Position, Finding>,
}

impl Analyst {
    fn new(net: &Net, limits: &Limits) -> Self {
        Self {
            engine: Engine::new(net.clone(), Parameters::MASTER),
            solver: Solver::new().guided_by(net),
            rng: Rng::new(Seed(0)),
            limits: limits.clone(),
            known: HashMap::new(),
        }
    }

    fn judge(&mut self, number: usize, step: Step) -> Judged {
        let Event { color, action } = step.event;
        let start = step.before.with_to_move(color);
        let end = step.event.apply(start).unwrap_or(start);
        let after = match action.gives_up() {
            true => Chance::certain(start.winner().unwrap_or(!color)),
            false => self.find(&end, false).chance,
        };
        if let (Action::Place(cell), true) =
            (action, after.is_win_for(color) && start.winner().is_none())
        {
            // No move is better than one that is proven to win.
            self.known.insert(start, Finding { chance: after, line: vec![cell] });
        }
        let mut finding = self.find(&start, after.is_proven);
        if let (Action::Place(cell), false) = (action, finding.chance.is_proven) {
            let played = Finding { chance: after, line: vec![cell] };
            finding = self.with_hindsight(&start, finding, played);
            self.known.insert(start, finding.clone());
        }
        let best_line = finding.line.into_iter().take(LONGEST_LINE).map(Move::Place).collect();
        Judged { number, step, before: finding.chance, after, best_line, is_open_to_swap: false }
    }

    /// The second player takes the better side, so the best opening is the most even one.
    fn allow_for_swap(&mut self, opening: &mut Judged, reply: Option<&mut Judged>) {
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
            Some(&best) if surprise <= -MISTAKE && played.line == [best] => {
                let other = self.search(start, Goal::ChanceWithout(best), 0.5);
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
        let solution = self.solver.solve(position, &self.part(0.5));
        let chance = Chance::certain(solution.winner?);
        let budget = Budget::new(&self.part(0.1));
        let line = self.solver.line(position, &budget).take(LONGEST_LINE).collect();
        Some(Finding { chance, line })
    }

    fn search(&mut self, position: &Position, goal: Goal, share: f32) -> Finding {
        let analysis = self.engine.analyse(position, goal, &self.part(share), &mut self.rng);
        Finding {
            chance: Chance::new(position.to_move(), analysis.chance, analysis.is_proven),
            line: analysis.main_line().to_vec(),
        }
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
        Analyst::new(&Net::Small, &limits).with_hindsight(start, estimate, by_e5(truth))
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
