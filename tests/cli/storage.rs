//! Saved games, resuming, and points.

use std::fs;
use std::time::Duration;

use serde_json::json;

use crate::support::{Sandbox, WIN, data, listing};

fn points(sandbox: &Sandbox) -> Vec<(String, u64)> {
    let board = sandbox.json("scores --json");
    let entry = |player: &serde_json::Value| {
        (player["name"].as_str().unwrap().to_owned(), player["points"].as_u64().unwrap())
    };
    board["players"].as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn a_game_killed_at_any_moment_resumes_with_all_that_was_shown() {
    for round in 0..40 {
        let sandbox = Sandbox::new();
        let mut game = sandbox.start("play");
        game.send("c3\n");
        let mut shown = game.read_until("AI claims");
        game.send("b4\nd2\ne1\n");
        std::thread::sleep(Duration::from_micros(round * round * 15));
        shown += &game.kill();

        let sgf = sandbox.ok("show --as sgf", "");
        assert!(sgf.matches(";W[").count() >= shown.matches("AI claims").count(), "{sgf}");
        let rest: Vec<&str> = WIN.lines().skip(sgf.matches(";B[").count()).collect();
        assert_has!(sandbox.ok("play --resume", &rest.join("\n")), "ada earns 100 points");
        assert_has!(sandbox.ok("show --as link", ""), "c3c4b4c2d2d1e1a5b5");
    }
}

#[test]
fn a_resumed_game_goes_on_as_it_would_have() {
    let (whole, broken) = (Sandbox::new(), Sandbox::new());
    let start = "play --size 9 --difficulty beginner --seed 4 --pie --role blue";
    whole.ok(start, "a1\na2\na3\na4\n");
    assert_has!(broken.ok(start, "a1\na2\nquit\n"), "hex play --resume");
    broken.ok("", "7\na3\na4\n");
    assert_eq!(broken.ok("show --as link", ""), whole.ok("show --as link", ""));
}

#[test]
fn resume_skips_a_game_in_play_and_a_resigned_one() {
    let sandbox = Sandbox::new();
    sandbox.ok("play --size 6", "a1\n");
    sandbox.ok("play --size 8", "a1\nresign\n");
    let mut playing = sandbox.start("play --size 7");
    playing.send("a1\n");
    playing.read_until("AI claims");
    assert_has!(sandbox.ok("play --resume", "resign\n"), "Resuming on 6x6");
    assert_has!(sandbox.error("play --resume", 1), "on 7x7, is open in another window");
}

#[test]
fn only_fair_and_new_wins_score() {
    let sandbox = Sandbox::new();
    assert_has!(sandbox.ok("play", WIN), "earns 100 points");
    assert_has!(sandbox.ok("play", WIN), "won this very game before");
    sandbox.ok("play --name Ben", "a1\nundo\n");
    assert_has!(
        sandbox.ok("play --resume", WIN),
        "This game is unranked: a move was taken back",
        "No points"
    );
    assert_has!(sandbox.ok("play --name Ben --size 2", "b1\nb2\na2\n"), "under 5x5", "RED WINS!");
    assert_has!(sandbox.ok("play --difficulty master --move-time 0.5", ""), "unranked");
    sandbox.ok("play --name ../Ben] --difficulty easy", "resign\n");
    assert_eq!(points(&sandbox), [("ada".to_owned(), 100), ("../Ben]".to_owned(), 0)]);
    assert_eq!(listing(&sandbox.home), ["games", "index.db"]);
}

#[test]
fn a_damaged_file_is_named_once_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.ok("play", "c3\n");
    let damaged = sandbox.home.join("games/torn.sgf");
    fs::write(&damaged, "(;FF[4]GM[1").unwrap();
    let run = sandbox.run("", "10\n5\n\n9\n\n7\n");
    assert_has!(run.out, "Resuming");
    assert_eq!((run.err.matches("torn.sgf").count(), run.err.lines().count()), (1, 1));
    assert_eq!(fs::read_to_string(damaged).unwrap(), "(;FF[4]GM[1");
}

