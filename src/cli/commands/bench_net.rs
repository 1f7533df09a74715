//! The report of `hex bench net`.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::bench::net::{SIZES, SearchedGame};
use crate::net::weights::Weights;
use crate::net::{Kernel, Net};

const TWO: NonZeroUsize = NonZeroUsize::new(2).unwrap();

pub(super) fn time(weights: &Weights) -> Result<()> {
    let (net, mut nodes) = (Net::of(weights), 0);
    say!("A network of {}.", *net)?;
    for size in SIZES {
        let game = SearchedGame::play(size, &net);
        let products = game.products(weights, &net);
        say!("\n{size}: {:.1} million multiply-adds an evaluation, zeros skipped", products / 1e6)?;
        for kernel in Kernel::available() {
            let rate = game.evaluations_per_second(weights, kernel);
            let billions = rate * products / 1e9;
            say!(
                "  {kernel:<13}{rate:>7.0} evaluations and {billions:.1} billion multiply-adds a second"
            )?;
        }
        let [one, two] =
            [NonZeroUsize::MIN, TWO].map(|threads| game.nodes_per_second(&net, threads));
        say!(
            "  {:<13}{one:>7.0} nodes a second, and {two:.0} on two threads: {:.2} times",
            "search",
            two / one
        )?;
        nodes += game.nodes;
    }
    say!("\nNodes: {nodes}")
}
