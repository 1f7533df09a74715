//! Decides which positions of a game to search, and how deeply.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::evidence::Evidence;
use super::findings::{Effort, Findings, Work};
use super::judged::{Judged, MISTAKE, Resistance, SLIP};
use super::moments::Review;
use super::smoothing::smooth;
use crate::coach::adviser::Adviser;
use crate::format::Record;
use crate::limits::StopFlag;
use crate::rng::{Rng, Seed};
use crate::rules::{Move, PieRule, Position};
use crate::search::Engine;
use crate::solver::Solver;
use crate::system::parallel::for_each_done;

/// The effort of a first look at every position, as a share of the quick pass's.
const FIRST_LOOK: f64 = 1.0 / 16.0;
/// The efforts at which a move in doubt is compared with the better one, likewise.
const CHECKS: [f64; 2] = [2.0, 4.0];
/// A move that seems to cost so much is in doubt, and one that costs the second figure is not.
const DOUBT: (f32, f32) = (0.1, 0.5);
/// So is a move after which the chances fall by a mistake's worth within so many moves.
const HINDSIGHT: usize = 3;
/// The solver is tried where so few cells are free, or a side has so small a chance.
const SOLVABLE: (usize, f32) = (49, 0.15);
/// So many of a loser's first moves are tried for a tougher defence.
const MOST_DEFENCES: usize = 4;
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// A game to review. With an effort in nodes, our engine's review depends on nothing else here.
#[derive(Clone)]
pub(crate) struct ReviewRequest {
    pub(crate) record: Record,
    pub(crate) pie_rule: PieRule,
    pub(crate) effort: Effort,
    /// Work that need not be done again.
    pub(crate) findings: Findings,
    /// So many of the first moves are left out.
    pub(crate) skipped: usize,
}

impl ReviewRequest {
    pub(crate) fn new(record: Record, pie_rule: PieRule, effort: Effort) -> Self {
        Self { record, pie_rule, effort, findings: Findings::default(), skipped: 0 }
    }

    /// For a teaching game, where a person waits after every move.
    pub(crate) fn of_last_move(record: Record, pie_rule: PieRule) -> Self {
        // The pie rule ties the first two moves together.
        let is_opening = pie_rule == PieRule::On && record.move_count() <= 2;
        let skipped = if is_opening { 0 } else { record.move_count().saturating_sub(1) };
        Self { skipped, ..Self::new(record, pie_rule, Effort::Nodes(250)) }
    }

    /// Hands `report` drafts as it goes. If it is stopped, it returns the last of those.
    pub(crate) fn run(
        self,
        adviser: &Adviser,
        threads: NonZeroUsize,
        stop: &StopFlag,
        report: &mut dyn FnMut(Review),
    ) -> Result<Review> {
        let evidence = Evidence::new(&self.record, self.pie_rule, self.skipped);
        let threads = if adviser.outside.is_some() { NonZeroUsize::MIN } else { threads };
        let (progress, reported) = (0.0, Instant::now());
        let (request, used) = (self, Findings::default());
        let mut reviewer = Reviewer {
            request,
            used,
            evidence,
            adviser,
            threads,
            stop,
            report,
            progress,
            reported,
        };
        match reviewer.search_all() {
            _ if stop.is_raised() => Ok(reviewer.draft()),
            result => result.map(|()| reviewer.conclude()),
        }
    }
}

struct Reviewer<'a> {
    request: ReviewRequest,
    used: Findings,
    evidence: Evidence,
    adviser: &'a Adviser,
    threads: NonZeroUsize,
    stop: &'a StopFlag,
    report: &'a mut dyn FnMut(Review),
    /// From 0 to 1.
    progress: f32,
    reported: Instant,
}

