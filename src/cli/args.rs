//! The flags that several commands share.

use std::ffi::OsStr;
use std::fmt::Display;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command, ValueEnum};

use crate::coach::adviser::Adviser;
use crate::coach::review::Effort;
use crate::format::Record;
use crate::format::record::pie_rule::AssumedRule;
use crate::gtp::OutsideEngine;
use crate::limits::{Limits, Seconds, all_threads};
use crate::net::Net;
use crate::net::weights::Weights;
use crate::players::Opponent;
use crate::rng::Seed;
use crate::store::settings::parse_engine;
use crate::store::settings::{Role, Scope, Turn};
use crate::store::{Difficulty, Name, Store};
use crate::system::atomic::folder_of;
use crate::system::child::CommandLine;
use crate::system::input::read_file;
use crate::ui::output_format::{OutputFormat, Replace, objection};

const MOST_THREADS: usize = 256;

/// Arguments that are wrong in a way that only the command can see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct BadUsage(pub(super) String);

#[derive(Args, Clone)]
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
    /// Go line by line, as for a screen reader, and not on one steady screen
    #[arg(long)]
    pub(super) plain: bool,
    /// Draw the board in text, even if the terminal can show pictures
    #[arg(long)]
    pub(super) no_pictures: bool,
}

#[derive(Args)]
pub(super) struct ThinkingArgs {
    /// Master's time for each move
    #[arg(long, value_name = "SECONDS", default_value_t = Seconds::ONE)]
    pub(super) move_time: Seconds,
    #[command(flatten)]
    pub(super) threads: ThreadsArg,
    #[command(flatten)]
    pub(super) net: NetArg,
}

impl ThinkingArgs {
    /// `nodes` take the place of the time.
    pub(super) fn limits(&self, nodes: Option<NonZeroU64>) -> Limits {
        Limits {
            time: nodes.is_none().then_some(self.move_time.0),
            nodes: nodes.map(NonZeroU64::get),
            threads: self.threads.count_for(nodes),
            ..Limits::default()
        }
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

    /// With a limit of `nodes`, one unless more are asked for, so that the search repeats itself.
    pub(super) fn count_for(&self, nodes: Option<NonZeroU64>) -> NonZeroUsize {
        self.given.or(nodes.map(|_| NonZeroUsize::MIN)).unwrap_or_else(all_threads)
    }
}

/// The pie rule, for a command that judges a game.
#[derive(Args)]
pub(super) struct RuleArgs {
    /// Judge by the pie rule [default: as the record shows, else not]
    #[arg(long, overrides_with = "no_pie")]
    pie: bool,
    /// Judge without the pie rule
    #[arg(long)]
    no_pie: bool,
}

impl RuleArgs {
    pub(super) fn for_record(&self, record: &Record) -> AssumedRule {
        match self.pie || self.no_pie {
            true => AssumedRule::chosen(self.pie.into()),
            false => record.assumed_rule(),
        }
    }
}

#[derive(Args, Clone)]
pub(super) struct ForceArg {
    /// Replace FILE even if it holds games or other text; without this, only a picture is replaced
    #[arg(long, requires = "output")]
    force: bool,
}

impl ForceArg {
    pub(super) fn replace(&self) -> Replace {
        if self.force { Replace::Anything } else { Replace::Drawings }
    }
}

/// The file of `-o`, once it is known that it may be written.
pub(super) struct OutputFile<'a> {
    path: &'a Path,
    pub(super) format: OutputFormat,
    replace: Replace,
}

impl<'a> OutputFile<'a> {
    /// Refuses before any work is done, or any game unranked, what writing would refuse after it.
    /// It may be a picture, or have the `other_ending`.
    pub(super) fn check(
        path: Option<&'a Path>,
        other_ending: Option<&str>,
        force: &ForceArg,
    ) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let other = other_ending.and_then(OutputFormat::of_ending);
        let is_offered = |format: &OutputFormat| format.is_picture() || Some(*format) == other;
        let Some(format) = OutputFormat::of_path(path).filter(is_offered) else {
            let rest =
                other_ending.map_or(" or .png".to_owned(), |last| format!(", .png or .{last}"));
            bail!(BadUsage(format!("end FILE in .svg{rest}")));
        };
        let missing = (!folder_of(path).is_dir()).then_some("its folder does not exist");
        match missing.or_else(|| objection(path, force.replace(), "")) {
            Some(cause) => bail!("cannot write {}: {cause}", path.display()),
            None => Ok(Some(Self { path, format, replace: force.replace() })),
        }
    }

    pub(super) fn write(&self, text: &str) -> Result<()> {
        self.format.write(self.path, text, self.replace)
    }
}

