//! Runs the workers on a position of the real board.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::thread;

use super::node::{Key, ProofNumbers, Status};
use super::patterns::Patterns;
use super::table::TranspositionTable;
use super::worker::{Worker, Workspace};
use crate::budget::Budget;
use crate::limits::all_threads;
use crate::net::Net;
use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{Color, Size};
use crate::theory::Proof;

/// The positions that a thread expands before it returns to the root, to see what the others have
/// found. A search shorter than one shift starts no threads.
const SHIFT: u64 = 64;

/// More threads than this would add nothing but their memory.
const THREADS_PER_CORE: usize = 2;

/// The table and the working memory for boards of one size.
#[derive(Debug)]
pub(super) struct Prover<B> {
    pub(super) table: TranspositionTable<B>,
    pub(super) patterns: Patterns<B>,
    net: Net,
    pub(super) workspace: Workspace<B>,
    helpers: Vec<Workspace<B>>,
}

impl<B: Bits> Prover<B> {
    pub(super) fn new(bytes: usize, size: Size, net: &Net) -> Self {
        Self {
            table: TranspositionTable::new(bytes, size.area()),
            patterns: Patterns::default(),
            workspace: Workspace::new(net),
            net: net.clone(),
            helpers: Vec::new(),
        }
    }

    /// Searches until it has a proof, the budget is spent, or `after_shift`, which runs on the
    /// calling thread, breaks. The theory and the table are consulted in any case.
    pub(super) fn prove(
        &mut self,
        board: &Board<B>,
        mover: Color,
        budget: &Budget,
        mut after_shift: impl FnMut() -> ControlFlow<()>,
    ) -> Option<Proof<B>> {
        let filled = self.workspace.judge.fill(board);
        let stones = filled.board.stones;
        let outcome = OnceLock::new();
        let work_a_shift = |workspace: &mut Workspace<B>| {
            let mut worker = Worker {
                outline: *board,
                table: &self.table,
                patterns: &self.patterns,
                budget,
                workspace,
                shift: SHIFT,
            };
            match worker.visit(&Key { stones, mover }, None, ProofNumbers::UNBOUNDED) {
                Status::Proven(proof) => _ = outcome.set(Some(proof)),
                Status::Open(_) if budget.is_spent() || outcome.get().is_some() => {}
                Status::Open(_) => return Continue(()),
            }
            Break(())
        };
        let mut lead_a_shift = || {
            work_a_shift(&mut self.workspace)?;
            after_shift()
        };
        if lead_a_shift().is_continue() {
            let threads = budget.threads().get().min(THREADS_PER_CORE * all_threads().get());
            self.helpers.resize_with(threads - 1, || Workspace::new(&self.net));
            thread::scope(|scope| {
                for workspace in &mut self.helpers {
                    let help = || while work_a_shift(workspace).is_continue() {};
                    // If the system refuses a thread, the others do its share.
                    _ = thread::Builder::new().spawn_scoped(scope, help);
                }
                while lead_a_shift().is_continue() {}
                _ = outcome.set(None);
            });
        }
        let proof = outcome.into_inner().flatten()?;
        Some(filled.real_proof(proof))
    }

    /// The positions that searches have expanded below this one, as far as the table remembers.
    pub(super) fn work(&mut self, board: &Board<B>, mover: Color) -> u32 {
        let stones = self.workspace.judge.fill(board).board.stones;
        self.table.glance(&Key { stones, mover }).work
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::rng::{Rng, Seed};
    use crate::testing::random_position;
    use crate::theory::brute_force::BruteForce;

    /// A carrier that is too small seldom changes a final result, so each is checked by itself.
    #[test]
    fn every_small_proof_inside_a_search_holds_with_nothing_but_its_carrier() {
        let (mut rng, mut checked) = (Rng::new(Seed(1)), 0);
        let limits = Limits::of_nodes(1000);
        for _ in 0..40 {
            let position = random_position(Size::new(6).unwrap(), 1 + rng.below(4), &mut rng);
            let (root, mut prover) = (
                Board::<u64>::new(&position),
                Prover::new(usize::MAX, position.size(), &Net::Solver),
            );
            prover.prove(&root, position.to_move(), &Budget::new(&limits), || Continue(()));
            let proofs = prover.table.entries().filter_map(|(key, entry)| {
                let Status::Proven(proof) = entry.status? else { return None };
                Some((key, proof))
            });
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
