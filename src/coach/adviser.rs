//! Whose opinion analysis and reviews give: our own search's, or that of the person's engine.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::swap_map::SwapMap;
use crate::gtp::OutsideEngine;
use crate::net::Net;
use crate::rules::{PieRule, Position};
use crate::search::{Analyst, Engine};

#[derive(Clone, Default)]
pub(crate) struct Adviser {
    pub(crate) net: Net,
    pub(crate) outside: Option<OutsideEngine>,
}

impl Adviser {
    /// Ours starts from nothing, so that its answer does not depend on earlier questions.
    pub(crate) fn analyst(&self) -> Box<dyn Analyst> {
        match &self.outside {
            Some(engine) => Box::new(engine.clone()),
            None => Box::new(Engine::master(&self.net)),
        }
    }

    /// For a person to read. `None` while an outside engine has yet to load.
    pub(crate) fn name(&self) -> Option<String> {
        match &self.outside {
            Some(engine) => {
                engine.name().map(|name| if name.is_empty() { "your engine" } else { name })
            }
            None if self.net.is_given() => Some("hex with your network"),
            None => Some("hex"),
        }
        .map(str::to_owned)
    }

    /// Tells its kept work from that of any other engine or network, without giving its command away.
    pub(crate) fn id(&self) -> String {
        let description = match &self.outside {
            Some(engine) => engine.command().version(),
            None => format!("{} {}", env!("CARGO_PKG_VERSION"), self.net.fingerprint()),
        };
        format!("{:016x}", xxh3_64(description.as_bytes()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) struct AnalysisRequest {
    pub(crate) position: Position,
    /// Whether it is the first move under the pie rule, where every cell is judged.
    pub(crate) is_swap_map: bool,
}

impl AnalysisRequest {
    pub(crate) fn new(position: Position, rule: PieRule) -> Self {
        Self { position, is_swap_map: rule.covers_move_in(&position) }
    }

    pub(crate) fn analyst(self, adviser: &Adviser) -> Box<dyn Analyst> {
        if self.is_swap_map { Box::new(SwapMap(adviser.clone())) } else { adviser.analyst() }
    }
}
