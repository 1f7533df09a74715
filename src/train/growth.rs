//! New networks, and larger ones that begin with the knowledge of a smaller.

use crate::net::shape::{Affine, Pooling, Shape};
use crate::net::weights::Weights;
use crate::rng::Rng;

/// The greatest weight of a new channel.
const NOISE: f32 = 0.06;
/// Of so many blocks, the second pools along rays if it is new.
const RAY_PERIOD: usize = 4;

/// A network of `shape` that knows nothing.
pub(super) fn untrained(shape: Shape, rng: &mut Rng) -> Weights {
    let start = Shape::new(shape.width(), 0).unwrap_or(shape);
    grown(&Weights::random(start, NOISE, rng), shape, rng)
}

/// `old` with as many channels and blocks as `least`, where it has fewer. Nothing reads the new
/// channels, and the new blocks add nothing, so the answers stay the same until it is trained.
pub(super) fn grown(old: &Weights, least: Shape, rng: &mut Rng) -> Weights {
    let (from, to) = (old.shape, old.shape.covering(least));
    let origins = block_origins(from, to);
    let pooling = |(block, origin): (usize, &Option<usize>)| {
        let fresh = if block % RAY_PERIOD == 1 { Pooling::Rays } else { Pooling::Chains };
        origin.and_then(|origin| from.poolings().nth(origin)).unwrap_or(fresh)
    };
    let to = to.with_poolings(origins.iter().enumerate().map(pooling));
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
    let [sources, targets] = [from, to].map(|shape| Vec::from_iter(shape.filters()));
    copy(&sources[0], &targets[0], &Some);
    let [sources, targets] = [&sources, &targets].map(|filters| filters[1..].as_chunks::<2>().0);
    let mut cleared = Vec::new();
    for ([first, second], origin) in targets.iter().zip(origins) {
        match origin {
            Some(origin) => {
                copy(&sources[origin][0], first, &Some);
                copy(&sources[origin][1], second, &Some);
            }
            None => cleared.extend([first.bias()..first.bias() + 1, second.rows()]),
        }
    }
    cleared.into_iter().for_each(|rows| new.numbers[to.span(rows)].fill(0.0));
    new
}

/// For each block of `to`, the block of `from` that it was. The new ones are spread evenly among
/// them, so that the later blocks can use what they find.
fn block_origins(from: Shape, to: Shape) -> Vec<Option<usize>> {
    let added = to.blocks() - from.blocks();
    let added_before = |block: usize| (block * added + to.blocks() / 2) / to.blocks();
    let origin = |block| {
        (added_before(block) == added_before(block + 1)).then(|| block - added_before(block))
    };
    (0..to.blocks()).map(origin).collect()
}