#[derive(Args)]
pub(super) struct NetArg {
    /// Use the network in FILE, not the built-in one
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
}

impl NetArg {
    pub(super) fn load(&self) -> Result<Net> {
        self.net.as_ref().map_or(Ok(Net::Large), |_| Ok(Net::of(&self.weights()?)))
    }

    pub(super) fn weights(&self) -> Result<Weights> {
        self.weights_or(Weights::large)
    }

    pub(super) fn weights_or(&self, built_in: fn() -> Weights) -> Result<Weights> {
        let Some(path) = &self.net else {
            return Ok(built_in());
        };
        let read = || anyhow::Ok(Weights::from_bytes(&read_file(path)?)?);
        read().with_context(|| format!("cannot use {} as a network", path.display()))
    }
}

/// Whose opinion a command gives.
#[derive(Args)]
pub(super) struct AdviserArgs {
    /// Use an outside engine, such as KataHex or MoHex; none for ours [default: as in the settings]
    #[arg(long, value_name = "COMMAND", conflicts_with = "net", value_parser = engine)]
    engine: Option<EngineChoice>,
    #[command(flatten)]
    net: NetArg,
}

impl AdviserArgs {
    pub(super) fn load(&self) -> Result<Adviser> {
        let remembered = || Store::open().settings.load(Scope::Personal).0.engine;
        let command = match &self.engine {
            Some(EngineChoice(command)) => command.clone(),
            None => self.net.net.is_none().then(remembered).flatten(),
        };
        Ok(Adviser { net: self.net.load()?, outside: command.map(OutsideEngine::new) })
    }
}

#[derive(Clone)]
struct EngineChoice(Option<CommandLine>);

fn engine(text: &str) -> Result<EngineChoice, String> {
    parse_engine(text).map(EngineChoice)
}

/// A review's effort.
#[derive(Args)]
pub(super) struct EffortArgs {
    /// The positions to examine for each move at first; moves in doubt get more [default: 1600, or
    /// 200 for an outside engine]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    nodes: Option<u32>,
    /// Go by this time for each move instead; the result then depends on the machine
    #[arg(long, value_name = "SECONDS", conflicts_with = "nodes")]
    move_time: Option<Seconds>,
}

impl EffortArgs {
    pub(super) fn for_adviser(&self, adviser: &Adviser) -> Effort {
        let given = self.nodes.map(Effort::Nodes).or(self.move_time.map(Effort::from));
        given.unwrap_or_else(|| Effort::usual(adviser))
    }
}

pub(super) fn thread_count(text: &str) -> Result<NonZeroUsize, String> {
    count_up_to::<MOST_THREADS>(text)
}

pub(super) fn count_up_to<const MOST: usize>(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST);
    count.ok_or_else(|| format!("use a number from 1 to {MOST}"))
}

/// Parses as its type does, and offers the completions its names, which are too many for `--help`.
#[derive(Clone)]
pub(super) struct Named<T> {
    names: Vec<String>,
    parse: fn(&str) -> Result<T, String>,
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Named<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}

fn named<T: FromStr<Err: Display>>(names: impl Iterator<Item = String>) -> Named<T> {
    let parse = |text: &str| text.parse().map_err(|cause: T::Err| cause.to_string());
    Named { names: names.collect(), parse }
}

pub(super) fn opponent() -> Named<Opponent> {
    named(Opponent::all().map(Opponent::name))
}

/// A difficulty, with the command of an outside engine if one was given.
#[derive(Clone)]
pub(super) struct DifficultyArg(pub(super) Difficulty, pub(super) Option<CommandLine>);

impl FromStr for DifficultyArg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_prefix("gtp:") {
            Some(command) => Ok(Self(Difficulty::Engine, Some(command.parse()?))),
            None => {
                text.parse().map(|it| Self(it, None)).map_err(|it| format!("{it}, or gtp:COMMAND"))
            }
        }
    }
}

pub(super) fn difficulty() -> Named<DifficultyArg> {
    let others = [Difficulty::Auto, Difficulty::Teaching, Difficulty::Engine];
    named(Opponent::all().map(Difficulty::Fixed).chain(others).map(Difficulty::name))
}

pub(super) fn role() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(Role::ALL.map(Role::name)).try_map(|name| name.parse::<Role>())
}

pub(super) fn turn() -> impl TypedValueParser<Value = Turn> {
    PossibleValuesParser::new(Turn::ALL.map(Turn::name)).try_map(|name| name.parse::<Turn>())
}

impl ValueEnum for OutputFormat {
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
            Self::Png => return None,
        }))
    }
}
