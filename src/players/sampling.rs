//! A move without search: the policy's favourite among the few cells that the player notices.
//!
//! A person looks mostly around the latest stones, so that is where the sample falls. What lies
//! outside it is overlooked, but the move still belongs to the fight.

use super::classic::winning_cell;
use super::{Decision, Player};
use crate::limits::Limits;
use crate::net::{Facing, Net};
use crate::rng::Rng;
use crate::rules::{Cell, CellSet, Game, Move, Position};
use crate::theory::judge_for;
use crate::theory::linkage::Linkage;

/// The weight of a cell in the sample, for each of the last two stones, by its steps from that stone.
const NEAR_LATEST: [f32; 4] = [1.0, 1.0, 0.4, 0.1];
/// The same for the centre of the board, as a share of that.
const NEAR_CENTRE: f32 = 0.3;
const BESIDE_A_STONE: f32 = 0.15;
const ELSEWHERE: f32 = 0.01;
/// A move's policy is raised at random by up to this share, so that near equals take turns.
const VARIETY: f32 = 1.0;

pub(super) struct Sampling {
    pub(super) net: Net,
    /// The mean size of the sample. With an empty one, it plays anywhere.
    pub(super) cells: f32,
}

/// A cell that the player may notice.
struct Prospect {
    cell: Cell,
    policy: f32,
    weight: f32,
}

impl Player for Sampling {
    fn choose(&mut self, game: &Game, _: &Limits, rng: &mut Rng) -> Decision {
        let position = game.position();
        let cell = winning_cell(position, position.to_move())
            .or_else(|| closing_move(position))
            .or_else(|| self.best_of_sample(game, rng))
            .or_else(|| rng.pick(position.free().iter()));
        Decision::place(cell, 1)
    }
}

impl Sampling {
    fn best_of_sample(&self, game: &Game, rng: &mut Rng) -> Option<Cell> {
        let mut prospects = self.prospects(game, Facing::ALL[rng.below(2)]);
        let sample = (0..rng.round(self.cells)).map_while(|_| {
            let index = rng.weighted(prospects.iter().map(|prospect| prospect.weight))?;
            let Prospect { cell, policy, .. } = prospects.swap_remove(index);
            Some((cell, policy * (1.0 + VARIETY * rng.fraction() as f32)))
        });
        sample.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(cell, _)| cell)
    }

    fn prospects(&self, game: &Game, facing: Facing) -> Vec<Prospect> {
        let position = game.position();
        let middle = position.size().side() / 2;
        let nearness = |from: Cell, to| NEAR_LATEST.get(from.distance(to)).copied().unwrap_or(0.0);
        let latest = game.moves().iter().rev().take(2).filter_map(|played| match played {
            Move::Place(cell) => Some(*cell),
            Move::Swap => position.occupied().first(),
            Move::Resign => None,
        });
        let (beside, live) = (position.occupied().neighbours(position.free()), live_cells(game));
        let prospect = |(cell, policy)| {
            let place = latest.clone().map(|stone| nearness(stone, cell)).sum::<f32>()
                + NEAR_CENTRE * nearness(Cell::at(middle, middle), cell)
                + if beside.contains(cell) { BESIDE_A_STONE } else { ELSEWHERE };
            // The better the player, the more surely an obvious move catches its eye.
            Prospect { cell, policy, weight: place + self.cells * policy }
        };
        let moves = self.net.evaluate(position, facing).policy.into_iter();
        moves.filter(|&(cell, _)| live.contains(cell)).map(prospect).collect()
    }
}

/// Fills a gap of a chain that only bridges keep from being complete. Any child sees such a win.
fn closing_move(position: &Position) -> Option<Cell> {
    const BRIDGE_CELLS: usize = 2;
    let links = Linkage::of(position, position.to_move()).crossing(BRIDGE_CELLS)?;
    links.iter().find_map(|link| link.carrier.first())
}

/// The cells that are neither dead nor captured. Once those decide the game, they must be played out.
fn live_cells(game: &Game) -> CellSet {
    let position = game.position();
    let filled = judge_for(position.size()).filled(position);
    if filled.winner().is_some() { position.free() } else { filled.free() }
}
