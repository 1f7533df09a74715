use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;

use crate::cli::args::{count_up_to, opponent};
use crate::players::Opponent;
use crate::players::rating_table::RatingTable;
use crate::rng::Seed;
use crate::system::{atomic, input};
use crate::train::calibration::{fitted, on_large_net};
use crate::ui::output::shown_path;

#[derive(Args)]
#[command(after_help = "Example:\n  hex calibrate src/players/ratings.tsv")]
pub(in crate::cli) struct Calibrate {
    /// The table of ratings and skills, which is rewritten
    table: PathBuf,
    /// The ranks and levels to fit, in order [default: those that use the large network]
    #[arg(value_parser = opponent(), hide_possible_values = true)]
    opponents: Vec<Opponent>,
    /// The games for each
    #[arg(long, value_name = "N", default_value = "200", value_parser = count_up_to::<1_000_000>)]
    games: NonZeroUsize,
}

impl Calibrate {
    pub(super) fn run(self) -> Result<()> {
        let failed = || format!("cannot calibrate {}", shown_path(&self.table));
        let mut table = self.read().with_context(failed)?;
        let opponents = match self.opponents.is_empty() {
            true => on_large_net(&table),
            false => self.opponents.clone(),
        };
        for opponent in opponents {
            let row = fitted(&table, opponent, self.games.get(), Seed::fresh());
            let row = row.context("it lacks a rank or a level").with_context(failed)?;
            say!("{row}")?;
            let rows = table.rows.iter_mut();
            rows.filter(|old| old.name == row.name).for_each(|old| *old = row.clone());
            atomic::write(&self.table, table.to_string()).with_context(failed)?;
        }
        Ok(())
    }

    fn read(&self) -> Result<RatingTable> {
        String::from_utf8(input::read_file(&self.table)?)?
            .parse()
            .map_err(|cause: String| anyhow!(cause))
    }
}
