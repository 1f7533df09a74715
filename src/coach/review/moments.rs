//! A whole game's verdicts: the moves that decided it, and what the loser can learn.

use super::findings::{Effort, Findings};
use super::judged::Judged;
use super::judged::MISTAKE;
use crate::coach::words::{listed, percent};
use crate::format::Record;
use crate::format::event::Action;
use crate::rules::Color;

const MOST_MOMENTS: usize = 3;
/// A second player whose estimate is under this after the first stone is behind from the start.
const BEHIND: f32 = 0.4;

#[derive(Clone)]
pub(crate) struct Review {
    pub(crate) record: Record,
    pub(crate) moves: Vec<Judged>,
    pub(crate) effort: Effort,
    /// All the work behind it.
    pub(crate) findings: Findings,
    /// Under 1 in a draft.
    pub(crate) progress: f32,
}

impl Review {
    pub(crate) fn is_complete(&self) -> bool {
        self.progress >= 1.0
    }

    /// The costliest mistakes, with at least one of the loser's if it made any, in the order
    /// played. Among equals, the later ones decided the game.
    pub(crate) fn moments(&self) -> Vec<&Judged> {
        let mut moments =
            Vec::from_iter(self.moves.iter().rev().filter(|judged| judged.is_mistake));
        moments.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        let losers = moments.iter().position(|it| Some(it.step.event.color) == self.loser());
        if let Some(place) = losers.filter(|&place| place >= MOST_MOMENTS) {
            moments.swap(place, MOST_MOMENTS - 1);
        }
        moments.truncate(MOST_MOMENTS);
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
        let slips = |color: Color| {
            let is_own = |judged: &&Judged| judged.step.event.color == color;
            move_numbers(&Vec::from_iter(self.moments().into_iter().filter(is_own)))
        };
        let resistance = self.moves.iter().find(|judged| judged.resistance.is_some());
        let own_part = match (slips(loser), resistance) {
            (Some(moves), _) => format!("{loser} went wrong at {moves}."),
            (None, Some(judged)) => format!(
                "{loser} made no clear mistake, but could have resisted longer at move {}.",
                judged.number
            ),
            (None, None) => format!("No one move cost {loser} much."),
        };
        let own_part = own_part + &self.early_resignation().unwrap_or_default();
        let story = match slips(!loser) {
            Some(moves) => {
                format!("{} slipped at {moves}, and gave {loser} a chance. {own_part}", !loser)
            }
            None => own_part,
        };
        Some(self.bad_start(loser).map_or(story.clone(), |start| format!("{start} {story}")))
    }

    /// Says so if the game was given up with a fair chance, unless that is named as a mistake.
    fn early_resignation(&self) -> Option<String> {
        let last = self.moves.last().filter(|last| last.step.event.action == Action::Resign)?;
        let (color, chance) = (last.step.event.color, last.cost());
        (!last.is_mistake && chance >= MISTAKE).then(|| {
            format!(
                " But {color} resigned with a chance of {} (estimated).",
                percent(chance, false)
            )
        })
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

/// `move 3`, `moves 3 and 8`.
fn move_numbers(moves: &[&Judged]) -> Option<String> {
    let numbers: Vec<String> = moves.iter().map(|judged| judged.number.to_string()).collect();
    let noun = if numbers.len() == 1 { "move" } else { "moves" };
    (!numbers.is_empty()).then(|| format!("{noun} {}", listed(&numbers, "and")))
}
