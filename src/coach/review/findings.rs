//! The searches and proofs behind a review. Each depends on its position and its effort alone, so
//! they can be made in any order, on any number of threads, and kept.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::judged::Chance;
use crate::budget::Budget;
use crate::coach::adviser::Adviser;
use crate::coach::variation::winning_line;
use crate::limits::{Limits, Seconds, StopFlag};
use crate::rules::{Cell, Color, Position, Size};
use crate::search::Goal;
use crate::solver::Solver;

const SOLVER_MEMORY: usize = 64_000_000;
/// On this board the solver examines half as many positions as a search. Smaller ones cost less.
const SOLVER_BOARD: Size = Size::of::<13>();

/// What one position of a review gets in its quick pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Effort {
    Milliseconds(u32),
    Nodes(u32),
}

impl Effort {
    /// About a minute for a game on 13x13, on two cores. Another engine's positions cost more.
    pub(crate) fn usual(adviser: &Adviser) -> Self {
        Self::Nodes(if adviser.outside.is_some() { 200 } else { 1600 })
    }

    /// Twice as much, unless more is not worth the wait.
    pub(crate) fn deeper(self, adviser: &Adviser) -> Option<Self> {
        let most = match self {
            Self::Milliseconds(_) => Self::Milliseconds(4000),
            Self::Nodes(_) => Self::usual(adviser).scaled(8.0),
        };
        Some(self.scaled(2.0)).filter(|&deeper| most.is_at_least(deeper))
    }

    /// Times and counts of positions cannot be compared, so neither stands in for the other.
    pub(crate) fn is_at_least(self, other: Self) -> bool {
        match (self, other) {
            (Self::Milliseconds(own), Self::Milliseconds(other))
            | (Self::Nodes(own), Self::Nodes(other)) => own >= other,
            _ => false,
        }
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        let scale = |amount: u32| ((f64::from(amount) * factor) as u32).max(1);
        match self {
            Self::Milliseconds(time) => Self::Milliseconds(scale(time)),
            Self::Nodes(nodes) => Self::Nodes(scale(nodes)),
        }
    }

    pub(super) fn limits(self, stop: &StopFlag) -> Limits {
        let limits = Limits { stop: stop.clone(), ..Limits::default() };
        match self {
            Self::Milliseconds(time) => {
                Limits { time: Some(Duration::from_millis(time.into())), ..limits }
            }
            Self::Nodes(nodes) => Limits { nodes: Some(nodes.into()), ..limits },
        }
    }

    pub(super) fn solver_limits(self, size: Size, stop: &StopFlag) -> Limits {
        let cheapness = match self {
            Self::Milliseconds(_) => 1.0,
            Self::Nodes(_) => (SOLVER_BOARD.area() as f64 / size.area() as f64).powi(2),
        };
        self.scaled(cheapness / 2.0).limits(stop)
    }
}

impl From<Seconds> for Effort {
    fn from(Seconds(time): Seconds) -> Self {
        Self::Milliseconds(time.as_millis().try_into().unwrap_or(u32::MAX))
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Milliseconds(time) => write!(f, "{} s a move", f64::from(time) / 1000.0),
            Self::Nodes(nodes) => write!(f, "{nodes} positions a move"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Work {
    Search(Effort),
    Proof(Effort),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Finding {
    pub(super) chance: Chance,
    /// The best play from here.
    pub(super) line: Vec<Cell>,
}

impl Work {
    /// `None` for a proof that was not found.
    pub(super) fn on(
        self,
        position: &Position,
        adviser: &Adviser,
        stop: &StopFlag,
    ) -> Result<Option<Finding>> {
        let mut solver = Solver::with_memory(SOLVER_MEMORY).guided_by(&adviser.net);
        let (Self::Search(effort) | Self::Proof(effort)) = self;
        let for_solver = effort.solver_limits(position.size(), stop);
        let Finding { chance, mut line } = if let Self::Search(_) = self {
            let limits = effort.limits(stop);
            let found = adviser.analyst().examine(position, Goal::Chance, &limits, &mut |_| {})?;
            let chance = Chance::new(position.to_move(), found.chance, found.is_proven);
            Finding { chance, line: found.main_line().to_vec() }
        } else if let Some(winner) = solver.solve(position, &for_solver).winner {
            Finding { chance: Chance::certain(winner), line: Vec::new() }
        } else {
            return Ok(None);
        };
        if let Some(winner) = Color::ALL.into_iter().find(|&color| chance.is_win_for(color)) {
            let budget = Budget::new(&for_solver.scaled(0.1));
            line = winning_line(&mut solver, &budget, (position, winner), &line);
        }
        Ok(Some(Finding { chance, line }))
    }
}

type Entry = (Position, Work, Option<Finding>);

/// All the work that one engine has done for reviews.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(from = "Vec<Entry>", into = "Vec<Entry>")]
pub(crate) struct Findings(pub(super) HashMap<(Position, Work), Option<Finding>>);

impl Findings {
    pub(crate) fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl From<Vec<Entry>> for Findings {
    /// Leaves out what no search could have found, since a file may have been edited.
    fn from(entries: Vec<Entry>) -> Self {
        let is_sound = |(position, work, finding): &Entry| match finding {
            Some(Finding { chance, line }) => {
                (0.0..=1.0).contains(&chance.red) && position.playable(line.clone()) == *line
            }
            None => matches!(work, Work::Proof(_)),
        };
        let sound = entries.into_iter().filter(is_sound);
        Self(sound.map(|(position, work, finding)| ((position, work), finding)).collect())
    }
}

impl From<Findings> for Vec<Entry> {
    fn from(Findings(all): Findings) -> Self {
        all.into_iter().map(|((position, work), finding)| (position, work, finding)).collect()
    }
}
