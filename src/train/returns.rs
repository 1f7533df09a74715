//! The value targets of a game: lambda-returns over its searches. The result alone is too noisy a
//! teacher for so few games.

use super::episode::{Episode, Turn};
use crate::rules::Color;

/// A target looks about one move ahead for so many cells of the board: 14 moves on 11x11. A network
/// passes the result back by only that far each time that its games are replaced.
const CELLS_PER_MOVE_AHEAD: f32 = 8.6;
const LEAST_MOVES_AHEAD: f32 = 2.0;
/// A network that learns from its own values draws them towards even. Their logits are multiplied by
/// this to make up for it.
const SHARPENING: f32 = 1.05;
/// After a gamble the board is still much the same, so this share of the later surprises counts.
const SHARE_AFTER_GAMBLE: f32 = 0.5;

/// For the side to move at the end.
pub(super) fn result(game: &Episode) -> f32 {
    let is_reds_turn = game.turns.len().is_multiple_of(2);
    if is_reds_turn == (game.winner == Color::Red) { 1.0 } else { -1.0 }
}

/// The value of each turn's position in hindsight, the last turn first.
pub(super) fn value_targets(game: &Episode) -> impl Iterator<Item = f32> {
    let moves_ahead = (game.size.area() as f32 / CELLS_PER_MOVE_AHEAD).max(LEAST_MOVES_AHEAD);
    let lambda = 1.0 - 1.0 / moves_ahead;
    let (mut next_value, mut next_target) = (result(game), result(game));
    game.turns.iter().rev().map(move |turn| {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn first_target(line: &str) -> f32 {
        value_targets(&Episode::parse(line).unwrap()).last().unwrap()
    }

    #[test]
    fn the_result_reaches_further_back_on_a_larger_board() {
        let even_moves = " b2,0,b2:1".repeat(14);
        let [standard, large] =
            [11, 19].map(|side| first_target(&format!("{side} Red a1{even_moves}")));
        assert!((standard - 0.356).abs() < 0.001, "{standard}");
        assert!((large - 0.714).abs() < 0.001, "{large}");
    }

    #[test]
    fn a_proven_win_stays_a_win_though_the_game_was_lost() {
        assert_eq!(first_target("11 Blue a1 b2,1,b2:1 c3,0.9,c3:1"), 1.0);
    }

    #[test]
    fn what_a_gamble_threw_away_is_not_held_against_the_position() {
        assert_eq!(first_target("11 Blue a1 b2,0,d4:1 c3,1,c3:1"), 0.0);
        assert!(first_target("11 Blue a1 b2,0,b2:1 c3,1,c3:1") < -0.9);
    }

    #[test]
    fn a_surprise_after_a_gamble_counts_half() {
        let [sound, gamble] =
            ["b2", "d4"].map(|best| first_target(&format!("11 Red a1 b2,0,{best}:1 c3,0,c3:1")));
        assert!(sound > 0.8, "{sound}");
        assert_eq!(gamble, sound / 2.0);
    }
}