#[test]
fn each_kind_of_loss_is_reported_once_and_leaving_says_that_the_game_is_not_saved() {
    let sandbox = Sandbox::new();
    fs::write(&sandbox.home, "a file in the way").unwrap();
    let puzzle = "8\np\nhint\nquit\nq\n";
    let run = sandbox.run("--seed 1", format!("{puzzle}1\n{WIN}\n10\n10\nBen\n1\nc3\n"));
    assert_has!(run.out, "RED WINS!", "copy this link: https://hexworld.org/board/#5c1,c3c4\n");
    assert_eq!(run.out.matches("This game is not saved: ").count(), 2);
    assert_has!(run.err, "cannot save in", "progress is not", "game is not", "settings are not");
    assert_eq!((run.code, run.err.lines().count()), (0, 3));
}

/// Ends a run in one of the ways that leave time to save.
#[cfg(unix)]
const WAYS_OUT: [fn(&mut crate::support::Running); 3] = [
    |game| game.send("quit\n"),
    |game| drop(game.child.stdin.take()),
    |game| crate::support::interrupt(game.child.id()),
];

#[cfg(unix)]
#[test]
fn a_move_that_could_not_be_saved_is_saved_at_leaving() {
    for leave in WAYS_OUT {
        let sandbox = Sandbox::new();
        let (games, aside) = (sandbox.home.join("games"), sandbox.home.join("aside"));
        let mut game = sandbox.start("play");
        game.send("c3\n");
        game.read_until("AI claims");
        fs::rename(&games, &aside).unwrap();
        fs::write(&games, "a file in the way").unwrap();
        game.send("b4\n");
        game.read_until("AI claims");
        fs::remove_file(&games).unwrap();
        fs::rename(&aside, &games).unwrap();
        leave(&mut game);
        game.wait();
        assert_has!(sandbox.ok("show --as link", ""), "c3c4b4c2\n");
    }
}

#[cfg(unix)]
#[test]
fn a_game_outlives_the_deletion_of_its_data_folder() {
    for leave in WAYS_OUT {
        let sandbox = Sandbox::new();
        let mut game = sandbox.start("play");
        for (cell, link) in [("c3\n", "c3c4\n"), ("b4\n", "c3c4b4c2\n")] {
            game.send(cell);
            game.read_until("AI claims");
            assert_has!(sandbox.ok("show --as link", ""), link);
            assert_has!(sandbox.error("play --resume", 1), "open in another window");
            fs::remove_dir_all(&sandbox.home).unwrap();
        }
        leave(&mut game);
        game.wait();
        assert_has!(sandbox.ok("show --as link", ""), "c3c4b4c2\n");
    }
}

#[test]
fn progress_and_settings_that_could_not_be_saved_are_saved_at_the_end() {
    let sandbox = Sandbox::new();
    fs::write(&sandbox.home, "a file in the way").unwrap();
    let mut menu = sandbox.start("--seed 1");
    menu.send("8\np\nhint\nquit\nq\n10\n10\nBen\n10\n\n");
    menu.read_until("10) Name: Ben");
    fs::remove_file(&sandbox.home).unwrap();
    menu.send("6\n");
    menu.wait();
    let read = |name| fs::read_to_string(sandbox.home.join(name)).unwrap();
    assert_has!(read("progress.json"), "\"ada\"", "\"tried\": 1");
    assert_has!(read("settings.conf"), "name = \"Ben\"");
}

#[test]
fn a_menu_stores_a_choice_that_another_menu_has_since_changed() {
    let sandbox = Sandbox::new();
    sandbox.ok("", "10\n10\nAda\n");
    let mut first = sandbox.start("");
    first.send("10\n\n");
    first.read_until("Name: Ada");
    sandbox.ok("", "10\n10\nBen\n");
    first.send("10\n10\nAda\n6\n");
    first.wait();
    assert_has!(sandbox.ok("", "10\n"), "Name: Ada");
}

#[test]
fn runs_that_share_a_data_folder_keep_each_others_updates() {
    let sandbox = Sandbox::new();
    sandbox.write("read.txt", "board: ../.. R");
    let names: Vec<String> = (0..12).map(|number| format!("Player{number}")).collect();
    std::thread::scope(|scope| {
        for name in &names {
            scope.spawn(|| sandbox.ok(&format!("learn read.txt --name {}", *name), ""));
        }
    });
    let progress = fs::read_to_string(sandbox.home.join("progress.json")).unwrap();
    assert_eq!(progress.matches("read.txt").count(), names.len(), "{progress}");
    assert_eq!(listing(&sandbox.home), ["progress.json"]);
}

