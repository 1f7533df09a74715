//! Local questions: whether a stone is joined to an edge, or to another stone, within a region.

mod answer;
mod frame;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::ControlFlow::Continue;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64;

pub(crate) use self::answer::{Answer, Joined, Request};
use self::frame::Frame;
use super::Resumable;
use super::endgame::prompt_win;
use super::prover::Prover;
use crate::budget::Budget;
use crate::limits::Limits;
use crate::net::Net;
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{Cell, CellSet, Color, Edge, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Edge(Edge),
    Stone(Cell),
}

impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match &*text.to_lowercase() {
            "north" | "top" => Self::Edge(Edge::North),
            "south" | "bottom" => Self::Edge(Edge::South),
            "west" | "left" => Self::Edge(Edge::West),
            "east" | "right" => Self::Edge(Edge::East),
            cell => Self::Stone(
                cell.parse().map_err(|_| "a target is north, south, west, east or a stone")?,
            ),
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edge(side) => write!(f, "the {} edge", format!("{side:?}").to_lowercase()),
            Self::Stone(cell) => cell.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    /// Its side to move does not matter.
    pub(crate) position: Position,
    pub(crate) stone: Cell,
    pub(crate) target: Target,
    pub(crate) owner: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadQuestion {
    #[error("there is no stone on {0}")]
    NoStone(Cell),
    #[error("{0} and {1} are not of one colour")]
    TwoColours(Cell, Cell),
}

impl Question {
    pub(crate) fn new(
        position: Position,
        stone: Cell,
        target: Target,
    ) -> Result<Self, BadQuestion> {
        let color = |cell| position.stone_at(cell).ok_or(BadQuestion::NoStone(cell));
        let owner = color(stone)?;
        match target {
            Target::Stone(other) if color(other)? != owner => {
                Err(BadQuestion::TwoColours(stone, other))
            }
            _ => Ok(Self { position, stone, target, owner }),
        }
    }

    /// The stones that it names.
    pub(crate) fn ends(&self) -> CellSet {
        let other = if let Target::Stone(other) = self.target { other } else { self.stone };
        [self.stone, other].into_iter().collect()
    }

    /// Ever larger regions. The first holds the usual templates, the second a ladder of any length,
    /// and the last is the whole board.
    pub(crate) fn regions(&self) -> [CellSet; 3] {
        let (size, own) = (self.position.size(), self.position.stones(self.owner));
        let chain = CellSet::from(self.stone).flood(own);
        let within = |is_in: &dyn Fn(Cell) -> bool| {
            size.cells().iter().filter(|&cell| is_in(cell)).collect::<CellSet>() | chain
        };
        match self.target {
            Target::Edge(side) => {
                let row = |cell| side.row(cell, size);
                let nearest = chain.iter().min_by_key(|&cell| row(cell)).unwrap_or(self.stone);
                let height = row(nearest);
                let is_near = |cell| row(cell) <= height && cell.distance(nearest) + 1 < 2 * height;
                [within(&is_near), within(&|cell| row(cell) <= height + 1), size.cells()]
            }
            Target::Stone(other) => {
                let detour = |cell| {
                    self.stone.distance(cell) + cell.distance(other) - self.stone.distance(other)
                };
                [within(&|cell| detour(cell) <= 2), within(&|cell| detour(cell) <= 5), size.cells()]
            }
        }
    }

    /// The cells within `region` that join the stone to its target against any attack, if a search of
    /// so many `positions` proves that some do.
    pub(crate) fn quick_link(&self, region: CellSet, positions: u64) -> Option<CellSet> {
        const MEMORY: usize = 4_000_000;
        let budget = Budget::new(&Limits::of_nodes(positions));
        let won =
            self.solver(region, MEMORY).solve(&self.position.with_to_move(!self.owner), &budget)?;
        (won.winner == self.owner).then_some(won.carrier)
    }

    pub(crate) fn solver(&self, region: CellSet, memory: usize) -> Box<dyn LocalSolver> {
        let frame = Frame::new(self, region);
        with_bits!(frame.size, B => Box::new(Local::<B> {
            prover: Prover::new(memory, frame.size, &Net::Solver),
            outline: frame.board(self),
            question: *self,
            frame,
        }))
    }
}

/// Who wins the fight: the stone's owner by joining it, or the other side by cutting it off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fight {
    pub(crate) winner: Color,
    /// The free cells that the winner needs.
    pub(crate) carrier: CellSet,
    /// A winning move, if the winner is to move and has any left to make.
    pub(crate) best: Option<Cell>,
}

/// Answers one question in one region, as stones are added to its position.
pub(crate) trait LocalSolver: Resumable + Send {
    fn solve(&mut self, position: &Position, budget: &Budget) -> Option<Fight>;
}

struct Local<B> {
    question: Question,
    frame: Frame,
    outline: Board<B>,
    prover: Prover<B>,
}

impl<B: Bits> Resumable for Local<B> {
    fn subject(&self) -> String {
        let Question { position, stone, target, .. } = self.question;
        let cells = String::from_iter(self.frame.region.iter().map(|cell| cell.to_string()));
        let hash = xxh3_64(format!("{} {cells}", position.with_to_move(Color::Red)).as_bytes());
        format!("{stone} and {target} in position {hash:016x}")
    }

    fn lines(&mut self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.prover.checkpoint())
    }

    fn take_line(&mut self, line: &str) -> bool {
        self.prover.restore(line, self.frame.size).is_some()
    }
}

impl<B: Bits> LocalSolver for Local<B> {
    fn solve(&mut self, position: &Position, budget: &Budget) -> Option<Fight> {
        let (frame, owner) = (&self.frame, self.frame.owner);
        let board = Board { stones: frame.stones(position), ..self.outline };
        let mover = if position.to_move() == owner { Color::Red } else { Color::Blue };
        let proof = self.prover.prove(&board, mover, budget, || Continue(()))?;
        let proof = self.prover.workspace.judge.tighten(&board, proof);
        let is_open = proof.winner == mover && !board.has_won(mover);
        let best = is_open
            .then(|| prompt_win(&board.seen_by(mover), &proof).or(proof.carrier.cells().next()));
        Some(Fight {
            winner: if proof.winner == Color::Red { owner } else { !owner },
            carrier: proof.carrier.cells().map(|cell| frame.outer(cell)).collect(),
            best: best.flatten().map(|cell| frame.outer(cell)),
        })
    }
}
