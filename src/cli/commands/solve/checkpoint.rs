//! The file from which a long solve goes on.

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::budget::Budget;
use crate::cli::game_source::Help;
use crate::format::text::counted;
use crate::limits::Limits;
use crate::solver::Resumable;
use crate::system::atomic;
use crate::system::exit::uninterrupted;
use crate::system::input::read_line;
use crate::ui::output::warn;

/// How much work a kill may lose.
const INTERVAL: Duration = Duration::from_secs(300);

/// Has `search` go on until it says that it is done, or `budget` is spent. With a `file`, it begins
/// from what that holds, and is saved there between turns. A file that is refused costs no game its rank.
pub(super) fn run<W: Resumable + ?Sized, T>(
    file: Option<&Path>,
    work: &mut W,
    budget: &Budget,
    help: Help,
    mut search: impl FnMut(&mut W, &Limits) -> (T, bool),
) -> Result<T> {
    file.map(|path| load(path, work)).transpose()?;
    help.give()?;
    let Some(path) = file else { return Ok(search(work, &budget.part(1.0)).0) };
    loop {
        let rest = budget.part(1.0);
        let time = Some(rest.time.map_or(INTERVAL, |time| time.min(INTERVAL)));
        let (found, is_done) = search(work, &Limits { time, ..rest });
        if let Err(error) = save(path, work) {
            warn(&format!("{error:#}"));
        }
        if is_done || budget.is_spent() {
            return Ok(found);
        }
    }
}

/// A new file is written at once, so that no work is done that cannot be kept.
fn load(path: &Path, work: &mut (impl Resumable + ?Sized)) -> Result<()> {
    let mut file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return save(path, work),
        file => BufReader::new(file.with_context(|| format!("cannot read {}", path.display()))?),
    };
    let mut lines = std::iter::from_fn(|| read_line(&mut file));
    ensure!(
        lines.next().is_some_and(|first| first.trim() == heading(work)),
        "{} is not a checkpoint of a solve on {}; name another file",
        path.display(),
        work.subject()
    );
    let damaged = lines.filter(|line| !line.trim().is_empty() && !work.take_line(line)).count();
    if damaged > 0 {
        let (lines, path) = (counted(damaged, "line"), path.display());
        warn(&format!("{lines} of {path} cannot be read, and that work is done again"));
    }
    Ok(())
}

fn save(path: &Path, work: &mut (impl Resumable + ?Sized)) -> Result<()> {
    let lines = [heading(work)].into_iter().chain(work.lines()).map(|line| Ok(line + "\n"));
    // A large file takes longer to write than stopped work is otherwise given.
    uninterrupted(|| atomic::write_parts(path, lines))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn heading(work: &(impl Resumable + ?Sized)) -> String {
    format!("hex solver checkpoint, format 1, {}", work.subject())
}
