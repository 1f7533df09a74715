//! What the coach shows and says: lines, reasons, conclusions, and puzzles of every kind.

use serde_json::json;

use crate::support::Sandbox;

/// The output as one line, wherever its paragraphs were broken.
fn flowing(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_wrong_try_is_drawn_and_a_right_one_is_explained() {
    let out = Sandbox::new().ok("puzzle --grade 2 --seed 1", "a1\n\nhint\nhint\nhint\nd3\n");
    snapshot!("puzzle_with_hints", out);
}

#[test]
fn a_review_gives_each_mistake_a_reason_two_lines_and_a_lesson() {
    let sandbox = Sandbox::new();
    // Red's D2 has a bridge to C4. Blue steps into it, and Red plays elsewhere.
    let game = "review 'd2 a3 c4 b3 b5 c3 a1' --size 5 --move-time 60 --threads 1";
    let mistake = &sandbox.json(&format!("{game} --json"))["moves"][6];
    assert_eq!((&mistake["throws_away_win"], &mistake["lesson"]), (&json!(true), &json!("bridge")));
    assert_has!(
        mistake["reason"].as_str().unwrap(),
        "A1 leaves the attack on Red's bridge from D2 to C4 unanswered."
    );
    assert_eq!((&mistake["best_line"][0], &mistake["refutation"][0]), (&json!("D3"), &json!("D3")));
    let out = flowing(&sandbox.ok(&format!("{game} -o sheet.svg"), ""));
    assert_has!(out, "What follows 7. A1", "Better: 7. D3", "hex learn bridge", " r1 ", " b2 ");
    assert_has!(sandbox.read("sheet.svg"), "What follows 7. A1");
}

#[test]
fn a_game_lost_from_the_start_says_so_and_shows_a_longer_defence() {
    let (sandbox, game) = (Sandbox::new(), "review 'c3 a1 b4 resign' --size 5 --move-time 60");
    assert_has!(
        flowing(&sandbox.ok(game, "")),
        "Blue was lost from the start",
        "hex play --pie",
        "could have resisted longer at move 2",
        "and A1 left 2"
    );
    sandbox.ok(&format!("{game} -o review.sgf"), "");
    assert_has!(flowing(&sandbox.read("review.sgf")), "Giving up is no mistake");
    assert_eq!(sandbox.json(&format!("{game} --json"))["deciding_moves"], json!([]));
}

#[test]
fn a_wrong_choice_under_the_pie_rule_is_named() {
    for (moves, reason) in
        [("b2 a1", "leaves Red the strong first stone B2"), ("a1 swap", "the weak first stone A1")]
    {
        let review = Sandbox::new().json(&format!("review '{moves}' --size 3 --pie --json"));
        assert_has!(review["moves"][1]["reason"].as_str().unwrap(), reason);
        assert_eq!(review["moves"][1]["lesson"], "pie-rule");
    }
}

#[test]
fn a_win_that_was_thrown_away_is_a_puzzle_for_that_player_until_it_is_solved() {
    let sandbox = Sandbox::new();
    sandbox.ok("play --two-players --size 3", "a1\nb2\nresign\n");
    assert_has!(flowing(&sandbox.ok("puzzle --mine --name Ben", "")), "no win that you threw away");
    assert_has!(sandbox.ok("puzzle --mine", "b1\nb2\n"), "Here you played A1", "It will come back");
    assert_has!(
        sandbox.ok("puzzle --mine", "b2\n\n"),
        "It comes back on another day",
        "none is due"
    );
    assert!(!sandbox.ok("puzzle --mine", "").contains("Here you played"));
}

#[test]
fn puzzles_go_on_to_11x11_and_come_by_theme() {
    let sandbox = Sandbox::new();
    for (grade, side) in [(4, 7), (5, 9), (6, 11)] {
        let command = format!("puzzle --grade {grade} --theme double-threat --seed 1");
        let out = sandbox.ok(&command, "");
        let position = out.lines().find_map(|line| line.strip_prefix("Position: ")).unwrap();
        assert_eq!(position.split('/').count(), side);
        let solution = sandbox.json(&format!("solve '{position}' --json"));
        let out =
            sandbox.ok(&command, &format!("{}\nladder\n", solution["best_move"].as_str().unwrap()));
        assert_has!(flowing(&out), "the only winning move", "makes two threats", "theme ladder");
    }
    assert_has!(sandbox.error("puzzle --theme nothing", 2), "double-threat");
    assert_eq!(sandbox.ok("puzzle --grade 1 --find 3 --seed 1", "").lines().count(), 3);
}

#[test]
fn a_puzzle_of_a_size_gives_its_solver_a_rating() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("puzzle --size 13 --seed 1 --name Ann", "hint\nquit\n");
    let position = out.lines().find_map(|line| line.strip_prefix("Position: ")).unwrap();
    assert_eq!(position.split('/').count(), 13);
    assert_has!(flowing(&out), "size 13, seed 1", "until the win is plain", "That puzzle is rated");
    let player = &sandbox.json("scores --json")["players"][0];
    assert_eq!(player["name"], "Ann");
    assert!((0..=800).contains(&player["puzzle_rating"].as_i64().unwrap()));
    assert_has!(sandbox.error("puzzle --size 18", 1), "the sizes are 5, 6, 7, 9, 11, 13");
}

#[test]
fn a_term_is_explained_once_unless_its_lesson_is_done() {
    let (sandbox, meaning) = (Sandbox::new(), "In a ladder, both sides");
    let hints =
        || flowing(&sandbox.ok("puzzle --theme ladder --seed 1 --name Ann", "hint\nhint\nhint\n"));
    assert_eq!(hints().matches(meaning).count(), 1);
    let progress = r#"{"format": 1, "players": {"Ann": {"lessons": ["ladders"]}}}"#;
    std::fs::write(sandbox.home.join("progress.json"), progress).unwrap();
    assert!(hints().contains("ladder") && !hints().contains(meaning));
}

#[test]
fn a_teaching_game_offers_a_mistake_back_and_is_unranked() {
    let out = Sandbox::new().ok("play --coach --size 3", "a1\n\nb2\n");
    assert_has!(
        flowing(&out),
        "That throws away the win (proven). A1 ",
        "Blue is safely connected from west to east",
        "Took back A1.",
        "This game is unranked: a coach checks each move.",
        "AI claims cell"
    );
}

#[test]
fn a_loser_is_told_where_the_winner_slipped() {
    let review = Sandbox::new().json("review 'a1 c3 b2 resign' --size 3 --json");
    assert_eq!(
        review["conclusion"],
        "Red slipped at move 1, and gave Blue a chance. Blue went wrong at move 2."
    );
}