#[test]
fn what_cannot_be_read_is_named() {
    let sandbox = Sandbox::new();
    // Unlike permissions, these stop the superuser too.
    fs::create_dir_all(sandbox.home.join("settings.conf")).unwrap();
    fs::write(sandbox.home.join("games"), "").unwrap();
    let warning = format!("warning: skipped {}: ", sandbox.home.join("games").display());
    for (arguments, input) in [("scores", ""), ("show", ""), ("play --resume", ""), ("", "9\n")] {
        assert_has!(sandbox.run(arguments, input).err, warning);
    }
    let warning =
        format!("warning: cannot read {}: ", sandbox.home.join("settings.conf").display());
    for arguments in ["", "play", "learn"] {
        assert_has!(sandbox.run(arguments, "").err, warning);
    }
}

#[test]
fn a_game_that_cannot_be_unranked_is_named_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.ok("play", "c3\n");
    let name = &listing(&sandbox.home.join("games"))[0];
    fs::create_dir(sandbox.home.join(format!("games/.{name}.lock"))).unwrap();
    for command in ["review", "show --explain", "solve"] {
        assert_has!(sandbox.error(command, 1), "cannot mark", format!("{name}: "), "os error");
    }
}

#[test]
fn a_later_run_clears_the_drafts_of_a_killed_one() {
    let sandbox = Sandbox::new();
    let folders = [&sandbox.folder, &sandbox.home, &sandbox.home.join("games")];
    let drafts = folders.map(|folder| folder.join(".hex-Ab12Cd.tmp"));
    fs::create_dir_all(folders[2]).unwrap();
    drafts.iter().for_each(|draft| fs::write(draft, "half").unwrap());
    sandbox.ok("play", "c3\n");
    assert_eq!(drafts.map(|draft| draft.exists()), [false; 3]);
}

#[test]
fn a_name_is_one_player_however_its_accents_are_typed() {
    let (composed, decomposed) = ("Zo\u{eb}", "Zoe\u{308}");
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("play --name {composed}"), WIN);
    // Earlier versions stored a name as it was typed.
    let game = sandbox.home.join("games").join(&listing(&sandbox.home.join("games"))[0]);
    fs::write(&game, fs::read_to_string(&game).unwrap().replace(composed, decomposed)).unwrap();
    let players =
        json!({ composed: { "lessons": ["connect"] }, decomposed: { "lessons": ["bridge"] } });
    let progress = json!({ "format": 1, "players": players });
    fs::write(sandbox.home.join("progress.json"), progress.to_string()).unwrap();

    for name in [composed, decomposed] {
        assert_has!(sandbox.ok(&format!("play --name {name}"), WIN), "won this very game before");
        assert_eq!(sandbox.ok(&format!("learn --name {name}"), "").matches("(done)").count(), 2);
    }
    assert_eq!(points(&sandbox), [(composed.to_owned(), 100)]);
}

/// tests/data/home-1 was written by the first release, and must never be changed.
#[test]
fn a_data_folder_of_format_1_opens_whole() {
    let sandbox = Sandbox::new();
    for folder in ["", "games"] {
        fs::create_dir(sandbox.home.join(folder)).unwrap();
        for entry in fs::read_dir(data(&format!("home-1/{folder}"))).unwrap().flatten() {
            if entry.path().is_file() {
                fs::copy(entry.path(), sandbox.home.join(folder).join(entry.file_name())).unwrap();
            }
        }
    }
    let first = &sandbox.json("scores --json")["players"][0];
    assert_eq!((&first["name"], &first["points"]), (&json!("Zoë]"), &json!(200)));
    snapshot!("scores", sandbox.ok("scores", ""));
    assert_has!(sandbox.ok("learn", ""), "1) Connect (done)");
    let out = sandbox.ok("", "9\n");
    snapshot!(
        "past_games",
        out.split("\n\n").find(|screen| screen.starts_with("My Games")).unwrap()
    );
    assert_has!(
        sandbox.ok("play --resume", "link\n"),
        "using Dijkstra",
        "unranked: a move was taken back",
        "#7c1,d4:s"
    );
}
