//! The proof numbers of an open position, and which of its moves the search goes on with.
//!
//! A move is taken up only once it looks easier than all that are under way. Until then its proof
//! numbers are guessed from its promise.

use super::node::{Branches, Candidate, Crowd, ProofNumbers, Ranking};
use crate::rules::bits::Bits;

/// How much harder than its nearest rival a move may come to look before the search turns to that.
const PATIENCE: f32 = 1.2;
/// The same, before it takes up another move.
const RELUCTANCE: f32 = 1.4;
/// How much harder a win looks by a waiting move, for each move that is under way.
const LATENESS: f32 = 0.2;
/// The effort to refute the most promising move of an even position, against 1 to win by it.
const REFUTATION_EFFORT: f32 = 5.5;
/// The share of that which a move with no promise takes.
const LEAST_REFUTATION: f32 = 0.04;
/// How much harder a move looks for each other thread that is working on it.
const CROWDING: f32 = 0.5;
/// The same on a first visit, which a second thread could only repeat.
const DUPLICATION: f32 = 100.0;

pub(super) enum Selection {
    /// Make a child of the waiting move in this place, with these numbers, and then select again.
    TakeUp(usize, ProofNumbers),
    Search(Plan),
}

/// Where the search of an open position goes next.
pub(super) struct Plan {
    /// Those of the position itself.
    pub(super) numbers: ProofNumbers,
    /// The place of the most promising child.
    pub(super) best: usize,
    /// The effort to win by that child beyond which another move looks easier.
    rival: f32,
}

impl Plan {
    /// How far the numbers of the best `child` may grow, if the position's are to stay within `bound`.
    pub(super) fn child_bound(&self, child: ProofNumbers, bound: ProofNumbers) -> ProofNumbers {
        ProofNumbers {
            win: child.win + (bound.loss - self.numbers.loss),
            loss: bound.win.min(self.rival * PATIENCE).max(child.loss),
        }
    }
}

impl Crowd {
    fn penalty(self) -> f32 {
        let each = if self.is_first_visit { DUPLICATION } else { CROWDING };
        1.0 + each * f32::from(self.threads)
    }
}

/// `branches` has a move left, and no child that is proven. Of its waiting moves, only the `wanted` count.
pub(super) fn select<B: Bits>(branches: &Branches<B>, wanted: B) -> Selection {
    let Branches { children, waiting, .. } = branches;
    // In a lost position every move must be refuted, and turning from one to another only wastes work.
    let loyalty = (1.0 / waiting.lead).max(1.0);
    let handicap = |place: usize| if place == 0 { 1.0 } else { loyalty };

    let mut numbers = ProofNumbers { win: f32::INFINITY, loss: 0.0 };
    let (mut best, mut least, mut rival) = (0, f32::INFINITY, f32::INFINITY);
    for (place, child) in children.iter().enumerate() {
        numbers.win = numbers.win.min(child.numbers.loss);
        numbers.loss += child.numbers.win;
        let cost = child.numbers.loss * handicap(place) * child.crowd.penalty();
        if cost < least {
            (rival, least, best) = (least, cost, place);
        } else {
            rival = rival.min(cost);
        }
    }

    let others = waiting.candidates.iter().enumerate();
    let others = others.filter(|(_, other)| wanted.meets(B::of(other.cell)));
    if let Some((place, &next)) = others.clone().next_back() {
        let favourite = children.first().map_or(next, |child| child.candidate);
        let loss = effort_to_win(waiting, next, favourite);
        let loss = loss * (1.0 + LATENESS * children.len() as f32);
        let cost = loss * RELUCTANCE * loyalty * loyalty;
        if cost <= least {
            let win = effort_to_refute(waiting, next);
            return Selection::TakeUp(place, ProofNumbers { win, loss });
        }
        rival = rival.min(cost);
        numbers.loss += others.map(|(_, &other)| effort_to_refute(waiting, other)).sum::<f32>();
    }
    Selection::Search(Plan { numbers, best, rival: rival / handicap(best) })
}

/// `favourite` is the most promising move that is not refuted. The fall of better ones is a bad sign,
/// but a weak one: what they lost to may not work against this one.
fn effort_to_win(ranking: &Ranking, candidate: Candidate, favourite: Candidate) -> f32 {
    let setback = (ranking.best_promise / favourite.promise).sqrt().sqrt();
    setback * (favourite.promise / candidate.promise) / ranking.lead
}

fn effort_to_refute(ranking: &Ranking, candidate: Candidate) -> f32 {
    let share = (candidate.promise / ranking.best_promise).sqrt() + LEAST_REFUTATION;
    REFUTATION_EFFORT * share * ranking.lead
}
