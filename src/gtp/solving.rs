//! The solver's commands, under the names that HexGui learnt from benzene.

use std::time::Duration;

use crate::format::event::color_name;
use crate::limits::{Limits, Seconds, TimeLimit};
use crate::net::Net;
use crate::rules::Position;
use crate::solver::Solver;

pub(super) struct Solving {
    net: Net,
    solver: Solver,
    /// Without it, only `# interrupt` ends a search that is too hard.
    time: Option<Duration>,
}

impl Solving {
    pub(super) fn new(net: &Net) -> Self {
        Self { net: net.clone(), solver: Solver::new().guided_by(net), time: None }
    }

    pub(super) fn winner(&mut self, position: &Position, limits: &Limits) -> String {
        let winner = self.solver.solve(position, &self.timed(limits)).winner;
        // HexGui takes a `?` to mean that there is no such command.
        winner.map_or("unknown", color_name).to_owned()
    }

    /// Those proven so far, if the search is cut short.
    pub(super) fn winning_moves(&mut self, position: &Position, limits: &Limits) -> String {
        let solution = self.solver.solve_every_move(position, &self.timed(limits));
        let names = solution.winning_moves.iter().map(|cell| format!("{cell:#}"));
        names.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn forget(&mut self) {
        self.solver = Solver::new().guided_by(&self.net);
    }

    /// Lists the settings, or changes one.
    pub(super) fn param(&mut self, arguments: &[&str]) -> Result<String, String> {
        match arguments {
            [] => {
                let time = Seconds(self.time.unwrap_or_default());
                return Ok(format!("\n[string] timelimit {time}"));
            }
            ["timelimit", text] => self.time = text.parse::<TimeLimit>()?.0,
            _ => return Err("usage: param_dfpn timelimit SECONDS".to_owned()),
        }
        Ok(String::new())
    }

    fn timed(&self, limits: &Limits) -> Limits {
        Limits { time: self.time, nodes: None, ..limits.clone() }
    }
}
