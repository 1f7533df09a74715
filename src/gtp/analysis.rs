//! The commands that give an opinion of a position: those that stream, and HexGui's drawings.

use std::time::{Duration, Instant};
use std::{io, thread};

use super::server::Stream;
use crate::format::event::{color_name, parse_color};
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, CellSet, Color, Position};
use crate::search::{Analysis, Engine, Goal};
use crate::theory;

/// The longest that a search for candidates takes a thread from the solver.
const BESIDE_SOLVER: Duration = Duration::from_secs(3);

/// The commands that go on until any further input.
pub(super) const STREAMING: [&str; 2] = ["kata-analyze", "gogui-gfx-analyze"];

pub(super) struct StreamOptions {
    interval: Duration,
    /// The first moves that may be searched.
    moves: CellSet,
    most_moves: usize,
}

impl StreamOptions {
    pub(super) fn every_snapshot(position: &Position) -> Self {
        Self { interval: Duration::ZERO, moves: position.free(), most_moves: usize::MAX }
    }

    /// An interval in centiseconds, then KataGo's keys and values, all optional. `allow` and `avoid`
    /// bind only the first move, and other keys are passed over.
    pub(super) fn parse(mut words: &[&str], position: &Position) -> Option<Self> {
        let interval =
            |text: &str| Duration::try_from_secs_f64(text.parse::<f64>().ok()? / 100.0).ok();
        let mut options =
            Self { interval: Duration::from_secs(1), ..Self::every_snapshot(position) };
        if let Some(first) = words.first().and_then(|first| interval(first)) {
            (options.interval, words) = (first, &words[1..]);
        }
        loop {
            words = match words {
                [] => return Some(options),
                [key @ ("allow" | "avoid"), side, names, _until_depth, rest @ ..] => {
                    let cells: CellSet =
                        names.split(',').filter_map(|it| it.parse().ok()).collect();
                    if parse_color(side)? == position.to_move() {
                        options.moves = match *key {
                            "allow" => options.moves & cells,
                            _ => options.moves - cells,
                        };
                    }
                    rest
                }
                [key, value, rest @ ..] => {
                    match *key {
                        "interval" => options.interval = interval(value)?,
                        "maxmoves" => options.most_moves = value.parse().ok()?,
                        _ => {}
                    }
                    rest
                }
                [_] => return None,
            };
        }
    }
}

pub(super) struct Analyzing(Engine);

impl Analyzing {
    pub(super) fn new(net: &Net) -> Self {
        Self(Engine::master(net))
    }

    pub(super) fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        report: impl FnMut(&Analysis),
    ) -> Analysis {
        self.0.analyze_reporting(position, Goal::Chance, limits, &mut Rng::new(Seed(0)), report)
    }

    /// Hands `send` the candidates as `options` ask, until the stop flag of `limits` is raised.
    pub(super) fn stream(
        &mut self,
        position: &Position,
        limits: &Limits,
        StreamOptions { interval, moves, most_moves }: StreamOptions,
        send: impl Fn(&Analysis) -> io::Result<()>,
    ) -> Analysis {
        let (limits, mut last) =
            (Limits { time: None, nodes: None, ..limits.clone() }, Instant::now());
        let send = |analysis: &Analysis| {
            let mut analysis = analysis.clone();
            analysis.candidates.retain(|candidate| moves.contains(candidate.cell));
            analysis.candidates.truncate(most_moves);
            // An empty line would end the reply.
            if !analysis.candidates.is_empty() && send(&analysis).is_err() {
                limits.stop.raise();
            }
        };
        let is_restricted = moves != position.free() && !moves.is_empty();
        let goal = if is_restricted { Goal::ChanceAmong(moves) } else { Goal::Candidates };
        let rng = &mut Rng::new(Seed(0));
        let analysis = self.0.analyze_reporting(position, goal, &limits, rng, |analysis| {
            if last.elapsed() >= interval {
                send(analysis);
                last = Instant::now();
            }
        });
        send(&analysis);
        // A proof ends the search, but only the controller ends the command.
        while !limits.stop.is_raised() {
            thread::sleep(Duration::from_millis(20));
        }
        analysis
    }

    /// Does the solver's `work`, and meanwhile draws the search's candidates if HexGui wants them.
    pub(super) fn beside<T>(
        &mut self,
        position: &Position,
        stream: &Stream,
        work: impl FnOnce() -> T,
    ) -> T {
        let limits = Limits { time: Some(BESIDE_SOLVER), ..Limits::default() };
        thread::scope(|scope| {
            if stream.is_drawing() {
                scope.spawn(|| {
                    self.search(position, &limits, |analysis| stream.draw_if_wanted(analysis))
                });
            }
            let result = work();
            limits.stop.raise();
            result
        })
    }
}

/// Each candidate with its chance in percent, or W or L if that is proven.
pub(super) fn chances(analysis: &Analysis) -> String {
    let pairs = analysis.candidates.iter().map(|candidate| {
        match (candidate.is_proven, candidate.chance > 0.5) {
            (true, wins) => format!("{:#} {}", candidate.cell, if wins { 'W' } else { 'L' }),
            (false, _) => format!("{:#} {:.0}", candidate.cell, 100.0 * candidate.chance),
        }
    });
    pairs.collect::<Vec<_>>().join(" ")
}

pub(super) fn best_line(analysis: &Analysis) -> String {
    analysis.main_line().iter().map(|cell| format!("{cell:#}")).collect::<Vec<_>>().join(" ")
}

/// For HexGui's Hint button: the dead and captured cells, and every other that is not worth trying.
pub(super) fn inferior_cells(position: &Position) -> String {
    if position.winner().is_some() {
        return String::new();
    }
    let (facts, letter) = (theory::analyze(position), |color| &color_name(color)[..1]);
    let worth_trying = match facts.decided {
        Some(decided) => decided.key.map_or(position.free(), CellSet::from),
        None => facts.worth_trying,
    };
    let kind = |cell: Cell| match Color::ALL
        .into_iter()
        .find(|&color| facts.captured[color].contains(cell))
    {
        _ if facts.decided.is_some_and(|decided| decided.key == Some(cell)) => None,
        Some(color) => Some(format!("fc{}", letter(color))),
        None if facts.dead.contains(cell) => Some("fdb".to_owned()),
        None => (!worth_trying.contains(cell)).then(|| "x".to_owned()),
    };
    position
        .free()
        .iter()
        .filter_map(|cell| Some(format!("{cell:#} {}", kind(cell)?)))
        .collect::<Vec<_>>()
        .join(" ")
}
