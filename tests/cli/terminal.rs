//! What only happens on a terminal.

use std::fs;

use rustix::process::Signal;

use crate::support::pty::Pty;
use crate::support::{Sandbox, WIN, eventually, interrupt, listing, signal};

const MENU: &str = "]:";
const MOVE: &str = "'C3') >";

fn has_colour(screen: &vt100::Screen) -> bool {
    let mut cells =
        (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
    cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
}

#[test]
fn the_menu_and_a_plain_11x11_game_fit_the_screen() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "--no-viewer --plain", &[]);
    snapshot!("terminal_menu", pty.expect("H E X", MENU));
    assert!(has_colour(&pty.screen()));
    pty.press("2\r");
    pty.expect("Select Board Size", MENU);
    pty.press("3\r");
    pty.expect("11x11 Board", MENU);
    pty.press("1\r");
    pty.expect("Starting on 11x11", MOVE);
    pty.press("f6\r");
    snapshot!("terminal_game_11", pty.expect("AI claims", MOVE));
    pty.press("\x04");
    assert!(!pty.expect("Saved.", "main menu...").contains("Game Over!"));
    pty.press("\r");
    pty.expect("H E X", MENU);
    pty.press("\x04");
    assert_eq!(pty.exit_code(), 0);

    let again = Pty::start(&sandbox, "--no-viewer", &[("NO_COLOR", "1")]);
    again.expect("11x11 Board", MENU);
    assert!(!has_colour(&again.screen()));
}

#[test]
fn a_line_can_be_edited_and_recalled() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "play --two-players --no-viewer --plain", &[]);
    pty.expect("RED's turn", MOVE);
    pty.press("junk\x15\x1b[1;5D\x1b[15~\x1bOPx3\x1b[D\x7fc");
    pty.expect("", "> c3");
    pty.press("\r");
    pty.expect("BLUE's turn", MOVE);
    pty.press("\x1b[A\r");
    pty.expect("Cell C3 is already occupied", MOVE);
    pty.press("li\t\r");
    pty.expect("hexworld.org", MOVE);
    pty.press(&format!("a1{}x\r", " ".repeat(20_000)));
    pty.expect("Invalid input!", MOVE);
}

#[test]
fn enter_leaves_every_sub_menu_as_it_was() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "", &[]);
    let menu = pty.expect("H E X", MENU);
    for (keys, prompt) in [("2", "4]:"), ("3", "9]:"), ("10", "12]:"), ("10\r7", "Clock:")] {
        pty.press(&format!("{keys}\r"));
        pty.expect("", prompt);
        pty.press("\r");
        assert!(eventually(|| pty.screen().contents().trim() == menu.trim()), "{keys}");
    }
}

#[test]
fn a_game_from_a_pipe_goes_on_at_the_keyboard() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start_piped(&sandbox, "c3", "play --from - --size 5 --no-viewer");
    pty.expect("BLUE's turn", MOVE);
    pty.press("a1\r");
    pty.expect("AI claims", MOVE);
    pty.press("quit\r");
    assert_eq!(pty.exit_code(), 0);
}

#[test]
fn ctrl_c_leaves_the_terminal_and_the_folders_clean() {
    for (keys, awaited, prompt) in
        [("", "H E X", MENU), ("3\r", "Select Difficulty", MENU), ("1\rc3\r", "AI claims", MOVE)]
    {
        for by_signal in [false, true] {
            let sandbox = Sandbox::new();
            let mut pty = Pty::start(&sandbox, "--no-viewer", &[]);
            pty.expect("H E X", MENU);
            pty.press(keys);
            pty.expect(awaited, prompt);
            assert!(eventually(|| !pty.is_cooked()));
            match by_signal {
                true => interrupt(pty.child.process_id().unwrap()),
                false => pty.press("\x03"),
            }
            assert_eq!(pty.exit_code(), 130);
            assert!(pty.is_cooked() && !pty.screen().hide_cursor());
            assert!(eventually(|| !pty.screen().alternate_screen()));
            let names = [listing(&sandbox.folder), listing(&sandbox.home.join("games"))].concat();
            assert!(names.iter().all(|name| !name.starts_with('.')), "{names:?}");
        }
    }
}

