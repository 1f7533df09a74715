//! The steady screen, on a pseudo-terminal.

use crate::support::pty::Pty;
use crate::support::{Sandbox, WIN, eventually};

const MOVE: &str = "'C3') >";

fn two_players(sandbox: &Sandbox, size: usize, variables: &[(&str, &str)]) -> Pty {
    let mut pty =
        Pty::start(sandbox, &format!("play --two-players --no-viewer --size {size}"), variables);
    pty.expect("RED's turn", MOVE);
    pty.press("c3\rb4\rd2\r");
    pty.expect("3 D2", MOVE);
    pty
}

#[test]
fn each_board_is_whole_in_80_by_24_in_every_look() {
    let sandbox = Sandbox::new();
    for size in [5, 7, 11, 19] {
        snapshot!(
            format!("screen_{size}"),
            two_players(&sandbox, size, &[]).expect("BLUE's turn", MOVE)
        );
    }
    let basic = two_players(&sandbox, 11, &[("TERM", "xterm")]);
    snapshot!("screen_16_colours", basic.expect("BLUE's turn", MOVE));
    let plain = two_players(&sandbox, 7, &[("NO_COLOR", "1"), ("LC_ALL", "C")]);
    snapshot!("screen_ascii", plain.expect("BLUE's turn", MOVE));
    let cell = plain.find("%B%");
    assert_eq!(plain.screen().cell(cell.0, cell.1).unwrap().bgcolor(), vt100::Color::Default);
}

#[test]
fn a_typed_cell_lights_up_and_a_click_or_the_arrows_claim_one() {
    let sandbox = Sandbox::new();
    let mut pty = two_players(&sandbox, 5, &[]);
    let (row, column) = pty.find("A5");
    let colour = |pty: &Pty| pty.screen().cell(row, column).unwrap().bgcolor();
    let unlit = colour(&pty);
    pty.press("a5");
    assert!(eventually(|| colour(&pty) != unlit));
    // The first click may only have been meant for the window.
    let corner = pty.find("E1");
    pty.click(corner);
    pty.expect("BLUE's turn", "> E1");
    pty.click(corner);
    pty.expect("4 E1", MOVE);
    assert_eq!(colour(&pty), unlit);
    pty.press("\x1b[D\x1b[D\x1b[B\x1b[B\r");
    pty.expect("5 D3", MOVE);
}

#[test]
fn the_board_follows_a_resize_and_a_small_window_says_so() {
    let sandbox = Sandbox::new();
    let pty = two_players(&sandbox, 19, &[]);
    pty.resize(60, 15);
    pty.expect("too small for 19x19", ">");
    pty.resize(160, 45);
    pty.expect("S19", MOVE);
}

#[test]
fn the_result_outlasts_a_stray_move_and_stays_in_the_scrollback() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "play --no-viewer", &[]);
    pty.expect("RED's turn", MOVE);
    pty.press(&format!("{WIN}a1\n").replace('\n', "\r"));
    assert_has!(
        pty.expect("the game is", "to leave..."),
        "RED WINS!",
        "100 points",
        "your first win",
        "rematch"
    );
    pty.press("link\r");
    pty.expect("https://hexworld.org/board/#5c1,c3c4b4c2d2d1e1a5b5", "to leave...");
    assert_eq!(pty.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    pty.press("q\r");
    assert_eq!(pty.exit_code(), 0);
    assert_has!(pty.expect("RED WINS!", "Game Over!"), "◆", "earns 100 points");
    assert!(!pty.screen().alternate_screen() && pty.is_cooked());
}

#[test]
fn keys_show_and_quit_works_while_master_thinks() {
    let sandbox = Sandbox::new();
    let flags = "--size 19 --difficulty master --move-time 600 --threads 1 --turn second";
    let mut pty = Pty::start(&sandbox, &format!("play --no-viewer {flags}"), &[]);
    pty.expect("", "is thinking...");
    pty.press("quit");
    pty.expect("", "is thinking... quit");
    pty.press("\r");
    assert_eq!(pty.exit_code(), 0);
}

