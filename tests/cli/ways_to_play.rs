//! Clocks, handicaps, games by link and the other additions to a game, through pipes.

use std::fs;

use crate::support::{Sandbox, listing};

#[test]
fn a_clock_is_shown_saved_and_resumed_from_a_flag_or_the_menu() {
    for (command, keys) in [("play --clock 5+3", "c3\nquit\n"), ("", "10\n7\n5+3\n1\nc3\nquit\n")] {
        let sandbox = Sandbox::new();
        assert_has!(sandbox.ok(command, keys), "Time left: Red 5:00, Blue 5:00.");
        assert_has!(sandbox.ok("show --as sgf", ""), "XV[2]", "XK[5+3]");
        assert_has!(sandbox.ok("play --resume", ""), "Time left: Red 5:0");
        assert_has!(sandbox.read("current_hex_board.svg"), "5:0");
    }
    assert_has!(Sandbox::new().error("play --clock five", 2), "like 5+3");
}

#[test]
fn a_handicap_is_unranked_and_resumed_and_must_fit_the_board() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("play --handicap 2 --size 7 --role blue", "a1\nquit\n");
    assert_has!(out, "Blue starts with a handicap of 2.", "unranked: it has a handicap");
    assert_has!(sandbox.ok("play --resume", ""), "Blue starts with a handicap of 2.");
    assert_has!(sandbox.error("play --handicap 4", 2), "on 5x5 is 3");
    assert_has!(sandbox.ok("", "10\n8\n9\n1\n"), "Handicap: 9", "handicap of 3.");
}

#[test]
fn two_friends_finish_a_game_by_links_and_each_has_one_saved_game() {
    let (ada, ben) = (Sandbox::new(), Sandbox::new());
    let link =
        |out: String| out.lines().find(|line| line.starts_with("https:")).unwrap().to_owned();
    let invitation = ada.ok("play --remote --size 3 --pie --opponent Ben", "b2\n");
    assert_has!(invitation, "Tell them to add --pie");
    let mut sent = link(invitation);
    assert_has!(ada.error("play --resume", 1), "your game with Ben waits", &sent);
    assert_has!(ada.ok("", "7\n"), "your game with Ben waits", &sent);
    sent = link(ben.ok(&format!("play --remote '{sent}' --pie --opponent Ada"), "swap\n"));
    for (player, cell) in [(&ada, "a1"), (&ben, "a2"), (&ada, "b1"), (&ben, "c2")] {
        sent = link(player.ok("", &format!("10\n3\n{sent}\n{cell}\n")));
    }
    let out = ada.ok(&format!("play --remote '{sent}'"), "");
    assert_has!(out, "BLUE WINS!", "Ben wins.");
    for player in [ada, ben] {
        assert_eq!(listing(&player.home.join("games")).len(), 1);
        assert_has!(player.ok("show --as sgf", ""), "XR[pie]", "RE[W+]");
    }
}

#[test]
fn a_game_is_saved_as_a_png_from_the_prompt_or_by_flag() {
    let sandbox = Sandbox::new();
    sandbox.ok("play", "c3\nsave game.png\n");
    sandbox.ok("show -o shown.PNG", "");
    let [saved, shown] =
        ["game.png", "shown.PNG"].map(|name| fs::read(sandbox.folder.join(name)).unwrap());
    assert!(saved.starts_with(b"\x89PNG") && saved == shown);
    assert_eq!(saved[16..24], [1280u32.to_be_bytes(), 900u32.to_be_bytes()].concat());
}

#[test]
fn a_game_can_be_followed_in_words_and_a_slip_gets_a_suggestion() {
    let out = Sandbox::new().ok("play", "c3\nudno\nundo\nredo\nmoves\nboard\nquit\n");
    assert_has!(
        out,
        "Did you mean undo?",
        "Played C3 and C4 again.",
        "Move 1, Red C3. Move 2, Blue C4."
    );
    assert_has!(out, "Red's stones: C3.\nBlue's stones: C4.\nRed to move.", "> board\n\n");
    assert!(out.contains("Saved.") && !out.contains("Game Over!"), "{out}");
}

#[test]
fn only_a_first_run_points_to_the_guide() {
    let sandbox = Sandbox::new();
    assert_has!(sandbox.ok("", ""), "New to Hex?");
    sandbox.ok("play", "c3\n");
    assert!(!sandbox.ok("", "").contains("New to Hex?"));
}

#[cfg(unix)]
#[test]
fn a_closed_viewer_is_opened_again_by_view_and_by_the_next_game() {
    let sandbox = Sandbox::new();
    let mut menu = sandbox.start("--viewer 'sh -c \"echo >> opened\"'");
    for (count, keys) in [(1, "1\n"), (2, "view\n"), (3, "quit\nr\n")] {
        // The last viewer may not have ended yet, so a command may need repeating.
        assert!(crate::support::eventually(|| {
            menu.send(keys);
            std::thread::sleep(std::time::Duration::from_millis(100));
            sandbox.read("opened").len() >= count
        }));
    }
}

#[test]
fn the_protocol_takes_clocks() {
    let commands =
        "time_settings 60 5 1\ntime_left black 0.05 1\ngenmove black\ntime_left black x\n";
    let out = Sandbox::new().ok("gtp --difficulty master --move-time 600", commands);
    let replies: Vec<&str> = out.split_terminator("\n\n").map(|reply| &reply[..1]).collect();
    assert_eq!(replies, ["=", "=", "=", "?"]);
}
