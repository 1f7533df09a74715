//! `hex games`, My Games and the explorer.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::{Sandbox, WIN};

const ARCHIVE: &str = r#"[
{"id":"a","boardsize":5,"moves":"b2 c3 d4","playerRed":"Ann","playerBlue":"Ben","winner":"red","outcome":"resign","startedAt":"2023-04-05T10:00:00Z"},
{"id":"b","boardsize":5,"moves":"d4 c3 b2 a1","playerRed":"Ben","playerBlue":"Ann","winner":"red","outcome":"time","startedAt":"2024-01-02T10:00:00Z"},
{"id":"c","boardsize":5,"moves":"b2 swap-pieces e5","playerRed":"O'Hara]; DROP TABLE games--","playerBlue":"Ann","winner":"blue"},
{"id":"d","boardsize":25,"moves":"a1"},
{"id":"e","boardsize":5,"moves":"a1 a1"},
{"id":"f","boardsize":5,"moves":""}
]"#;

fn imported() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("archive.json", ARCHIVE);
    sandbox.ok("games import archive.json", "");
    sandbox
}

fn total(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.json(&format!("games {flags} --json"))["total"].clone()
}

#[test]
fn an_import_counts_what_it_skips_adds_nothing_twice_and_can_be_taken_back() {
    let (sandbox, mut packed) = (Sandbox::new(), GzEncoder::new(Vec::new(), Compression::fast()));
    packed.write_all(ARCHIVE.as_bytes()).unwrap();
    fs::create_dir_all(sandbox.folder.join("club/old")).unwrap();
    sandbox.write("club/old/archive.json.gz", packed.finish().unwrap());
    sandbox
        .write("club/games.sgf", "(;FF[4]GM[1];B[aa])(;FF[4]SZ[3];B[a1;W(;FF[4]SZ[3]PB[Cy];B[b2])");
    sandbox.write("club/1001", "White places a13.\nBlack swaps.\nWhite times out.\n");
    snapshot!("games_import", sandbox.ok("games import club", ""));
    fs::remove_dir_all(sandbox.folder.join("club")).unwrap();
    snapshot!("games_list", sandbox.ok("games", ""));
    assert_has!(sandbox.ok("games import -", ARCHIVE), "Imported 0 games; 3 already there");
    sandbox.ok("games -o all.sgf", "");
    assert_has!(sandbox.ok("games import all.sgf", ""), "Imported 0 games; 5 already there.");
    assert_has!(sandbox.error("games --size 3 -o all.sgf", 1), "--force");
    assert_has!(sandbox.ok("games undo", ""), "5 games from club");
    assert_eq!(total(&sandbox, ""), 0);
    assert_has!(sandbox.error("games import missing.sgf", 1), "missing.sgf");
}

#[test]
fn a_search_goes_by_player_size_result_date_and_position_among_all_games() {
    let sandbox = imported();
    sandbox.ok("play --name Ann", WIN);
    for (flags, count) in [
        ("", 4),
        ("--player ANN", 4),
        ("--player An", 0),
        ("--player \"O'Hara]; DROP TABLE games--\"", 1),
        ("--player ann --result won", 3),
        ("--result blue", 1),
        ("--size 7", 0),
        ("--since 2024 --until 2024-01", 1),
        ("--position 'b2 c3 d4' --size 5", 2),
        ("--position 5c1,d4", 3),
        ("--position 'd4 swap a1' --size 5", 1),
        ("--position '...../...../..R../..B../..... R'", 1),
    ] {
        assert_eq!(total(&sandbox, flags), count, "{flags}");
    }
    let first = &sandbox.json("games --player ben --json")["games"][0];
    assert_eq!(
        [&first["red"], &first["date"], &first["winner"]],
        [&json!("Ben"), &json!("2024-01-02"), &json!("red")]
    );
}

#[test]
fn the_index_follows_the_files_and_is_made_again_when_it_is_damaged() {
    let sandbox = Sandbox::new();
    sandbox.ok("play", WIN);
    let points = || sandbox.json("scores --json")["players"][0]["points"].clone();
    fs::write(sandbox.home.join("index.db"), "not a database").unwrap();
    assert_eq!(points(), 100);
    let path = &sandbox.files_in("games")[0];
    fs::write(path, fs::read_to_string(path).unwrap().replace("XW[hard]", "XW[easy]")).unwrap();
    assert_eq!(points(), 10);
    fs::write(sandbox.home.join("library.db"), "not a database").unwrap();
    assert_has!(sandbox.error("games", 1), "library.db");
    assert_eq!(fs::read(sandbox.home.join("library.db")).unwrap(), b"not a database");
}

#[test]
fn an_import_that_is_killed_is_finished_by_the_same_command() {
    let sandbox = Sandbox::new();
    let game = |number| format!("(;FF[4]PB[{number}]C[{}];B[a1])\n", "x".repeat(2000));
    let games = String::from_iter((0..2000).map(game));
    let mut import = sandbox.start("games import -");
    import.send(&games);
    import.kill();
    sandbox.ok("games import -", &games);
    assert_eq!(total(&sandbox, "--position a1"), 2000);
    assert_has!(sandbox.ok("games undo", ""), "2000 games");
}

#[test]
fn the_explorer_scores_each_move_and_leads_to_the_games() {
    let lines = "explore\nb2\nexplore ben\ngames\n1\n";
    let out = imported().ok("analyze --size 5 --nodes 10", lines);
    let words = Vec::from_iter(out.split_whitespace()).join(" ");
    assert_has!(
        words,
        "3 games move games won engine B2 3 67%",
        "C3 2 0%",
        "swap 1 100%",
        "2 games of Ben"
    );
    assert_has!(out, "My Games: 2 games with this position of Ben", "Move 1 of 4");
}

#[test]
fn a_persons_games_under_other_names_get_statistics_reviews_and_puzzles() {
    let sandbox = imported();
    sandbox.ok("games import '(;SZ[3]PB[ann]PW[Cy]DT[2024-02-01];B[a1];W[b2];B[resign])'", "");
    assert_has!(sandbox.ok("games me Ann", ""), "ada: 0 games\nAnn: 4 games");
    assert_has!(
        sandbox.ok("games review --limit 1 --nodes 50", ""),
        "4 games to review",
        "1 mistake"
    );
    assert_has!(sandbox.ok("games review --nodes 50", ""), "3 games to review");
    snapshot!("games_stats", sandbox.ok("games stats -o me.svg", ""));
    snapshot!(svg "games_stats_picture", sandbox.read("me.svg"));
    assert_has!(sandbox.ok("puzzle --mine", "b2\n"), "from one of your games", "A1");
}

#[test]
fn a_name_is_the_same_however_its_accents_were_typed() {
    let (sandbox, typed) = (Sandbox::new(), "rene\u{301}");
    sandbox.write(
        "games.sgf",
        "(;SZ[3]PB[René]PW[Renée]RE[B+];B[b2];W[a1])(;SZ[3]PB[Cy]PW[Di]RE[B+];B[a2])",
    );
    sandbox.ok("games import games.sgf", "");
    let none = sandbox.run(&format!("games --player {typed} --size 9"), "");
    assert_eq!((none.out.trim(), none.err.trim()), ("0 games.", ""));
    assert_has!(sandbox.ok(&format!("games stats --player {typed} --player Cy"), ""), typed);
    assert_has!(sandbox.ok("analyze --size 3", &format!("explore {typed}\n")), "1 game");
}
