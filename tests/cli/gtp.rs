//! `hex gtp`.

use crate::support::{Sandbox, data};

/// Sends each command, and checks that its reply starts as given.
fn converse(flags: &str, dialogue: &[(&str, &str)]) {
    let input: String =
        dialogue.iter().map(|(command, _)| format!("{command}\r\n\n# a comment\n")).collect();
    let out = Sandbox::new().ok(&format!("gtp {flags}"), &input);
    let replies: Vec<&str> = out.split_terminator("\n\n").collect();
    assert_eq!(replies.len(), dialogue.len(), "{out}");
    for ((command, expected), reply) in dialogue.iter().zip(replies) {
        assert!(reply.starts_with(expected), "{command}: {reply}");
    }
}

#[test]
fn hexguis_session_works() {
    converse(
        "",
        &[
            ("7 name", "=7 hex"),
            ("protocol_version", "= 2"),
            ("hexgui-analyze_commands", "= param/"),
            ("known_command undo", "= true"),
            ("boardsize 5 5", "="),
            ("clear_board", "="),
            ("showboard", "= \n"),
            ("play black c3", "="),
            ("genmove white", "= c4"),
            ("undo", "="),
            ("play W pass", "="),
            ("undo", "="),
            ("undo", "? cannot undo"),
            ("genmove w", "= c3"),
            ("quit", "="),
        ],
    );
}

#[test]
fn a_bad_line_changes_nothing() {
    converse(
        "",
        &[
            ("boardsize 2", "="),
            ("play b a1", "="),
            ("boardsize 20", "? unacceptable size"),
            ("boardsize 6 5", "? unacceptable size"),
            ("3 play w a1", "?3 illegal move"),
            ("play w c1", "? illegal move"),
            ("play green a2", "? invalid color"),
            ("play b", "? usage"),
            ("loadsgf missing.sgf", "? cannot load"),
            ("dance", "? unknown command"),
            ("final_score", "? cannot score"),
            ("genmove b", "= a2"),
            ("genmove w", "= resign"),
            ("play w resign", "="),
            ("final_score", "= B+"),
        ],
    );
}

#[test]
fn control_characters_are_dropped_and_a_tab_is_a_space() {
    converse(
        "",
        &[
            ("na\x01me", "= hex"),
            ("1\x0b2 board\0size\t1\r\x7f1", "=12 "),
            ("\x1a\nplay b k\x0c11", "="),
            ("play w k11", "? illegal move: K11 is already"),
        ],
    );
}

#[test]
fn it_swaps_only_when_allowed_and_mirrors_its_own_stone() {
    let opening = [("boardsize 5", "="), ("play b c2", "=")];
    converse("", &[opening[0], opening[1], ("genmove w", "= c3")]);
    let swap = ("genmove w", "= swap-pieces");
    converse(
        "--pie",
        &[opening[0], opening[1], swap, ("play b b3", "? illegal"), ("play b c2", "=")],
    );
    // benzene's script exchanges sides instead, and so has White move again.
    let allow = ("param_game allow_swap 1", "=");
    converse(
        "--seed 1 --logfile-name x",
        &[allow, opening[0], opening[1], swap, ("play w c2", "? illegal"), ("play w b3", "=")],
    );
    // HexGui sends a human's swap as a lone white stone.
    converse("--pie", &[opening[0], ("play w b3", "="), ("genmove b", "= c3")]);
}

#[test]
fn loadsgf_stops_before_a_numbered_move() {
    let load = format!("loadsgf {}", data("records/hexgui-swap-pieces.sgf"));
    let early = format!("{load} 2");
    converse(
        "",
        &[
            (&load, "="),
            ("play w c3", "? illegal"),
            (&early, "="),
            ("play w c3", "="),
            ("play w b1", "? illegal"),
        ],
    );
}

#[test]
fn an_interrupt_stops_a_search() {
    let sandbox = Sandbox::new();
    let mut engine = sandbox.start("gtp --difficulty master --move-time 86400");
    engine.send("genmove b\n# interrupt\n1 name\n");
    assert_has!(engine.read_until("=1 hex"), "= ");
}

#[test]
fn neither_the_end_of_a_stream_nor_the_searchs_nodes_cut_a_proof_short() {
    let sandbox = Sandbox::new();
    let mut engine = sandbox.start("gtp --difficulty master --nodes 1");
    engine.send("boardsize 6\nplay b a2\n1 dfpn-solve-state white\nkata-analyze w\n2 name\n");
    assert_has!(engine.read_until("=2 hex"), "=1 white");
}

#[test]
fn a_game_can_be_sent_whole_and_the_hint_names_what_is_not_worth_trying() {
    converse(
        "",
        &[
            ("boardsize 3", "="),
            ("play-game b2 a1", "="),
            ("play-game c1 c1", "? illegal move"),
            ("play b b2", "? illegal move"),
            ("play-game b2 b1", "="),
            ("vc-build black", "= a1 "),
            ("chances black", "= c1 W"),
            ("best-line black", "= c1"),
        ],
    );
}

#[test]
fn analysis_streams_until_any_input() {
    let sandbox = Sandbox::new();
    let mut engine = sandbox.start("gtp --threads 1");
    engine.send("7 kata-analyze b 1\n");
    assert_eq!(engine.read_until("\n"), "=7\n");
    for _ in 0..2 {
        assert_has!(
            engine.read_until("\n"),
            "info move ",
            " winrate 0.",
            " prior 0.",
            " lcb 0.",
            " order 0 pv "
        );
    }
    engine.send("8 stop\ngogui-gfx-analyze white\n");
    assert!(engine.read_until("=8").ends_with("\n\n=8 \n"));
    assert_has!(engine.read_until("scoreLead"), "gogui-gfx:\nkata\ninfo move ");
    engine.send("name\n");
    engine.read_until("= hex");
}

#[test]
fn only_hexgui_is_sent_drawings_while_master_thinks() {
    for (greeting, is_drawn) in [("", false), ("hexgui-analyze_commands\n", true)] {
        let out = Sandbox::new()
            .ok("gtp --difficulty master --move-time 1", &format!("{greeting}genmove b\n"));
        assert_eq!(out.contains("gogui-gfx:\nkata"), is_drawn, "{out}");
    }
}
