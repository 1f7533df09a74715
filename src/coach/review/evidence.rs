//! What the searches so far say of each move of a game.

use std::collections::{HashMap, HashSet};

use super::findings::Finding;
use super::judged::{Chance, Judged, MISTAKE, SLIP, Why};
use crate::coach::variation::{LONGEST_LINE, placed};
use crate::format::Record;
use crate::format::event::Action;
use crate::format::record::Step;
use crate::rules::{Cell, Move, PieRule, Position};
use crate::search::favours_swap;

/// Further on, a line that is not proven means little.
const LONGEST_GUESS: usize = 7;

pub(super) struct Evidence {
    steps: Vec<Step>,
    skipped: usize,
    has_pie_rule: bool,
    /// The deepest finding for each position.
    known: HashMap<Position, Finding>,
    /// Under the pie rule, the first stone to compare the game's with.
    pub(super) even_opening: Option<Cell>,
    /// For a move that has been checked, the better one, searched as deeply. Its line begins with it.
    compared: HashMap<usize, Finding>,
    /// The moves whose check is final.
    confirmed: HashSet<usize>,
}

impl Evidence {
    pub(super) fn new(record: &Record, pie_rule: PieRule, skipped: usize) -> Self {
        let steps = Vec::from_iter(record.moves().into_iter().skip(skipped));
        let is_swapped = steps.get(1).is_some_and(|reply| reply.event.action.is_swap());
        let has_pie_rule = pie_rule == PieRule::On || is_swapped;
        let (known, compared, confirmed) = Default::default();
        Self { steps, skipped, has_pie_rule, known, even_opening: None, compared, confirmed }
    }

    /// Those of the game, in order.
    pub(super) fn positions(&self) -> Vec<Position> {
        let mut positions = Vec::from_iter((0..self.steps.len()).flat_map(|at| self.around(at)));
        positions.dedup();
        positions
    }

    /// The positions before and after a move.
    pub(super) fn around(&self, index: usize) -> impl Iterator<Item = Position> + use<> {
        let step = &self.steps[index];
        [step.start()].into_iter().chain(end(step))
    }

    /// The position after the best move, unless that was played.
    pub(super) fn alternative(&self, index: usize) -> Option<Position> {
        self.steps[index].start().play(self.better_stone(index)?).ok()
    }

    fn better_stone(&self, index: usize) -> Option<Cell> {
        let step = &self.steps[index];
        let best = match index == 0 && self.open_to_swap().is_some() {
            true => self.even_opening,
            false => self.known.get(&step.start())?.line.first().copied(),
        };
        best.filter(|&best| step.event.action != Action::Place(best))
    }

    /// The empty board, if the game begins with a stone that could be swapped.
    pub(super) fn open_to_swap(&self) -> Option<Position> {
        let first = self.steps.first().filter(|first| first.stone().is_some())?;
        (self.has_pie_rule && first.before.occupied().is_empty()).then(|| first.start())
    }

    pub(super) fn is_proven(&self, position: &Position) -> bool {
        self.chance(position).is_proven
    }

    pub(super) fn chance(&self, position: &Position) -> Chance {
        self.known.get(position).map_or(Chance::EVEN, |finding| finding.chance)
    }

    pub(super) fn learn(&mut self, findings: impl Iterator<Item = (Position, Finding)>) {
        self.known.extend(findings);
        // No move is better than one that is proven to win.
        for step in self.steps.iter().rev() {
            let won = self.by_playing(step).filter(|it| it.chance.is_win_for(step.event.color));
            if let Some(mut won) = won.filter(|_| step.before.winner().is_none()) {
                won.line.truncate(LONGEST_LINE);
                self.known.insert(step.start(), won);
            }
        }
    }

    pub(super) fn compare(&mut self, index: usize) {
        let better = self.better_stone(index).zip(self.alternative(index));
        match better.and_then(|(cell, next)| Some(after(cell, self.known.get(&next)?))) {
            Some(finding) => self.compared.insert(index, finding),
            None => self.compared.remove(&index),
        };
    }

    pub(super) fn confirm(&mut self, index: usize) {
        self.confirmed.insert(index);
    }

    pub(super) fn is_confirmed(&self, index: usize) -> bool {
        self.confirmed.contains(&index)
    }

