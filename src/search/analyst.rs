//! Whatever gives an opinion of a position.

use super::analysis::Analysis;
use super::engine::Engine;
use super::run::Goal;
use crate::limits::Limits;
use crate::rng::{Rng, Seed};
use crate::rules::Position;

/// It may keep its work from one position for the next.
pub(crate) trait Analyst: Send {
    /// Hands `report` ever better snapshots, until a proof, a limit or the stop flag ends it.
    fn examine(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> anyhow::Result<Analysis>;
}

impl Analyst for Engine {
    fn examine(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: &mut dyn FnMut(&Analysis),
    ) -> anyhow::Result<Analysis> {
        Ok(self.analyze_reporting(position, Goal::Chance, limits, &mut Rng::new(Seed(0)), report))
    }
}
