//! The command line: arguments, a file for each command, and the exit status.
//! Public only for `main`.

mod app;
mod args;
mod commands;
mod game_source;
mod json;
mod tips;

use std::process::ExitCode;

use clap::Parser;

use crate::format::text::printable;
use crate::system::exit::INTERRUPTED;
use crate::system::interrupt;
use crate::ui::output;

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let cli = commands::Cli::try_parse().unwrap_or_else(|error| tips::added_to(error).exit());
    interrupt::install();
    output::choose_colours();
    let result = match cli.command {
        Some(command) => command.run(),
        None => app::App::run_menu(cli.session, &cli.net),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<output::ReaderGone>() => ExitCode::SUCCESS,
        Err(error) if error.is::<interrupt::Stopped>() => ExitCode::from(INTERRUPTED),
        Err(error) => {
            output::note(&format!("error: {}", printable(&format!("{error:#}"))));
            ExitCode::from(if error.is::<args::BadUsage>() { 2 } else { 1 })
        }
    }
}
