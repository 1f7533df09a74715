//! `hex` on an 80x24 pseudo-terminal.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{HEX, Sandbox, eventually};

pub(crate) struct Pty {
    pub(crate) child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    display: Arc<Mutex<vt100::Parser>>,
    written: Arc<Mutex<Vec<u8>>>,
}

impl Pty {
    pub(crate) fn start(sandbox: &Sandbox, arguments: &str, variables: &[(&str, &str)]) -> Self {
        Self::start_with(CommandBuilder::new(HEX), sandbox, arguments, variables)
    }

    /// With `text` piped to its stdin.
    pub(crate) fn start_piped(sandbox: &Sandbox, text: &str, arguments: &str) -> Self {
        let mut shell = CommandBuilder::new("sh");
        shell.args(["-c", "echo \"$0\" | \"$@\"", text, HEX]);
        Self::start_with(shell, sandbox, arguments, &[])
    }

    /// An interactive shell, in which `$HEX` is the program.
    pub(crate) fn start_shell(sandbox: &Sandbox) -> Self {
        Self::start_with(
            CommandBuilder::new("sh"),
            sandbox,
            "-i",
            &[("HEX", HEX), ("PS1", "shell>"), ("ENV", "")],
        )
    }

    fn start_with(
        mut command: CommandBuilder,
        sandbox: &Sandbox,
        arguments: &str,
        variables: &[(&str, &str)],
    ) -> Self {
        let piped = sandbox.command(arguments);
        command.args(piped.get_args());
        command.cwd(&sandbox.folder);
        for (name, value) in piped.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            }
        }
        ["COLORTERM", "XTERM_VERSION"].into_iter().for_each(|name| command.env_remove(name));
        for (name, value) in
            [("TERM", "xterm-256color"), ("LC_ALL", "C.UTF-8")].iter().chain(variables)
        {
            command.env(name, value);
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let display = Arc::new(Mutex::new(vt100::Parser::default()));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&display));
        let child = pair.slave.spawn_command(command).unwrap();
        let written = Arc::new(Mutex::new(Vec::new()));
        let copy = Arc::clone(&written);
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..count]);
                copy.lock().unwrap().extend(&bytes[..count]);
            }
        });
        Self {
            child,
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            display,
            written,
        }
    }

    pub(crate) fn screen(&self) -> vt100::Screen {
        self.display.lock().unwrap().screen().clone()
    }

    pub(crate) fn has_written(&self, sequence: &str) -> bool {
        String::from_utf8_lossy(&self.written.lock().unwrap()).contains(sequence)
    }

    pub(crate) fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub(crate) fn resize(&self, cols: u16, rows: u16) {
        self.display
            .lock()
            .unwrap()
            .screen_mut()
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    /// The line and column at which `text` first stands.
    pub(crate) fn find(&self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let column = |line: String| Some(line[..line.find(text)?].chars().count() as u16);
        (0..)
            .zip(screen.rows(0, u16::MAX))
            .find_map(|(row, line)| Some((row, column(line)?)))
            .unwrap()
    }

    pub(crate) fn click(&mut self, (row, column): (u16, u16)) {
        let place = format!("{};{}", column + 1, row + 1);
        self.press(&format!("\x1b[<0;{place}M\x1b[<0;{place}m"));
    }

    /// Waits until the screen holds `part` and ends in `prompt`, and returns it.
    pub(crate) fn expect(&self, part: &str, prompt: &str) -> String {
        let mut text = String::new();
        let appeared = eventually(|| {
            // Earlier drawings leave spaces at the ends of the lines.
            text = Vec::from_iter(self.screen().contents().lines().map(str::trim_end)).join("\n");
            text.contains(part) && text.trim_end().ends_with(prompt)
        });
        assert!(appeared, "no {part:?} before {prompt:?} in:\n{text}");
        text
    }

    /// Whether the terminal echoes and gathers lines, as a shell left it.
    pub(crate) fn is_cooked(&self) -> bool {
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        ["ECHO ", "ICANON", "ISIG"].iter().all(|mode| modes.contains(mode))
    }

    pub(crate) fn exit_code(&mut self) -> u32 {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()));
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
