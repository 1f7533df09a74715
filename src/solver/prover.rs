//! Runs the workers on a position of the real board.

use std::sync::OnceLock;
use std::thread;

use super::budget::Budget;
use super::node::{Effort, Key, Status};
use super::patterns::Patterns;
use super::table::Table;
use super::worker::{Tools, Worker};
use crate::rules::Color;
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::theory::Proof;

/// The positions that a thread expands before it returns to the root, to see what the others have
/// found. A search shorter than one shift starts no threads.
const SHIFT: u64 = 64;

/// The table and the working memory for boards of one size.
#[derive(Debug)]
pub(super) struct Prover<B> {
    table: Table<B>,
    patterns: Patterns<B>,
    pub(super) tools: Tools<B>,
    helpers: Vec<Tools<B>>,
}

impl<B: Bits> Prover<B> {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            table: Table::new(bytes),
            patterns: Patterns::default(),
            tools: Tools::default(),
            helpers: Vec::new(),
        }
    }

    /// Searches until it has a proof, the budget is spent, or `carry_on`, which is asked on the
    /// calling thread after each shift, says no. The theory and the table are consulted in any case.
    pub(super) fn prove(
        &mut self,
        board: &Board<B>,
        mover: Color,
        budget: &Budget<'_>,
        mut carry_on: impl FnMut() -> bool,
    ) -> Option<Proof<B>> {
        let filled = self.tools.judge.fill(board);
        let stones = filled.board.stones;
        let outcome = OnceLock::new();
        let work_a_shift = |tools: &mut Tools<B>| {
            let mut worker = Worker {
                outline: *board,
                table: &self.table,
                patterns: &self.patterns,
                budget,
                tools,
                shift: SHIFT,
            };
            match worker.visit(&Key { stones, mover }, Effort::UNBOUNDED) {
                Status::Proven(proof) => _ = outcome.set(Some(proof)),
                Status::Open(_) if budget.is_spent() => {}
                Status::Open(_) => return outcome.get().is_none(),
            }
            false
        };
        if work_a_shift(&mut self.tools) && carry_on() {
            (self.helpers).resize_with(budget.threads() - 1, Tools::default);
            thread::scope(|scope| {
                for tools in &mut self.helpers {
                    // If the system refuses a thread, the others do its share.
                    _ = thread::Builder::new().spawn_scoped(scope, || while work_a_shift(tools) {});
                }
                while work_a_shift(&mut self.tools) && carry_on() {}
                _ = outcome.set(None);
            });
        }
        let proof = outcome.into_inner().flatten()?;
        Some(filled.real_proof(proof))
    }

    /// The positions that searches have expanded below this one, as far as the table remembers.
    pub(super) fn work(&mut self, board: &Board<B>, mover: Color) -> u32 {
        let stones = self.tools.judge.fill(board).board.stones;
        self.table.glance(&Key { stones, mover }).work
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::rng::{Rng, Seed};
    use crate::rules::Size;
    use crate::testing::random_position;
    use crate::theory::brute_force::BruteForce;

    /// A carrier that is too small seldom changes a final result, so each is checked by itself.
    #[test]
    fn every_small_proof_inside_a_search_holds_with_nothing_but_its_carrier() {
        let (mut rng, mut checked) = (Rng::new(Seed(1)), 0);
        let limits = Limits { nodes: Some(1000), ..Limits::default() };
        for _ in 0..40 {
            let position = random_position(Size::new(6).unwrap(), 1 + rng.below(4), &mut rng);
            let (root, mut prover) = (Board::<u64>::new(&position), Prover::new(usize::MAX));
            prover.prove(&root, position.to_move(), &Budget::new(&limits), || true);
            let proofs = prover.table.proofs().into_iter();
            for (Key { stones, .. }, proof) in proofs.filter(|(_, p)| p.carrier.count() <= 14) {
                let (board, loser) = (Board { stones, ..root }, !proof.winner);
                let worst = (board.with(loser, board.free() & !proof.carrier))
                    .with(proof.winner, proof.key.map_or(0, u64::of));
                let is_lost = worst.has_won(loser) || BruteForce::default().wins(&worst, loser);
                assert!(!is_lost, "{position}: {proof:?}");
                checked += 1;
            }
        }
        assert!(checked > 300, "{checked}");
    }
}
