//! `hex analyze`.

use serde_json::json;

use crate::support::{Sandbox, listing};

#[test]
fn json_gives_reds_chance_whoever_moves_and_the_best_candidate_first() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("analyze e5 --size 9 --nodes 60 --json");
    assert_eq!([&report["to_move"], &report["proven"]], [&json!("blue"), &json!(false)]);
    assert!(report["red_chance"].as_f64().unwrap() > 0.95, "{report}");
    let candidates = report["candidates"].as_array().unwrap();
    let chances = candidates[1..4].iter().map(|one| one["red_chance"].as_f64().unwrap());
    assert!(chances.is_sorted(), "{report}");
    assert_eq!(candidates[0]["red_chance"], report["red_chance"]);
    assert!(candidates.iter().all(|candidate| candidate["line"][0] == candidate["move"]));
    assert_eq!(sandbox.json("analyze e5 --size 9 --nodes 60 --json"), report);
}

#[test]
fn a_proof_ends_even_a_search_with_no_limit() {
    let report = Sandbox::new().json("analyze '.B./RR./.B. B' --move-time 0 --json");
    assert_eq!([&report["proven"], &report["red_chance"]], [&json!(true), &json!(0.0)]);
    assert_eq!(report["candidates"][0]["proven"], true);
}

#[test]
fn a_finished_game_has_no_candidates() {
    let report = Sandbox::new().json("analyze 'B./BB R' --json");
    assert_eq!([&report["red_chance"], &report["candidates"]], [&json!(0.0), &json!([])]);
}

#[test]
fn a_game_is_explored_line_by_line_and_its_file_is_replaced_only_when_asked() {
    let (sandbox, game) = (Sandbox::new(), "(;SZ[5];B[c3]C[Centre](;W[b2];B[d2])(;W[c3]))");
    sandbox.write("game.sgf", game);
    let out = sandbox.ok(
        "analyze game.sgf --move 1 --nodes 50",
        "var 2\nc4\ncomment Mine\nline\nlink\nsave copy.sgf\n",
    );
    assert_has!(
        out,
        "Move 1 of 3",
        "\"Centre\"",
        "Variations: 1 B2, 2 C3 (illegal: C3 is already occupied)."
    );
    assert_has!(
        out,
        "Red to move wins (proven)",
        "Move 2 of 2, variation",
        "Line: 1.",
        "#5c1,c3c4",
        "is kept"
    );
    assert_eq!(sandbox.read("game.sgf"), game);
    assert_has!(sandbox.read("copy.sgf"), "(;W[c3])(;W[c4]C[Mine])");
    assert_has!(sandbox.ok("analyze --resume --nodes 50", "1\n"), "3 C4.");
    sandbox.ok("analyze game.sgf --nodes 50", "a1\nsave\n");
    assert_has!(sandbox.read("game.sgf"), ";W[a1])");
}

#[test]
fn each_figure_of_a_candidate_ends_under_its_heading() {
    let out = Sandbox::new().ok("analyze f6 --nodes 50", "");
    let mut lines = out.lines().skip_while(|line| !line.starts_with("# move"));
    let (headings, best) = (lines.next().unwrap(), lines.next().unwrap());
    let end = |heading: &str| headings.find(heading).unwrap() + heading.len();
    assert!(best[..end("win")].ends_with('%'), "{out}");
    assert!(best[..end("visits")].ends_with(|digit: char| digit.is_ascii_digit()), "{out}");
}

#[test]
fn what_was_typed_outlasts_a_kill() {
    let sandbox = Sandbox::new();
    let mut board = sandbox.start("analyze --size 4 --nodes 10");
    board.send("b2\ncomment Precious\n");
    board.read_until("\"Precious\"");
    board.kill();
    assert_has!(sandbox.ok("analyze --resume --nodes 10", ""), "\"Precious\"");
}

#[test]
fn the_next_mistake_is_found_line_by_line() {
    let out = Sandbox::new().ok("analyze 'a1 c3 b3 a5' --size 5 --nodes 200", "mistake\n");
    assert_has!(out, "Move 0 of 4", "1. Red A1: Throws away the win");
}

#[test]
fn the_swap_map_has_every_cell_and_is_proven_on_a_small_board() {
    let sandbox = Sandbox::new();
    let map = sandbox.json("analyze --size 4 --pie --json -o map.svg");
    let candidates = map["candidates"].as_array().unwrap();
    let winning = candidates.iter().filter(|opening| opening["red_chance"] == 1.0);
    let mut winning: Vec<_> = winning.map(|opening| opening["move"].as_str().unwrap()).collect();
    winning.sort_unstable();
    assert_eq!((candidates.len(), winning), (16, vec!["A4", "B3", "C2", "D1"]));
    assert_eq!([&map["proven"], &map["red_chance"]], [&json!(true), &json!(0.0)]);
    snapshot!(svg "swap_map_4", sandbox.read("map.svg"));
}

#[test]
fn my_games_imports_a_collection_and_deletes_without_losing_the_file() {
    let sandbox = Sandbox::new();
    sandbox.ok("play", "c3\nresign\n");
    sandbox.write("club.sgf", "(;SZ[3]PB[Ann];B[a1])(;SZ[3]PB[Bo];B[b2])");
    let out =
        sandbox.ok("", "9\nimport missing.sgf\nimport club.sgf\ndelete 1\ndelete 1\ndelete 9\n");
    assert_has!(
        out,
        "Sorry, missing.sgf",
        "Imported 2 games.",
        "Ann v Blue",
        "unfinished, 1 move",
        "by its number"
    );
    let count = |folder| listing(&sandbox.home.join(folder)).len();
    assert_eq!(["games", "studies", "deleted"].map(count), [0, 0, 2]);
    assert_has!(sandbox.ok("", "9\n1\n"), "Analyze >");
}

#[test]
fn the_help_fits_a_small_window_above_the_prompt() {
    let out = Sandbox::new().ok("analyze --size 3 --nodes 1", "help\n");
    let help: Vec<&str> = out.split("Analyze >").nth(1).unwrap().lines().skip(1).collect();
    assert!(help.len() <= 22 && help.iter().all(|line| line.len() <= 80), "{help:#?}");
}

#[test]
fn a_file_is_saved_over_again_but_not_once_it_holds_someone_elses_work() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", "(;SZ[4];B[b2])");
    let mut board = sandbox.start("analyze game.sgf --nodes 1");
    board.send("swap\nsave copy.sgf\na1\nsave copy.sgf\nhelp\n");
    assert_has!(board.read_until("leave;"), "with the pie rule");
    assert_has!(sandbox.read("copy.sgf"), ";B[b2];W[swap-pieces]", ";B[a1]");
    sandbox.write("game.sgf", "(;SZ[4];B[b2]C[From HexGui])");
    board.send("save\n");
    board.read_until("exists already");
    assert_has!(sandbox.read("game.sgf"), "From HexGui");
}

#[test]
fn work_that_cannot_be_kept_is_printed_on_leaving() {
    let sandbox = Sandbox::new();
    std::fs::write(&sandbox.home, "not a folder").unwrap();
    let run = sandbox.run("analyze --size 3 --nodes 1", "b2\nquit\nquit\n");
    assert_has!(run.out, "quit again", "copy this:", "SZ[3];B[b2])");
}
