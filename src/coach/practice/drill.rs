//! One drill, from its first position until the fight is plainly won.

use super::Idea;
use super::layout::random_question;
use crate::budget::Budget;
use crate::draw::marks::{Marks, Tint};
use crate::format::record::markup::Symbol;
use crate::limits::Limits;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, CellSet, Color, Position};
use crate::solver::local::{Fight, Joined, LocalSolver, Question, Request};

const MEMORY: usize = 16_000_000;
/// With more right moves, a guess would do.
const MOST_ANSWERS: usize = 3;
/// A drill ends after so many right moves, or once the learner needs only so many cells.
const LONGEST: usize = 6;
const PLAIN: usize = 2;

/// The learner is to move, and wins the fight only by one of the `answers`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drill {
    idea: Idea,
    question: Question,
    region: CellSet,
    pub(crate) last_move: Option<Cell>,
    pub(crate) answers: CellSet,
    moves_made: usize,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Response {
    /// The try fails to this reply.
    Refuted {
        tried: Cell,
        reply: Option<Cell>,
    },
    Resisted(Drill),
    /// The learner wins within these cells, whatever is played.
    Won {
        position: Position,
        carrier: CellSet,
    },
}

impl Drill {
    pub(crate) fn generate(idea: Idea, seed: Seed) -> Self {
        let mut rng = Rng::new(seed);
        let is_holding = !matches!(idea, Idea::Block | Idea::MustPlay) && rng.chance(0.6);
        loop {
            if let Some(drill) = Self::random(idea, is_holding, &mut rng).filter(Self::is_telling) {
                return drill;
            }
        }
    }

    fn random(idea: Idea, is_holding: bool, rng: &mut Rng) -> Option<Self> {
        let (question, region) = random_question(idea, rng)?;
        let request = Request { question, within: Some(region), is_minimal: is_holding };
        let answer = request.answer(MEMORY, &unlimited());
        let learner = if is_holding { question.owner } else { !question.owner };
        let position = question.position.with_to_move(learner);
        let question = Question { position, ..question };
        let drill = Self {
            idea,
            question,
            region,
            last_move: None,
            answers: CellSet::EMPTY,
            moves_made: 0,
        };
        let is_ladder = idea == Idea::Ladder;
        match (answer.joined, is_holding, is_ladder) {
            (Joined::Yes, true, false) => {
                // Only the template counts, so that every intrusion must be met inside it.
                let drill = Self { region: answer.carrier | position.occupied(), ..drill };
                drill.after_attack(
                    &mut *drill.solver(),
                    position.with_to_move(!learner),
                    answer.carrier,
                    rng,
                )
            }
            (Joined::No, false, true) => drill.after_attack(
                &mut *drill.solver(),
                position.with_to_move(!learner),
                answer.carrier,
                rng,
            ),
            (Joined::WithMove(..), true, true) | (Joined::WithMove(..), false, false) => {
                Some(Self { answers: answers(&mut *drill.solver(), &position)?, ..drill })
            }
            _ => None,
        }
    }

    fn is_telling(&self) -> bool {
        let is_distant = |cell: Cell| cell.distance(self.question.stone) > 1;
        match self.idea {
            Idea::MustPlay => self.answers.len() == 1,
            Idea::Block => {
                self.answers.len() <= MOST_ANSWERS && self.answers.iter().all(is_distant)
            }
            _ => self.answers.len() <= MOST_ANSWERS,
        }
    }

    /// The drill after the attack within `carrier` that leaves the fewest answers, if any needs one.
    fn after_attack(
        self,
        solver: &mut dyn LocalSolver,
        position: Position,
        carrier: CellSet,
        rng: &mut Rng,
    ) -> Option<Self> {
        let mut attacks = Vec::from_iter(carrier);
        rng.shuffle(&mut attacks);
        let after = |cell| {
            let position = position.play(cell).ok()?;
            let (question, answers) =
                (Question { position, ..self.question }, answers(solver, &position)?);
            Some(Self { question, answers, last_move: Some(cell), ..self })
        };
        // Among equals, one beside the learner's stone keeps the fight in one place.
        let distance = |drill: &Self| {
            drill.last_move.zip(self.last_move).map(|(one, other)| one.distance(other))
        };
        attacks
            .into_iter()
            .filter_map(after)
            .min_by_key(|drill| (drill.answers.len(), distance(drill)))
    }

    fn solver(&self) -> Box<dyn LocalSolver> {
        self.question.solver(self.region, MEMORY)
    }

