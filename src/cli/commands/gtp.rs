use std::ffi::OsString;
use std::io;

use anyhow::Result;
use clap::Args;

use crate::cli::args::{ThinkingArgs, level};
use crate::gtp::{Handler, serve};
use crate::players::Level;
use crate::rng::{Rng, Seed};
use crate::ui::output::stdout_error;

#[derive(Args)]
#[command(
    after_help = "Example:\n  printf 'boardsize 7\\nplay black d4\\ngenmove white\\n' | hex gtp --difficulty medium"
)]
pub(in crate::cli) struct Gtp {
    /// The level that plays
    #[arg(long, value_name = "LEVEL", value_parser = level(), ignore_case = true, default_value = "hard")]
    difficulty: Level,
    /// Open and swap by the pie rule
    #[arg(long)]
    pie: bool,
    /// Make every random choice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    thinking: ThinkingArgs,
    /// Ignored; benzene's tournament script passes it to every engine
    #[arg(long, hide = true)]
    logfile_name: Option<OsString>,
}

impl Gtp {
    pub(super) fn run(self) -> Result<()> {
        let rng = Rng::new(self.seed.unwrap_or_else(Seed::fresh));
        let handler =
            Handler::new(self.difficulty.player(), self.thinking.limits(), self.pie.into(), rng);
        serve(handler, io::stdin(), io::stdout()).map_err(stdout_error)
    }
}
