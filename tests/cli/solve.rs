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

#[test]
fn a_local_question_has_three_answers_and_a_template_shrinks_to_the_ziggurat() {
    let sandbox = Sandbox::new();
    let ask = |moves: &str, flags: &str| {
        sandbox.json(&format!("solve '{moves}' --connect e9 south {flags} --json"))
    };
    let verdict = |it: &Value| {
        [it["connected"].as_bool(), it["connected_moving_first"].as_bool()].map(Option::unwrap)
    };
    let yes = ask("e9", "--minimal");
    assert_eq!((verdict(&yes), yes["answers"].as_object().unwrap().len()), ([true, true], 8));
    let narrow = ask("e9", "--within d9:e11");
    assert_eq!(verdict(&narrow), [false, true]);
    let joined = ask(&format!("e9 a1 {}", narrow["move"].as_str().unwrap()), "--within d9:e11");
    assert_eq!(verdict(&joined), [true, true]);
    assert_eq!(verdict(&ask("e9", "--within e10,e11")), [false, false]);
    snapshot!(
        "solve_connect",
        sandbox.ok("solve 'c3 b4' --size 5 --connect c3 south --threads 1 -o c.svg", "")
    );
    assert_has!(sandbox.read("c.svg"), "C3 needs one more move");
    assert_has!(sandbox.error("solve e9 --connect a1 south", 1), "no stone on A1");
    assert_has!(
        sandbox.error("solve e9 --connect e9 south --within a1:m13", 2),
        "off the 11x11 board"
    );
}

#[test]
fn an_intrusion_is_answered_on_the_analysis_board_and_changes_no_record() {
    let out = Sandbox::new().ok("analyze 'e9 a1 f7' --nodes 1", "connect f7 e9\ne8\nsgf\n");
    assert_has!(out, "F7 is joined to E9", "Red answers E8 with F8.", ";B[f7])");
}

#[test]
fn explain_knows_a_fifth_row_stone() {
    let out = Sandbox::new().ok("show g9 --size 13 --explain", "");
    assert_has!(out, "G9 is safe to the south");
}

#[test]
fn a_solve_goes_on_from_its_checkpoint_and_trusts_no_damaged_line() {
    let (sandbox, command) =
        (Sandbox::new(), "solve a4 --size 6 --threads 1 --checkpoint work --json");
    let (first, again) = (sandbox.json(command), sandbox.json(command));
    assert!(first["nodes"].as_u64() > Some(20) && again["nodes"] == 0, "{first}, {again}");
    sandbox.write(
        "work",
        sandbox.read("work").replace("Red", "Was").replace("Blue", "Red").replace("Was", "Blue"),
    );
    let run = sandbox.run(command, "");
    assert_has!(run.err, "cannot be read");
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["winner"], first["winner"]);
    sandbox.write("notes", "mine");
    assert_has!(sandbox.error("solve a4 --size 6 --checkpoint notes", 1), "not a checkpoint");
    assert_eq!(sandbox.read("notes"), "mine");
}

#[test]
fn a_local_question_goes_on_from_its_own_checkpoint_alone() {
    let sandbox = Sandbox::new();
    let command = |within| {
        format!("solve 'f7 e9' --connect f7 south {within} --threads 1 --checkpoint work --json")
    };
    let [first, again] = [(); 2].map(|()| sandbox.json(&command("--within a7:k11")));
    assert_eq!(first["connected"], again["connected"]);
    assert!(again["nodes"].as_u64() < first["nodes"].as_u64(), "{first}, {again}");
    assert_has!(sandbox.error(&command("--within a6:k11"), 1), "not a checkpoint");
    assert_has!(sandbox.error(&command(""), 2), "give --within");
}
