//! One board of a lesson, with its words, its task and the proof of its claims.

use crate::coach::variation::{Variation, placed};
use crate::coach::words::cell_list;
use crate::limits::{Limits, Seconds};
use crate::rules::{Cell, CellSet, Color, Position};
use crate::solver::Solver;
use crate::theory;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub(super) line: usize,
    pub(crate) position: Position,
    pub(crate) text: String,
    pub(crate) marked: CellSet,
    pub(crate) task: Task,
    /// Said once the task is done.
    pub(crate) moral: String,
    /// The first hint, in place of the coach's own.
    pub(crate) hint: String,
    /// The first moves that the task asks for, if not every winning one will do.
    pub(crate) answers: Option<CellSet>,
    /// The opponent's stone that the task starts from.
    pub(crate) last_move: Option<Cell>,
    /// Shown as numbered stones.
    pub(super) moves: Vec<Cell>,
    pub(super) winner: Option<Color>,
    pub(super) winning_moves: Option<CellSet>,
    pub(super) must_play: Option<CellSet>,
    pub(super) dead: CellSet,
    pub(super) captured: CellSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Read,
    FindMove,
    PlayOut,
    /// To swap the first stone, or else find a move that beats it.
    SwapOrMove,
}

impl Step {
    pub(super) fn new(line: usize, position: Position) -> Self {
        Self {
            line,
            position,
            text: String::new(),
            marked: CellSet::EMPTY,
            task: Task::Read,
            moral: String::new(),
            hint: String::new(),
            answers: None,
            last_move: None,
            moves: Vec::new(),
            winner: None,
            winning_moves: None,
            must_play: None,
            dead: CellSet::EMPTY,
            captured: CellSet::EMPTY,
        }
    }

    /// The line that a step to read shows.
    pub(crate) fn variation(&self) -> Option<Variation> {
        let winner = self.winner.filter(|_| !self.moves.is_empty())?;
        Some(Variation::new(self.position, placed(self.moves.clone()), winner, true))
    }

    pub(super) fn prove(&self, time: Seconds) -> Result<(), String> {
        let (position, is_task) = (&self.position, self.task != Task::Read);
        self.check_form()?;
        self.check_theory()?;
        let limits = Limits { time: Some(time.0), ..Limits::default() };
        let mut solver = Solver::new();
        let too_hard = format!("this position is too hard for the solver's time limit of {time} s");
        let must_win = matches!(self.task, Task::FindMove | Task::PlayOut);
        let claims = [
            (*position, self.winner),
            (*position, must_win.then_some(position.to_move())),
            (self.end_of_line()?, self.winner),
        ];
        for (position, claimed) in claims.into_iter().filter_map(|(at, side)| Some((at, side?))) {
            match solver.solve(&position, &limits).winner {
                Some(winner) if winner == claimed => {}
                Some(winner) => {
                    return Err(format!(
                        "the solver cannot prove that {claimed} wins: {winner} does"
                    ));
                }
                None => return Err(too_hard),
            }
        }
        if !is_task && self.winning_moves.is_none() {
            return Ok(());
        }
        let solution = solver.solve_every_move(position, &limits);
        let winning = solution.winning_moves;
        if winning | solution.losing_moves != position.free() {
            return Err(too_hard);
        }
        let is_answer_wrong =
            |answers: CellSet| answers.is_empty() || !(answers - winning).is_empty();
        match self.winning_moves.is_some_and(|claimed| claimed != winning)
            || self.answers.is_some_and(is_answer_wrong)
        {
            true => Err(format!("the winning moves are [{}]", cell_list(winning, "and"))),
            false => Ok(()),
        }
    }

    fn check_form(&self) -> Result<(), &'static str> {
        let (position, is_task) = (&self.position, self.task != Task::Read);
        let is_opposing = |cell| position.stone_at(cell) == Some(!position.to_move());
        if is_task && position.winner().is_some() {
            Err("the game is over, so there is nothing to play")
        } else if self.task == Task::SwapOrMove && position.swappable().is_none() {
            Err("a swap needs a board with one stone, the opponent's")
        } else if self.task == Task::SwapOrMove && self.answers.is_some() {
            Err("swap-or-move takes no answer")
        } else if !self.moves.is_empty() && (is_task || self.winner.is_none()) {
            Err("a line needs a winner, and a step with no task")
        } else if !self.last_move.is_none_or(is_opposing) {
            Err("last names a stone of the side that is not to move")
        } else {
            Ok(())
        }
    }

    /// The claims that need no search.
    fn check_theory(&self) -> Result<(), String> {
        if (self.dead | self.captured).is_empty() && self.must_play.is_none() {
            return Ok(());
        }
        let facts = theory::analyze(&self.position);
        let captured = facts.captured.red | facts.captured.blue;
        let region = facts.must_play.unwrap_or_default();
        let (name, known) = if !(self.dead - facts.dead).is_empty() {
            ("dead", facts.dead)
        } else if !(self.captured - captured).is_empty() {
            ("captured", captured)
        } else if self.must_play.is_some_and(|claimed| claimed != region) {
            ("must-play", region)
        } else {
            return Ok(());
        };
        Err(format!("the {name} cells that can be proven are [{}]", cell_list(known, "and")))
    }

    fn end_of_line(&self) -> Result<Position, String> {
        let end = self.moves.iter().try_fold(self.position, |at, &cell| at.play(cell));
        end.map_err(|cause| format!("the line cannot be played: {cause}"))
    }
}
