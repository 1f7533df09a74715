//! Other programs: those that end when we do, and the system's viewer, which does not.

use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::str::FromStr;
use std::sync::{Arc, Mutex};
use std::{fmt, io};

use anyhow::Result;

use super::exit::{Cleanup, lock, uninterrupted};

/// A program and its arguments, split as a shell would split them but never run through one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CommandLine {
    program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// Its words, with the size and the time of each file that one names. A new network changes it.
    pub(crate) fn version(&self) -> String {
        let words = std::iter::once(&self.program).chain(&self.arguments);
        let files = words.filter_map(|word| std::fs::metadata(word).ok());
        let files = files.filter(std::fs::Metadata::is_file);
        let stamps = Vec::from_iter(files.map(|file| (file.len(), file.modified().ok())));
        format!("{self} {stamps:?}")
    }
}

impl FromStr for CommandLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // On Windows a backslash separates folders.
        let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
        let mut words = shell_words::split(&text).map_err(|error| error.to_string())?.into_iter();
        let program = words.next().ok_or("the command is empty")?;
        Ok(Self { program, arguments: words.collect() })
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shell_words::join(std::iter::once(&self.program).chain(&self.arguments)))
    }
}

/// A child that is killed, with its own children, when this is dropped or on Ctrl+C.
pub(crate) struct OwnedChild {
    child: Arc<Mutex<Child>>,
    _kill: Cleanup,
}

impl OwnedChild {
    /// Starts `command` with `stdio` for each of its three streams.
    pub(crate) fn spawn(mut command: Command, stdio: fn() -> Stdio) -> io::Result<Self> {
        command.stdin(stdio()).stdout(stdio()).stderr(stdio());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        uninterrupted(|| {
            let child = Arc::new(Mutex::new(command.spawn()?));
            let doomed = Arc::clone(&child);
            Ok(Self { child, _kill: Cleanup::new(move || kill(&mut lock(&doomed))) })
        })
    }

    pub(crate) fn take_pipes(&self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        let mut child = lock(&self.child);
        Some((child.stdin.take()?, child.stdout.take()?, child.stderr.take()?))
    }

    pub(crate) fn has_ended(&self) -> bool {
        exit_success(&mut lock(&self.child)).is_some()
    }

    /// Whether it has already ended with an error.
    pub(crate) fn has_failed(&self) -> bool {
        exit_success(&mut lock(&self.child)) == Some(false)
    }
}

/// Whether the child ended well, or `None` while it runs. It is not reaped, because its id could
/// then pass to another process group, which [`kill`] would signal.
#[cfg(unix)]
fn exit_success(child: &mut Child) -> Option<bool> {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let status = waitid(WaitId::Pid(Pid::from_child(child)), peek).ok()??;
    Some(status.exit_status() == Some(0))
}

#[cfg(not(unix))]
fn exit_success(child: &mut Child) -> Option<bool> {
    Some(child.try_wait().ok()??.success())
}

fn kill(child: &mut Child) {
    kill_descendants(child);
    let _ = child.kill();
    let _ = child.wait();
}

#[cfg(unix)]
fn kill_descendants(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let group = Pid::from_child(child);
    let _ = kill_process_group(group, Signal::TERM);
    for _ in 0..40 {
        if exit_success(child).is_some() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let _ = kill_process_group(group, Signal::KILL);
}

/// Windows has no process group to signal, but its `taskkill` follows the tree of children.
#[cfg(not(unix))]
fn kill_descendants(child: &mut Child) {
    let mut taskkill = Command::new("taskkill");
    taskkill.args(["/T", "/F", "/PID", &child.id().to_string()]);
    let _ = taskkill.stdin(Stdio::null()).output();
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::process::{Pid, test_kill_process};

    use super::*;

    #[test]
    fn a_child_that_has_ended_keeps_its_id_until_its_group_is_signalled() {
        let owned = OwnedChild::spawn(Command::new("false"), Stdio::null).unwrap();
        let id = Pid::from_child(&lock(&owned.child));
        while !owned.has_failed() {
            std::thread::yield_now();
        }
        assert_eq!(test_kill_process(id), Ok(()));
        drop(owned);
        assert!(test_kill_process(id).is_err());
    }
}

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