    /// None until every position has been looked at.
    pub(super) fn verdicts(&self) -> Vec<Judged> {
        let moves: Option<Vec<_>> = (0..self.steps.len()).map(|index| self.judge(index)).collect();
        let mut moves = moves.unwrap_or_default();
        if let (Some(start), [opening, rest @ ..]) = (self.open_to_swap(), &mut moves[..]) {
            self.allow_for_swap(&start, opening, rest.first_mut());
        }
        for (index, judged) in moves.iter_mut().enumerate() {
            let is_sure = self.is_confirmed(index) || judged.is_proven();
            judged.is_mistake = is_sure && judged.cost() >= MISTAKE;
        }
        moves
    }

    /// The finding after a stone of the game, with that stone first in its line.
    fn by_playing(&self, step: &Step) -> Option<Finding> {
        let Action::Place(cell) = step.event.action else { return None };
        Some(after(cell, self.known.get(&end(step)?)?))
    }

    fn judge(&self, index: usize) -> Option<Judged> {
        let (step, mover) = (self.steps[index], self.steps[index].event.color);
        let Finding { chance: after, line: continuation } = match end(&step) {
            Some(end) => self.known.get(&end)?.clone(),
            None => {
                let winner = step.before.winner().unwrap_or(!mover);
                Finding { chance: Chance::certain(winner), line: Vec::new() }
            }
        };
        let searched = self.known.get(&step.start())?;
        let is_same_move = |better: &&Finding| better.line.first() == searched.line.first();
        let compared = self.compared.get(&index).filter(is_same_move);
        let mut best = compared.filter(|_| !searched.chance.is_proven).unwrap_or(searched).clone();
        // One move that is proven to lose does not prove the position lost.
        best.chance =
            best.chance.or_estimate(searched.chance.is_proven || best.chance.is_win_for(mover));
        if let Some(played) = self.by_playing(&step).filter(|_| !best.chance.is_proven)
            && after.of(mover) >= best.chance.of(mover)
        {
            best = played;
        }
        let shown = |chance: Chance, line: Vec<Cell>| {
            placed(line.into_iter().take(if chance.is_proven { usize::MAX } else { LONGEST_GUESS }))
        };
        let is_good_swap =
            step.event.action == Action::SwapPieces && after.of(mover) > best.chance.of(mover);
        let (before, best_line) = match is_good_swap {
            true => (after, vec![Move::Swap]),
            false => (best.chance, shown(best.chance, best.line)),
        };
        Some(Judged {
            number: self.skipped + index + 1,
            step,
            before,
            after,
            best_line,
            is_mistake: false,
            is_open_to_swap: false,
            continuation: shown(after, continuation),
            resistance: None,
            why: Why::Unknown,
        })
    }

    /// The second player takes the better side, so the best opening is the most even one.
    fn allow_for_swap(&self, start: &Position, opening: &mut Judged, reply: Option<&mut Judged>) {
        let (opener, by_playing) = (start.to_move(), opening.after);
        let after_choice =
            |Chance { red, is_proven }| Chance::new(opener, red.min(1.0 - red), is_proven);
        let even = self.even_opening.and_then(|cell| {
            Some((cell, after_choice(self.known.get(&start.play(cell).ok()?)?.chance)))
        });
        opening.after = after_choice(by_playing);
        let better = even.filter(|(_, worth)| worth.of(opener) > opening.after.of(opener) + SLIP);
        opening.before = better.map_or(opening.after, |(_, worth)| worth);
        opening.best_line = placed(better.map(|(cell, _)| cell).or(opening.step.stone()));
        opening.is_open_to_swap = true;
        let should_swap = favours_swap(by_playing.of(!opener));
        if should_swap {
            opening.continuation = vec![Move::Swap];
        }
        let Some(reply) = reply else {
            return;
        };
        if should_swap {
            reply.best_line = vec![Move::Swap];
        }
        // Chances go by colour, and a change of sides leaves the colours' chances as they were.
        match reply.step.event.action {
            Action::SwapSides => (opening.before, opening.after) = (by_playing, by_playing),
            _ => reply.before = opening.after,
        }
    }
}

/// `None` if the player gave up.
fn end(step: &Step) -> Option<Position> {
    step.event.apply(step.start()).ok().filter(|_| !step.event.action.gives_up())
}

fn after(cell: Cell, reply: &Finding) -> Finding {
    Finding { chance: reply.chance, line: [&[cell], &reply.line[..]].concat() }
}
