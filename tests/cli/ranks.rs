//! The ranks, the rating and the automatic difficulty.

use serde_json::Value;

use crate::support::Sandbox;

fn player(sandbox: &Sandbox) -> Value {
    sandbox.json("scores --json")["players"][0].clone()
}

/// Every cell of 11x11, column by column: those that are taken are refused, and the game goes on.
fn straight_down() -> String {
    let columns = "fegdhcibjak".chars();
    columns.flat_map(|column| (1..=11).map(move |row| format!("{column}{row}\n"))).collect()
}

#[test]
fn a_rank_is_chosen_by_flag_and_in_the_menu_and_is_saved_with_its_game() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("", "3\n6\n21\n3\n6\n12\n1\nc3\nquit\n\n3\n7\n3\nrank-2\n6\n");
    for part in ["the ranks are 1 to 20", "Rank 12 (of 20)", ": Auto (", "Rank 2 (of 20)"] {
        assert!(out.contains(part), "{part}: {out}");
    }
    assert!(sandbox.ok("play --resume", "").contains("Resuming on 5x5 Board against Rank 12."));
    assert!(sandbox.error("play --difficulty rank-21", 2).contains("rank-1 to rank-20"));
    assert!(sandbox.error("gtp --difficulty auto", 2).contains("rank-1 to rank-20"));
}

#[test]
fn ranks_play_by_the_protocol_and_in_matches() {
    let sandbox = Sandbox::new();
    let replies =
        sandbox.ok("gtp --difficulty rank-9 --seed 1", "boardsize 9\ngenmove b\ngenmove w\n");
    assert_eq!(replies, "= \n\n= e5\n\n= d7\n\n");
    let result = sandbox.json("match rank-13 rank-2 --size 7 --games 10 --seed 1 --json");
    assert_eq!((&result["a"]["name"], &result["a"]["wins"]), (&"rank-13".into(), &10.into()));
}

#[test]
fn auto_follows_the_rating_down_and_up_and_through_a_rematch() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("", "2\n3\n3\nauto\n1\nresign\nr\nresign\n\n6\n");
    assert!(out.contains("Your first opponent is Rank 4."), "{out}");
    assert_has!(
        out,
        "Rank 2 should give you an even game on 11x11 when you open.",
        "Rank 2 should give you an even game on 11x11 when it opens"
    );
    let low = player(&sandbox)["rating"].as_i64().unwrap();
    assert!(low < 200, "{low}");

    let out = sandbox.ok("play --size 11 --difficulty auto --seed 1", &straight_down());
    assert!(out.contains("earns 1 point for beating Rank 1."), "{out}");
    let after = player(&sandbox);
    let rating = after["rating"].as_i64().unwrap();
    assert!(
        rating > low && out.contains("That is your first win.") && !out.contains("rating"),
        "{out}"
    );
    assert_has!(sandbox.ok("scores", ""), "Rating:    none yet");
    assert!(after["rating_uncertainty"].as_i64().unwrap() < 900);
    assert_eq!(after["best_wins"][0]["level"], "rank-1");
}

#[test]
fn an_unranked_game_has_no_word_of_the_rating() {
    let out = Sandbox::new().ok("play --difficulty rank-5", "c3\nundo\nresign\n");
    assert!(out.contains("Game Over!") && !out.contains("Rating"), "{out}");
}
