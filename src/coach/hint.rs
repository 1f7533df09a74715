//! A good move, with a reason that has been checked against the position.

use std::time::Duration;

use super::words::percent;
use crate::draw::marks::edge_names;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Rng;
use crate::rules::{Cell, CellSet, Color, Game, Move, PieRule, Position};
use crate::search::{Engine, Goal, Parameters, favours_swap};
use crate::solver::Solver;
use crate::theory;
use crate::theory::bridges::{Bridge, bridges};

const SEARCH_TIME: Duration = Duration::from_millis(800);
/// For showing that no other move wins.
const PROOF_TIME: Duration = Duration::from_millis(150);

pub(crate) struct Hint {
    pub(crate) advice: Move,
    pub(crate) text: String,
}

/// `None` if the game is over. Of `limits`, only the threads and the stop flag count.
pub(crate) fn hint(game: &Game, net: &Net, limits: &Limits, rng: &mut Rng) -> Option<Hint> {
    let position = game.position();
    let within = |time| Limits { time: Some(time), ..limits.clone() };
    let mut engine = Engine::new(net.clone(), Parameters::MASTER);
    if game.pie_rule() == PieRule::On && position.occupied().is_empty() {
        let cell = engine.even_opening(position, &within(SEARCH_TIME), rng).0?;
        let text =
            format!("Try {cell}: under the pie rule, open as evenly as you can (an estimate).");
        return Some(Hint { advice: Move::Place(cell), text });
    }
    let analysis = engine.analyse(position, Goal::Chance, &within(SEARCH_TIME), rng);
    if game.can_swap() && favours_swap(analysis.chance) {
        let text = format!("Try swap. {}", outlook(1.0 - analysis.chance, analysis.is_proven));
        return Some(Hint { advice: Move::Swap, text });
    }
    let cell = analysis.best_move()?;
    let is_only_win = || {
        let solution = Solver::new().guided_by(net).solve_every_move(position, &within(PROOF_TIME));
        solution.losing_moves == position.free() - cell.into()
    };
    let mut reasons = Vec::from_iter(reason(position, cell).map(|deed| format!("it {deed}")));
    if analysis.is_proven
        && analysis.chance > 0.5
        && position.free().len() > 1
        && !game.can_swap()
        && is_only_win()
    {
        reasons.push("every other move loses".to_owned());
    }
    let because =
        if reasons.is_empty() { String::new() } else { format!(": {}", reasons.join(", and ")) };
    let text = format!("Try {cell}{because}. {}", outlook(analysis.chance, analysis.is_proven));
    Some(Hint { advice: Move::Place(cell), text })
}

fn outlook(chance: f32, is_proven: bool) -> String {
    match (is_proven, chance > 0.5) {
        (true, true) => "It is proven to win.".to_owned(),
        (true, false) => "Against best play you are proven lost, but this resists.".to_owned(),
        (false, _) => format!("Your estimated chance is then {}.", percent(chance, false)),
    }
}

/// The plainest thing that a stone on `cell` does for the side to move.
fn reason(position: &Position, cell: Cell) -> Option<String> {
    let mover = position.to_move();
    let after = position.play(cell).ok()?;
    if after.winner() == Some(mover) {
        return Some("completes your chain".to_owned());
    }
    if position.winning_cells(!mover) == cell.into() {
        return Some(format!("stops {} from winning at once", !mover));
    }
    let stones = position.stones(mover);
    let saved = bridges(position, stones).into_iter().find(|&Bridge { ends: [from, to], gap }| {
        let is_attacked = !(gap & position.stones(!mover)).is_empty();
        gap.contains(cell) && is_attacked && !CellSet::from(from).flood(stones).contains(to)
    });
    if let Some(Bridge { ends: [from, to], .. }) = saved {
        return Some(format!("saves your bridge from {from} to {to}"));
    }
    let [before, now] = [position, &after].map(|at| Reach::of(at, mover));
    if now.is_across && !before.is_across {
        return Some(format!("connects you safely from {}", edge_names(mover).join(" to ")));
    }
    let chain = CellSet::from(cell).flood(after.stones(mover));
    let gains = |&edge: &usize| {
        let (before, now) = (before.safe_to_edges[edge], now.safe_to_edges[edge]);
        !((now - before) & stones).is_empty() && now.contains(cell)
    };
    if let Some(edge) = (0..2).find(gains) {
        return Some(format!("connects you to the {} edge", edge_names(mover)[edge]));
    }
    let made = bridges(&after, after.stones(mover)).into_iter().find_map(|Bridge { ends, gap }| {
        let other = ends.into_iter().find(|&end| !chain.contains(end))?;
        (ends.contains(&cell) && (gap & after.occupied()).is_empty()).then_some(other)
    });
    made.map(|other| format!("makes a bridge with {other}"))
}

/// How far one side is known to be safely connected.
struct Reach {
    /// The stones that are joined to each of its edges.
    safe_to_edges: [CellSet; 2],
    is_across: bool,
}

impl Reach {
    fn of(position: &Position, color: Color) -> Self {
        let mut safe = position.size().edges(color).map(|edge| edge.flood(position.stones(color)));
        let mut is_across = false;
        for link in theory::links(position, color) {
            match link.ends.map(|end| end.edge) {
                [Some(edge), None] => safe[edge] = safe[edge] | link.ends[1].stones,
                [Some(_), Some(_)] => is_across = true,
                _ => {}
            }
        }
        Self { safe_to_edges: safe, is_across }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cell;

    #[test]
    fn the_reason_is_what_the_stone_does() {
        for (position, name, expected) in [
            (".R./.R./B.B R", "b3", Some("completes your chain")),
            ("R../BB./..R R", "c2", None),
            ("R.R/BB./... R", "c2", Some("stops Blue from winning at once")),
            ("...../...R./..B../..R../..... R", "d3", Some("saves your bridge from D2 to C4")),
            (
                "..R../..R../BBRBB/B..BB/...BB R",
                "b4",
                Some("connects you safely from north to south"),
            ),
            ("BBBB./...../BBRBB/B..BB/...BB R", "b4", Some("connects you to the south edge")),
            ("BBBBB/...../..R../...../BBBBB R", "e2", Some("makes a bridge with C3")),
            ("......./......./......./...R.../......./......./....... B", "a1", None),
        ] {
            assert_eq!(
                reason(&position.parse().unwrap(), cell(name)).as_deref(),
                expected,
                "{position}"
            );
        }
    }
}
