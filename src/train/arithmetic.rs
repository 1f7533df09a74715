//! Sums of floats, written so that the compiler vectorises them.

/// The most floats in any processor's vector.
const MOST_LANES: usize = 16;

/// `sums += factor * values`
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], factor: f32, values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// The lengths must be a multiple of [`MOST_LANES`].
#[inline(always)]
pub(super) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; MOST_LANES];
    let pairs = left.as_chunks::<MOST_LANES>().0.iter().zip(right.as_chunks::<MOST_LANES>().0);
    for (left, right) in pairs {
        for lane in 0..MOST_LANES {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    total(lanes)
}

/// Adds by halves, which the compiler can do in vectors.
#[inline(always)]
fn total<const LANES: usize>(mut lanes: [f32; LANES]) -> f32 {
    let mut half = LANES / 2;
    while half > 0 {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
        half /= 2;
    }
    lanes[0]
}
