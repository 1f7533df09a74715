use std::ffi::OsString;
use std::io;
use std::num::NonZeroU64;

use anyhow::Result;
use clap::Args;

use crate::cli::args::{ThinkingArgs, opponent};
use crate::gtp::{Handler, Stream, serve};
use crate::net::Net;
use crate::players::{Level, Master, Opponent, Player};
use crate::rng::{Rng, Seed};
use crate::search::Parameters;
use crate::ui::output::stdout_error;

#[derive(Args)]
#[command(
    after_help = "Example:\n  printf 'boardsize 7\\nplay black d4\\ngenmove white\\n' | hex gtp --difficulty medium"
)]
pub(in crate::cli) struct Gtp {
    /// The level that plays: beginner, easy, medium, hard, strong or master; or rank-1 to rank-20
    #[arg(long, value_name = "LEVEL", value_parser = opponent(), hide_possible_values = true)]
    #[arg(default_value = "hard")]
    difficulty: Opponent,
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
    search: Option<Parameters>,
    /// Ignored; benzene's tournament script passes it to every engine
    #[arg(long, hide = true)]
    logfile_name: Option<OsString>,
}

impl Gtp {
    pub(super) fn run(self) -> Result<()> {
        let rng = Rng::new(self.seed.unwrap_or_else(Seed::fresh));
        let (net, limits) = (self.thinking.net.load()?, self.thinking.limits(self.nodes));
        let stream = Stream::to(io::stdout());
        let handler = Handler::new(
            self.player(&net, stream.clone()),
            &net,
            limits,
            self.pie.into(),
            rng,
            stream,
        );
        serve(handler, io::stdin()).map_err(stdout_error)
    }

    fn player(&self, net: &Net, stream: Stream) -> Box<dyn Player> {
        let parameters = (self.difficulty == Level::Master.into()).then_some(Parameters::MASTER);
        #[cfg(feature = "train")]
        let parameters = self.search.or(parameters);
        let Some(parameters) = parameters else {
            return self.difficulty.player_with(net);
        };
        Box::new(
            Master::new(net.clone(), parameters)
                .reporting(move |so_far| stream.draw_if_wanted(so_far)),
        )
    }
}
