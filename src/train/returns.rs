//! The value targets of a game: lambda-returns over its searches. The result alone is too noisy a
//! teacher for so few games.

use super::episode::Turn;
use crate::rules::Size;

/// A target looks about one move ahead for so many cells of the board: 14 moves on 11x11. A network
/// passes the result back by only that far each time that its games are replaced.
const CELLS_PER_MOVE_AHEAD: f32 = 8.6;
const LEAST_MOVES_AHEAD: f32 = 2.0;
/// A network that learns from its own values draws them towards even. Their logits are multiplied by
/// this, which makes up for most of that on boards up to 14x14.
const SHARPENING: f32 = 1.15;
/// After a gamble the board is still much the same, so this share of the later surprises counts.
const SHARE_AFTER_GAMBLE: f32 = 0.5;

/// The value of each turn's position in hindsight, the last turn first. `result` is for the side to
/// move at the end.
pub(super) fn value_targets(size: Size, turns: &[Turn], result: f32) -> impl Iterator<Item = f32> {
    let moves_ahead = (size.area() as f32 / CELLS_PER_MOVE_AHEAD).max(LEAST_MOVES_AHEAD);
    let lambda = 1.0 - 1.0 / moves_ahead;
    let (mut next_value, mut next_target) = (result, result);
    turns.iter().rev().map(move |turn| {
        let is_proven = turn.value.abs() >= 1.0;
        let (value, target) = if is_proven {
            (turn.value, turn.value)
        } else {
            let (value, trust) = ((SHARPENING * turn.value.atanh()).tanh(), trust(turn));
            let surprise = trust * (-next_value - value);
            let later_surprises = trust.max(SHARE_AFTER_GAMBLE) * (next_value - next_target);
            (value, (value + lambda * (surprise + later_surprises)).clamp(-1.0, 1.0))
        };
        (next_value, next_target) = (value, target);
        target
    })
}

/// From 0, for a gamble that the search itself thought poor, to 1 for one of its best moves.
fn trust(turn: &Turn) -> f32 {
    let played = turn.policy.iter().find(|(cell, _)| *cell == turn.cell);
    let best = turn.policy.iter().map(|&(_, share)| share).reduce(f32::max);
    let regard = best.map_or(1.0, |best| played.map_or(0.0, |&(_, share)| share / best));
    (2.0 * regard).min(1.0)
}
