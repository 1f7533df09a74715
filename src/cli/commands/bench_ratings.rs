//! `hex bench boards` and `hex bench auto`.

use anyhow::Result;

use crate::bench::ratings::{BoardEffect, PLACING_GAMES, board_effect, placement};
use crate::players::Rank;
use crate::rng::{Rng, Seed};
use crate::rules::Size;

const NEWCOMERS: usize = 10;

pub(super) fn boards() -> Result<()> {
    let rng = &mut Rng::new(Seed(1));
    say!("  board  opening  sharpness")?;
    for size in [5, 6, 7, 9, 11, 13].into_iter().filter_map(Size::new) {
        if let Some(BoardEffect { opening, sharpness }) = board_effect(size, rng) {
            say!("{size:>7} {opening:>8.2} {sharpness:>10.2}")?;
        }
    }
    Ok(())
}

pub(super) fn auto() -> Result<()> {
    let rng = &mut Rng::new(Seed(1));
    say!("Each rank plays as {NEWCOMERS} newcomers, who open every game on 11x11.")?;
    say!("true rank  placed after {PLACING_GAMES} games  won of the next {PLACING_GAMES}")?;
    for truth in [1, 4, 7, 10, 13, 16].into_iter().filter_map(Rank::new) {
        let trials = Vec::from_iter((0..NEWCOMERS).map(|_| placement(truth, rng)));
        let placed = || trials.iter().map(|trial| trial.placed.number());
        let range = format!("{} to {}", placed().min().unwrap_or(0), placed().max().unwrap_or(0));
        let wins: usize = trials.iter().map(|trial| trial.later_wins).sum();
        let percent = 100.0 * wins as f64 / (NEWCOMERS * PLACING_GAMES) as f64;
        say!("{:>9} {range:>22} {percent:>18.0}%", truth.number())?;
    }
    Ok(())
}
