//! Tips for the mistakes on a command line that clap has none for.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Error};

use super::commands::Cli;
use crate::rules::Cell;

pub(super) fn added_to(mut error: Error) -> Error {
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
