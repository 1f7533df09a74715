//! `hex match` and `hex bench`, with real and misbehaving engines.

use serde_json::json;

use crate::support::{HEX, Sandbox, eventually, has_ended, interrupt, listing};

/// An engine that accepts everything, and does `genmove` when asked for a move.
fn mock(sandbox: &Sandbox, genmove: &str) -> &'static str {
    let script = format!(
        "echo $$ >> pids\nwhile read -r line; do echo \"$line\" >> heard\n\
         case $line in genmove*) {genmove};; *) printf '=\\n\\n';; esac; done"
    );
    sandbox.write("engine.sh", script);
    "'gtp:sh engine.sh'"
}

#[test]
fn a_level_plays_the_same_through_the_protocol() {
    let sandbox = Sandbox::new();
    let direct = sandbox.json("match hard medium --size 5 --games 20 --seed 1 --json");
    let engine = format!("\"gtp:'{HEX}' gtp --difficulty medium\"");
    let piped =
        sandbox.json(&format!("match hard {engine} --size 5 --games 20 --seed 1 --jobs 2 --json"));
    for key in ["games", "score", "score_interval", "elo", "faults"] {
        assert_eq!(direct[key], piped[key], "{key}");
    }
    assert_eq!(direct["games"], 20);
    assert!(direct["a"]["wins"].as_u64() > direct["b"]["wins"].as_u64());
}

#[test]
fn an_engine_swaps_in_a_match_with_the_pie_rule() {
    let sandbox = Sandbox::new();
    let engine = format!("\"gtp:'{HEX}' gtp\"");
    let report =
        sandbox.json(&format!("match {engine} {engine} --size 4 --games 32 --pie --save m --json"));
    assert_eq!(report["faults"], json!([]));
    let games = listing(&sandbox.folder.join("m"))
        .into_iter()
        .map(|name| sandbox.read(&format!("m/{name}")));
    assert_eq!(games.filter(|game| game.contains("swap-pieces")).count(), 8);
}

#[test]
fn beginner_beats_random_play_and_loses_to_easy() {
    let score = |opponent: &str| {
        let report = Sandbox::new()
            .json(&format!("match beginner {opponent} --size 7 --games 400 --seed 1 --json"));
        report["score"].as_f64().unwrap()
    };
    assert!(score("random") > 0.7 && score("easy") < 0.4, "{} {}", score("random"), score("easy"));
}

#[test]
fn a_faulty_engine_is_restarted_and_its_games_count_by_proof() {
    for (genmove, cause) in [
        ("exit", "died"),
        ("sleep 600", "hung"),
        ("printf '= s19\\n\\n'", "illegal move"),
        ("printf '= banana\\n\\n'", "no move"),
    ] {
        let sandbox = Sandbox::new();
        let engine = mock(&sandbox, genmove);
        let out = sandbox.ok(
            &format!(
                "match hard {engine} --size 5 --games 2 --seed 1 --timeout 1 --setup-b 'be quick'"
            ),
            "",
        );
        assert_has!(out, "A: hard, 1 win", "Counted by proof: 2 games", cause);
        assert_eq!(sandbox.read("heard").matches("be quick").count(), 2);
        assert!(sandbox.read("pids").lines().all(has_ended));
    }
    assert_has!(
        Sandbox::new().error("match hard gtp:no-such-engine", 1),
        "engine B could not be started by 'no-such-engine'"
    );
}

#[test]
fn a_game_that_is_cut_short_counts_by_proof_after_resuming_too() {
    let sandbox = Sandbox::new();
    // On 2x2 the openings B1 and A2 win, and the others lose.
    let command =
        format!("match hard {} --size 2 --games 8 --save m --json", mock(&sandbox, "exit"));
    let report = sandbox.json(&command);
    let faults = report["faults"].as_array().unwrap();
    assert!(!faults.is_empty() && faults.iter().all(|fault| fault["winner"].is_string()));
    assert_eq!((&report["score"], &report["score_range"]), (&json!(0.5), &json!([0.5, 0.5])));
    let resumed: serde_json::Value = serde_json::from_str(&sandbox.run(&command, "").out).unwrap();
    assert_eq!((&resumed["faults"], &resumed["score"]), (&report["faults"], &report["score"]));
}

#[test]
fn a_game_with_no_proof_stays_apart_and_shows_what_it_could_change() {
    let sandbox = Sandbox::new();
    // The solver cannot judge a position in which a swap is possible.
    let engine = mock(&sandbox, "exit");
    let out = sandbox.ok(&format!("match hard {engine} --size 3 --games 2 --pie"), "");
    assert_has!(out, "A: hard, 1 win", "Not counted: 1 game", "could be from 50.0% to 100.0%");
}

#[test]
fn a_pass_gives_up_the_turn_and_two_passes_end_the_game() {
    for word in ["pass", "PSS"] {
        let sandbox = Sandbox::new();
        let engine = mock(&sandbox, &format!("printf '= {word}\\n\\n'"));
        let report =
            sandbox.json(&format!("match hard {engine} --size 4 --games 2 --save m --json"));
        assert_eq!((&report["score"], &report["faults"]), (&json!(1.0), &json!([])));
        assert_has!(sandbox.read("m/game-0001.sgf"), ";W[pass];B[");
        let out = sandbox.ok(&format!("match {engine} {engine} --size 4 --games 2"), "");
        assert_has!(out, "Counted by proof: 2 games", "passed in reply to a pass");
    }
}

