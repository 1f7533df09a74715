//! The top of the command line, and its sub-commands, one file each.

mod analyze;
mod bench;
#[cfg(feature = "train")]
mod calibrate;
mod completions;
mod games;
mod gtp;
mod learn;
mod r#match;
mod play;
mod puzzle;
mod review;
pub(super) mod scores;
mod show;
mod solve;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "train")]
mod train_solver;

use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use super::args::{NetArg, SessionArgs};
use crate::system::child;

/// Play and learn the board game Hex. With no command, shows the menu.
#[derive(Parser)]
#[command(name = "hex", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(
    after_help = "Examples:\n  hex\n  hex play --size 7 --difficulty easy\n  hex show \"f6 swap c4\""
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) session: SessionArgs,
    #[command(flatten)]
    pub(super) net: NetArg,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play one game, with no menu
    Play(play::Play),
    /// Learn the rules and strategy, in lessons where you make the moves
    Learn(learn::Learn),
    /// Find the only winning move
    Puzzle(puzzle::Puzzle),
    /// Judge every move of a game, and find the moments that decided it
    Review(review::Review),
    /// Explore a game or a position, with the engine's opinion of every move
    Analyze(analyze::Analyze),
    /// Print or convert a game, or follow it as it changes
    Show(show::Show),
    /// Prove who wins a position, and how
    Solve(solve::Solve),
    /// Import, search and chart your games and other people's
    Games(games::Games),
    /// Show the leaderboard
    Scores(scores::Scores),
    /// Be an engine for HexGui and other programs, by the Go Text Protocol
    Gtp(gtp::Gtp),
    /// Play two levels or engines against each other
    Match(r#match::Match),
    /// Measure speed, alone or beside another engine
    Bench(bench::Bench),
    /// Train the network of Strong and Master
    #[cfg(feature = "train")]
    Train(train::Train),
    /// Teach the solver's network from the solver's own proofs
    #[cfg(feature = "train")]
    TrainSolver(train_solver::TrainSolver),
    /// Fit the ranks to their ratings, after a new network
    #[cfg(feature = "train")]
    Calibrate(calibrate::Calibrate),
    /// Print a shell's completion script
    Completions(completions::Completions),
    #[command(name = child::HELPER_COMMAND, hide = true)]
    OpenPicture { path: PathBuf },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Self::Play(command) => command.run(),
            Self::Learn(command) => command.run(),
            Self::Puzzle(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Games(command) => command.run(),
            Self::Scores(command) => command.run(),
            Self::Gtp(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Bench(command) => command.run(),
            #[cfg(feature = "train")]
            Self::Train(command) => command.run(),
            #[cfg(feature = "train")]
            Self::TrainSolver(command) => command.run(),
            #[cfg(feature = "train")]
            Self::Calibrate(command) => command.run(),
            Self::OpenPicture { path } => child::open_here(&path),
            Self::Completions(command) => command.run(Cli::command()),
        }
    }
}
