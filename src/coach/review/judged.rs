//! One move with its chances, its lines and its reasons.

use crate::coach::reason::{Critique, Kind, Reason, Slip, purpose};
use crate::coach::variation::Variation;
use crate::format::event::{Action, Event};
use crate::format::record::Step;
use crate::rules::{Cell, Color, Move, Position};

/// The least loss of winning chance that makes an estimated mistake. In a close game, the estimates
/// alone swing by nearly as much from move to move.
pub(super) const MISTAKE: f32 = 0.25;
/// The least that can be a deciding moment, in a game that was lost by degrees.
pub(super) const SLIP: f32 = 0.08;
/// From a lower chance, a fall mostly shows the search catching up with a game already lost.
const HOPE: f32 = 0.1;
/// Under the pie rule, the openings that strong players use leave the opener about this much or more.
const FAIR_OPENING: f32 = 0.12;

/// Red's chance of winning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chance {
    pub(crate) red: f32,
    pub(crate) is_proven: bool,
}

impl Chance {
    pub(super) fn certain(winner: Color) -> Self {
        Self::new(winner, 1.0, true)
    }

    pub(crate) fn new(color: Color, chance: f32, is_proven: bool) -> Self {
        Self { red: if color == Color::Red { chance } else { 1.0 - chance }, is_proven }
    }

    pub(crate) fn of(self, color: Color) -> f32 {
        Self::new(color, self.red, self.is_proven).red
    }

    pub(super) fn is_win_for(self, color: Color) -> bool {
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
    /// The opponent's best reply, then the best play after it.
    pub(super) continuation: Vec<Move>,
    /// Set on one move of a loser who made no mistake.
    pub(crate) resistance: Option<Resistance>,
    pub(super) why: Why,
}

/// How the best move would have made a lost game harder to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resistance {
    /// It is proven to leave the winner at most so many winning replies, where the move that was
    /// played left at least so many.
    FewerWins { after_best: usize, after_played: usize },
    /// It keeps more of the estimated chance.
    Likelier,
}

#[derive(Clone, Debug)]
pub(super) enum Why {
    Unknown,
    /// What a sound move does.
    Purpose(Reason),
    Critique(Box<Critique>),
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

    /// Whether the review has a better move to show.
    pub(crate) fn is_criticised(&self) -> bool {
        self.is_slip() || self.resistance.is_some()
    }

    /// How the opponent punishes the move. Empty unless it is criticised or proven to lose.
    pub(crate) fn refutation(&self) -> &[Move] {
        let is_refuted = self.is_criticised() || self.after.is_win_for(!self.step.event.color);
        if is_refuted { &self.continuation } else { &[] }
    }

    /// The move that was played and its refutation, to be drawn.
    pub(crate) fn refutation_variation(&self) -> Option<Variation> {
        let played = self.step.event.action.to_move().filter(|_| !self.refutation().is_empty())?;
        let moves = [&[played], self.refutation()].concat();
        Some(self.variation(moves, self.after, !self.step.event.color))
    }

    /// What shows why the move is bad: its refutation, or for a resignation the play that it gave up.
    pub(crate) fn why_variation(&self) -> Option<Variation> {
        match self.step.event.action {
            Action::Resign if self.is_criticised() => self.best_variation(),
            _ => self.refutation_variation(),
        }
    }

    /// The best move and the play after it, to be drawn.
    pub(crate) fn best_variation(&self) -> Option<Variation> {
        self.best()?;
        Some(self.variation(self.best_line.clone(), self.before, self.step.event.color))
    }

    /// The position in which the move was made.
    pub(crate) fn start(&self) -> Position {
        self.step.before.with_to_move(self.step.event.color)
    }

    /// A proven line shows the winner's cause, and any other that of `favoured`.
    fn variation(&self, moves: Vec<Move>, chance: Chance, favoured: Color) -> Variation {
        let winner = Color::ALL.into_iter().find(|&color| chance.is_win_for(color));
        // Under the pie rule the chance allows for a swap, which the line does not show.
        let winner = winner.filter(|_| !self.is_open_to_swap);
        Variation::new(self.start(), moves, winner.unwrap_or(favoured), winner.is_some())
    }

