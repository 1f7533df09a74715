//! Proofs as patterns, to use wherever they fit.
//!
//! A proof needs only some of the winner's stones and some free cells. The table finds it again in
//! the very same position; here it serves in any that has those stones and cells, and one stone
//! short of that it is still a threat. Its parts serve on their own, so that a fight at one edge is not
//! fought again for each state of a fight at the other.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{PoisonError, RwLock};

use super::checkpoint::{parse_color, parse_set, set_word};
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{ByColor, Color};
use crate::theory::{Judge, Proof, Template, TemplateEnd};

/// How many to keep for each colour. Reading more costs more than they save.
const KEPT: usize = 2000;
/// A pattern that is due to be forgotten is kept for another turn, for each so many positions that
/// its proof took.
const WORK_PER_TURN: u32 = 100;
/// The theory finds any connection with fewer cells in its carrier.
const SMALLEST_TEMPLATE: usize = 5;

/// With `stones`, and no opposing stone in `cells`, the winner wins even if it moves second.
#[derive(Clone, Copy, Debug)]
struct Pattern<B> {
    stones: B,
    /// Includes the stones.
    cells: B,
    spare_turns: u32,
}

impl<B: Bits> Pattern<B> {
    fn new(board: &Board<B>, proof: &Proof<B>, work: u32) -> Self {
        let key = proof.key.map_or(B::EMPTY, B::of);
        let (own, carrier) = (board.stones[proof.winner] | key, proof.carrier & !key);
        let spare_turns = work / WORK_PER_TURN;
        if !board.is_crossed_by(proof.winner) {
            let stones = cutting_stones(board, own, carrier);
            return Self { stones, cells: stones | carrier, spare_turns };
        }
        let edges = board.edges[proof.winner];
        // The chains that touch the carrier, or that need none.
        let mut stones = (carrier.neighbours() | edges[0]).flood(own);
        for index in stones.indices() {
            if is_spare(B::bit(index), stones, carrier, edges) {
                stones &= !B::bit(index);
            }
        }
        Self { stones, cells: stones | carrier, spare_turns }
    }
}

/// Those of Blue's `stones` that a cut within `carrier` needs, if Red has every other cell.
fn cutting_stones<B: Bits>(board: &Board<B>, stones: B, carrier: B) -> B {
    let [start, target] = board.edges.red;
    let reached = start.flood(board.cells & !stones);
    let mut stones = stones & reached.neighbours();
    // Beyond those, Red's cells lead nowhere. A stone is spare if a red one there would open no way.
    let mut red = reached & !carrier;
    for stone in stones.indices().map(B::bit) {
        let Some(first) = (stone.neighbours() & red).indices().next() else { continue };
        let chain = B::bit(first).flood(red);
        let known = chain | (chain.neighbours() & carrier) | stones;
        if known.covers(stone.neighbours() & board.cells)
            && (chain.meets(target) || !stone.meets(target))
        {
            (stones, red) = (stones & !stone, red | stone);
        }
    }
    stones
}

/// Whether the chain of `stone` joins the same cells of `carrier` and `edges` without it.
fn is_spare<B: Bits>(stone: B, stones: B, carrier: B, edges: [B; 2]) -> bool {
    let chain = stone.flood(stones);
    let (liberties, mut rest) = (chain.neighbours() & carrier, chain ^ stone);
    match [edges[0].meets(chain), edges[1].meets(chain)] {
        [true, true] => edges[0].flood(rest).meets(edges[1]),
        [false, false] => {
            while let Some(index) = rest.pop_lowest() {
                let part = B::bit(index).flood(chain ^ stone);
                if part.neighbours().covers(liberties) {
                    return true;
                }
                rest &= !part;
            }
            liberties.is_empty() || liberties.is_single()
        }
        [is_near, _] => {
            let edge = edges[usize::from(!is_near)];
            (edge | edge.flood(rest).neighbours()).covers(liberties)
        }
    }
}

/// How many of each colour's patterns have been tried on a position.
pub(super) type Bookmark = ByColor<usize>;

/// The latest and the costliest patterns, shared by all threads.
#[derive(Debug, Default)]
pub(super) struct Patterns<B>(RwLock<Log<B>>);

#[derive(Debug, Default)]
struct Log<B> {
    kept: ByColor<VecDeque<Pattern<B>>>,
    learnt: Bookmark,
    templates: ByColor<VecDeque<Template<B>>>,
}

impl<B> Log<B> {
    fn keep_pattern(&mut self, winner: Color, pattern: Pattern<B>) {
        let mut next = Some(pattern);
        while let Some(pattern) = next {
            self.learnt[winner] += 1;
            next = keep(&mut self.kept[winner], pattern).and_then(|oldest| {
                Some(Pattern { spare_turns: oldest.spare_turns.checked_sub(1)?, ..oldest })
            });
        }
    }
}

/// Returns the oldest item, if that had to make room.
fn keep<T>(latest: &mut VecDeque<T>, item: T) -> Option<T> {
    latest.push_back(item);
    (latest.len() > KEPT).then(|| latest.pop_front())?
}

