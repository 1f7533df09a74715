//! `hex solve`, and the solver's part in `hex gtp` and `hex match`.

use serde_json::{Value, json};

use crate::support::Sandbox;

#[test]
fn the_winning_moves_are_mapped_on_the_board_and_in_the_picture() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("solve --size 4 --all --threads 1 -o map.svg", "");
    let (report, _timing) = out.split_once("Examined").unwrap();
    snapshot!("solve_all", report);
    snapshot!(svg "solve_map", sandbox.read("map.svg"));
}

#[test]
fn json_gives_the_winner_and_only_a_move_that_wins() {
    let sandbox = Sandbox::new();
    let won = sandbox.json("solve '..R./.B../..../.... R' --all --json");
    assert_eq!(won["winner"], "red");
    assert_eq!(won["best_move"], "C2");
    assert_eq!(won["main_line"][0], "C2");
    assert_eq!(won["winning_moves"], json!(["C2"]));
    assert!(won["nodes"].is_u64() && won["seconds"].is_f64());

    let lost = sandbox.json("solve c3 --size 5 --all --time 0 --memory 20 --json");
    assert_eq!(lost["winner"], "red");
    assert_eq!(lost["best_move"], Value::Null);
    assert_eq!(lost["winning_moves"], json!([]));
    assert_eq!(lost["unproven_moves"], json!([]));
}

#[test]
fn a_finished_game_has_a_winner_and_no_move() {
    assert_has!(Sandbox::new().ok("solve 'R./R. B' --all", ""), "Red has won.");
}

#[test]
fn at_the_time_limit_nothing_is_guessed() {
    let report = Sandbox::new().json("solve --size 19 --all --time 0.05 --json");
    assert_eq!(report["winner"], Value::Null);
    assert_eq!(report["best_move"], Value::Null);
    assert_eq!(report["unproven_moves"].as_array().unwrap().len(), 361);
}

#[test]
fn bad_flags_are_refused_before_any_search() {
    let sandbox = Sandbox::new();
    for flags in ["-o map.gif", "--time=-1", "--memory 0", "--threads 0"] {
        sandbox.error(&format!("solve --size 19 {flags}"), 2);
    }
}

#[test]
fn hexguis_solve_and_stop_buttons_are_answered() {
    let commands = "boardsize 4\nplay black a1\n1 param_dfpn use_guifx 1\n2 dfpn-solve-state white\n\
        clear_board\n3 dfpn-solver-find-winning black\n";
    let sandbox = Sandbox::new();
    let mut engine = sandbox.start("gtp");
    engine.send(commands);
    assert_has!(engine.read_until("=3"), "=1 \n", "=2 white", "=3 d1 c2 b3 a4");
    engine.send("boardsize 13\n4 dfpn-solve-state black\n# interrupt\n");
    assert_has!(engine.read_until("=4"), "=4 unknown");
}

#[test]
fn an_adjudicated_game_ends_at_once_and_goes_to_the_proven_winner() {
    let sandbox = Sandbox::new();
    let flags = "--size 4 --games 8 --seed 1 --adjudicate --save m --json";
    assert_eq!(sandbox.json(&format!("match random hard {flags}"))["games"], 8);
    for file in (1..=8).map(|number| format!("m/game-{number:04}.sgf")) {
        let (record, proof) = (sandbox.read(&file), sandbox.json(&format!("solve {file} --json")));
        let result = if proof["winner"] == "red" { "RE[B+]" } else { "RE[W+]" };
        assert_has!(record, result);
        assert_eq!(record.matches(";W[").count(), 1, "{record}");
    }
}

#[test]
fn threads_that_do_not_fit_in_the_memory_are_left_out() {
    let run = Sandbox::new().run("solve --size 19 --threads 256 --memory 16 --time 0.01", "");
    assert_eq!((run.code, &*run.err), (0, "note: 16 MB is enough for 1 thread on 19x19\n"));
}
