//! Two running copies share one data folder, through random commands, kills and failed writes.

use std::fs;

use rustix::process::Signal;

use crate::support::{Dice, Running, Sandbox, signal};

const STEPS: usize = 90;
const BOARD: &str = "analyze --resume --nodes 1";
const GAME: &str = "play --resume";

struct Window {
    running: Running,
    is_board: bool,
    /// Edits that were made while nothing could be written. The next save or the exit owes them.
    unsaved: Vec<String>,
}

struct Trial {
    sandbox: Sandbox,
    dice: Dice,
    /// Each is used once, so that it can be looked for. They never touch, so no game ends.
    cells: Vec<String>,
    is_writable: bool,
    acknowledged: Vec<String>,
}

impl Window {
    /// Returns when the program has dealt with `line`, which shows by its reading the next one.
    fn enter(&mut self, line: &str) -> String {
        self.running.send(&format!("{line}\n0000-0000\n"));
        self.running.read_until("> 0000-0000")
    }
}

impl Trial {
    fn new(seed: u64) -> Self {
        let sandbox = Sandbox::new();
        sandbox.ok("analyze --size 19 --nodes 1", "comment first\n");
        for _ in 0..2 {
            sandbox.ok("play --two-players --size 19", "s19\n");
        }
        let rows = |column| (1..19).step_by(2).map(move |row| format!("{column}{row}"));
        let cells = ('a'..='s').step_by(2).flat_map(rows).collect();
        Self { sandbox, dice: Dice::new(seed), cells, is_writable: true, acknowledged: Vec::new() }
    }

    fn open(&mut self) -> Window {
        self.set_writable(true);
        let is_board = self.dice.below(4) > 0;
        let running = self.sandbox.start(if is_board { BOARD } else { GAME });
        let mut window = Window { running, is_board, unsaved: Vec::new() };
        window.enter("help");
        window
    }

    /// Permissions do not stop root, so a file takes the data folder's place.
    fn set_writable(&mut self, is_writable: bool) {
        let (home, aside) = (&self.sandbox.home, self.sandbox.folder.join("aside"));
        match (std::mem::replace(&mut self.is_writable, is_writable), is_writable) {
            (true, false) => fs::rename(home, aside).and_then(|()| fs::write(home, "")).unwrap(),
            (false, true) => fs::remove_file(home).and_then(|()| fs::rename(aside, home)).unwrap(),
            _ => {}
        }
    }

    fn edit(&mut self, window: &mut Window) {
        let cell = self.cells.swap_remove(self.dice.below(self.cells.len()));
        let (line, trace) = match window.is_board && self.dice.below(2) == 0 {
            true => (format!("comment <{cell}>"), format!("<{cell}>")),
            false => (cell.clone(), format!("[{cell}]")),
        };
        window.enter(&line);
        window.unsaved.push(trace);
        if self.is_writable {
            self.acknowledged.append(&mut window.unsaved);
        }
    }

    fn close(&mut self, window: &mut Window) {
        let way = self.dice.below(4);
        match way {
            0 => signal(window.running.child.id(), Signal::KILL),
            1 => signal(window.running.child.id(), Signal::TERM),
            2 => drop(window.running.child.stdin.take()),
            _ => window.running.send("quit\n\n"),
        }
        window.running.wait();
        if way > 0 && self.is_writable {
            self.acknowledged.append(&mut window.unsaved);
        }
    }
}

#[test]
fn every_edit_that_was_acknowledged_is_on_disk() {
    for seed in 1..=3 {
        let mut trial = Trial::new(seed);
        let mut windows = [trial.open(), trial.open()];
        for step in 0..STEPS {
            let window = &mut windows[trial.dice.below(2)];
            match trial.dice.below(10) {
                0 => trial.set_writable(false),
                1 | 2 => trial.set_writable(true),
                3 | 4 => {
                    trial.close(window);
                    *window = trial.open();
                }
                5 if window.is_board => {
                    _ = window.enter(["back", "start", "end"][trial.dice.below(3)]);
                }
                _ => trial.edit(window),
            }
            if trial.is_writable {
                let stored = trial.sandbox.stored("studies") + &trial.sandbox.stored("games");
                let lost = trial.acknowledged.iter().find(|trace| !stored.contains(*trace));
                assert_eq!(lost, None, "seed {seed}, step {step}:\n{stored}");
            }
        }
        assert!(trial.acknowledged.len() > STEPS / 5);
    }
}
