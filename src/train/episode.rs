//! A self-play game, its line in a file, and the lessons drawn from it.

use std::fmt;

use super::sample::{Ending, Sample, normalised};
use crate::rng::Rng;
use crate::rules::{Cell, CellSet, Color, Position, Size};
use crate::theory::judge_for;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Turn {
    pub(super) cell: Cell,
    /// The mover's opinion before the move, from -1 to 1.
    pub(super) value: f32,
    /// What the search made of the policy. Empty if there was no search.
    pub(super) policy: Vec<(Cell, f32)>,
}

const VALUE_WEIGHT: f32 = 2.5;

/// A game from the empty board, Red first, until it was decided.
///
/// Its line is the size, the winner, the connection, and each turn as `cell,value` with any
/// `,cell:share` of the policy.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Episode {
    pub(super) size: Size,
    pub(super) winner: Color,
    /// The stones and free cells with which the winner would have joined its edges.
    pub(super) connection: CellSet,
    pub(super) turns: Vec<Turn>,
}

impl Episode {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let share = |text: &str| {
            let (cell, share) = text.split_once(':')?;
            Some((cell.parse().ok()?, number(share)?))
        };
        let turn = |text: &str| {
            let mut parts = text.split(',');
            Some(Turn {
                cell: parts.next()?.parse().ok()?,
                value: number(parts.next()?)?,
                policy: parts.map(share).collect::<Option<_>>()?,
            })
        };
        let mut words = line.split(' ');
        let (size, winner) = (words.next()?.parse().ok()?, words.next()?);
        let connection = words.next()?.split(',').map(|cell| cell.parse().ok());
        Some(Self {
            size,
            winner: Color::ALL.into_iter().find(|color| color.to_string() == winner)?,
            connection: connection.collect::<Option<_>>()?,
            turns: words.map(turn).collect::<Option<_>>()?,
        })
    }

    /// From the empty board to the end. `None` if a move is illegal.
    pub(super) fn positions(&self) -> Option<Vec<Position>> {
        let mut positions = vec![Position::empty(self.size, Color::Red)];
        for turn in &self.turns {
            positions.push(positions.last()?.play(turn.cell).ok()?);
        }
        Some(positions)
    }

    /// A sample for each turn that was searched, and one for the end. `None` if a move is illegal.
    pub(super) fn samples(&self) -> Option<Vec<Sample>> {
        let mut judge = judge_for(self.size);
        let mut positions = Vec::from_iter(self.positions()?.iter().map(|real| judge.filled(real)));
        let end = positions.pop()?;
        let sample = |position: Position, value, policy, reply| Sample {
            position,
            value,
            value_weight: VALUE_WEIGHT,
            policy: normalised(policy, position.free()),
            reply: normalised(reply, position.free()),
            ending: Some(Ending {
                position: end,
                winner: self.winner,
                connection: self.connection,
            }),
        };
        let mut reply: &[_] = &[];
        let mut samples = vec![sample(end, self.result(), &[], reply)];
        let turns = self.turns.iter().zip(positions).rev();
        for ((turn, position), value) in turns.zip(self.value_targets()) {
            if !turn.policy.is_empty() {
                samples.push(sample(position, value, &turn.policy, reply));
            }
            reply = &turn.policy;
        }
        // The search never asks the network about a finished chain.
        samples.retain(|sample| sample.position.winner().is_none());
        Some(samples)
    }

    /// For the side to move at the end.
    fn result(&self) -> f32 {
        let is_reds_turn = self.turns.len().is_multiple_of(2);
        if is_reds_turn == (self.winner == Color::Red) { 1.0 } else { -1.0 }
    }

    fn value_targets(&self) -> impl Iterator<Item = f32> {
        value_targets(self.size, &self.turns, self.result())
    }

    /// The moves up to a searched turn, drawn by how badly the search misjudged it.
    pub(super) fn misjudged_start(&self, rng: &mut Rng) -> Option<Vec<Cell>> {
        let turns = self.turns.iter().enumerate().rev().zip(self.value_targets());
        let searched = turns.filter(|((_, turn), _)| !turn.policy.is_empty());
        let errors = searched.map(|((ply, turn), target)| (ply, (target - turn.value).powi(2)));
        // The least of these waiting times falls to each turn in proportion to its weight.
        let waits = errors.map(|(ply, error)| (ply, -(rng.fraction() as f32).ln() / error));
        let (ply, _) = waits.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
        Some(self.turns[..ply].iter().map(|turn| turn.cell).collect())
    }
}

fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number| (-1.0..=1.0).contains(number))
}

impl fmt::Display for Episode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let connection: Vec<_> = self.connection.iter().map(|cell| format!("{cell:#}")).collect();
        write!(f, "{} {} {}", self.size, self.winner, connection.join(","))?;
        for turn in &self.turns {
            write!(f, " {:#},{:.3}", turn.cell, turn.value)?;
            for (cell, share) in &turn.policy {
                write!(f, ",{cell:#}:{share:.3}")?;
            }
        }
        Ok(())
    }
}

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
/// move at the end. They are lambda-returns over its searches, since the result alone is too noisy a
/// teacher for so few games.
fn value_targets(size: Size, turns: &[Turn], result: f32) -> impl Iterator<Item = f32> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn first_target(line: &str) -> f32 {
        Episode::parse(line).unwrap().value_targets().last().unwrap()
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
