use std::ffi::OsString;
use std::io;
use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;

use crate::cli::args::{ThinkingArgs, level};
use crate::gtp::{Handler, serve};
use crate::net::Net;
use crate::players::{Level, Player};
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
    /// Give Master N positions for each move in place of a time, and by default one thread
    #[arg(long, value_name = "N", conflicts_with = "move_time")]
    nodes: Option<NonZeroU64>,
    /// Play as Master with these constants of its search changed
    #[cfg(feature = "train")]
    #[arg(long, value_name = "NAME=NUMBER,...", conflicts_with = "difficulty")]
    search: Option<crate::search::Parameters>,
    /// Ignored; benzene's tournament script passes it to every engine
    #[arg(long, hide = true)]
    logfile_name: Option<OsString>,
}

impl Gtp {
    pub(super) fn run(self) -> Result<()> {
        let rng = Rng::new(self.seed.unwrap_or_else(Seed::fresh));
        let (net, limits) = (self.thinking.net.load()?, self.thinking.limits(self.nodes));
        let handler = Handler::new(self.player(&net), &net, limits, self.pie.into(), rng);
        serve(handler, io::stdin(), io::stdout()).map_err(stdout_error)
    }

    fn player(&self, net: &Net) -> Box<dyn Player> {
        #[cfg(feature = "train")]
        if let Some(parameters) = self.search {
            return Box::new(crate::players::Master::new(net.clone(), parameters));
        }
        self.difficulty.player_with(net)
    }
}
