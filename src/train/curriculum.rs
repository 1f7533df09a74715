//! Where self-play games begin: on which boards, and from which positions.

use super::episode::Episode;
use crate::net::{Facing, Network};
use crate::rng::Rng;
use crate::rules::{Cell, Color, Position, Size};

/// From how many games on, which sides are played and how often. Small boards teach tactics at
/// little cost; a game on 19x19 costs about nine on 11x11.
const STAGES: [(u64, &[(usize, usize)]); 7] = [
    (0, &[(4, 1), (5, 2), (6, 1)]),
    (1_500, &[(5, 1), (6, 1), (7, 3), (8, 1), (9, 1)]),
    (6_000, &[(7, 1), (8, 1), (9, 3), (10, 1), (11, 1)]),
    (12_000, &[(7, 1), (9, 2), (10, 1), (11, 4)]),
    (20_000, &[(7, 1), (9, 2), (10, 1), (11, 6), (12, 1), (13, 2)]),
    (40_000, EVERY_BOARD),
    (190_000, LARGE_BOARDS),
];

/// The theory alone decides the boards below these.
#[rustfmt::skip]
const EVERY_BOARD: &[(usize, usize)] = &[
    (5, 1), (6, 1), (7, 6), (8, 6), (9, 20), (10, 10), (11, 108), (12, 8),
    (13, 26), (14, 6), (15, 3), (16, 1), (17, 1), (18, 1), (19, 2),
];

/// What a network knows of 11x11 says little about the opening on a larger board. Still, 11x11 is
/// played most, so it keeps nearly half of the games.
#[rustfmt::skip]
const LARGE_BOARDS: &[(usize, usize)] = &[
    (5, 1), (6, 1), (7, 3), (8, 3), (9, 9), (10, 4), (11, 120), (12, 6),
    (13, 66), (14, 16), (15, 6), (16, 2), (17, 5), (18, 1), (19, 7),
];

/// The share of the games that go back to where an earlier one was misjudged.
const REPLAYED: f64 = 0.3;

/// The moves that a game begins with.
pub(super) struct Start {
    pub(super) size: Size,
    pub(super) moves: Vec<Cell>,
}

impl Start {
    /// An opening on `size`, or a position from one of the `recent` games on that board.
    pub(super) fn draw(size: Size, recent: &[Episode], network: &Network, rng: &mut Rng) -> Self {
        let alike: Vec<_> = recent.iter().filter(|game| game.size == size).collect();
        let replayed = rng.pick(alike.into_iter()).filter(|_| rng.chance(REPLAYED));
        let moves = replayed.and_then(|game| game.misjudged_start(rng));
        Self { size, moves: moves.unwrap_or_else(|| opening(size, network, rng).0) }
    }
}

/// A board for a network that has learnt from `games` games.
pub(super) fn board_size(games: u64, rng: &mut Rng) -> Size {
    let (_, shares) = STAGES.iter().rfind(|(first, _)| *first <= games).unwrap_or(&STAGES[0]);
    let sides = shares.iter().flat_map(|&(side, share)| std::iter::repeat_n(side, share));
    let side = rng.pick(sides.collect::<Vec<_>>().into_iter());
    side.and_then(Size::new).unwrap_or(Size::STANDARD)
}

/// A few random stones and the position after them. Even positions teach most, so they are
/// preferred.
pub(super) fn opening(size: Size, network: &Network, rng: &mut Rng) -> (Vec<Cell>, Position) {
    let stones = [0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 3, 4, 5, 7][rng.below(16)].min(size.side());
    loop {
        let mut cells: Vec<Cell> = size.cells().iter().collect();
        rng.shuffle(&mut cells);
        cells.truncate(stones);
        let empty = Position::empty(size, Color::Red);
        let position = cells.iter().fold(empty, |at, &cell| at.play(cell).unwrap_or(at));
        let value = network.evaluate(&position, Facing::Upright).value;
        if rng.chance(f64::from((1.0 - value * value).powi(3)) + 0.02) {
            return (cells, position);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rng::Seed;

    #[test]
    fn an_old_network_plays_every_board_from_5x5_and_often_the_large_ones() {
        let mut rng = Rng::new(Seed(1));
        let sides: Vec<usize> = (0..2000).map(|_| board_size(200_000, &mut rng).side()).collect();
        assert!(3 * sides.iter().filter(|&&side| side >= 13).count() > sides.len());
        assert_eq!(BTreeSet::from_iter(sides), (5..=19).collect());
    }
}
