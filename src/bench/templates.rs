//! Derives edge templates with the solver: from a generous carrier, it takes away each cell that the
//! stone can do without.

use crate::limits::Limits;
use crate::rules::{Cell, CellSet, Color, Position, Size};
use crate::solver::Solver;
use crate::theory::EdgeTemplate;

/// Wide enough for a stone on the fifth row.
const BOARD: Size = Size::of::<14>();

/// The templates of a stone on `row`, counted from the edge. Each order of taking cells away may end
/// in another one: from one side, from both, or from both after one of the cells under the stone.
pub(crate) fn derive(row: usize) -> Vec<EdgeTemplate> {
    let stone = Cell::at(BOARD.side() / 2 + row / 2, BOARD.side() - row);
    let across = |cell: Cell| {
        (2 * cell.column() + cell.row()) as isize - (2 * stone.column() + stone.row()) as isize
    };
    let is_near = |cell: &Cell| {
        cell.row() >= stone.row()
            && across(*cell).unsigned_abs() <= 4 + 2 * (cell.row() - stone.row()) + 1
    };
    let generous = CellSet::from_iter(BOARD.cells().iter().filter(is_near)) - stone.into();
    let (mut solver, mut found) = (Solver::new(), Vec::new());
    let (mut leaning, mut inwards) = (Vec::from_iter(generous), Vec::from_iter(generous));
    leaning.sort_by_key(|&cell| across(cell));
    inwards.sort_by_key(|&cell| -across(cell).abs());
    let holes = generous.iter().filter(|&cell| (0..=1).contains(&across(cell)));
    let holed = Vec::from_iter(holes.map(|hole| [&[hole], &inwards[..]].concat()));
    for cells in [leaning, inwards].into_iter().chain(holed) {
        let mut template = EdgeTemplate { stone, carrier: generous };
        for cell in cells {
            let smaller = EdgeTemplate { stone, carrier: template.carrier - cell.into() };
            if red_wins(&position_of(&smaller, BOARD), &mut solver) {
                template = smaller;
            }
        }
        if found.iter().all(|other: &EdgeTemplate| other.carrier.len() != template.carrier.len()) {
            found.push(template);
        }
    }
    found
}

/// Blue, who is to move, has every cell but the template and a chain from its stone to the north.
fn position_of(template: &EdgeTemplate, size: Size) -> Position {
    let EdgeTemplate { stone, carrier } = *template;
    let mut position = Position::empty(size, Color::Blue);
    for cell in size.cells() - carrier {
        let is_red = cell.column() == stone.column() && cell.row() <= stone.row();
        let _ = position.set(cell, Some(if is_red { Color::Red } else { Color::Blue }));
    }
    position
}

fn red_wins(position: &Position, solver: &mut Solver) -> bool {
    solver.solve(position, &Limits::default()).winner == Some(Color::Red)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Symmetry;
    use crate::theory::analyze;

    /// After a stone in its carrier the template no longer fits, so it has no part in its own proof.
    #[test]
    fn every_stored_template_holds_against_every_attack_and_needs_every_cell() {
        let (mut solver, mut sizes) = (Solver::new(), Vec::new());
        for template in EdgeTemplate::all_on(BOARD) {
            if sizes.contains(&template.carrier.len()) {
                continue;
            }
            sizes.push(template.carrier.len());
            for attack in template.carrier {
                let attacked = position_of(&template, BOARD).play(attack).unwrap();
                assert!(red_wins(&attacked, &mut solver), "{attacked}");
                assert!(!red_wins(&attacked.with_to_move(Color::Blue), &mut solver), "{attacked}");
            }
        }
        assert!(!sizes.is_empty());
    }

    #[test]
    fn the_theory_knows_each_template_up_to_the_fifth_row_on_every_edge() {
        let derived = (2..=4).flat_map(derive).map(|template| (template, BOARD));
        let stored = [Size::STANDARD, BOARD].into_iter().flat_map(|size| {
            EdgeTemplate::all_on(size).into_iter().map(move |template| (template, size))
        });
        let mut checked = 0;
        for (template, size) in derived.chain(stored) {
            let south = position_of(&template, size);
            for symmetry in Symmetry::all() {
                let position = symmetry.position(&south);
                let winner = analyze(&position).decided.map(|decided| decided.winner);
                assert_eq!(winner, Some(symmetry.color(Color::Red)), "{position}");
                checked += 1;
            }
        }
        assert!(checked > 40, "{checked}");
    }

    #[test]
    fn the_stored_templates_are_those_derived_for_the_fifth_row() {
        let drawings = derive(5).into_iter().map(|template| template.drawing() + "\n");
        assert_eq!(String::from_iter(drawings), include_str!("../theory/edge_templates.txt"));
    }

    #[test]
    fn the_third_row_template_is_the_ziggurat() {
        let drawings = Vec::from_iter(derive(3).iter().map(EdgeTemplate::drawing));
        assert_eq!(drawings[0], "  R .\n . . .\n. . . .\n");
    }
}