impl<B: Bits> Patterns<B> {
    /// Keeps a proof that took `work` positions as a pattern, and those parts of it that the theory
    /// lacks as templates.
    pub(super) fn learn(
        &self,
        board: &Board<B>,
        proof: &Proof<B>,
        work: u32,
        judge: &mut Judge<B>,
    ) {
        let (pattern, winner) = (Pattern::new(board, proof, work), proof.winner);
        let mut parts = Template::parts(pattern.stones, pattern.cells, board.edges[winner]);
        parts.retain(|part| {
            let is_derivable = |judge: &mut Judge<B>| {
                let known = self.templates(winner, part.stones, board.cells & !part.cells);
                judge.can_derive(board, winner, part, &known)
            };
            board.is_crossed_by(winner)
                && (part.cells ^ part.stones).count() >= SMALLEST_TEMPLATE
                && !is_derivable(judge)
        });
        let mut log = self.0.write().unwrap_or_else(PoisonError::into_inner);
        log.keep_pattern(winner, pattern);
        for part in parts {
            keep(&mut log.templates[winner], part);
        }
    }

    pub(super) fn checkpoint(&self) -> Vec<String> {
        let (log, mut lines) = (self.0.read().unwrap_or_else(PoisonError::into_inner), Vec::new());
        for color in Color::ALL {
            let line = |kind, stones, cells, rest| {
                format!("{kind} {color} {} {} {rest}", set_word::<B>(stones), set_word::<B>(cells))
            };
            lines.extend(
                log.kept[color]
                    .iter()
                    .map(|it| line("pattern", it.stones, it.cells, it.spare_turns.to_string())),
            );
            let end = |end| match end {
                TemplateEnd::Edge(edge) => edge.to_string(),
                TemplateEnd::Chain(stones) => set_word(stones),
            };
            lines.extend(
                log.templates[color]
                    .iter()
                    .map(|it| line("template", it.stones, it.cells, it.ends.map(end).join(" "))),
            );
        }
        lines
    }

    /// Takes in the `words` of one such line, for a board of these `cells`.
    pub(super) fn restore(&self, words: &[&str], cells: B) -> Option<()> {
        let [kind, color, stones, all, rest @ ..] = words else { return None };
        let set = |word| parse_set::<B>(word).filter(|&set| cells.covers(set));
        let (color, stones, cells) = (parse_color(color)?, set(stones)?, set(all)?);
        let end = |word| match word {
            "0" | "1" => word.parse().ok().map(TemplateEnd::Edge),
            _ => set(word).map(TemplateEnd::Chain),
        };
        let mut log = self.0.write().unwrap_or_else(PoisonError::into_inner);
        match (*kind, rest) {
            ("pattern", [turns]) => {
                log.keep_pattern(
                    color,
                    Pattern { stones, cells, spare_turns: turns.parse().ok()? },
                );
            }
            ("template", &[from, to]) => {
                _ = keep(
                    &mut log.templates[color],
                    Template { stones, cells, ends: [end(from)?, end(to)?] },
                );
            }
            _ => return None,
        }
        Some(())
    }

    /// The templates of `color` that lack one stone at most.
    pub(super) fn templates(&self, color: Color, own: B, opposing: B) -> Vec<Template<B>> {
        let log = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let kept = log.templates[color].iter();
        kept.filter(|template| template.nearly_fits(own, opposing)).copied().collect()
    }

    /// Tries the patterns after `bookmark`, and moves it on. Breaks with the smallest proof that
    /// they give, or goes on with the carriers of the opponent's threats.
    pub(super) fn apply(
        &self,
        board: &Board<B>,
        mover: Color,
        bookmark: &mut Bookmark,
    ) -> ControlFlow<Proof<B>, Vec<B>> {
        let log = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let (mut threats, mut best) = (Vec::new(), None::<Proof<B>>);
        for winner in Color::ALL {
            let (own, opposing) = (board.stones[winner], board.stones[!winner]);
            let kept = log.kept[winner].iter().rev();
            let unread = kept.take(log.learnt[winner] - bookmark[winner]);
            for &Pattern { stones, cells, .. } in
                unread.filter(|pattern| !pattern.cells.meets(opposing))
            {
                let (mut missing, carrier) = (stones & !own, cells & !own);
                let key = missing.pop_lowest().map(B::cell_at);
                if !missing.is_empty() {
                    continue;
                }
                if key.is_some() && winner != mover {
                    threats.push(carrier);
                } else if best.is_none_or(|best| carrier.count() < best.carrier.count()) {
                    best = Some(Proof { winner, carrier, key });
                }
            }
        }
        *bookmark = log.learnt;
        best.map_or(ControlFlow::Continue(threats), ControlFlow::Break)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_costly_pattern_outlasts_cheap_ones_but_not_for_ever() {
        let mut log = Log::<u64>::default();
        log.keep_pattern(Color::Red, Pattern { stones: 1, cells: 1, spare_turns: 2 });
        let is_kept_after_each_turn = [(); 3].map(|()| {
            for _ in 0..KEPT {
                log.keep_pattern(Color::Red, Pattern { stones: 2, cells: 2, spare_turns: 0 });
            }
            assert_eq!(log.kept.red.len(), KEPT);
            log.kept.red.iter().any(|pattern| pattern.stones == 1)
        });
        assert_eq!(is_kept_after_each_turn, [true, true, false]);
    }
}
