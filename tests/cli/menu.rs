//! The menu through pipes.

use crate::support::{Sandbox, WIN, listing};

#[test]
fn the_originals_keys_start_the_same_game() {
    let out = Sandbox::new().ok("--seed 1", "2\n2\n3\n1\n1\nquit\n\n6\n");
    assert_has!(out, "Starting on 7x7 Board using Rules of Thumb.", "Exiting. Goodbye!");
    snapshot!("menu_path", out);
}

#[test]
fn choices_may_be_named_and_bad_ones_are_explained() {
    let out = Sandbox::new()
        .ok("", "2\n9x9\n3\nnormal\n4\nblue\n5\n2\n2\n4\n13\n2\n4\n20\n3\n19\n99\n2\n\n");
    assert_has!(
        out,
        "9x9 Board",
        "'20': a board size is a number from 2 to 19",
        "Invalid choice '19'"
    );
    let last = out.rsplit("H E X").next().unwrap();
    assert_has!(last, "13x13 Board | Difficulty: Medium", "Human Plays: Blue | Turn: Second");
    assert_has!(out, "Invalid option.");
    assert_has!(Sandbox::new().ok("", "help\n"), "Item 8 has the rules");
}

#[test]
fn end_of_input_anywhere_is_a_clean_exit() {
    let items = (1..=10).map(|item| item.to_string());
    let learning = ["", "0", "p", "d", "mine", "place"].map(|item| format!("8\n{item}"));
    for number in items.chain(learning).chain((1..=12).map(|item| format!("10\n{item}"))) {
        assert!(
            Sandbox::new().ok("", &format!("{number}\n")).ends_with("Exiting. Goodbye!\n"),
            "{number}"
        );
    }
}

#[test]
fn a_rematch_changes_sides() {
    let out = Sandbox::new().ok("", &format!("1\n{WIN}r\n"));
    let rematch = out.split("Starting on").nth(2).unwrap();
    assert_has!(rematch, "You are BLUE", "AI (RED) is thinking...");
}

#[test]
fn a_past_game_can_be_stepped_through_exported_and_played_on() {
    let sandbox = Sandbox::new();
    sandbox.ok("play", WIN);
    let out = sandbox.ok("", "9\n1\nplay\nb\n2\n\nlink\nsave past.sgf\nq\n");
    assert_has!(out, "ada v Hard AI", "Red won, 9 moves", "game is over here", "Move 8 of 9");
    assert_has!(out, "#5c1,c3c4b4,c2d2d1e1a5b5\n");
    assert_has!(sandbox.read("current_hex_board.svg"), "Move 3, Red plays B4");
    assert_has!(sandbox.read("past.sgf"), "RE[B+]");
    let out = sandbox.ok("", "9\n1\n8\nplay\nb5\n");
    assert_has!(out, "RED WINS!", "No points for an unranked game");
    assert_eq!(listing(&sandbox.home.join("games")).len(), 2);
}

#[test]
fn a_script_remembers_the_name_but_no_game_setting() {
    let sandbox = Sandbox::new();
    sandbox.ok("", "2\n3\n10\n10\nZoë\n");
    let file = sandbox.home.join("settings.conf");
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(text.contains("name = \"Zoë\"") && !text.contains("size ="), "{text}");
    std::fs::write(file, text + "size = 9\n").unwrap();
    assert_has!(sandbox.ok("", "10\n"), "5x5 Board", "Name: Zoë");
    assert_has!(sandbox.ok("play", WIN), "5x5 Board", "Zoë earns 100 points");
}
