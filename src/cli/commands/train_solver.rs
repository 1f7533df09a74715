use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use rayon::prelude::*;

use crate::cli::args::{NetArg, count_up_to};
use crate::net::Net;
use crate::net::weights::Weights;
use crate::rng::{Rng, Seed};
use crate::system::atomic;
use crate::system::input::read_file;
use crate::train::proofs::{self, Example};
use crate::ui::output::shown_path;
use crate::ui::progress;

#[derive(Args)]
#[command(after_help = "Example:\n  hex train-solver solver.net")]
pub(in crate::cli) struct TrainSolver {
    /// Where to write the new network
    file: PathBuf,
    #[command(flatten)]
    net: NetArg,
    /// The games whose positions are solved
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count_up_to::<100_000>)]
    games: NonZeroUsize,
}

impl TrainSolver {
    pub(super) fn run(self) -> Result<()> {
        let failed = || format!("cannot write {}", shown_path(&self.file));
        let mut weights = self.net.weights_or(Weights::solver)?;
        if read_file(&self.file).is_ok_and(|bytes| Weights::from_bytes(&bytes).is_err()) {
            bail!("{}: it holds something other than a network", failed());
        }
        // A mistyped folder must not cost the whole run.
        tempfile::tempfile_in(atomic::folder_of(&self.file)).with_context(failed)?;
        let examples = self.examples(&Net::of(&weights));
        say!("The searches gave {} positions to learn from.", examples.len())?;

        let mut rng = Rng::new(Seed::fresh());
        let steps = proofs::steps(&mut weights, &examples, &mut rng);
        let last =
            progress::bar(steps.len(), "batches").wrap_iter(steps).last().unwrap_or_default();
        atomic::write(&self.file, weights.to_bytes()).with_context(failed)?;
        say!(
            "The last batch had a policy loss of {:.3} and a value loss of {:.3}.",
            last.policy,
            last.value
        )
    }

    fn examples(&self, net: &Net) -> Vec<Example> {
        let (bar, seed) = (progress::bar(self.games.get(), "games"), Seed::fresh());
        let game = |number| proofs::examples(net, &mut Rng::new(seed.branch(number)));
        let games = (0..self.games.get()).into_par_iter().map(game);
        games.inspect(|_| bar.inc(1)).flatten_iter().collect()
    }
}