    /// `None` unless `tried` is one of the [`Drill::open_cells`].
    pub(crate) fn respond(&self, tried: Cell) -> Option<Response> {
        let position = self.position().play(tried).ok().filter(|_| self.region.contains(tried))?;
        let mut solver = self.solver();
        let Fight { winner, carrier, best } = solver.solve(&position, &unlimited())?;
        if winner != self.learner() {
            return Some(Response::Refuted { tried, reply: best });
        }
        let drill = Self { last_move: Some(tried), moves_made: self.moves_made + 1, ..*self };
        let goes_on = carrier.len() > PLAIN && drill.moves_made < LONGEST;
        let next = goes_on
            .then(|| drill.after_attack(&mut *solver, position, carrier, &mut Rng::new(Seed(0))));
        Some(next.flatten().map_or(Response::Won { position, carrier }, Response::Resisted))
    }

    pub(crate) fn position(&self) -> Position {
        self.question.position
    }

    pub(crate) fn learner(&self) -> Color {
        self.position().to_move()
    }

    pub(crate) fn open_cells(&self) -> CellSet {
        self.region & self.position().free()
    }

    fn is_holding(&self) -> bool {
        self.learner() == self.question.owner
    }

    pub(crate) fn task(&self) -> String {
        let Question { stone, target, .. } = self.question;
        let aim = match self.is_holding() {
            true => format!("Join {stone} to {target}"),
            false => format!("Cut {stone} off from {target}"),
        };
        format!("{aim}, whatever {} plays. The shaded cells do not count.", !self.learner())
    }

    /// How the fight stands once `winner` has won it.
    pub(crate) fn result(&self, winner: Color) -> String {
        let Question { stone, target, owner, .. } = self.question;
        match winner == owner {
            true => format!("{stone} cannot be cut off from {target}"),
            false => format!("{stone} cannot reach {target}"),
        }
    }

    pub(crate) fn hint(&self) -> &'static str {
        match (self.idea, self.is_holding()) {
            (Idea::Ladder, true) => {
                "Run along the edge towards your other stone, or use it to make two threats."
            }
            (Idea::Ladder, false) => {
                "Stay between the ladder and the edge, and watch the stone ahead of it."
            }
            (Idea::Bridge, true) => "A bridge has two cells. If one is taken, take the other.",
            (Idea::Bridge, false) => {
                "Look for a bridge that has lost a cell, or for two that share one."
            }
            (_, true) => {
                "You had several ways to the edge. Take one that the last stone has not touched."
            }
            (_, false) => {
                "Find each way that the stone has to the edge, and play where they all meet."
            }
        }
    }

    /// For its position, or for a later one.
    pub(crate) fn marks(&self, position: &Position) -> Marks {
        let outside = position.free() - self.region;
        let mut marks =
            Marks::of_position(position).with_area(outside, Tint::Faded, "does not count");
        marks.symbols.insert(self.question.stone, Symbol::Triangle);
        (marks.last_move, marks.heading.remark) = (self.last_move, self.task());
        marks
    }
}

/// A region of this size is solved in milliseconds.
fn unlimited() -> Budget {
    Budget::new(&Limits::default())
}

/// The moves that win the fight, if the side to move needs one and has one.
fn answers(solver: &mut dyn LocalSolver, position: &Position) -> Option<CellSet> {
    let (mover, budget) = (position.to_move(), unlimited());
    let threat =
        solver.solve(&position.with_to_move(!mover), &budget).filter(|it| it.winner != mover)?;
    let wins = |&cell: &Cell| {
        let fight = position.play(cell).ok().and_then(|after| solver.solve(&after, &budget));
        fight.is_some_and(|fight| fight.winner == mover)
    };
    Some(threat.carrier.iter().filter(wins).collect()).filter(|cells: &CellSet| !cells.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_every_drill_exactly_the_answers_win_and_playing_them_ends_it() {
        let mut roles = Vec::new();
        for (seed, idea) in (0..18).map(Seed).zip(Idea::ALL.into_iter().cycle()) {
            let mut drill = Drill::generate(idea, seed);
            roles.push(drill.is_holding());
            let wins = |&cell: &Cell| {
                let fight =
                    drill.solver().solve(&drill.position().play(cell).unwrap(), &unlimited());
                fight.unwrap().winner == drill.learner()
            };
            assert_eq!(drill.open_cells().iter().filter(wins).collect::<CellSet>(), drill.answers);
            loop {
                match drill.respond(drill.answers.first().unwrap()).unwrap() {
                    Response::Resisted(next) => drill = next,
                    Response::Won { .. } => break,
                    refuted => panic!("{idea}, seed {seed}: {refuted:?}"),
                }
            }
        }
        assert!(roles.contains(&true) && roles.contains(&false));
    }
}
