//! `hex train` and `hex train-solver`.

use crate::support::Sandbox;

const SMALL_RUN: &str = "train run --from-scratch --blocks 1 --size 5 --games 3 --simulations 4 \
    --rounds 2 --gate-every 2 --gate-openings 1";

fn games_column(out: &str) -> Vec<u32> {
    let first_words = out.lines().filter_map(|line| line.split_whitespace().next());
    first_words.filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn training_reports_each_round_and_resumes() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok(SMALL_RUN, "");
    assert_eq!(games_column(&out), [3, 6]);
    assert!(out.contains("of 2 games"), "{out}");
    assert_eq!(games_column(&sandbox.ok(SMALL_RUN, "")), [9, 12]);

    sandbox.write("run/latest.net", "damaged");
    assert!(sandbox.error(SMALL_RUN, 1).contains("latest.net is no network"));
}

#[test]
fn a_final_rate_needs_a_last_round() {
    assert!(Sandbox::new().error("train run --final-rate 0.0001", 2).contains("--rounds"));
}

#[test]
fn a_network_that_has_learnt_from_proofs_guides_the_solver() {
    let sandbox = Sandbox::new();
    assert!(sandbox.error("train-solver nowhere/new.net", 1).contains("cannot write"));
    sandbox.write("games.sgf", "(;SZ[3])");
    assert_has!(sandbox.error("train-solver games.sgf", 1), "other than a network");
    let out = sandbox.ok("train-solver new.net --games 1", "");
    assert!(out.contains("positions to learn from"), "{out}");
    let out = sandbox.ok("solve b1 --size 6 --net new.net --json", "");
    assert!(out.contains(r#""winner": "blue""#), "{out}");
}