impl Reviewer<'_> {
    fn search_all(&mut self) -> Result<()> {
        let (effort, positions) = (self.request.effort, self.evidence.positions());
        self.examine(&positions, Work::Search(effort.scaled(FIRST_LOOK)), 0.05)?;
        self.prove_from_the_end(&positions)?;
        self.examine(&positions, Work::Search(effort), 0.45)?;
        self.find_even_opening()?;
        let moves = self.evidence.verdicts();
        let mut in_doubt = Vec::from_iter((0..moves.len()).filter(|&at| is_in_doubt(&moves[at..])));
        for (factor, progress) in CHECKS.into_iter().zip([0.8, 1.0]) {
            let work = Work::Search(effort.scaled(factor));
            let own = in_doubt.iter().flat_map(|&index| self.evidence.around(index));
            self.examine(&Vec::from_iter(own), work, (self.progress + 2.0 * progress) / 3.0)?;
            let better = in_doubt.iter().filter_map(|&index| self.evidence.alternative(index));
            self.examine(&Vec::from_iter(better), work, progress)?;
            in_doubt.iter().for_each(|&index| self.evidence.compare(index));
            let moves = self.evidence.verdicts();
            let is_last = progress == 1.0;
            for index in std::mem::take(&mut in_doubt) {
                match moves[index].cost() {
                    cost if is_last || cost >= DOUBT.1 => self.evidence.confirm(index),
                    cost if cost >= DOUBT.0 => in_doubt.push(index),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Proofs are short at the end of a game. It goes back until two in a row are not found.
    fn prove_from_the_end(&mut self, positions: &[Position]) -> Result<()> {
        let mut earlier = positions.iter().rev().copied();
        loop {
            let is_open = |position: &Position| !self.evidence.is_proven(position);
            let is_solvable = |position: &Position| {
                let red = self.evidence.chance(position).red;
                position.free().len() <= SOLVABLE.0 || red.min(1.0 - red) <= SOLVABLE.1
            };
            let mut pair = Vec::from_iter(earlier.by_ref().filter(is_open).take(2));
            pair.retain(is_solvable);
            self.examine(&pair, Work::Proof(self.request.effort), self.progress)?;
            if !pair.iter().any(|position| self.evidence.is_proven(position)) {
                return Ok(());
            }
        }
    }

    /// Our network suggests the stone, and the engine in use judges it.
    fn find_even_opening(&mut self) -> Result<()> {
        let Some(start) = self.evidence.open_to_swap() else {
            return Ok(());
        };
        let (limits, mut rng) = (Effort::Nodes(100).limits(self.stop), Rng::new(Seed(0)));
        let (even, _) = Engine::master(&self.adviser.net).even_opening(&start, &limits, &mut rng);
        self.evidence.even_opening = even;
        let next = Vec::from_iter(self.evidence.alternative(0));
        self.examine(&next, Work::Search(self.request.effort), self.progress)
    }

    /// Does `work` on those of `positions` that are not proven, and so comes to `progress`.
    fn examine(&mut self, positions: &[Position], work: Work, progress: f32) -> Result<()> {
        let mut seen = HashSet::new();
        let open = positions.iter().rev().copied();
        let open = open.filter(|it| !self.evidence.is_proven(it) && seen.insert(*it));
        let open = Vec::from_iter(open);
        let mut missing = Vec::new();
        for &position in &open {
            let key = (position, work);
            match self.used.0.get(&key).or(self.request.findings.0.get(&key)).cloned() {
                Some(finding) => _ = self.used.0.insert(key, finding),
                None => missing.push(position),
            }
        }
        let (adviser, stop) = (self.adviser, self.stop);
        let step = (progress - self.progress) / missing.len().max(1) as f32;
        let examine = |position: &Position| {
            let finding = work.on(position, adviser, stop)?;
            anyhow::ensure!(!stop.is_raised(), "a search that was stopped proves nothing");
            Ok((*position, finding))
        };
        for_each_done(&missing, self.threads, examine, |(position, finding)| {
            self.used.0.insert((position, work), finding);
            self.progress += step;
            if self.reported.elapsed() >= REPORT_INTERVAL {
                let draft = self.draft();
                (self.report)(draft);
                self.reported = Instant::now();
            }
        })?;
        let findings = &self.used.0;
        let found =
            open.into_iter().filter_map(|it| Some((it, findings.get(&(it, work))?.clone()?)));
        self.evidence.learn(found);
        self.progress = progress;
        Ok(())
    }

    fn draft(&self) -> Review {
        let mut moves = self.evidence.verdicts();
        smooth(&mut moves);
        Review {
            record: self.request.record.clone(),
            moves,
            effort: self.request.effort,
            findings: self.used.clone(),
            progress: self.progress.min(0.99),
        }
    }

    fn conclude(&self) -> Review {
        let mut review = Review { progress: 1.0, ..self.draft() };
        if let Some((index, resistance)) = self.resistance(&review) {
            review.moves[index].resistance = Some(resistance);
        }
        let steps = review.record.moves();
        for judged in &mut review.moves {
            judged.explain(judged.number.checked_sub(2).and_then(|index| steps[index].stone()));
        }
        review
    }

    /// A loser who made no mistake is still shown one move that it could have bettered.
    fn resistance(&self, review: &Review) -> Option<(usize, Resistance)> {
        let (loser, moves) = (review.loser()?, self.evidence.verdicts());
        let mut own = (0..moves.len()).filter(|&index| moves[index].step.event.color == loser);
        if self.request.skipped > 0 || own.clone().any(|index| review.moves[index].is_mistake) {
            return None;
        }
        let is_stone = |&index: &usize| moves[index].step.stone().is_some();
        let own = Vec::from_iter(own.by_ref().filter(is_stone));
        let slips = own.iter().copied().filter(|&index| {
            self.evidence.is_confirmed(index) && moves[index].cost() >= (SLIP + MISTAKE) / 2.0
        });
        let costliest =
            slips.max_by(|&one, &other| moves[one].cost().total_cmp(&moves[other].cost()));
        costliest.map(|index| (index, Resistance::Likelier)).or_else(|| {
            let lost = own.into_iter().filter(|&index| {
                let judged = &moves[index];
                judged.before.is_proven && !judged.is_open_to_swap && judged.has_better_move()
            });
            let tougher = (lost.take(MOST_DEFENCES))
                .filter_map(|index| Some((index, self.winning_replies(&moves[index])?)));
            let (index, [after_best, after_played]) =
                tougher.min_by_key(|&(_, [best, played])| 100 * best / played)?;
            Some((index, Resistance::FewerWins { after_best, after_played }))
        })
    }

    /// At most how many the best move leaves, and at least how many the game's did, if that is more.
    fn winning_replies(&self, judged: &Judged) -> Option<[usize; 2]> {
        let (Move::Place(best), played) = (judged.best()?, judged.step.stone()?) else {
            return None;
        };
        let (by_best, by_played) =
            (judged.start().play(best).ok()?, judged.start().play(played).ok()?);
        // This is done again whenever a review is opened, so it must be brief.
        let limits =
            self.request.effort.scaled(FIRST_LOOK).solver_limits(by_best.size(), self.stop);
        let mut solver = Solver::new().guided_by(&self.adviser.net);
        let after_best = by_best.free() - solver.solve_every_move(&by_best, &limits).losing_moves;
        let after_played = solver.solve_every_move(&by_played, &limits).winning_moves;
        (after_best.len() < after_played.len()).then(|| [after_best.len(), after_played.len()])
    }
}

/// Whether the first of `moves` may be a mistake.
fn is_in_doubt(moves: &[Judged]) -> bool {
    let (judged, mover) = (&moves[0], moves[0].step.event.color);
    let later = moves.iter().take(HINDSIGHT).filter(|later| !later.step.event.action.gives_up());
    let mut falls = later.map(|later| judged.before.of(mover) - later.after.of(mover));
    let is_suspect = judged.cost() >= DOUBT.0 || falls.any(|fall| fall >= MISTAKE);
    is_suspect && judged.has_better_move() && !judged.is_proven()
}
