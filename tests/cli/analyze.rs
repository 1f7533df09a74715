//! `hex analyze`.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn json_gives_reds_chance_whoever_moves_and_the_best_candidate_first() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("analyze e5 --size 9 --nodes 60 --json");
    assert_eq!([&report["to_move"], &report["proven"]], [&json!("blue"), &json!(false)]);
    assert!(report["red_chance"].as_f64().unwrap() > 0.6, "{report}");
    let candidates = report["candidates"].as_array().unwrap();
    assert!(candidates.is_sorted_by_key(|candidate| -candidate["visits"].as_i64().unwrap()));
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