#[test]
fn a_hangup_ends_the_program_tidily_unless_it_runs_under_nohup() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "play --no-viewer", &[]);
    pty.expect("RED's turn", MOVE);
    signal(pty.child.process_id().unwrap(), Signal::HUP);
    assert_eq!(pty.exit_code(), 130);

    let mut game = sandbox.start_under("nohup", "play");
    game.read_until("Live picture");
    signal(game.child.id(), Signal::HUP);
    game.send(WIN);
    game.read_until("RED WINS!");
    assert_eq!(game.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_bad_setting_is_named_and_the_others_apply() {
    let sandbox = Sandbox::new();
    fs::create_dir(&sandbox.home).unwrap();
    fs::write(sandbox.home.join("settings.conf"), "size = 99\nrole = blue\n").unwrap();
    let screen = Pty::start(&sandbox, "", &[]).expect("Human Plays: Blue", MENU);
    assert_has!(screen, "5x5 Board", "line 1: 'size = 99' is ignored");
}

#[cfg(target_os = "linux")]
#[test]
fn the_system_viewer_opens_once_and_only_with_a_display() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    sandbox.write("xdg-open", "#!/bin/sh\necho \"$1\" >> opened\n");
    fs::set_permissions(sandbox.folder.join("xdg-open"), fs::Permissions::from_mode(0o755))
        .unwrap();
    let path = format!("{}:/usr/bin:/bin", sandbox.folder.display());
    for display in ["", ":99"] {
        let mut pty = Pty::start(&sandbox, "", &[("PATH", &path), ("DISPLAY", display)]);
        pty.expect("H E X", MENU);
        pty.press("1\r");
        // The opener dies with the terminal, so it must have run before the game exits.
        assert!(display.is_empty() || eventually(|| sandbox.read("opened").ends_with('\n')));
        pty.press("quit\r\r1\rquit\r\r6\r");
        assert_eq!(pty.exit_code(), 0);
    }
    assert_eq!(
        sandbox.read("opened"),
        format!("{}/current_hex_board.svg\n", sandbox.folder.display())
    );
}

#[test]
fn the_settings_of_format_1_apply() {
    let sandbox = Sandbox::new();
    fs::create_dir(&sandbox.home).unwrap();
    fs::copy(crate::support::data("home-1/settings.conf"), sandbox.home.join("settings.conf"))
        .unwrap();
    snapshot!("terminal_menu_remembered", Pty::start(&sandbox, "", &[]).expect("H E X", MENU));
}

#[test]
fn the_leaderboards_table_stays_in_view_with_many_players() {
    let sandbox = Sandbox::new();
    for name in ["Ann", "Ben", "Cy"] {
        sandbox.ok(&format!("play --name {name}"), WIN);
    }
    let mut pty = Pty::start(&sandbox, "--no-viewer", &[]);
    pty.expect("H E X", MENU);
    pty.press("10\r5\r");
    assert_has!(pty.expect("Leaderboard", "main menu..."), "1  Ann", "1  Ben", "1  Cy");
}

#[test]
fn the_menu_gives_up_its_yellow_on_a_light_background() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "", &[]);
    pty.expect("H E X", MENU);
    let (row, column) = pty.find("5x5");
    let colour = |pty: &Pty| pty.screen().cell(row, column).unwrap().fgcolor();
    assert_eq!(colour(&pty), vt100::Color::Idx(3));
    assert!(eventually(|| pty.has_written("\x1b]11;?")));
    pty.press("\x1b]11;rgb:ffff/ffff/ffff\x1b\\\x1b[?62c");
    assert!(eventually(|| colour(&pty) != vt100::Color::Idx(3)));
    assert_eq!(pty.expect("5x5", MENU).matches("H E X").count(), 1);
}

#[test]
fn play_takes_the_remembered_choices_on_a_terminal_unless_flags_say_otherwise() {
    let sandbox = Sandbox::new();
    fs::create_dir(&sandbox.home).unwrap();
    fs::write(sandbox.home.join("settings.conf"), "size = 7\ndifficulty = easy\nrole = blue\n")
        .unwrap();
    let screen =
        Pty::start(&sandbox, "play --no-viewer --plain --size 3", &[]).expect("BLUE's turn", MOVE);
    assert_has!(screen, "3x3 Board using Rules of Thumb");
}
