//! A good move, with a reason that has been checked against the position.

use std::time::Duration;

use super::reason::{Reason, purposes};
use super::words::percent;
use crate::draw::marks::{Marks, Tint};
use crate::limits::Limits;
use crate::net::Net;
use crate::players::proven_openings;
use crate::rng::Rng;
use crate::rules::{Cell, Game, Move, Position};
use crate::search::{Engine, Goal, favours_swap};
use crate::solver::Solver;

const SEARCH_TIME: Duration = Duration::from_millis(800);
/// For showing that no other move wins.
const PROOF_TIME: Duration = Duration::from_millis(150);

pub(crate) struct Hint {
    pub(crate) advice: Move,
    pub(crate) text: String,
    reasons: Vec<Reason>,
}

impl Hint {
    /// Marks the move and its reasons on `position`, for which it was given.
    pub(crate) fn draw(&self, position: &Position, marks: Marks) -> Marks {
        let mut marks = self.reasons.iter().rfold(marks, |marks, why| why.draw(position, marks));
        if let Move::Place(cell) = self.advice {
            marks = marks.with_area(cell.into(), Tint::Good, "hint");
        }
        marks.heading.remark.clone_from(&self.text);
        marks
    }
}

/// `None` if the game is over. Of `limits`, only the threads and the stop flag count.
pub(crate) fn hint(game: &Game, net: &Net, limits: &Limits, rng: &mut Rng) -> Option<Hint> {
    let position = game.position();
    let within = |time| Limits { time: Some(time), nodes: None, ..limits.clone() };
    let mut engine = Engine::master(net);
    if game.pie_rule().covers_move_in(position) {
        let cell = engine.even_opening(position, &within(SEARCH_TIME), rng).0?;
        let text =
            format!("Try {cell}: under the pie rule, open as evenly as you can (an estimate).");
        return Some(Hint { advice: Move::Place(cell), text, reasons: Vec::new() });
    }
    if let Some(cell) = winning_centre(position) {
        let text = format!("Try {cell}: the centre is hardest to block. {}", outlook(1.0, true));
        return Some(Hint { advice: Move::Place(cell), text, reasons: Vec::new() });
    }
    let analysis = engine.analyze(position, Goal::Chance, &within(SEARCH_TIME), rng);
    if game.can_swap() && favours_swap(analysis.chance) {
        let outlook = outlook(1.0 - analysis.chance, analysis.is_proven);
        let text = format!("Try swap. The first stone is worth more than the reply. {outlook}");
        return Some(Hint { advice: Move::Swap, text, reasons: Vec::new() });
    }
    let cell = analysis.best_move()?;
    if let Some(last) = completing_reply(position, cell).filter(|_| analysis.is_proven) {
        let text = format!(
            "Try {cell}, but nothing helps now: {} then completes its chain with {last}.",
            !position.to_move()
        );
        return Some(Hint { advice: Move::Place(cell), text, reasons: Vec::new() });
    }
    let is_only_win = || {
        let solution = Solver::new().guided_by(net).solve_every_move(position, &within(PROOF_TIME));
        solution.losing_moves == position.free() - cell.into()
    };
    let last_move = match game.moves().last() {
        Some(&Move::Place(last)) => Some(last),
        _ => None,
    };
    let reasons = purposes(position, cell, last_move);
    let mut text = match Reason::joined(&reasons, position.to_move()) {
        Some(deeds) => format!("Try {cell}: it {deeds}."),
        None => format!("Try {cell}."),
    };
    if analysis.is_proven
        && analysis.chance > 0.5
        && position.free().len() > 1
        && !game.can_swap()
        && is_only_win()
    {
        text += " Here every other move loses.";
    }
    let text = format!("{text} {}", outlook(analysis.chance, analysis.is_proven));
    Some(Hint { advice: Move::Place(cell), text, reasons })
}

/// The reply to `cell` that ends the game, if there is one.
fn completing_reply(position: &Position, cell: Cell) -> Option<Cell> {
    let after = position.play(cell).ok().filter(|after| after.winner().is_none())?;
    after.free().iter().find(|&reply| after.play(reply).is_ok_and(|end| end.winner().is_some()))
}

/// Many first stones win on a small board, and a search would name whichever it proved first.
fn winning_centre(position: &Position) -> Option<Cell> {
    let side = position.size().side();
    let centre = Cell::at(side / 2, (side - 1) / 2);
    let is_winning = proven_openings(position.size(), position.to_move())?.contains(centre);
    (is_winning && position.occupied().is_empty()).then_some(centre)
}

fn outlook(chance: f32, is_proven: bool) -> String {
    match (is_proven, chance > 0.5) {
        (true, true) => "It is proven to win.".to_owned(),
        (true, false) => "Against best play you are proven lost, but this resists.".to_owned(),
        (false, _) => format!("Your estimated chance is then {}.", percent(chance, false)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Seed;
    use crate::rules::PieRule;

    #[test]
    fn no_threat_is_claimed_when_the_opponent_wins_with_its_next_stone() {
        let game = Game::new("..R../.R.../..R../.BBBB/..... R".parse().unwrap(), PieRule::Off);
        let hint = hint(&game, &Net::Large, &Limits::default(), &mut Rng::new(Seed(1))).unwrap();
        assert!(hint.text.contains("Blue then completes its chain"), "{}", hint.text);
    }
}
