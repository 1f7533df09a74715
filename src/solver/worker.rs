//! Depth-first proof-number search, as one thread runs it.
//!
//! Each proof comes with its carrier. So when a move is refuted, every move outside the carrier of
//! the refutation falls with it, just as if the theory had seen that threat.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::{Arrival, Branches, Child, Crowd, Expansion, Key, ProofNumbers, Status};
use super::ordering::Ordering;
use super::patterns::{Bookmark, Patterns};
use super::selection::{Plan, Selection, select};
use super::table::TranspositionTable;
use crate::budget::Budget;
use crate::net::Net;
use crate::rules::Color;
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::theory::{Choices, Judge, Lemmas, Proof, Verdict};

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
    /// Only the root has no `arrival`.
    pub(super) fn visit(
        &mut self,
        key: &Key<B>,
        arrival: Option<Arrival>,
        bound: ProofNumbers,
    ) -> Status<B> {
        let shift = self.shift;
        let board = Board { stones: key.stones, ..self.outline };
        let known = match self.table.enter(key) {
            (Some(Status::Proven(proof)), _) => Break(proof),
            (_, Some(expansion)) if arrival.is_some() || expansion.suits_a_root() => {
                Continue(expansion)
            }
            _ => self.expand(&board, key.mover, arrival).map_continue(Box::new),
        };
        let (status, expansion) = match known {
            Break(proof) => (Status::Proven(proof), None),
            Continue(mut expansion) => match self.search(key, arrival, &mut expansion, bound) {
                proven @ Status::Proven(_) => (proven, None),
                open => (open, Some(expansion)),
            },
        };
        self.table.leave(key, status, expansion, shift - self.shift);
        status
    }

    /// A first visit, which breaks off if a pattern or the theory proves the position.
    fn expand(
        &mut self,
        board: &Board<B>,
        mover: Color,
        arrival: Option<Arrival>,
    ) -> ControlFlow<Proof<B>, Expansion<B>> {
        let mut bookmark = Bookmark::default();
        let threats = self.patterns.apply(board, mover, &mut bookmark)?;
        let templates =
            |color| self.patterns.templates(color, board.stones[color], board.stones[!color]);
        self.budget.count(1);
        self.shift = self.shift.saturating_sub(1);
        let Workspace { judge, ordering } = self.workspace;
        let lemmas = Lemmas { threats, templates: templates(!mover) };
        let choices = match judge.defence(board, mover, lemmas) {
            Verdict::Decided(proof) => return Break(proof),
            Verdict::Open(choices) => choices,
        };
        // The mover's own connections seldom decide, and cost more than the node that would find them
        // next. The root has them all the same, for callers who allow no search.
        let is_root = arrival.is_none();
        if is_root && let Some(win) = judge.attack(board, mover, &templates(mover)) {
            return Break(win);
        }
        let owners = if is_root { &Color::ALL[..] } else { &[!mover] };
        Continue(match judge.fill_regions(board, owners) {
            Some(filled) => Expansion::SameAs(filled),
            None => Expansion::Branches(Branches {
                waiting: ordering.rank(board, mover, arrival, choices.moves()),
                children: Vec::new(),
                choices,
                bookmark,
                was_root: is_root,
            }),
        })
    }

    fn search(
        &mut self,
        key: &Key<B>,
        arrival: Option<Arrival>,
        expansion: &mut Expansion<B>,
        bound: ProofNumbers,
    ) -> Status<B> {
        let (board, mover) = (&Board { stones: key.stones, ..self.outline }, key.mover);
        match expansion {
            Expansion::SameAs(filled) => {
                match self.visit(&Key { stones: filled.board.stones, mover }, arrival, bound) {
                    Status::Proven(proof) => Status::Proven(filled.real_proof(proof)),
                    open => open,
                }
            }
            Expansion::Branches(branches) => match self.deepen(board, mover, branches, bound) {
                Status::Proven(proof) => {
                    let judge = &mut self.workspace.judge;
                    let proof = judge.tighten(board, proof);
                    self.patterns.learn(board, &proof, self.table.glance(key).work, judge);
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
            let cell = child.candidate.cell;
            let arrival = Arrival { last_move: cell, opposing_lead: branches.waiting.lead };
            match self.visit(&child.key, Some(arrival), plan.child_bound(child.numbers, bound)) {
                Status::Open(numbers) => child.numbers = numbers,
                Status::Proven(proof) => {
                    if let Some(reply) = proof.key {
                        self.workspace.ordering.history.note_win::<B>(proof.winner, cell, reply);
                    }
                    if let Some(win) = settle(board, mover, child, proof, &mut branches.choices) {
                        return Status::Proven(win);
                    }
                }
            }
        }
    }

    /// Picks the child to search, or proves the position by what is known already.
    fn plan(
        &mut self,
        board: &Board<B>,
        mover: Color,
        branches: &mut Branches<B>,
    ) -> ControlFlow<Proof<B>, Plan> {
        for threat in self.patterns.apply(board, mover, &mut branches.bookmark)? {
            branches.choices.refute(threat);
        }
        loop {
            self.consult_table(board, mover, branches)?;
            // A move that another would capture or kill is no better than that one.
            let outdone = |cells, child: &Child<B>| cells | child.key.stones[mover] | child.dead;
            let outdone = branches.children.iter().fold(B::EMPTY, outdone);
            match select(branches, branches.choices.moves() & !outdone) {
                Selection::Search(plan) => return Continue(plan),
                Selection::TakeUp(place, numbers) => {
                    let candidate = branches.waiting.candidates.remove(place);
                    let after = board.with(mover, B::of(candidate.cell));
                    let filled = self.workspace.judge.fill(&after);
                    branches.children.push(Child {
                        candidate,
                        key: Key { stones: filled.board.stones, mover: !mover },
                        dead: filled.dead,
                        numbers,
                        crowd: Crowd::default(),
                    });
                }
            }
        }
    }

    /// Brings the children up to date and drops the refuted ones. Breaks if that proves the position.
    fn consult_table(
        &self,
        board: &Board<B>,
        mover: Color,
        Branches { choices, children, .. }: &mut Branches<B>,
    ) -> ControlFlow<Proof<B>> {
        for child in children.iter_mut() {
            let glance = self.table.glance(&child.key);
            child.crowd =
                Crowd { threads: glance.visitors, is_first_visit: glance.status.is_none() };
            match glance.status {
                Some(Status::Proven(proof)) => {
                    settle(board, mover, child, proof, choices).map_or(Continue(()), Break)?;
                }
                Some(Status::Open(numbers)) => child.numbers = numbers,
                None => {}
            }
        }
        children.retain(|child| choices.moves().meets(B::of(child.candidate.cell)));
        match choices.moves().is_empty() {
            true => Break(Proof { winner: !mover, carrier: choices.losing_carrier(), key: None }),
            false => Continue(()),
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
