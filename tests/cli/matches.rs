//! `hex match` and `hex bench`, with real and misbehaving engines.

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
    assert_eq!(report["faults"], serde_json::json!([]));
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
fn a_faulty_engine_is_restarted_and_its_games_count_for_nobody() {
    for (genmove, cause) in [
        ("exit", "died"),
        ("sleep 600", "hung"),
        ("printf '= s19\\n\\n'", "illegal move"),
        ("printf '= banana\\n\\n'", "no move"),
    ] {
        let sandbox = Sandbox::new();
        let engine = mock(&sandbox, genmove);
        let out = sandbox.ok(
            &format!("match hard {engine} --size 5 --games 2 --timeout 1 --setup-b 'be quick'"),
            "",
        );
        assert_has!(out, "A: hard, 0 wins", "Not counted: 2 games", cause);
        assert_eq!(sandbox.read("heard").matches("be quick").count(), 2);
        assert!(sandbox.read("pids").lines().all(has_ended));
    }
    assert_has!(
        Sandbox::new().error("match hard gtp:no-such-engine", 1),
        "engine B could not be started"
    );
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
fn bench_times_a_peer_on_the_same_positions() {
    let out = Sandbox::new().ok(&format!("bench --against \"gtp:'{HEX}' gtp\""), "");
    assert_has!(out, "ratio", "the same move in 150", "the same move in 80", "Nodes: ");
}
