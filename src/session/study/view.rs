//! The engine's opinion as marks on a board.

use super::question::Question;
use crate::draw::marks::{Marks, Tint};
use crate::rules::CellSet;
use crate::search::{Analysis, Candidate};

/// The candidates that stand on the board and in the list.
pub(crate) const SHOWN_CANDIDATES: usize = 5;
const FIFTHS: [&str; 5] = ["under 20%", "20-40%", "40-60%", "60-80%", "over 80%"];

/// Labels each candidate with its chance for the side to move, or with W or L if that is proven.
pub(crate) fn with_candidates(mut marks: Marks, question: Question, analysis: &Analysis) -> Marks {
    let count = if question.is_swap_map { usize::MAX } else { SHOWN_CANDIDATES };
    let tint =
        |rank: usize, candidate: &Candidate| match (candidate.is_proven, candidate.chance > 0.5) {
            (true, true) => Tint::Won,
            (true, false) => Tint::Lost,
            _ if question.is_swap_map => Tint::Heat((percent(candidate.chance) / 20).min(4)),
            _ if rank == 0 => Tint::Good,
            _ => Tint::Unknown,
        };
    let shown: Vec<_> = analysis
        .candidates
        .iter()
        .take(count)
        .enumerate()
        .map(|(rank, candidate)| (tint(rank, candidate), candidate))
        .collect();
    for &(tint, candidate) in &shown {
        let label = if candidate.is_proven {
            tint.symbol().to_string()
        } else {
            percent(candidate.chance).to_string()
        };
        marks.labels.insert(candidate.cell, label);
    }
    let meanings =
        [(Tint::Won, "proven win"), (Tint::Good, "best, in %"), (Tint::Unknown, "others, in %")]
            .into_iter();
    let meanings =
        meanings.chain((0..5).map(Tint::Heat).zip(FIFTHS)).chain([(Tint::Lost, "proven loss")]);
    for (tint, meaning) in meanings {
        let cells: CellSet = shown
            .iter()
            .filter(|(own, _)| *own == tint)
            .map(|(_, candidate)| candidate.cell)
            .collect();
        marks = marks.with_area(cells, tint, meaning);
    }
    if question.is_swap_map {
        let opener = question.position.to_move();
        "Swap map".clone_into(&mut marks.heading.caption);
        marks.heading.remark = match analysis.is_proven {
            true => format!(
                "Each cell says whether {opener} wins with that first stone, if it is not swapped. Swap a W, and play on against an L."
            ),
            false => format!(
                "Each cell gives {opener}'s chance with that first stone, if it is not swapped. Swap a stone above 50%, and open near 50%."
            ),
        };
    }
    marks
}

/// An estimate is never shown as certain.
pub(crate) fn percent(chance: f32) -> u8 {
    (100.0 * chance).round().clamp(1.0, 99.0) as u8
}