#[test]
fn a_clock_runs_out_with_no_key_pressed() {
    for mode in ["", "--plain"] {
        let sandbox = Sandbox::new();
        let pty = Pty::start(&sandbox, &format!("play --no-viewer --clock 0.01+0 {mode}"), &[]);
        pty.expect("", "the game does not count.");
        assert!(sandbox.files_in("games").is_empty());

        let mut pty = Pty::start(&sandbox, &format!("play --no-viewer --clock 0.05+0 {mode}"), &[]);
        pty.expect("RED's turn", MOVE);
        pty.press("c3\r");
        pty.expect("claims", MOVE);
        // Half an escape sequence, as Alt+[ sends.
        pty.press("\x1b[");
        pty.expect("BLUE WINS!", "to leave...");
        let picture = || sandbox.read("current_hex_board.svg");
        assert!(eventually(|| picture().contains("Red Ran Out of Time")));
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::start_shell(&sandbox);
    pty.expect("", "shell>");
    pty.press("\"$HEX\" play --two-players --no-viewer\r");
    pty.expect("RED's turn", MOVE);
    pty.press("c\x1a");
    pty.expect("Stopped", "shell>");
    assert!(!pty.screen().alternate_screen());
    pty.press("fg\r");
    pty.expect("RED's turn", "> c");
    pty.press("3\r");
    pty.expect("1 C3", MOVE);
}

#[test]
fn the_review_after_a_game_and_past_games_open_the_analysis_board() {
    const ANALYZE: &str = "Analyze >";
    let sandbox = Sandbox::new();
    let mut pty = Pty::start(&sandbox, "--no-viewer", &[]);
    pty.expect("H E X", "]:");
    pty.press("1\ra1\rresign\rv\r");
    pty.expect("Red went wrong at move", ANALYZE);
    pty.press("\t");
    pty.expect("1. Red A1", ANALYZE);
    pty.expect("Red to move wins", ANALYZE);
    pty.press("\x1b[C");
    pty.expect("Move 1 of 3", ANALYZE);
    let corner = pty.find("E5");
    [corner; 2].into_iter().for_each(|place| pty.click(place));
    pty.expect("Move 2 of 2, variation", ANALYZE);
    pty.press("\x1b[200~comment One\rdelete\x1b[201~\r");
    pty.expect("\"One delete\"", ANALYZE);
    pty.press("\x1b[A");
    pty.expect("Move 2 of 3", ANALYZE);
    pty.press("\x04");
    pty.expect("H E X", "]:");
    pty.press("9\r");
    pty.expect("study, 3 moves", "leave:");
    pty.press("stu");
    pty.expect("0 games for 'stu'", "stu");
    pty.press("dy");
    assert_eq!(pty.expect("1 game for 'study'", "study").matches("My Games").count(), 1);
    pty.press("\x151\r");
    pty.expect("Move 2 of 3", ANALYZE);
    pty.press("quit\r");
    pty.expect("study, 3 moves", "leave:");
    pty.press("\r");
    pty.expect("H E X", "]:");
}

#[test]
fn the_greeting_and_a_resignation_are_whole_beside_a_large_board() {
    for size in [7, 11] {
        let sandbox = Sandbox::new();
        let pty = Pty::start(&sandbox, &format!("play --no-viewer --size {size} --svg p.svg"), &[]);
        assert_has!(pty.expect("RED's turn", MOVE), "Starting", "rules.");
        let mut pty = two_players(&sandbox, size, &[]);
        pty.press("resign\r");
        pty.expect("3 D2    resign", "to leave...");
    }
}

#[test]
fn a_puzzle_shows_its_task_without_the_positions_text() {
    let sandbox = Sandbox::new();
    let pty = Pty::start(&sandbox, "puzzle --no-viewer --grade 2 --seed 1", &[]);
    assert!(!pty.expect("to play and win", ">").contains("Position:"));
}

#[test]
fn the_swap_map_has_coordinates_and_lists_no_proven_opening() {
    let sandbox = Sandbox::new();
    let pty = Pty::start(&sandbox, "analyze --size 7 --pie --no-viewer", &[]);
    // A drawing arrives from the top down.
    pty.expect("7 ⡇ W ⡇ L ⡇ L ⡇ L ⡇ L ⡇ L ⡇ L ⡇ 7", "Analyze >");
    snapshot!("screen_swap_map", pty.expect("all proven", "Analyze >"));
}

#[test]
fn keys_that_mean_nothing_type_nothing_and_stop_nothing() {
    let sandbox = Sandbox::new();
    let mut pty = two_players(&sandbox, 5, &[]);
    let (keypad_5, back_button, option_up) = ("\x1b[E", "\x1b[<128;5;5M", "\x1b\x1b[A");
    for (keys, cell) in [(keypad_5, "a1"), (back_button, "a2"), (option_up, "a3")] {
        pty.press(&format!("{keys}{cell}"));
        pty.expect("", &format!("{MOVE} {cell}"));
        pty.press("\r");
    }
    pty.expect("A3", MOVE);
}

#[test]
fn help_in_a_ranked_game_is_asked_about_once() {
    let sandbox = Sandbox::new();
    let is_unranked = || sandbox.stored("games").contains("XU[");
    let mut pty = Pty::start(&sandbox, "play --no-viewer", &[]);
    pty.expect("RED's turn", MOVE);
    pty.press("c3\r");
    pty.expect("claims", MOVE);
    pty.press("undo\r");
    pty.expect("unrank", "[y/N] >");
    pty.press("n\r");
    pty.expect("C4", MOVE);
    assert!(!is_unranked());
    pty.press("hint\r");
    pty.expect("unrank", "[y/N] >");
    pty.press("y\r");
    assert!(eventually(is_unranked));
}

#[test]
fn combining_marks_are_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;SZ[3];B[b2]C[น้ำ नमस्ते])");
    Pty::start(&sandbox, "analyze a.sgf --no-viewer", &[]).expect("น้ำ नमस्ते", ">");
}

