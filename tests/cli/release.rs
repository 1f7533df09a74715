//! What a release stored still opens whole. The folders tests/data/home-N and tests/data/release-N
//! hold format N as its release wrote it, and must never be changed.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Sandbox, data, listing};

fn copy_files(fixture: &str, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let paths = fs::read_dir(data(fixture)).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.is_file()) {
        fs::copy(&path, folder.join(path.file_name().unwrap())).unwrap();
    }
}

#[test]
fn every_saved_game_is_written_back_as_it_was() {
    // The version may change, and with it where lines break.
    let body = |sgf: &str| sgf.split_once("SZ[").unwrap().1.replace('\n', "");
    for folder in ["home-1/games", "home-2/games", "home-2/studies"].map(data) {
        for name in listing(folder.as_ref()) {
            let stored = fs::read_to_string(format!("{folder}/{name}")).unwrap();
            assert_eq!(body(&Sandbox::new().ok("show - --as sgf", &stored)), body(&stored));
        }
    }
}

#[test]
fn a_clock_a_rank_a_remote_game_and_a_study_go_on_from_where_they_were() {
    let sandbox = Sandbox::new();
    for folder in ["", "games", "studies"] {
        copy_files(&format!("home-2/{folder}"), &sandbox.home.join(folder));
    }
    let player = &sandbox.json("scores --json")["players"][0];
    assert_eq!((&player["name"], &player["rating"]), (&json!("Zoë"), &json!(361)));
    assert_eq!(player["record"], json!([{ "level": "rank-5", "size": 5, "wins": 0, "losses": 1 }]));
    assert_has!(
        sandbox.ok("play --resume", "d2\ne1\nb5\n"),
        "Red 5:06, Blue 5:06",
        "Zoë earns 100 points"
    );
    assert_has!(sandbox.ok("play --remote 9c1,c3e5", "g7\n"), "link to Bo", "#9c1,c3e5g7");
    assert_has!(
        sandbox.ok("analyze --resume --nodes 1", "start\nvariation 2\n"),
        "The centre wins.",
        "A corner [worse]."
    );
}

#[test]
fn a_match_with_a_rank_resumes() {
    let sandbox = Sandbox::new();
    copy_files("release-2/match-ranks", &sandbox.folder.join("m"));
    let run = sandbox.run("match rank-3 easy --size 5 --threads 1 --save m --games 10 --json", "");
    assert_eq!(run.err, "Resuming after 4 games.\n");
    // The release gives this score when it plays all ten.
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["score"], 0.6);
}

#[test]
fn solved_puzzles_lead_to_the_next_grade_and_outlast_new_progress() {
    let sandbox = Sandbox::new();
    fs::create_dir(&sandbox.home).unwrap();
    let file = sandbox.home.join("progress.json");
    fs::copy(data("release-1/progress.json"), &file).unwrap();
    assert_has!(sandbox.ok("puzzle --name Ann", ""), "Puzzle: grade 2");
    let board = sandbox.ok("puzzle --name Ben --grade 1 --seed 1", "");
    let position = board.lines().find_map(|line| line.strip_prefix("Position: ")).unwrap();
    let solution = sandbox.json(&format!("solve '{position}' --json"));
    sandbox.ok("puzzle --name Ben --grade 1 --seed 1", solution["best_move"].as_str().unwrap());
    let progress: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    for (name, count) in [("Ann", 5), ("Ben", 1)] {
        let expected = json!({ "tried": count, "solved": count });
        assert_eq!(progress["players"][name]["puzzles"]["1"], expected);
    }
}

#[test]
fn a_lesson_file_is_taught_to_its_end() {
    let command = format!("learn '{}'", data("release-1/lesson.txt"));
    assert_has!(
        Sandbox::new().ok(&command, "\nb2\n\nb3\nc1\nb1\n"),
        "The centre, 1 of 3",
        "* look here",
        "whoever moves first can win.",
        "There are five.",
        "Both edges were within reach.",
        "Lesson finished."
    );
}

#[test]
fn a_match_folder_resumes_with_its_seed_results_and_times() {
    let sandbox = Sandbox::new();
    copy_files("release-1/match-levels", &sandbox.folder.join("m"));
    let resume = |games| {
        let conditions = "easy medium --size 5 --threads 1 --adjudicate --save m --json";
        let run = sandbox.run(&format!("match {conditions} --games {games}"), "");
        assert_eq!(run.err, "Resuming after 4 games.\n");
        serde_json::from_str::<Value>(&run.out).unwrap()
    };
    let stored = resume(4);
    assert_eq!((&stored["seed"], &stored["score"]), (&json!(1), &json!(0.25)));
    assert_eq!(stored["a"], json!({ "name": "easy", "wins": 1, "seconds_per_move": 5.5e-6 }));
    assert_eq!(stored["b"], json!({ "name": "medium", "wins": 3, "seconds_per_move": 7e-6 }));
    // The release gives this score when it plays all ten.
    assert_eq!(resume(10)["score"], 0.3);
}

#[test]
fn a_match_folders_faults_are_still_listed() {
    let sandbox = Sandbox::new();
    copy_files("release-1/match-faults", &sandbox.folder.join("m"));
    let conditions = "--size 4 --games 2 --pie --threads 1 --move-time 0.5 --setup-b 'be quick'";
    assert_has!(
        sandbox.run(&format!("match hard 'gtp:sh engine.sh' {conditions} --save m"), "").out,
        "Not counted: 2 games",
        "game 1: B died at 'genmove white'",
        "game 2: B died at 'genmove black'"
    );
}
