//! What the network is told about a position. The engine and the trainer share this code.

use super::grid::{Facing, Grid, Slot};
use super::layer::{Layer, ONE};
use super::reach::Terrain;
use super::shape::INPUT_PLANES;
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{Color, Position, Size};
use crate::theory::bridges::bridge_gaps;

/// The mover has the first half of the planes, and the opponent the second.
const PLANES_PER_COLOR: usize = INPUT_PLANES / 2;
const STONE_PLANE: usize = 0;
const UNREACHED: u8 = 100;
/// The greatest value of a plane.
const FULL: u8 = 2 * ONE;

/// A position, encoded.
pub(crate) struct Inputs {
    pub(crate) grid: Grid,
    pub(crate) planes: Layer,
    /// The slots of the board's cells.
    pub(crate) cells: Vec<Slot>,
    /// The slots of the free cells, lowest first.
    pub(crate) free: Vec<Slot>,
    /// The slots of each chain of several stones. An edge joins the stones that touch it.
    pub(super) chains: Vec<Vec<Slot>>,
}

impl Inputs {
    pub(crate) fn new(position: &Position, facing: Facing) -> Self {
        let grid = Grid::new(position, facing);
        let mut inputs = Self {
            grid,
            planes: Layer::zeros(grid, INPUT_PLANES),
            cells: Vec::with_capacity(grid.len()),
            free: Vec::with_capacity(grid.len()),
            chains: Vec::new(),
        };
        grid.rows().for_each(|row| inputs.cells.extend(row));
        let mover = position.to_move();
        with_bits!(position.size(), B => {
            let board = Board::<B>::new(position);
            inputs.describe(&board, mover, 0, facing);
            inputs.describe(&board, !mover, PLANES_PER_COLOR, facing);
        });
        let is_free = |slot: &&Slot| {
            let planes = inputs.planes.group(**slot, 0);
            planes[STONE_PLANE] == 0 && planes[PLANES_PER_COLOR + STONE_PLANE] == 0
        };
        inputs.free.extend(inputs.cells.iter().filter(is_free));
        inputs
    }

    fn describe<B: Bits>(&mut self, board: &Board<B>, color: Color, first: usize, facing: Facing) {
        let (grid, terrain) = (self.grid, Terrain::new(board, color));
        let chains = terrain.loose.iter().chain(&terrain.anchored);
        self.chains.extend(
            chains
                .filter(|chain| chain.count() > 1)
                .map(|chain| chain.cells().map(|cell| grid.slot(cell)).collect()),
        );

        let edges = match facing {
            Facing::Upright => [0, 1],
            Facing::HalfTurned => [1, 0],
        };
        let [mut plain, mut contested] = [[[UNREACHED; 2]; Size::MAX.area()]; 2];
        for (end, edge) in edges.into_iter().enumerate() {
            terrain.plain_rings(edge, |distance, ring| mark(&mut plain, end, distance, ring));
            terrain.contested_rings(edge, |distance, ring| {
                mark(&mut contested, end, distance, ring);
            });
        }
        let [least_plain, least_contested] = [&plain, &contested].map(|distances| {
            let free = terrain.free.indices();
            let least = free.map(|index| crossing(distances[index], false)).min();
            least.unwrap_or(UNREACHED).min(UNREACHED / 2)
        });
        let gaps = bridge_gaps(terrain.own, terrain.free);

        for index in board.cells.indices() {
            let is_stone = terrain.own.meets(B::bit(index));
            let slack = crossing(contested[index], is_stone).saturating_sub(least_contested);
            let plain_slack = crossing(plain[index], is_stone).saturating_sub(least_plain);
            let [near, far] = contested[index];
            let touches = plain[index].map(|distance| distance <= u8::from(!is_stone));
            let is_on_edge = terrain.edges.iter().any(|edge| edge.meets(B::bit(index)));
            // Planes that are often zero together are neighbours, so that they can be skipped.
            let planes: [u8; PLANES_PER_COLOR] = [
                flag(is_stone),
                flag(gaps.meets(B::bit(index))),
                flag(is_on_edge),
                flag(touches[0] || touches[1]),
                flag(slack == 0),
                fading(slack, 8),
                fading(plain_slack, 8),
                fading(least_contested, 2),
                flag(near <= 1),
                flag(near <= 2),
                flag(far <= 1),
                flag(far <= 2),
                flag(near <= 3),
                fading(near, 3),
                flag(far <= 3),
                fading(far, 3),
            ];
            let slot = grid.slot(B::cell_at(index));
            self.planes.group_mut(slot, 0)[first..][..PLANES_PER_COLOR].copy_from_slice(&planes);
        }
    }
}

#[inline(always)]
fn mark<B: Bits>(distances: &mut [[u8; 2]], end: usize, distance: u8, ring: B) {
    for index in ring.indices() {
        distances[index][end] = distance.min(UNREACHED);
    }
}

/// The length of the best way across through a cell. A free cell counts itself from both ends, so
/// a stone gets one more to compare with it.
#[inline(always)]
fn crossing([near, far]: [u8; 2], is_stone: bool) -> u8 {
    near + far + u8::from(is_stone)
}

#[inline(always)]
fn flag(is_set: bool) -> u8 {
    u8::from(is_set) * FULL
}

/// Full at distance 0, and `step` less for each further cell.
#[inline(always)]
fn fading(distance: u8, step: u8) -> u8 {
    FULL.saturating_sub(distance.saturating_mul(step))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};
    use crate::rules::Cell;
    use crate::testing::random_position;

    fn moved(
        position: &Position,
        to: impl Fn(Cell) -> Cell,
        paint: fn(Color) -> Color,
    ) -> Position {
        let mut image = Position::empty(position.size(), paint(position.to_move()));
        for cell in position.occupied() {
            let stone = position.stone_at(cell).map(paint);
            image.set(to(cell), stone).unwrap();
        }
        image
    }

    #[test]
    fn the_same_game_gives_the_same_planes() {
        let mut rng = Rng::new(Seed(1));
        for size in Size::all() {
            let position = random_position(size, rng.below(size.area()), &mut rng);
            let planes = Inputs::new(&position, Facing::Upright).planes;
            let mirrored = moved(&position, Cell::mirrored, |color| !color);
            assert_eq!(Inputs::new(&mirrored, Facing::Upright).planes, planes);
            let turned = moved(&position, |cell| size.half_turn(cell), |color| color);
            assert_eq!(Inputs::new(&turned, Facing::HalfTurned).planes, planes);
        }
    }
}
