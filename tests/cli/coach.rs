//! Lessons, puzzles, explanations, hints and reviews.

use std::io::{BufRead, BufReader};

use hexboard::limits::Limits;
use hexboard::rules::Position;
use hexboard::solver::Solver;

use crate::support::{Sandbox, WIN};

#[test]
fn a_lesson_refutes_resists_and_is_remembered_for_its_player() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("learn", "0\n\n\nb3\n\nd4\nc2\nd1\nd2\n\n");
    assert_has!(
        out,
        "HOW TO PLAY HEX",
        "STRATEGY",
        "D4 loses: Red ",
        "Red answers",
        "Lesson finished."
    );
    assert_has!(sandbox.ok("", "8\n"), "1) Connect (done)", "Next: lesson 2.");
    assert!(!sandbox.ok("learn --name Ben", "").contains("(done)"));
    assert!(!sandbox.ok("learn block", "skip\nc3\n").contains("Lesson finished."));
}

#[test]
fn damaged_progress_is_named_once_and_left_alone() {
    let sandbox = Sandbox::new();
    let file = sandbox.home.join("progress.json");
    std::fs::create_dir(&sandbox.home).unwrap();
    std::fs::write(&file, "{").unwrap();
    let run = sandbox.run("learn", "4\nd2\n");
    assert_eq!(run.err.matches("progress.json is damaged").count(), 1);
    assert_eq!(std::fs::read_to_string(file).unwrap(), "{");
}

#[test]
fn a_lesson_of_your_own_is_proven_before_it_is_taught() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.txt",
        "\u{feff}Title: Mine\r\nboard: ../.. R\r\nwinning: b1 a2\r\ntask: move\r\n",
    );
    assert_has!(sandbox.ok("learn mine.txt", "b1\n"), "Mine, 1 of 1", "Lesson finished.");
    sandbox.write("wrong.txt", "\nboard: ../.. R\nwinning: a1\n");
    assert_has!(sandbox.error("learn wrong.txt", 1), "line 2: the winning moves are [B1 and A2]");
    assert_has!(sandbox.error("learn nothing", 2), "bridge");
}

#[test]
fn a_long_proof_says_what_it_is_doing() {
    let sandbox = Sandbox::new();
    let empty = Position::empty("11".parse().unwrap(), hexboard::rules::Color::Red);
    sandbox.write("hard.txt", format!("board: {empty}\nwinner: red"));
    let mut run = sandbox.start("learn hard.txt");
    let mut said = BufReader::new(run.child.stderr.take().unwrap()).lines();
    assert_has!(said.next().unwrap().unwrap(), "Proving", "up to 20 s");
}

#[test]
fn a_puzzle_refutes_a_wrong_try_and_counts_first_tries() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("puzzle --grade 2 --seed 1", "");
    let position: Position =
        out.lines().find_map(|line| line.strip_prefix("Position: ")).unwrap().parse().unwrap();
    let solution = Solver::new().solve_every_move(&position, &Limits::default());
    let (right, wrong) =
        (solution.winning_moves.first().unwrap(), solution.losing_moves.first().unwrap());
    let out = sandbox.ok("puzzle --grade 2 --seed 1", &format!("{wrong}\n{right}\np\n"));
    assert_has!(out, format!("{wrong} loses: "), "0 of 1 at the first try", "Good. ");
    assert_has!(
        sandbox.ok("puzzle --grade 2 --seed 1", &format!("{right}\n\n")),
        "1 of 2 at the first try"
    );
}

#[test]
fn explain_draws_and_says_what_is_certain() {
    let sandbox = Sandbox::new();
    let game = "'d4 c6 e2 e5 b5' --size 7 --explain";
    snapshot!("explain", sandbox.ok(&format!("show {game}"), ""));
    snapshot!(svg "explain_7", sandbox.ok(&format!("show {game} --as svg"), ""));
}

#[test]
fn explain_promises_no_win_that_a_swap_would_undo() {
    let out = Sandbox::new().ok("play --pie --two-players", "c3\nexplain\n");
    assert_has!(
        out.replace('\n', " "),
        "C3 is safe to both edges",
        "Without the pie rule, Red can force a win"
    );
}

#[test]
fn help_is_marked_on_the_picture_and_costs_the_points() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("play", "c3\nb4\nd2\ne1\nhint\n");
    assert_has!(out, "Try B5: it completes your chain", "now unranked");
    assert_has!(sandbox.read("current_hex_board.svg"), "Try B5");
    assert_has!(sandbox.ok("play --resume", "b5\n"), "No points");
    assert_has!(
        sandbox.ok("play", &format!("explain\n{WIN}")),
        "it was played with help",
        "No points"
    );
    assert_has!(sandbox.ok("play --pie --two-players", "c3\nhint\n"), "Try swap.");
    let out = sandbox.ok("play --from '.BB/RR./... R'", "hint\n");
    assert_has!(out.replace('\n', " "), "Try A1: ", "every other move loses");
}

#[test]
fn the_first_hint_on_a_small_board_is_the_centre() {
    let sandbox = Sandbox::new();
    for (flags, centre) in [("--size 7", "D4"), ("--size 6", "D3"), ("--size 4 --role blue", "C2")]
    {
        let out = sandbox.ok(&format!("play {flags}"), "hint\n");
        assert_has!(out, &format!("Try {centre}: the centre"));
    }
}

#[test]
fn enter_alone_at_a_task_asks_for_a_move() {
    assert_has!(Sandbox::new().ok("puzzle --grade 1 --seed 1", "\n"), "It is your move");
}

