//! The first stones of a match's games, so that players who never vary still meet new positions.

use crate::players::balanced_openings;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Color, PieRule, Size};

/// `count` openings for Red: every single stone, the nearly fair ones first; then those again,
/// each with a random reply. Under the pie rule the second move is the player's own. A longer
/// match begins with the openings of a shorter one.
pub(super) fn varied(size: Size, pie_rule: PieRule, count: usize, seed: Seed) -> Vec<Vec<Cell>> {
    let mut rng = Rng::new(seed);
    let fair = balanced_openings(size, Color::Red);
    let mut firsts: Vec<Cell> = size.cells().iter().collect();
    rng.shuffle(&mut firsts);
    firsts.sort_by_key(|&cell| !fair.contains(cell));
    let mut openings: Vec<Vec<Cell>> = firsts.iter().map(|&first| vec![first]).collect();
    if pie_rule == PieRule::Off && count > openings.len() {
        let replies =
            |first: Cell| (size.cells() - first.into()).iter().map(move |reply| vec![first, reply]);
        let mut pairs: Vec<_> = firsts.into_iter().flat_map(replies).collect();
        rng.shuffle(&mut pairs);
        openings.append(&mut pairs);
    }
    openings.into_iter().cycle().take(count).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn openings_differ_and_a_longer_match_extends_a_shorter() {
        let of = |count| varied(Size::of::<5>(), PieRule::Off, count, Seed(1));
        assert_eq!(of(200).iter().collect::<HashSet<_>>().len(), 200);
        assert_eq!(of(200)[..10], of(10));
    }
}
