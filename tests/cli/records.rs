//! `hex show`: every dialect in, every form out.

use std::fs;

use crate::support::{Sandbox, data, eventually, listing};

#[test]
fn each_record_gives_its_board_and_keeps_it_through_sgf() {
    let sandbox = Sandbox::new();
    let table = fs::read_to_string(data("records/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len() + 1, listing(data("records").as_ref()).len());
    for row in rows {
        let file = fs::read(data(&format!("records/{}", row[0]))).unwrap();
        let rewritten = sandbox.run("show - --as sgf", &file).out;
        for input in [&file[..], rewritten.as_bytes()] {
            assert_eq!(sandbox.run("show - --as position", input).out.trim(), row[1], "{}", row[0]);
            assert_has!(sandbox.run("show -", input).out, row[2]);
        }
    }
}

#[test]
fn links_lists_and_positions_are_games() {
    let sandbox = Sandbox::new();
    for (game, position) in [
        ("https://hexworld.org/board/#3r9c1,b1:sc3", ".../B../..R B"),
        ("hexworld.org/board/#3nm,b1%3ASc3:p:p", ".R./.../..B R"),
        ("https://hexworld.org/board/#3c1,:pb2", ".../.B./... R"),
        ("http://trmph.com/hex/board#3,a3b2", ".../.B./R.. R"),
        ("'1. b1 2. swap 3.c3 4. resign' --size 3", ".../B../..R B"),
        ("'B1, C3' --size 3 --move 1", ".R./.../... B"),
        ("'r../.../..b b'", "R../.../..B B"),
    ] {
        assert_eq!(
            sandbox.ok(&format!("show {game} --as position"), "").trim(),
            position,
            "{game}"
        );
    }
    sandbox.write("c3", "(;SZ[2];B[a1])");
    assert_eq!(sandbox.ok("show c3 --as position", ""), "R./.. B\n");
}

#[test]
fn links_follow_hexworlds_grammar() {
    let sandbox = Sandbox::new();
    for (moves, link) in [
        (";B[c2];W[swap-pieces];B[a1];W[resign]", "c2:sa1:rw"),
        (";B[c2];W[swap-sides];W[a1]", "c2:Sa1"),
        ("PL[W];W[c2];B[a1]", ":pc2a1"),
        ("PL[W];W[c2];B[swap-pieces];W[a1]", "b3a1"),
        (";B[a1];B[a2]", "a1:pa2"),
    ] {
        let out = sandbox.ok("show - --as link", &format!("(;GM[11]SZ[5]{moves})"));
        assert_eq!(out, format!("https://hexworld.org/board/#5c1,{link}\n"));
    }
    assert_has!(sandbox.error("show 'R./.. B' --as link", 1), "set-up stones");
}

#[test]
fn sgf_keeps_variations_comments_and_unknown_properties() {
    let out = Sandbox::new().ok(&format!("show '{}' --as sgf", data("records/variations.sgf")), "");
    let body = "SZ[3]ZZ[one][two];B[b2]C[a \\] and a \\\\\nsecond line](;W[a1]LB[a1:x];B[a3])(;W[c3];B[c3])(;W[z99]))";
    assert_has!(out.replace("\n;", ";"), body);
}

#[test]
fn values_keep_their_escaped_colons_and_their_paired_brackets() {
    let sandbox = Sandbox::new();
    let escapes = "LB[a1:x\\:y][b1:é\\:]ZZ[a\\:b:c]";
    assert_has!(sandbox.ok("show - --as sgf", &format!("(;SZ[3];B[a1]{escapes})")), escapes);
    assert_has!(sandbox.ok("show -", "(;SZ[3];B[a1]C[Ann [3k]: 1\\:0])"), "Ann [3k]: 1:0");
}

#[test]
fn the_writer_decides_who_moves_after_set_up_stones() {
    for (application, nodes, mover) in [
        ("HexGui:0.10.GIT", ";B[c3];AB[a1]", "R"),
        ("HexGui:0.11", ";AB[a1]", "R"),
        ("HexGui:0.10", ";AB[a1]PL[W]", "B"),
        ("HexGui:0.9.0", ";AB[a1]", "B"),
        ("HexGui:1.0.200", ";AB[a1]", "B"),
    ] {
        let sgf = format!("(;AP[{application}]SZ[3]{nodes})");
        assert!(Sandbox::new().ok("show - --as position", &sgf).trim().ends_with(mover), "{sgf}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn input_under_the_size_limit_is_read_or_refused_within_a_gigabyte() {
    let sandbox = Sandbox::new();
    let filled = |part: &str| part.repeat(63_000_000 / part.len());
    for (start, middle, end, message) in [
        ("(;SZ[5];B[a1]", filled("(;W[b2];B[c3])"), ")", "limit of 1 million"),
        ("(;XX", filled("[]"), ")", "limit of 1 million"),
        ("(;", filled(";B[]"), ")", "limit of 1 million"),
        ("(;C[", filled("\n"), "])", "limit of 10 MB"),
        ("(;", filled("AB[aa:ss]"), "GM[11])", "limit of"),
        ("", "pass ".repeat(1_000_001), "", "limit of 1 million"),
        ("3c1,", ":p".repeat(1_000_001), "", "limit of 1 million"),
        ("(;SZ[3]", ";B[]C[x]".repeat(499_999), ")", ""),
    ] {
        sandbox.write("big", [start, &middle, end].concat());
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -v 1048576; exec \"$0\" show big", crate::support::HEX]);
        let run = shell.current_dir(&sandbox.folder).output().unwrap();
        assert_eq!(run.status.code(), Some(i32::from(!message.is_empty())), "{start}");
        assert_has!(String::from_utf8_lossy(&run.stderr), message);
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_cause_and_place() {
    let sandbox = Sandbox::new();
    for (input, message) in [
        ("(;GM[1]SZ[19];B[pd])", "line 1: this is not Hex"),
        ("(;SZ[19];B[pd];W[dp])", "this is not Hex"),
        ("(;FF[4]EV[havannah.ch.1]SZ[8]SO[http://www.littlegolem.com];W[D4])", "this is not Hex"),
        ("(;FF[4]EV[twixt.ch.1]SZ[12]SO[http://www.littlegolem.com])", "this is not Hex"),
        ("(;FF[4]EV[reversi.ld.1]SZ[8];W[dd])", "this is not Hex"),
        ("(;FF[4]EV[null]SO[https://www.littlegolem.net];B[j10])", "this is not Hex"),
        ("(;FF[4]EV[null]SZ[8]RU[LG];W[resign])", "this is not Hex"),
        ("(;SZ[5];B[a1]C[nice :] move];W[b1])", "a ']' inside a value ends it early, before 'move"),
        ("(;SZ[5];B[a1]C[nice :]) move];W[b1])", "a ']' inside a value ends the record early"),
        ("(;SZ[5];B[a1](W[b1]))", "a ';' is missing before 'W[b1]"),
        ("SZ[5];B[a1];W[b1]", "no '(;' opens it"),
        ("(;SZ[6:5])", "the board must be square"),
        ("(;SZ[20])", "2 to 19"),
        ("(;SZ[5]\n;B[a1]\n;W[a1])", "line 3: move 2: A1 is already occupied"),
        ("(;SZ[5];B[f1])", "move 1: F1 is off the 5x5 board"),
        ("(;SZ[5]AB[a9])", "set-up stones: A9 is off"),
        ("(;SZ[5];B[a1];W[b1];B[swap])", "move 3: a swap is only possible"),
        ("(;SZ[5];B[a1]W[b1])", "two moves"),
        ("(;SZ[5];B[a1]", "ends before its closing"),
        ("(;SZ[5];B[a1]);W[b1])", "moves follow"),
        ("https://hexworld.org/board/#6x5,a1", "square"),
        ("http://trmph.com/hex/board#13,a2a2", "programs disagree"),
        ("(;SZ[5];B[c3]);C[x]W[b2])", "moves follow"),
        ("(;SZ[5];B[c3]) W[b2])", "moves follow"),
        ("c2 swap swap", "move 3: a swap is only possible"),
        ("c2 d2 e2 swap-sides", "move 4: a swap is only possible"),
        ("f6 banana", "move 2: 'banana' is not a cell"),
        ("", "empty"),
    ] {
        let run = sandbox.run("show -", input);
        assert_eq!((run.code, &*run.out), (1, ""), "{input}");
        assert_has!(run.err, message);
    }
    assert_has!(sandbox.error("show missing.sgf", 1), "cannot read missing.sgf");
    assert_has!(sandbox.error("show f6 --move 2", 1), "has 1 move");
    assert_has!(sandbox.run("show -", vec![b' '; (64 << 20) + 1]).err, "64 MB");
}

#[test]
fn a_drawing_given_as_a_game_is_called_one() {
    let sandbox = Sandbox::new();
    for game in ["(;SZ[2];B[a1])", "(;SZ[13]PB[Ann]PW[Bo];B[a1])"] {
        for file in ["board.png", "board.svg", "board.txt"] {
            sandbox.ok(&format!("show - -o {file}"), game);
            assert_has!(sandbox.error(&format!("show {file}"), 1), "it is only a drawing");
        }
    }
}

#[test]
fn a_collection_gives_its_first_game_and_a_note() {
    let sandbox = Sandbox::new();
    let file = data("records/little-golem-collection.hsgf");
    assert_has!(sandbox.run(&format!("show '{file}'"), "").err, "first of 3 games");
    assert_eq!(sandbox.ok(&format!("show '{file}' --game 3 --as position"), ""), ".../.../..R B\n");
    assert_has!(sandbox.error(&format!("show '{file}' --game 4"), 1), "holds 3 games");
}

#[test]
fn names_and_comments_cannot_steer_the_terminal() {
    for form in ["board", "sgf", "svg"] {
        let out = Sandbox::new().ok(
            &format!("show - --as {form}"),
            "(;PB[\x1b[31mX\u{202e}\u{2067}]SZ[3];B[a1]C[\x1b]0;t\x07])"
                .replace("\x1b]", "\x1b\\]")
                .as_str(),
        );
        assert!(
            out.contains("[31mX") && !out.contains(['\x1b', '\x07', '\u{202e}', '\u{2067}']),
            "{out}"
        );
    }
}

#[test]
fn watch_follows_renames_and_rewrites_and_outlasts_bad_moments() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", "(;SZ[3];B[a1])");
    let mut watch = sandbox.start("show game.sgf --watch -o out.svg");
    watch.read_until("Red plays A1");
    sandbox.write("draft", "(;SZ[3];B[a1];W[b2])");
    fs::rename(sandbox.folder.join("draft"), sandbox.folder.join("game.sgf")).unwrap();
    watch.read_until("Blue plays B2");
    sandbox.write("game.sgf", "(;SZ[3];B[a");
    let mut warning = String::new();
    std::io::BufRead::read_line(
        &mut std::io::BufReader::new(watch.child.stderr.as_mut().unwrap()),
        &mut warning,
    )
    .unwrap();
    assert_has!(warning, "waiting for a change");
    assert_has!(sandbox.read("out.svg"), "Blue plays B2");
    fs::remove_file(sandbox.folder.join("game.sgf")).unwrap();
    sandbox.write("game.sgf", "(;SZ[3];B[c3])");
    assert!(eventually(|| sandbox.read("out.svg").contains("Red plays C3")));
}

#[test]
fn watch_with_no_game_follows_play_into_the_next_game() {
    let sandbox = Sandbox::new();
    sandbox.ok("play", "c3\n");
    let mut watch = sandbox.start("show --watch");
    watch.read_until("Blue plays C4");
    sandbox.ok("play --two-players", "e5\n");
    watch.read_until("Red plays E5");
}

#[test]
fn the_input_is_never_written_over() {
    let sandbox = Sandbox::new();
    let collection = "(;SZ[3];B[a1])(;SZ[3];B[b2])";
    sandbox.write("two.sgf", collection);
    for command in ["show", "review"] {
        assert_has!(
            sandbox.error(&format!("{command} two.sgf -o ./two.sgf"), 2),
            "the game's own file"
        );
    }
    assert_eq!(sandbox.read("two.sgf"), collection);
}

#[test]
fn odd_white_space_stays_white_space() {
    assert_has!(Sandbox::new().ok("show - --as sgf", "(;RE[W\x0c])"), "RE[W ]");
}
