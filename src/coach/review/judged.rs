//! One move with its chances, its lines and its reasons.

use serde::{Deserialize, Serialize};

use crate::coach::reason::{Critique, Kind, Reason, Slip, purpose};
use crate::coach::variation::Variation;
use crate::format::event::{Action, Event};
use crate::format::record::Step;
use crate::rules::{Cell, Color, Move, Position};
use crate::search::estimate;

/// The least loss of winning chance that makes a mistake. A smaller one often vanishes in a longer
/// search.
pub(super) const MISTAKE: f32 = 0.2;
/// A smaller loss is not worth a word.
pub(super) const SLIP: f32 = 0.08;
/// Under the pie rule, the openings that strong players use leave the opener about this much or more.
const FAIR_OPENING: f32 = 0.12;

/// Red's chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Chance {
    pub(crate) red: f32,
    pub(crate) is_proven: bool,
}

impl Chance {
    pub(super) const EVEN: Self = Self { red: 0.5, is_proven: false };

    /// Itself if it `may_be_proven`, and otherwise the nearest estimate.
    pub(super) fn or_estimate(self, may_be_proven: bool) -> Self {
        if may_be_proven { self } else { Self { red: estimate(self.red), is_proven: false } }
    }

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
    /// Only a proof, or a check beside the better move, makes it one.
    pub(crate) is_mistake: bool,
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

    /// The chance after it. A resignation ends the game, but proves nothing about the board.
    pub(crate) fn charted(&self) -> Chance {
        let is_given_up = self.step.event.action.gives_up();
        self.after.or_estimate(!is_given_up || self.before.is_proven)
    }

    pub(crate) fn throws_away_win(&self) -> bool {
        let mover = self.step.event.color;
        self.before.is_win_for(mover) && self.after.is_win_for(!mover)
    }

    /// Whether the review has a better move to show.
    pub(crate) fn is_criticised(&self) -> bool {
        self.is_mistake || self.resistance.is_some()
    }

    /// How the opponent punishes the move. Empty unless it is criticised or proven to lose.
    pub(crate) fn refutation(&self) -> &[Move] {
        let is_refuted = self.is_criticised() || self.after.is_win_for(!self.step.event.color);
        if is_refuted { &self.continuation } else { &[] }
    }

    /// The move that was played and its refutation, to be drawn.
    pub(crate) fn refutation_variation(&self) -> Option<Variation> {
        let played = self.step.event.action.as_move().filter(|_| !self.refutation().is_empty())?;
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
        self.step.start()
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
        let stones = |line: &[Move]| {
            let stone =
                |played: &Move| if let Move::Place(cell) = *played { Some(cell) } else { None };
            Vec::from_iter(line.iter().map_while(stone))
        };
        let (start, line) = (self.start(), stones(&self.continuation));
        let (best, reply) = (stones(&self.best_line).first().copied(), line.first().copied());
        let critique = match (self.is_criticised(), self.step.stone()) {
            (false, played) => {
                let is_sound = !self.has_better_move() || self.after.is_win_for(start.to_move());
                let purpose =
                    played.filter(|_| is_sound).and_then(|it| purpose(&start, it, last_move));
                let purpose = purpose.filter(|reason| reason.kind.is_decisive());
                self.why = purpose.map_or(Why::Unknown, Why::Purpose);
                return;
            }
            (true, _) if self.pie_rule_fault().is_some() => {
                Critique { fault: self.pie_rule_fault(), ..Critique::default() }
            }
            (true, Some(played)) => {
                let slip = Slip { last_move, played, reply, best };
                Critique::of(&start, slip).borne_out(&start, slip, &line)
            }
            (true, None) => {
                let missed = best.and_then(|best| purpose(&start, best, last_move));
                Critique {
                    missed: missed.filter(|it| it.kind.is_decisive()),
                    ..Critique::default()
                }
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

    pub(super) fn has_better_move(&self) -> bool {
        self.best().is_some() && self.best() != self.step.event.action.as_move()
    }

    /// The chance that the player gave away, as far as they can be blamed for it.
    pub(crate) fn cost(&self) -> f32 {
        let Event { color, action } = self.step.event;
        let (before, after) = (self.before.of(color), self.after.of(color));
        let is_fair_opening = self.is_open_to_swap && after >= FAIR_OPENING;
        let is_fair_resignation = action.gives_up() && before < 0.5;
        // It may well win too, by a proof that is harder to find.
        let may_still_win = self.before.is_proven && after >= 0.5;
        let is_excused = is_fair_opening || is_fair_resignation || may_still_win;
        if self.has_better_move() && !is_excused { before - after } else { 0.0 }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::format::read;
    use crate::rules::Size;
    use crate::testing::cell;

    /// A game with these chances for Red, in which K11 was always the better move.
    pub(in crate::coach::review) fn judged_game(chances: &[f32]) -> Vec<Judged> {
        let record = read(b"a1 b1 c1 d1 e1 f1 g1", Size::STANDARD).next().unwrap().unwrap();
        let judged = |((number, step), pair): ((usize, Step), &[f32])| Judged {
            number,
            step,
            before: Chance::new(Color::Red, pair[0], false),
            after: Chance::new(Color::Red, pair[1], false),
            best_line: vec![Move::Place(cell("k11"))],
            is_mistake: false,
            is_open_to_swap: false,
            continuation: Vec::new(),
            resistance: None,
            why: Why::Unknown,
        };
        (1..).zip(record.moves()).zip(chances.windows(2)).map(judged).collect()
    }

    #[test]
    fn the_engines_own_choice_costs_nothing_however_the_chances_fall() {
        let mut judged = judged_game(&[0.75, 0.25]).remove(0);
        assert_eq!(judged.cost(), 0.5);
        judged.best_line = vec![Move::Place(cell("a1"))];
        assert_eq!(judged.cost(), 0.0);
    }
}
