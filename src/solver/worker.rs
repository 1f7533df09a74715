//! Depth-first proof-number search, as one thread runs it.
//!
//! Each proof comes with its carrier. So when a move is refuted, every move outside the carrier of
//! the refutation falls with it, just as if the theory had seen that threat.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::{Branches, Candidate, Child, Expansion, Key, ProofNumbers, Ranking, Status};
use super::ordering::Ordering;
use super::patterns::{Bookmark, Patterns};
use super::table::TranspositionTable;
use crate::budget::Budget;
use crate::net::Net;
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{ByColor, Color};
use crate::theory::{Choices, Judge, Lemmas, Proof, Verdict};

/// How much harder than its nearest rival a move may come to look before the search turns to that.
const PATIENCE: f32 = 1.4;
/// The search looks at one move, and at this share of the rest.
const FOCUS: f32 = 0.15;
/// The effort to refute a move that is out of focus, and one that is in focus but unexamined.
const WAITING_EFFORT: f32 = 0.3;
const UNEXAMINED_EFFORT: f32 = 2.0;
/// The most that an unexamined move can look harder than the favourite.
const MAX_DOUBT: f32 = 30.0;
/// How much harder a move looks for each other thread that is working on it.
const CROWDING: f32 = 0.5;
/// The same on a first visit, which a second thread could only repeat.
const DUPLICATION: f32 = 100.0;

/// A thread's working memory, which outlives a search.
#[derive(Debug)]
pub(super) struct Workspace<B> {
    pub(super) judge: Judge<B>,
    pub(super) ordering: Ordering,
}

impl<B: Bits> Workspace<B> {
    pub(super) fn new(net: &Net) -> Self {
        Self { judge: Judge::default(), ordering: Ordering::new(net.clone()) }
    }

    /// Ranks `moves` on the board that was last judged open.
    pub(super) fn rank(&mut self, board: &Board<B>, mover: Color, moves: B) -> Ranking {
        self.ordering.rank(&self.judge, board, mover, moves)
    }
}

/// Where a search of an open position goes next.
struct Plan {
    numbers: ProofNumbers,
    /// The place of the most promising child.
    best: usize,
    /// The effort to win by the next best.
    rival: f32,
}

pub(super) struct Worker<'a, B> {
    /// Gives the board's outline; its stones are not used.
    pub(super) outline: Board<B>,
    pub(super) table: &'a TranspositionTable<B>,
    pub(super) patterns: &'a Patterns<B>,
    pub(super) budget: &'a Budget,
    pub(super) workspace: &'a mut Workspace<B>,
    /// The positions that it may still expand before it returns to the root.
    pub(super) shift: u64,
}

