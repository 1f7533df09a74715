//! Move ordering: each colour's board as an electric circuit from edge to edge, after Shannon and
//! Anshelevich. The cells that carry most current matter most.

use crate::rules::bits::Bits;
use crate::theory::{Connections, EDGES, Point};

/// Conductances, where two neighbouring free cells have 1.
const TOUCHING: f32 = 3.0;
/// A virtual connection has `LINKED / (SLACK + the cells of its carrier)`: 1 for a bridge.
const LINKED: f32 = 8.0;
const SLACK: f32 = 6.0;
/// To the far edge from everywhere, so that a walled-in region has a voltage too.
const LEAK: f32 = 1e-4;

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
    matrix: Vec<f32>,
    totals: Vec<f32>,
    voltages: Vec<f32>,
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
        self.find_voltages(count);
        self.currents.clear();
        self.currents.resize(count, 0.0);
        for &Wire { ends, conductance } in &self.wires {
            let current = conductance * (self.voltages[ends[0]] - self.voltages[ends[1]]).abs();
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

    /// Gaussian elimination, with the last junction at 1 volt and the one before at 0.
    fn find_voltages(&mut self, count: usize) {
        self.matrix.clear();
        self.matrix.resize(count * count, 0.0);
        for &Wire { ends, conductance } in &self.wires {
            self.matrix[ends[0] * count + ends[1]] += conductance;
        }
        self.totals.clear();
        for junction in 0..count - EDGES {
            let (row, below) = self.matrix[junction * count..].split_at_mut(count);
            row[count - EDGES] += LEAK;
            let total: f32 = row[junction + 1..].iter().sum();
            self.totals.push(total);
            for (other, target) in (junction + 1..count - EDGES).zip(below.chunks_mut(count)) {
                if row[other] > 0.0 {
                    let share = row[other] / total;
                    for (sum, term) in target[other + 1..].iter_mut().zip(&row[other + 1..]) {
                        *sum += share * term;
                    }
                }
            }
        }
        self.voltages.clear();
        self.voltages.resize(count, 0.0);
        self.voltages[count - 1] = 1.0;
        for junction in (0..count - EDGES).rev() {
            let row = &self.matrix[junction * count..][junction + 1..count];
            let later = row.iter().zip(&self.voltages[junction + 1..]);
            let inflow: f32 = later.map(|(conductance, volts)| conductance * volts).sum();
            self.voltages[junction] = inflow / self.totals[junction];
        }
    }
}
