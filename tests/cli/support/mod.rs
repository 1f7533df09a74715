//! A place of its own for each test to run `hex` in.

#[cfg(unix)]
pub(crate) mod pty;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;
use tempfile::TempDir;

pub(crate) const HEX: &str = env!("CARGO_BIN_EXE_hex");
/// Red's moves in a game that beats Hard on 5x5.
pub(crate) const WIN: &str = "c3\nb4\nd2\ne1\nb5\n";

/// Compares with a file in snapshots/: a screen, or `svg` a picture.
macro_rules! snapshot {
    ($name:expr, $text:expr) => {
        $crate::support::snapshot_settings().bind(|| insta::assert_snapshot!($name, $text))
    };
    (svg $name:expr, $text:expr) => {
        $crate::support::snapshot_settings().bind(|| {
            insta::assert_binary_snapshot!(&format!("{}.svg", $name), $text.clone().into_bytes());
        })
    };
}

macro_rules! assert_has {
    ($text:expr, $($part:expr),+) => {{
        let text = &$text;
        $(assert!(text.contains(&$part[..]), "no {:?} in:\n{text}", $part);)+
    }};
}

pub(crate) fn snapshot_settings() -> insta::Settings {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings
}

pub(crate) fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Waits for something that another process does. The limit only keeps a failure from hanging.
pub(crate) fn eventually(mut is_done: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_done() {
        if Instant::now() > deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(10));
    }
    true
}

/// The names in a folder, hidden ones too, in order.
pub(crate) fn listing(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Choices that a seed repeats.
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }
}

/// A current folder and a data folder.
pub(crate) struct Sandbox {
    _root: TempDir,
    pub(crate) folder: PathBuf,
    pub(crate) home: PathBuf,
}

pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().canonicalize().unwrap();
        fs::create_dir(path.join("here")).unwrap();
        Self { folder: path.join("here"), home: path.join("home"), _root: root }
    }

    /// `arguments` are split as a shell would split them.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        self.prepare(Command::new(HEX), arguments)
    }

    fn prepare(&self, mut command: Command, arguments: &str) -> Command {
        command.args(shell_words::split(arguments).unwrap()).current_dir(&self.folder);
        command.env("HEX_HOME", &self.home).env("USER", "ada").env("TZ", "UTC");
        command.env("TMPDIR", self.folder.parent().unwrap());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "DISPLAY", "WAYLAND_DISPLAY"] {
            command.env_remove(name);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let folder = format!("{}{}", self.folder.display(), std::path::MAIN_SEPARATOR);
        let text = |bytes| String::from_utf8(bytes).unwrap().replace(&folder, "./");
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The output of a run that must succeed without a word on stderr.
    pub(crate) fn ok(&self, arguments: &str, input: &str) -> String {
        let run = self.run(arguments, input);
        assert_eq!((run.code, &*run.err), (0, ""), "hex {arguments}");
        run.out
    }

    pub(crate) fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(arguments, "")).unwrap()
    }

    /// The message of a run that must fail with `code`.
    pub(crate) fn error(&self, arguments: &str, code: i32) -> String {
        let run = self.run(arguments, "");
        assert_eq!((run.code, &*run.out), (code, ""), "hex {arguments}: {}", run.err);
        run.err
    }

    pub(crate) fn start(&self, arguments: &str) -> Running {
        Running::start(self.command(arguments))
    }

    /// `wrapper` is a command that runs the one that follows it, as `nohup` does.
    #[cfg(unix)]
    pub(crate) fn start_under(&self, wrapper: &str, arguments: &str) -> Running {
        let words = shell_words::split(wrapper).unwrap();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).arg(HEX);
        Running::start(self.prepare(command, arguments))
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap_or_default()
    }

    /// The records in one folder of the data folder.
    pub(crate) fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let folder = self.home.join(folder);
        let is_record = |name: &String| name.ends_with(".sgf") && !name.starts_with('.');
        listing(&folder).into_iter().filter(is_record).map(|name| folder.join(name)).collect()
    }

    /// The text of all those records.
    pub(crate) fn stored(&self, folder: &str) -> String {
        self.files_in(folder).iter().map(|path| fs::read_to_string(path).unwrap()).collect()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.join(name), contents).unwrap();
    }
}

/// A run that is talked to through pipes, and killed when it is dropped.
pub(crate) struct Running {
    pub(crate) child: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    fn start(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self { child, output }
    }

    pub(crate) fn send(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Reads up to the end of the first line that holds `part`.
    pub(crate) fn read_until(&mut self, part: &str) -> String {
        let mut text = String::new();
        while !text.contains(part) {
            assert_ne!(self.output.read_line(&mut text).unwrap(), 0, "no {part:?} in:\n{text}");
        }
        text
    }

    /// Waits for its end, and leaves its input open meanwhile.
    pub(crate) fn wait(&mut self) {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()));
    }

    /// Kills it as `kill -9` does, and returns what it had printed.
    pub(crate) fn kill(mut self) -> String {
        self.child.kill().unwrap();
        std::io::read_to_string(&mut self.output).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Whether the process whose id is written in `text` has ended.
#[cfg(unix)]
pub(crate) fn has_ended(text: &str) -> bool {
    let pid = rustix::process::Pid::from_raw(text.trim().parse().unwrap()).unwrap();
    rustix::process::test_kill_process(pid).is_err()
}

#[cfg(unix)]
pub(crate) fn interrupt(id: u32) {
    signal(id, rustix::process::Signal::INT);
}

#[cfg(unix)]
pub(crate) fn signal(id: u32, signal: rustix::process::Signal) {
    let pid = rustix::process::Pid::from_raw(id.try_into().unwrap()).unwrap();
    rustix::process::kill_process(pid, signal).unwrap();
}
