//! What the network says of a position.

use crate::rules::Cell;

/// The network's opinion, for the side to move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Evaluation {
    /// From -1, a sure loss, to 1, a sure win.
    pub(crate) value: f32,
    /// How likely each move is to be the best, in reading order.
    pub(crate) policy: Vec<(Cell, f32)>,
}

impl Evaluation {
    pub(super) fn from_logits(win: f32, mut policy: Vec<(Cell, f32)>) -> Self {
        softmax(&mut policy);
        Self { value: 2.0 / (1.0 + exp(-win)) - 1.0, policy }
    }
}

/// Turns logits into probabilities.
pub(crate) fn softmax(moves: &mut [(Cell, f32)]) {
    let greatest = moves.iter().fold(f32::MIN, |most, &(_, x)| most.max(x));
    let mut total = 0.0;
    for (_, x) in moves.iter_mut() {
        *x = exp(*x - greatest);
        total += *x;
    }
    for (_, x) in moves {
        *x /= total;
    }
}

/// `f32::exp` differs between platforms in its last bit, which would change what a seed plays.
/// This uses only arithmetic that IEEE 754 fixes.
pub(crate) fn exp(x: f32) -> f32 {
    let small = x.clamp(-30.0, 30.0) / 64.0;
    let series = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0 + small / 24.0)));
    (0..6).fold(series, |power, _| power * power)
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_is_close_to_the_real_one() {
        for tenths in -150..150 {
            let x = tenths as f32 / 10.0;
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-3, "{x}");
        }
    }
}
