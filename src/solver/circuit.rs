//! Move ordering: each colour's board as an electric circuit from edge to edge, after Shannon and
//! Anshelevich. The cells that carry most current matter most.

use std::array::from_fn;

use multiversion::multiversion;

use crate::rules::bits::Bits;
use crate::theory::{Connections, EDGES, Point};

/// Conductances, where two neighbouring free cells have 1.
const TOUCHING: f32 = 3.0;
/// A virtual connection has `LINKED / (SLACK + the cells of its carrier)`: 1 for a bridge.
const LINKED: f32 = 8.0;
const SLACK: f32 = 6.0;
/// To the far edge from everywhere, so that a walled-in region has a voltage too.
const LEAK: f32 = 1e-4;

const BLOCK: usize = 16;
type Block = [f32; BLOCK];

#[derive(Clone, Copy, Debug)]
struct Wire {
    ends: [usize; 2],
    conductance: f32,
}

/// Working space. The junctions are the free cells in reading order, then the groups backwards, so
/// that the matrix is banded but for its last columns and the edges come last.
#[derive(Debug, Default)]
pub(super) struct Circuit {
    /// By bit index.
    junctions: Vec<usize>,
    wires: Vec<Wire>,
    /// The conductances between junctions, above the diagonal.
    matrix: Vec<Block>,
    totals: Vec<f32>,
    voltages: Vec<Block>,
    currents: Vec<f32>,
}

impl Circuit {
    /// Adds to `scores`, by bit index, each free cell's share of the current. Returns that current.
    pub(super) fn add_currents<B: Bits>(
        &mut self,
        free: B,
        connections: &Connections<B>,
        scores: &mut [f32],
    ) -> f32 {
        let count = free.count() + connections.groups().len();
        self.lay_wires(free, connections, count);
        find_voltages(self, count);
        let voltages = self.voltages.as_flattened();
        self.currents.clear();
        self.currents.resize(count, 0.0);
        for &Wire { ends, conductance } in &self.wires {
            let current = conductance * (voltages[ends[0]] - voltages[ends[1]]).abs();
            self.currents[ends[0]] += current;
            self.currents[ends[1]] += current;
        }
        let total = self.currents[count - 1].max(LEAK);
        for (index, current) in free.indices().zip(&self.currents) {
            scores[index] += current / total;
        }
        total
    }

    fn lay_wires<B: Bits>(&mut self, free: B, connections: &Connections<B>, count: usize) {
        self.junctions.resize(B::STRIDE * B::STRIDE, 0);
        self.wires.clear();
        let mut earlier = B::EMPTY;
        for (junction, index) in free.indices().enumerate() {
            self.junctions[index] = junction;
            for neighbour in (B::bit(index).neighbours() & earlier).indices() {
                let (ends, conductance) = ([self.junctions[neighbour], junction], 1.0);
                self.wires.push(Wire { ends, conductance });
            }
            earlier |= B::bit(index);
        }
        for (group, point, carriers) in connections.links() {
            let from = count - 1 - group;
            let to = match point {
                Point::Cell(index) => self.junctions[usize::from(index)],
                Point::Group(other) => count - 1 - usize::from(other),
            };
            self.wires.push(Wire {
                ends: [from.min(to), from.max(to)],
                conductance: match carriers[0].count() {
                    0 => TOUCHING,
                    cells => LINKED / (SLACK + cells as f32),
                },
            });
        }
    }
}

/// Gaussian elimination, with the last junction at 1 volt and the one before at 0.
///
/// Rows are worked in whole blocks, which also fills entries below the diagonal. Nothing reads those.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn find_voltages(circuit: &mut Circuit, count: usize) {
    let Circuit { wires, matrix, totals, voltages, .. } = circuit;
    let blocks = count.div_ceil(BLOCK);
    matrix.clear();
    matrix.resize(count * blocks, [0.0; BLOCK]);
    for &Wire { ends, conductance } in &*wires {
        matrix.as_flattened_mut()[ends[0] * blocks * BLOCK + ends[1]] += conductance;
    }
    totals.clear();
    for junction in 0..count - EDGES {
        let (row, below) = matrix[junction * blocks..].split_at_mut(blocks);
        let (first, entries) = (junction / BLOCK, row.as_flattened_mut());
        entries[..=junction].fill(0.0);
        entries[count - EDGES] += LEAK;
        let total = sum(row[first..].iter().copied());
        totals.push(total);
        let (inverse, entries) = (1.0 / total, row.as_flattened());
        for start in (junction + 1..count - EDGES).step_by(64) {
            // Listing the neighbours first saves an unforeseeable branch for each junction.
            let others = entries[start..(start + 64).min(count - EDGES)].iter().enumerate();
            let neighbours =
                others.fold(0, |bits, (place, &entry)| bits | u64::from(entry > 0.0) << place);
            for other in neighbours.indices().map(|place| start + place) {
                let share = entries[other] * inverse;
                let target = &mut below[(other - junction - 1) * blocks..][..blocks];
                for (sums, terms) in target[first..].iter_mut().zip(&row[first..]) {
                    *sums = from_fn(|lane| sums[lane] + share * terms[lane]);
                }
            }
        }
    }
    voltages.clear();
    voltages.resize(blocks, [0.0; BLOCK]);
    voltages.as_flattened_mut()[count - 1] = 1.0;
    for junction in (0..count - EDGES).rev() {
        let row = matrix[junction * blocks..][..blocks].iter().zip(&*voltages);
        let inflow =
            sum(row.map(|(conductances, volts)| from_fn(|lane| conductances[lane] * volts[lane])));
        voltages.as_flattened_mut()[junction] = inflow / totals[junction];
    }
}

/// Adds in an order that suits vectors, and is the same on every processor.
#[inline(always)]
fn sum(blocks: impl Iterator<Item = Block>) -> f32 {
    let lanes = blocks.fold([0.0; BLOCK], |sums, terms| from_fn(|lane| sums[lane] + terms[lane]));
    let eight: [f32; 8] = from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    let four: [f32; 4] = from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}
