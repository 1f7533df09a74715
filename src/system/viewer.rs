//! Opening a picture in the system's viewer.

use std::path::Path;

use anyhow::Result;

/// The hidden command that calls [`open_here`].
pub(crate) const HELPER_COMMAND: &str = "open-picture";

/// A viewer that `opener` started from here would be in our process group, and would be stopped with
/// us by Ctrl+Z or by closing the terminal. So a second run of this program starts it.
#[cfg(unix)]
pub(crate) fn open_detached(path: &Path) -> Result<()> {
    use std::process::{Command, Stdio};

    let mut helper = Command::new(std::env::current_exe()?);
    helper.arg(HELPER_COMMAND).arg(path).stdin(Stdio::null()).stdout(Stdio::null());
    let output = helper.output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    anyhow::ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn open_detached(path: &Path) -> Result<()> {
    open_here(path)
}

/// Leaves the terminal's session first.
pub(crate) fn open_here(path: &Path) -> Result<()> {
    #[cfg(unix)]
    let _ = rustix::process::setsid();
    Ok(opener::open(path)?)
}