#[test]
fn a_small_game_is_reviewed_by_proof() {
    let sandbox = Sandbox::new();
    let game = "review 'a1 c3 b3 a5 b4 b5' --size 5 --move-time 60";
    let review = sandbox.json(&format!("{game} --json -o review.sgf"));
    let mut position = Position::empty("5".parse().unwrap(), hexboard::rules::Color::Red);
    for judged in review["moves"].as_array().unwrap() {
        let cell = judged["move"].as_str().unwrap().parse().unwrap();
        let truth = Solver::new().solve_every_move(&position, &Limits::default());
        let was_won = !truth.winning_moves.is_empty();
        assert_eq!(judged["proven"], true);
        assert_eq!(judged["throws_away_win"], was_won && truth.losing_moves.contains(cell));
        assert_eq!(
            truth.winning_moves.contains(judged["best_move"].as_str().unwrap().parse().unwrap()),
            was_won
        );
        position = position.play(cell).unwrap();
    }
    assert_has!(
        sandbox.read("review.sgf"),
        "(;B[a1]C[Throws away the win (proven).",
        "C[Better (proven).]"
    );
    assert_eq!(sandbox.ok("show review.sgf --as position", "").trim(), position.to_string());
    assert_has!(
        sandbox.ok(&format!("{game} -o review.svg"), ""),
        "Deciding moments",
        "1. Red A1",
        "Blue wins |"
    );
    roxmltree::Document::parse(&sandbox.read("review.svg")).unwrap();
}

#[test]
fn under_the_pie_rule_a_missed_swap_is_the_mistake() {
    let sandbox = Sandbox::new();
    sandbox.ok("play --two-players --pie --size 3", "b2\na1\nresign\n");
    let moves = &sandbox.json("review --json --move-time 60")["moves"];
    assert_eq!(moves[0]["throws_away_win"], false);
    assert_eq!(
        (&moves[1]["best_move"], &moves[1]["throws_away_win"]),
        (&"swap".into(), &true.into())
    );
}

#[test]
fn a_change_of_sides_is_a_swap_too() {
    let review = Sandbox::new().json("review 'b2 swap-sides a1' --size 3 --json --move-time 60");
    assert_eq!(review["moves"][1]["best_move"], "swap");
    assert_eq!(review["deciding_moves"], serde_json::json!([]));
}

#[test]
fn help_from_outside_unranks_only_a_game_that_was_named() {
    for command in ["review", "show --explain", "solve"] {
        let sandbox = Sandbox::new();
        sandbox.ok("play", "c3\nb4\nd2\ne1\n");
        let file = sandbox.files_in("games").remove(0);
        let saved = std::fs::read(&file).unwrap();
        assert_has!(sandbox.error(command, 1), "help would unrank it");
        let named = format!("{command} '{}'", file.display());
        assert_has!(sandbox.error(&format!("{named} --move 99"), 1), "no move 99");
        let name = file.display();
        assert_has!(sandbox.error(&format!("show '{name}' --explain --as sgf"), 2), "only a board");
        let misnamed = format!("solve '{name}' --checkpoint '{name}'");
        assert_has!(sandbox.error(&misnamed, 1), "is not a checkpoint");
        assert_has!(sandbox.ok("analyze", "back\nnext\n"), "The engine is paused");
        assert_eq!(std::fs::read(&file).unwrap(), saved);
        assert_has!(sandbox.run(&named, "").err, "now unranked");
        assert_has!(sandbox.ok("play --resume", "b5\n"), "No points");
    }
}

#[test]
fn a_mistake_can_be_retried_from_the_review() {
    let out = Sandbox::new().ok("", "2\n4\n3\n1\na1\nresign\nv\n\nretry\nb2\n");
    let retry = out.rsplit("Starting on").next().unwrap();
    assert_has!(out, "1. Red A1: Throws away the win (proven).");
    assert_has!(retry, "You are RED", "AI claims");
}

#[test]
fn under_the_pie_rule_the_best_opening_is_an_even_one_and_the_rule_is_stated() {
    let sandbox = Sandbox::new();
    let best_opening = |flags: &str| {
        let review =
            sandbox.json(&format!("review 'e5 c4' --size 9 --move-time 0.2 --json {flags}"));
        (review["pie_rule"] == true, review["moves"][0]["best_move"].as_str().unwrap().to_owned())
    };
    let central = ["E5", "D5", "F5", "E4", "E6", "F4", "D6"];
    for (flags, is_pie) in [("", false), ("--pie", true), ("--pie --no-pie", false)] {
        let (assumed, best) = best_opening(flags);
        assert_eq!((assumed, central.contains(&&*best)), (is_pie, !is_pie), "{flags}: {best}");
    }
    assert_has!(
        sandbox.ok("review 'b2 swap' --size 3", ""),
        "with the pie rule: the game has a swap"
    );
}

#[test]
fn a_drill_gives_hints_and_is_followed_by_another() {
    let run = Sandbox::new().ok("learn --drill third-row --seed 1", "hint\nhint\nskip\n");
    snapshot!("drill", run);
}

#[test]
fn the_daily_puzzle_is_the_same_for_everyone() {
    let position = |name| {
        let out = Sandbox::new().ok(&format!("puzzle --daily --name {name}"), "");
        out.lines().find(|line| line.starts_with("Position: ")).unwrap().to_owned()
    };
    assert_eq!(position("Ada"), position("Ben"));
}

#[test]
fn a_lesson_gives_no_reason_that_belongs_to_another() {
    let out = Sandbox::new().ok("learn pie-rule", "\nskip\nskip\nskip\nhint\nhint\nhint\ne2\n");
    assert_has!(out, "\nPlay ", "Right: that wins.");
    assert!(!out.contains(": it ") && !out.contains("\nE2 "), "{out}");
}
