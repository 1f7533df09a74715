//! The whole answer to a local question, which takes several proofs.

use super::{Fight, LocalSolver, Question};
use crate::budget::Budget;
use crate::limits::Limits;
use crate::rules::{Cell, CellSet, Color, Position};

/// The positions allowed for each larger region that is tried after a "no".
const WIDENING: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Request {
    pub(crate) question: Question,
    /// With none, a small region is found that suffices.
    pub(crate) within: Option<CellSet>,
    /// Whether the carrier is to shrink until no cell can be spared.
    pub(crate) is_minimal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joined {
    /// Even if the opponent moves first.
    Yes,
    /// The owner joins it by the first of these, and the opponent cuts it by the second.
    WithMove(Cell, Cell),
    No,
    /// The opponent cuts it by moving first. The search ended before the rest was proven.
    NotSafely,
    Unproven,
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) request: Request,
    pub(crate) region: CellSet,
    pub(crate) joined: Joined,
    /// The free cells that the connection needs, after any first move. For a "no", those that the cut needs.
    pub(crate) carrier: CellSet,
    /// The reply to each move among those, for as many as there was time for.
    pub(crate) replies: Vec<(Cell, Cell)>,
    /// Whether the carrier has been shown to have no cell to spare.
    pub(crate) is_minimal: bool,
}

impl Request {
    pub(crate) fn answer(self, memory: usize, budget: &Budget) -> Answer {
        let regions = self.within.map_or(self.question.regions().to_vec(), |region| vec![region]);
        let mut solver = self.question.solver(regions[0], memory);
        let mut answer = self.verdict(regions[0], &mut *solver, budget);
        for &region in &regions[1..] {
            if !matches!(answer.joined, Joined::WithMove(..) | Joined::No)
                || region == answer.region
            {
                continue;
            }
            let brief = Budget::new(&Limits { nodes: Some(WIDENING), ..budget.part(1.0) });
            let mut wider_solver = self.question.solver(region, memory);
            let wider = self.verdict(region, &mut *wider_solver, &brief);
            budget.count(brief.nodes());
            if matches!(wider.joined, Joined::NotSafely | Joined::Unproven) {
                break;
            }
            (answer, solver) = (wider, wider_solver);
        }
        answer.completed(&mut *solver, budget)
    }

    /// The same for one `region`, by a solver of that region which outlasts the call.
    pub(crate) fn answer_by(
        self,
        region: CellSet,
        solver: &mut dyn LocalSolver,
        budget: &Budget,
    ) -> Answer {
        self.verdict(region, solver, budget).completed(solver, budget)
    }

    fn verdict(self, region: CellSet, solver: &mut dyn LocalSolver, budget: &Budget) -> Answer {
        let Question { position, owner, .. } = self.question;
        let mut fight = |first| solver.solve(&position.with_to_move(first), budget);
        let (joined, carrier) = match fight(!owner) {
            None => (Joined::Unproven, CellSet::EMPTY),
            Some(Fight { winner, carrier, .. }) if winner == owner => (Joined::Yes, carrier),
            Some(Fight { best: cut, .. }) => match (fight(owner), cut) {
                (Some(Fight { winner, carrier, .. }), _) if winner != owner => {
                    (Joined::No, carrier)
                }
                (Some(Fight { carrier, best: Some(key), .. }), Some(cut)) => {
                    (Joined::WithMove(key, cut), carrier - key.into())
                }
                _ => (Joined::NotSafely, CellSet::EMPTY),
            },
        };
        Answer { request: self, region, joined, carrier, replies: Vec::new(), is_minimal: false }
    }
}

impl Answer {
    fn completed(mut self, solver: &mut dyn LocalSolver, budget: &Budget) -> Self {
        if self.request.is_minimal {
            self.shrink(solver, budget);
        }
        self.find_replies(solver, budget);
        self
    }

    /// The side whose carrier it is.
    pub(crate) fn holder(&self) -> Color {
        if self.joined == Joined::No {
            !self.request.question.owner
        } else {
            self.request.question.owner
        }
    }

    /// After any first move, with the other side to move.
    pub(crate) fn position(&self) -> Position {
        let position = self.request.question.position;
        match self.joined {
            Joined::WithMove(key, _) => {
                position.with_to_move(self.holder()).play(key).unwrap_or(position)
            }
            _ => position.with_to_move(!self.holder()),
        }
    }

    /// That position, in which the other side has every free cell but `kept`.
    fn confined(&self, kept: CellSet) -> Position {
        let mut position = self.position();
        for cell in position.free() - kept {
            let _ = position.set(cell, Some(!self.holder()));
        }
        position
    }

    /// The farthest cells go first.
    fn shrink(&mut self, solver: &mut dyn LocalSolver, budget: &Budget) {
        let mut cells = Vec::from_iter(self.carrier);
        cells.sort_by_key(|&cell| std::cmp::Reverse(cell.distance(self.request.question.stone)));
        for cell in cells {
            if self.carrier.contains(cell) {
                let Some(fight) = solver.solve(&self.confined(self.carrier - cell.into()), budget)
                else {
                    return;
                };
                self.carrier =
                    if fight.winner == self.holder() { fight.carrier } else { self.carrier };
            }
        }
        self.is_minimal = true;
    }

    fn find_replies(&mut self, solver: &mut dyn LocalSolver, budget: &Budget) {
        let (confined, holder) = (self.confined(self.carrier), self.holder());
        let reply = |cell: Cell| {
            let fight = solver.solve(&confined.play(cell).ok()?, budget)?;
            // If the move spoilt nothing, any reply will do.
            let any = || (self.carrier - cell.into()).first();
            Some((cell, fight.best.or_else(any).filter(|_| fight.winner == holder)?))
        };
        self.replies = self.carrier.iter().filter_map(reply).collect();
    }
}
