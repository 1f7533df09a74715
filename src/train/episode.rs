//! A self-play game, its line in a file, and the lessons drawn from it.

use std::fmt;

use super::returns::{result, value_targets};
use super::sample::{Sample, normalised};
use crate::rng::Rng;
use crate::rules::{Cell, CellSet, Color, Position, Size};
use crate::theory::judge_for;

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

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Turn {
    pub(super) cell: Cell,
    /// The mover's opinion before the move, from -1 to 1.
    pub(super) value: f32,
    /// What the search made of the policy. Empty if there was no search.
    pub(super) policy: Vec<(Cell, f32)>,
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

    /// A sample for each turn that was searched, and one for the end. `None` if a move is illegal.
    pub(super) fn samples(&self) -> Option<Vec<Sample>> {
        let mut judge = judge_for(self.size);
        let mut real = Position::empty(self.size, Color::Red);
        let mut positions = Vec::new();
        for turn in &self.turns {
            positions.push(judge.filled(&real));
            real = real.play(turn.cell).ok()?;
        }
        let end = judge.filled(&real);
        let sample = |position: Position, value, policy, reply| Sample {
            position,
            value,
            value_weight: VALUE_WEIGHT,
            policy: normalised(policy, position.free()),
            reply: normalised(reply, position.free()),
            end,
            winner: self.winner,
            connection: self.connection,
        };
        let mut reply: &[_] = &[];
        let mut samples = vec![sample(end, result(self), &[], reply)];
        let turns = self.turns.iter().zip(positions).rev();
        for ((turn, position), value) in turns.zip(value_targets(self)) {
            if !turn.policy.is_empty() {
                samples.push(sample(position, value, &turn.policy, reply));
            }
            reply = &turn.policy;
        }
        // The search never asks the network about a finished chain.
        samples.retain(|sample| sample.position.winner().is_none());
        Some(samples)
    }

    /// The moves up to a searched turn, drawn by how badly the search misjudged it.
    pub(super) fn misjudged_start(&self, rng: &mut Rng) -> Option<Vec<Cell>> {
        let turns = self.turns.iter().enumerate().rev().zip(value_targets(self));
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