    /// Finds the reasons, once the chances and the lines stand.
    pub(super) fn explain(&mut self, last_move: Option<Cell>) {
        let cell = |played: Option<&Move>| match played {
            Some(&Move::Place(cell)) => Some(cell),
            _ => None,
        };
        let (start, best) = (self.start(), cell(self.best_line.first()));
        let critique = match (self.is_criticised(), self.step.stone()) {
            (false, played) => {
                let purpose = played.and_then(|played| purpose(&start, played, last_move));
                self.why = purpose.map_or(Why::Unknown, Why::Purpose);
                return;
            }
            (true, _) if self.pie_rule_fault().is_some() => {
                Critique { fault: self.pie_rule_fault(), ..Critique::default() }
            }
            (true, Some(played)) => {
                let reply = cell(self.continuation.first());
                Critique::of(&start, Slip { last_move, played, reply, best })
            }
            (true, None) => {
                let missed = best.and_then(|best| purpose(&start, best, last_move));
                Critique { missed, ..Critique::default() }
            }
        };
        self.why = Why::Critique(Box::new(critique));
    }

    fn pie_rule_fault(&self) -> Option<Reason> {
        let (Event { color, action }, stone) = (self.step.event, self.step.before.swappable());
        let (kind, clause) = if self.is_open_to_swap {
            (Kind::UnevenOpening, format!("is far from even, and {} picks the better side", !color))
        } else if self.best() == Some(Move::Swap) {
            (Kind::WrongSwap, format!("leaves {} the strong first stone {}", !color, stone?))
        } else if action.is_swap() {
            (Kind::WrongSwap, format!("takes over the weak first stone {}", stone?))
        } else {
            return None;
        };
        Some(Reason::new(kind, clause))
    }

    /// When the best move was played, a fall in the chances only corrects the estimate before it.
    pub(super) fn is_slip(&self) -> bool {
        let Event { color, action } = self.step.event;
        let was_worse = self.best().is_some() && self.best() != action.to_move();
        let hope = if action.gives_up() { 0.5 } else { HOPE };
        let is_fair_opening = self.is_open_to_swap && self.after.of(color) >= FAIR_OPENING;
        was_worse && !is_fair_opening && self.before.of(color) >= hope && self.loss() >= SLIP
    }

    pub(super) fn loss(&self) -> f32 {
        self.before.of(self.step.event.color) - self.after.of(self.step.event.color)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::event::Action;
    use crate::format::record::Record;
    use crate::rules::Size;
    use crate::testing::cell;

    /// Whether Red's A1, in place of F6, is criticised and is a mistake, for these chances.
    fn verdict(before: f32, after: f32) -> (bool, bool) {
        let event = Event { color: Color::Red, action: Action::Place(cell("a1")) };
        let record = Record::of_events(Size::STANDARD, vec![event]).ok().unwrap();
        let judged = Judged {
            number: 1,
            step: record.moves().remove(0),
            before: Chance::new(Color::Red, before, false),
            after: Chance::new(Color::Red, after, false),
            best_line: vec![Move::Place(cell("f6"))],
            is_open_to_swap: false,
            continuation: Vec::new(),
            resistance: None,
            why: Why::Unknown,
        };
        (judged.is_criticised(), judged.is_mistake())
    }

    #[test]
    fn a_loss_of_eight_points_is_criticised_and_one_of_twenty_five_is_a_mistake() {
        assert_eq!(verdict(0.6, 0.53), (false, false));
        assert_eq!(verdict(0.6, 0.51), (true, false));
        assert_eq!(verdict(0.6, 0.36), (true, false));
        assert_eq!(verdict(0.6, 0.34), (true, true));
    }

    #[test]
    fn a_move_with_less_than_one_chance_in_ten_is_not_criticised() {
        assert_eq!(verdict(0.095, 0.0), (false, false));
        assert_eq!(verdict(0.105, 0.0), (true, false));
    }
}