impl<B: Bits> Worker<'_, B> {
    /// Searches until the position is proven, its proof numbers exceed `bound`, or the shift ends.
    pub(super) fn visit(&mut self, key: &Key<B>, bound: ProofNumbers) -> Status<B> {
        let shift = self.shift;
        let board = Board { stones: key.stones, ..self.outline };
        let known = match self.table.enter(key) {
            (Some(Status::Proven(proof)), _) => Break(proof),
            (_, Some(expansion)) => Continue(expansion),
            (_, None) => self.expand(&board, key.mover).map_continue(Box::new),
        };
        let (status, expansion) = match known {
            Break(proof) => (Status::Proven(proof), None),
            Continue(mut expansion) => {
                match self.search(&board, key.mover, &mut expansion, bound) {
                    proven @ Status::Proven(_) => (proven, None),
                    open => (open, Some(expansion)),
                }
            }
        };
        self.table.leave(key, status, expansion, shift - self.shift);
        status
    }

    /// A first visit, which breaks off if a pattern or the theory proves the position.
    fn expand(&mut self, board: &Board<B>, mover: Color) -> ControlFlow<Proof<B>, Expansion<B>> {
        let mut bookmark = Bookmark::default();
        let threats = self.patterns.apply(board, mover, &mut bookmark)?;
        let templates = ByColor::from_fn(|color| {
            self.patterns.templates(color, board.stones[color], board.stones[!color])
        });
        self.budget.count(1);
        self.shift = self.shift.saturating_sub(1);
        let judge = &mut self.workspace.judge;
        let choices = match judge.verdict_given(board, mover, Lemmas { threats, templates }) {
            Verdict::Decided(proof) => return Break(proof),
            Verdict::Open(choices) => choices,
        };
        Continue(match judge.fill_regions(board) {
            Some(filled) => Expansion::SameAs(filled),
            None => Expansion::Branches(Branches {
                waiting: self.workspace.rank(board, mover, choices.moves()),
                children: Vec::new(),
                choices,
                bookmark,
            }),
        })
    }

    fn search(
        &mut self,
        board: &Board<B>,
        mover: Color,
        expansion: &mut Expansion<B>,
        bound: ProofNumbers,
    ) -> Status<B> {
        match expansion {
            Expansion::SameAs(filled) => {
                match self.visit(&Key { stones: filled.board.stones, mover }, bound) {
                    Status::Proven(proof) => Status::Proven(filled.real_proof(proof)),
                    open => open,
                }
            }
            Expansion::Branches(branches) => match self.deepen(board, mover, branches, bound) {
                Status::Proven(proof) => {
                    let proof = self.workspace.judge.tighten(board, proof);
                    self.patterns.learn(board, &proof, &mut self.workspace.judge);
                    Status::Proven(proof)
                }
                open => open,
            },
        }
    }

    fn deepen(
        &mut self,
        board: &Board<B>,
        mover: Color,
        branches: &mut Branches<B>,
        bound: ProofNumbers,
    ) -> Status<B> {
        loop {
            let plan = match self.plan(board, mover, branches) {
                Continue(plan) => plan,
                Break(proof) => return Status::Proven(proof),
            };
            if plan.numbers.exceeds(bound) || self.shift == 0 || self.budget.is_spent() {
                return Status::Open(plan.numbers);
            }
            let child = &mut branches.children[plan.best];
            let child_bound = ProofNumbers {
                win: child.numbers.win + (bound.loss - plan.numbers.loss),
                loss: (bound.win.min(plan.rival * PATIENCE)).max(child.numbers.loss),
            };
            match self.visit(&child.key, child_bound) {
                Status::Open(numbers) => child.numbers = numbers,
                Status::Proven(proof) => {
                    if let Some(key) = proof.key {
                        self.workspace.ordering.note_win::<B>(proof.winner, key);
                    }
                    if let Some(win) = settle(board, mover, child, proof, &mut branches.choices) {
                        return Status::Proven(win);
                    }
                }
            }
        }
    }

    /// Reads what the table knows of the children, and picks one; or proves the position by them.
    fn plan(
        &mut self,
        board: &Board<B>,
        mover: Color,
        branches: &mut Branches<B>,
    ) -> ControlFlow<Proof<B>, Plan> {
        for threat in self.patterns.apply(board, mover, &mut branches.bookmark)? {
            branches.choices.refute(threat);
        }
        'afresh: loop {
            if branches.choices.moves().is_empty() {
                return Break(Proof {
                    winner: !mover,
                    carrier: branches.choices.losing_carrier(),
                    key: None,
                });
            }
            self.widen(board, mover, branches);
            let out_of_focus = branches.choices.moves().count() - branches.children.len();
            let mut plan = Plan {
                numbers: ProofNumbers {
                    win: f32::INFINITY,
                    loss: WAITING_EFFORT * out_of_focus as f32,
                },
                best: 0,
                rival: f32::INFINITY,
            };
            let mut least = f32::INFINITY;
            for (place, child) in branches.children.iter_mut().enumerate() {
                let glance = self.table.glance(&child.key);
                match glance.status {
                    Some(Status::Proven(proof)) => {
                        match settle(board, mover, child, proof, &mut branches.choices) {
                            Some(win) => return Break(win),
                            None => continue 'afresh,
                        }
                    }
                    Some(Status::Open(numbers)) => child.numbers = numbers,
                    None => {}
                }
                plan.numbers.win = plan.numbers.win.min(child.numbers.loss);
                plan.numbers.loss += child.numbers.win;
                let crowding = glance.status.map_or(DUPLICATION, |_| CROWDING);
                let cost = child.numbers.loss * (1.0 + crowding * f32::from(glance.visitors));
                if cost < least {
                    (plan.rival, least, plan.best) = (least, cost, place);
                } else {
                    plan.rival = plan.rival.min(cost);
                }
            }
            return Continue(plan);
        }
    }

    /// Drops the refuted children, and takes up waiting moves in their place.
    fn widen(&mut self, board: &Board<B>, mover: Color, branches: &mut Branches<B>) {
        let Branches { choices, children, waiting, .. } = branches;
        let moves = choices.moves();
        children.retain(|child| moves.meets(B::of(child.candidate.cell)));
        let width = 1 + (moves.count() as f32 * FOCUS).ceil() as usize;
        while children.len() < width {
            // A move that another would capture or kill is no better than that one.
            let outdone = |cells, child: &Child<B>| cells | child.key.stones[mover] | child.dead;
            let wanted = moves & !children.iter().fold(B::EMPTY, outdone);
            let is_wanted = |candidate: &Candidate| wanted.meets(B::of(candidate.cell));
            let Some(place) = waiting.candidates.iter().rposition(is_wanted) else {
                return;
            };
            let candidate = waiting.candidates.remove(place);
            let favourite = children.first().map_or(candidate, |child| child.candidate);
            let doubt = (favourite.promise / candidate.promise).clamp(1.0, MAX_DOUBT);
            let filled = self.workspace.judge.fill(&board.with(mover, B::of(candidate.cell)));
            children.push(Child {
                candidate,
                key: Key { stones: filled.board.stones, mover: !mover },
                dead: filled.dead,
                numbers: ProofNumbers {
                    win: UNEXAMINED_EFFORT * waiting.lead,
                    loss: doubt / waiting.lead,
                },
            });
        }
    }
}

/// Takes in the proof of a child. Returns the mover's win, or else narrows its choices.
fn settle<B: Bits>(
    board: &Board<B>,
    mover: Color,
    child: &Child<B>,
    proof: Proof<B>,
    choices: &mut Choices<B>,
) -> Option<Proof<B>> {
    let gained = child.key.stones[proof.winner] & board.free() & !child.dead;
    let carrier = proof.carrier | gained;
    if proof.winner != mover {
        choices.refute(carrier);
        return None;
    }
    Some(Proof { winner: mover, carrier, key: Some(child.candidate.cell) })
}