#[test]
fn a_review_is_kept_with_the_persons_place_and_the_file_is_not_written() {
    const GAME: &str = "(;SZ[5];B[a1];W[c3];B[b4];W[b3](;B[e1])(;B[a4]C[Better]))";
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", GAME);
    let mut pty = Pty::start(&sandbox, "analyze game.sgf --no-viewer", &[]);
    pty.expect("A1?", "Analyze >");
    pty.click(pty.find("A4*"));
    pty.expect("\"Better\"", "Analyze >");
    pty.press("main\r2\r");
    pty.expect("Move 2 of 5", "Analyze >");
    pty.expect("Review: hex, ", "Analyze >");
    pty.press("quit\r");
    assert_eq!((pty.exit_code(), &*sandbox.read("game.sgf")), (0, GAME));
    let again = Pty::start(&sandbox, "analyze 'a1 c3 b4 b3 e1' --size 5 --no-viewer", &[]);
    again.expect("Move 2 of 5", "Analyze >");
}

#[test]
fn a_terminal_that_says_it_shows_pictures_gets_one_unless_that_is_turned_off() {
    let (sixel, kitty) = ("\x1b[?62;4c", "\x1b_Gi=31;OK\x1b\\\x1b[?62c");
    for (answer, flag, picture) in
        [(sixel, "", "\x1bP"), (kitty, "", "\x1b_Ga=T"), (sixel, "--no-pictures", "")]
    {
        let sandbox = Sandbox::new();
        let mut pty = Pty::start(&sandbox, &format!("play --two-players --no-viewer {flag}"), &[]);
        assert!(eventually(|| pty.has_written("\x1b[c")));
        pty.press(&format!("{answer}c3\r"));
        let screen = pty.expect("1 C3", MOVE);
        assert_eq!(screen.contains("E5"), picture.is_empty(), "{screen}");
        assert!(eventually(|| pty.has_written(picture)));
    }
}
