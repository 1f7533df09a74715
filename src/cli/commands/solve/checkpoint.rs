//! The file from which a long solve goes on.

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::format::text::counted;
use crate::rules::Size;
use crate::solver::Solver;
use crate::system::atomic;
use crate::system::input::read_line;
use crate::ui::output::warn;

/// Takes in what `path` holds. A new file is written at once, so that no work is done that cannot be kept.
pub(super) fn load(path: &Path, solver: &mut Solver, size: Size) -> Result<()> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return save(path, solver, size),
        file => BufReader::new(file.with_context(|| format!("cannot read {}", path.display()))?),
    };
    let damaged = solver.restore(size, std::iter::from_fn(|| read_line(&mut file)));
    ensure!(
        damaged.is_some(),
        "{} is not a checkpoint of a solve on {size}; name another file",
        path.display()
    );
    if let Some(count @ 1..) = damaged {
        warn(&format!(
            "{} of {} cannot be read, and that work is done again",
            counted(count, "line"),
            path.display()
        ));
    }
    Ok(())
}

pub(super) fn save(path: &Path, solver: &mut Solver, size: Size) -> Result<()> {
    let lines = solver.checkpoint(size).map(|line| Ok(line + "\n"));
    atomic::write_parts(path, lines).with_context(|| format!("cannot write {}", path.display()))
}
