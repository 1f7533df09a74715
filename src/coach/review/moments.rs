//! A whole game's verdicts: the moves that decided it, and what the loser can learn.

use super::judged::Judged;
use crate::coach::words::{listed, percent};
use crate::format::Record;
use crate::rules::Color;

const MOST_MOMENTS: usize = 3;
/// A second player whose estimate is under this after the first stone is behind from the start.
const BEHIND: f32 = 0.4;

#[derive(Clone)]
pub(crate) struct Review {
    pub(crate) record: Record,
    pub(crate) moves: Vec<Judged>,
}

impl Review {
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

    /// The deciding moments and, if the loser has none, where it could have resisted longer.
    pub(crate) fn highlights(&self) -> Vec<&Judged> {
        let mut highlights = self.moments();
        highlights.extend(self.moves.iter().filter(|judged| judged.resistance.is_some()));
        highlights.sort_by_key(|judged| judged.number);
        highlights.dedup_by_key(|judged| judged.number);
        highlights
    }

    /// Who lost, or in an unfinished game who is behind.
    pub(super) fn loser(&self) -> Option<Color> {
        let behind = if self.moves.last()?.after.red < 0.5 { Color::Red } else { Color::Blue };
        Some(self.record.outcome().map_or(behind, |outcome| !outcome.winner))
    }

    /// The story of the game for its loser, in a few sentences.
    pub(crate) fn conclusion(&self) -> Option<String> {
        let loser = self.loser()?;
        let numbers = |color: Color| -> Vec<String> {
            let own = self.moments().into_iter().filter(|judged| judged.step.event.color == color);
            own.map(|judged| judged.number.to_string()).collect()
        };
        let at = |numbers: Vec<String>| match numbers.len() {
            0 => None,
            1 => Some(format!("move {}", numbers[0])),
            _ => Some(format!("moves {}", listed(&numbers, "and"))),
        };
        let resistance = self.moves.iter().find(|judged| judged.resistance.is_some());
        let story = match (at(numbers(!loser)), at(numbers(loser)), resistance) {
            (Some(slips), Some(own), _) => {
                format!("{} slipped at {slips}, but so did {loser}, at {own}.", !loser)
            }
            (None, Some(own), _) => format!("{loser} went wrong at {own}."),
            (_, None, Some(judged)) => format!(
                "{loser} made no clear mistake, but could have resisted longer at move {}.",
                judged.number
            ),
            (_, None, None) => format!("No better defence was found for {loser}."),
        };
        Some(self.bad_start(loser).map_or(story.clone(), |start| format!("{start} {story}")))
    }

    /// Says so if `loser` was lost, or well behind, before it had made a move.
    fn bad_start(&self, loser: Color) -> Option<String> {
        let first = self.moves.first().filter(|first| !first.is_open_to_swap)?;
        let is_second = first.step.event.color != loser;
        let chance = if is_second { first.after } else { first.before };
        let state = match chance.of(loser) {
            BEHIND.. => return None,
            _ if chance.is_proven => "lost from the start, against best play (proven)".to_owned(),
            low => format!("behind from the start, at {} (estimated)", percent(low, false)),
        };
        let advice = match first.step.stone().filter(|_| first.step.before.occupied().is_empty()) {
            Some(stone) if is_second => format!(
                " Under the pie rule, {loser} could have taken {stone} for itself: turn the rule on \
                 in the menu, or with hex play --pie."
            ),
            _ => String::new(),
        };
        Some(format!("{loser} was {state}.{advice}"))
    }
}
