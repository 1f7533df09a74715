//! What the analysis board asks of the engine.

use crate::coach::swap_map::swap_map;
use crate::format::Record;
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::{Rng, Seed};
use crate::rules::{PieRule, Position};
use crate::search::{Analysis, Engine, Goal, Parameters};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    pub(crate) position: Position,
    /// Whether it is the first move under the pie rule, where every cell is judged.
    pub(crate) is_swap_map: bool,
}

impl Question {
    pub(crate) fn new(position: Position, rule: PieRule) -> Self {
        Self { position, is_swap_map: rule == PieRule::On && position.occupied().is_empty() }
    }
}

/// Work that goes on while the board waits for a key. Its results come as those of jobs.
pub(crate) enum Task {
    /// In place of the last question.
    Search(Question),
    /// In place of the last review.
    Review(Box<Record>, PieRule),
    Pause,
}

/// Answers questions, and keeps its work from one for the next.
pub(crate) struct Thinker {
    net: Net,
    engine: Engine,
}

impl Thinker {
    pub(crate) fn new(net: &Net) -> Self {
        Self { net: net.clone(), engine: Engine::new(net.clone(), Parameters::MASTER) }
    }

    pub(crate) fn answer(
        &mut self,
        question: Question,
        limits: &Limits,
        report: impl FnMut(&Analysis),
    ) -> Analysis {
        let (position, rng) = (&question.position, &mut Rng::new(Seed(0)));
        match question.is_swap_map {
            true => swap_map(position, &self.net, limits, report),
            false => self.engine.analyse_reporting(position, Goal::Chance, limits, rng, report),
        }
    }
}