#[test]
fn an_engine_that_cannot_start_is_quoted() {
    let sandbox = Sandbox::new();
    for stream in [1, 2] {
        let script = format!("exec >&{stream}; seq 50000; printf 'no \\033model.bin'; exit 1");
        sandbox.write("engine.sh", script);
        assert_has!(
            sandbox.error("match hard 'gtp:sh engine.sh'", 1),
            "engine B died at 'name'; its last words: 49999 | 50000 | no \u{fffd}model.bin"
        );
    }
}

#[test]
fn repeated_games_do_not_narrow_the_interval() {
    let report = |games| {
        Sandbox::new().json(&format!("match hard medium --size 4 --pie --games {games} --json"))
    };
    let (once, often) = (report(32), report(256));
    assert_eq!((&once["repeats"], &often["repeats"]), (&json!(0), &json!(224)));
    assert_eq!((&often["samples"], &often["elo_interval"]), (&json!(16), &once["elo_interval"]));
}

#[test]
fn a_sequential_test_stops_at_the_same_game_however_it_is_run() {
    let sandbox = Sandbox::new();
    let common = "--size 5 --seed 3 --sprt -10,40 --threads 1 --json";
    let alone = sandbox.json(&format!("match medium beginner {common}"));
    assert_eq!(alone["sprt"]["accepted"], "h1");
    assert!(alone["games"].as_u64().is_some_and(|games| games < 200 && games.is_multiple_of(2)));
    let capped = sandbox.json(&format!("match medium beginner {common} --games 6 --save m"));
    assert_eq!((&capped["games"], &capped["sprt"]["accepted"]), (&json!(6), &json!(null)));
    for _ in 0..2 {
        let run = sandbox.run(&format!("match medium beginner {common} --jobs 3 --save m"), "");
        let shared: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(
            (run.code, &shared["sprt"], &shared["games"]),
            (0, &alone["sprt"], &alone["games"])
        );
    }
    assert_has!(
        sandbox.ok("match beginner medium --size 5 --seed 3 --sprt 0,50", ""),
        "H0 is accepted"
    );
}

#[test]
fn a_node_limit_replaces_the_time_and_replays() {
    let sandbox = Sandbox::new();
    let common = "match master easy --size 7 --games 1 --seed 2";
    for folder in ["m", "n"] {
        sandbox.ok(&format!("{common} --nodes 20 --save {folder}"), "");
    }
    assert_has!(sandbox.read("m/match.json"), "\"nodes\": 20", "\"move_time_ms\": null");
    let link = |folder| sandbox.ok(&format!("show {folder}/game-0001.sgf --as link"), "");
    assert_eq!(link("m"), link("n"));
    assert_has!(sandbox.error(&format!("{common} --nodes 30 --save m"), 1), "nodes 20, not 30");
    assert_has!(sandbox.error(&format!("{common} --nodes 20 --move-time 1"), 2), "cannot be used");
}

#[test]
fn no_engine_outlives_an_interrupted_match() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.start(&format!("match hard {}", mock(&sandbox, "exec sleep 600")));
    assert!(eventually(|| sandbox.read("heard").contains("genmove")));
    interrupt(running.child.id());
    assert_eq!(running.child.wait().unwrap().code(), Some(130));
    assert!(has_ended(&sandbox.read("pids")));
}

#[test]
fn a_saved_match_resumes_as_if_never_stopped() {
    let sandbox = Sandbox::new();
    let common = "match easy beginner --size 5 --json";
    sandbox.ok(&format!("{common} --games 7 --seed 9 --save m"), "");
    let resumed = sandbox.run(&format!("{common} --games 30 --save m"), "");
    assert_has!(resumed.err, "Resuming after 7 games");
    let whole = sandbox.json(&format!("{common} --games 30 --seed 9"));
    assert_has!(resumed.out, format!("\"score\": {}", whole["score"]));
    assert_has!(
        sandbox.error("match easy hard --size 5 --save m", 1),
        "it holds a match with players"
    );
}

#[test]
fn a_saved_match_refuses_another_network_of_the_same_shape_and_age() {
    let (sandbox, mut net) = (Sandbox::new(), include_bytes!("../../src/net/small.net").to_vec());
    let command = "match strong easy --size 4 --games 2 --net own.net --save m";
    sandbox.write("own.net", &net);
    sandbox.ok(command, "");
    assert_has!(sandbox.run(command, "").err, "Resuming after 2 games");
    let half = net.len() / 2;
    net[half..].fill(0);
    sandbox.write("own.net", &net);
    assert_has!(sandbox.error(command, 1), "it holds a match with net_fingerprint");
}

#[test]
fn bench_times_a_peer_on_the_same_positions() {
    let out = Sandbox::new().ok(&format!("bench --against \"gtp:'{HEX}' gtp\""), "");
    assert_has!(out, "ratio", "the same move in 150", "the same move in 80", "Nodes: ");
}
