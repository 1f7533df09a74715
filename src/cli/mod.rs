//! The command line: arguments, a file for each command, and the exit status.
//! Public only for `main`.

mod app;
mod args;
mod commands;
mod game_source;
mod json;
mod learner;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Error, Parser};

use self::commands::Cli;
use crate::format::text::printable;
use crate::rules::Cell;
use crate::system::{exit, interrupt};
use crate::ui::output;

/// Runs the program with the process's arguments.
pub fn main() -> ! {
    let cli = commands::Cli::try_parse().unwrap_or_else(|error| added_to(error).exit());
    interrupt::install();
    output::choose_colours();
    let result = match cli.command {
        Some(command) => command.run(),
        None => app::App::run_menu(cli.session, &cli.net),
    };
    exit::end(match result {
        Ok(()) => 0,
        Err(error) if error.is::<output::ReaderGone>() => 0,
        Err(error) if error.is::<interrupt::Stopped>() => exit::INTERRUPTED,
        Err(error) => {
            output::note(&format!("error: {}", printable(&format!("{error:#}"))));
            if error.is::<args::BadUsage>() { 2 } else { 1 }
        }
    })
}

fn added_to(mut error: Error) -> Error {
    if let Some(tip) = tip(&error) {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn tip(error: &Error) -> Option<String> {
    let (argument, command) =
        (error.get(ContextKind::InvalidArg), error.get(ContextKind::InvalidSubcommand));
    let word = argument.or(command)?.to_string();
    let cli = Cli::command();
    let has_command =
        || std::env::args_os().skip(1).any(|word| cli.find_subcommand(word).is_some());
    match error.kind() {
        ErrorKind::ArgumentConflict
            if command.is_some() && cli.find_subcommand(&word).is_some() =>
        {
            Some(format!("put the flags after '{word}'"))
        }
        ErrorKind::UnknownArgument if word.parse::<Cell>().is_ok() && has_command() => {
            Some("put a list of moves in quotes, as in \"c3 b4\"".to_owned())
        }
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand if !has_command() => {
            let mut flags =
                cli.find_subcommand("play")?.get_arguments().filter_map(|flag| flag.get_long());
            let flag = flags.find(|&flag| flag == word.trim_start_matches('-'))?;
            Some(format!("'hex play --{flag}' exists"))
        }
        _ => None,
    }
}
