//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::limits::{Limits, Seconds, all_threads};
use crate::players::Level;
use crate::rng::Seed;
use crate::store::Name;
use crate::store::settings::{Role, Turn};
use crate::system::child::CommandLine;
use crate::ui::form::Form;

const MOST_THREADS: usize = 256;

/// Arguments that are wrong in a way that only the command can see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct BadUsage(pub(super) String);

#[derive(Args)]
pub(super) struct SessionArgs {
    /// Your name, for saved games and points [default: the remembered or login name]
    #[arg(long)]
    pub(super) name: Option<Name>,
    /// Make every random choice repeatable
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<Seed>,
    /// Write the live picture here [default: current_hex_board.svg]
    #[arg(long, value_name = "PATH")]
    pub(super) svg: Option<PathBuf>,
    /// Show the picture with this command, and close it at exit
    #[arg(long, value_name = "COMMAND")]
    pub(super) viewer: Option<CommandLine>,
    /// Write the picture, but open no viewer
    #[arg(long, conflicts_with = "viewer")]
    pub(super) no_viewer: bool,
}

#[derive(Args)]
pub(super) struct ThinkingArgs {
    /// Master's time for each move
    #[arg(long, value_name = "SECONDS", default_value_t = Seconds::ONE)]
    pub(super) move_time: Seconds,
    #[command(flatten)]
    pub(super) threads: ThreadsArg,
}

impl ThinkingArgs {
    pub(super) fn limits(&self) -> Limits {
        Limits { time: Some(self.move_time.0), threads: self.threads.count(), ..Limits::default() }
    }
}

#[derive(Args)]
pub(super) struct ThreadsArg {
    /// The threads to think on [default: all]
    #[arg(long = "threads", value_name = "N", value_parser = thread_count)]
    pub(super) given: Option<NonZeroUsize>,
}

impl ThreadsArg {
    pub(super) fn count(&self) -> NonZeroUsize {
        self.given.unwrap_or_else(all_threads)
    }
}

pub(super) fn thread_count(text: &str) -> Result<NonZeroUsize, String> {
    count_up_to::<MOST_THREADS>(text)
}

pub(super) fn count_up_to<const MOST: usize>(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST);
    count.ok_or_else(|| format!("use a number from 1 to {MOST}"))
}

/// Parses a level, and tells `--help` and the completions their names.
pub(super) fn level() -> impl TypedValueParser<Value = Level> {
    let names =
        Level::ALL.iter().map(|level| PossibleValue::new(level.name()).aliases(level.alias()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Level>())
}

pub(super) fn role() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(Role::ALL.map(Role::name)).try_map(|name| name.parse::<Role>())
}

pub(super) fn turn() -> impl TypedValueParser<Value = Turn> {
    PossibleValuesParser::new(Turn::ALL.map(Turn::name)).try_map(|name| name.parse::<Turn>())
}

impl ValueEnum for Form {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Board, Self::Position, Self::Sgf, Self::Link, Self::Svg]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Board => "board",
            Self::Position => "position",
            Self::Sgf => "sgf",
            Self::Link => "link",
            Self::Svg => "svg",
        }))
    }
}
