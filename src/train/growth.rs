//! New networks, and larger ones that begin with the knowledge of a smaller.

use crate::net::shape::{Affine, Shape};
use crate::net::weights::Weights;
use crate::rng::Rng;

/// The greatest weight of a new channel.
const NOISE: f32 = 0.06;

/// A network of `shape` that knows nothing.
pub(super) fn untrained(shape: Shape, rng: &mut Rng) -> Weights {
    let start = Shape::new(shape.width(), 0).unwrap_or(shape);
    grown(&Weights::random(start, NOISE, rng), shape, rng)
}

/// `old` with as many channels and blocks as `least`, where it has fewer. Nothing reads the new
/// channels, and the new blocks add nothing, so the answers stay the same until it is trained.
pub(super) fn grown(old: &Weights, least: Shape, rng: &mut Rng) -> Weights {
    let (from, to) = (old.shape, old.shape.covering(least));
    let mut new = Weights { games: old.games, ..Weights::random(to, NOISE, rng) };
    // The columns of the old channels are cleared, and then take the old weights.
    let mut fill = |row: usize, columns: usize, numbers: &[f32]| {
        let row = &mut new.numbers[to.span(row..row + 1)];
        row[..columns].fill(0.0);
        row[..numbers.len()].copy_from_slice(numbers);
    };
    let (old_value, new_value) = (from.value_hidden(), to.value_hidden());
    for row in 0..new_value.matrix.start {
        fill(row, to.width(), old.row(row));
    }
    fill(to.value_row(), to.width(), old.row(from.value_row()));

    let mut copy = |source: &Affine, target: &Affine, old_row: &dyn Fn(usize) -> Option<usize>| {
        for (index, row) in target.matrix.clone().enumerate() {
            let old_row = old_row(index).and_then(|index| source.matrix.clone().nth(index));
            fill(row, from.width(), old_row.map_or(&[], |row| old.row(row)));
        }
        fill(target.bias(), to.width(), old.row(source.bias()));
    };
    copy(&old_value, &new_value, &|index| {
        let (pool, channel) = (index / to.width(), index % to.width());
        (channel < from.width()).then_some(pool * from.width() + channel)
    });
    for (source, target) in from.filters().zip(to.filters()) {
        copy(&source, &target, &Some);
    }
    for (index, filter) in to.filters().enumerate().skip(from.filters().count()) {
        let ends_a_block = index % 2 == 0;
        let cleared = if ends_a_block { filter.rows() } else { filter.bias()..filter.bias() + 1 };
        new.numbers[to.span(cleared)].fill(0.0);
    }
    new
}
