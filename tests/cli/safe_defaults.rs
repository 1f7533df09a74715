//! With no option given, a person's files keep all that they hold, and answers are right.

use std::fs;

use crate::support::{Dice, Sandbox, data, listing};

/// `record` with a `MARK` in something that people and other programs put in their files.
fn marked(record: &[u8], dice: &mut Dice) -> Vec<u8> {
    let node_ends =
        (1..record.len()).filter(|&at| matches!(record[at - 1..=at], [b']', b';' | b')']));
    let node_ends: Vec<usize> = node_ends.chain([record.len()]).collect();
    let in_a_node = node_ends[dice.below(node_ends.len())];
    let additions: [(usize, &[u8]); 10] = [
        (0, b"Dear MARK,\n"),
        (record.len(), b"\nYours, MARK\n"),
        (record.len(), b"\n(;SZ[3]C[MARK])"),
        (record.len(), b" {MARK}"),
        (in_a_node, b"C[MARK]"),
        (in_a_node, b"C[one][MARK]"),
        (in_a_node, b"C[one]C[MARK]"),
        (in_a_node, b"ZZ[MARK]"),
        (in_a_node, b"LB[a1:MARK]"),
        (in_a_node, b"C[MARK\xe9]"),
    ];
    let (at, addition) = additions[dice.below(additions.len())];
    [&record[..at], addition, &record[at..]].concat()
}

#[test]
fn opening_and_saving_any_kind_of_record_loses_nothing() {
    let (sandbox, mut dice, mut replaced) = (Sandbox::new(), Dice::new(1), 0);
    let files = listing(data("records").as_ref()).into_iter().filter(|name| name != "expected.tsv");
    let files = files.map(|name| fs::read(data(&format!("records/{name}"))).unwrap());
    let texts = ["1. b2 {the centre} c1", "3c1,b2(a1)c1 is our game", "# A note.\nR../.../... B"];
    for record in files.chain(texts.map(Vec::from)) {
        for _ in 0..3 {
            let before = marked(&record, &mut dice);
            sandbox.write("game.sgf", &before);
            sandbox.run("analyze game.sgf --nodes 1", "save\n");
            let after = fs::read(sandbox.folder.join("game.sgf")).unwrap();
            if after != before {
                replaced += 1;
                let text = String::from_utf8(after.clone()).unwrap();
                assert!(text.contains("MARK") && !text.contains('\u{fffd}'), "{text}");
                // The header's order means nothing.
                let values = |bytes| {
                    let sgf = sandbox.run("show - --as sgf", bytes).out.replace('\n', "");
                    let mut values = Vec::from_iter(sgf.split(']').map(str::to_owned));
                    values.sort();
                    values
                };
                assert_eq!(values(&after), values(&before));
            }
        }
    }
    assert!(replaced > 10, "{replaced}");
}

#[test]
fn a_result_outlasts_a_move_that_was_added_and_deleted() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;SZ[3]RE[B+Time];B[a1])");
    sandbox.ok("analyze a.sgf --nodes 1", "b2\ndelete\nsave\n");
    assert_has!(sandbox.read("a.sgf"), "AP[hexboard", "RE[B+Time];B[a1])");
}

#[test]
fn a_stray_byte_costs_only_itself() {
    let sandbox = Sandbox::new();
    let bytes = ["(;SZ[3]PB[山田]PW[Zo".as_bytes(), b"\xeb];B[b2])"].concat();
    sandbox.write("a.sgf", &bytes);
    let run = sandbox.run("show a.sgf", "");
    assert_has!(run.out, "Red: 山田   Blue: Zo\u{fffd}", "Red plays B2");
    assert_has!(run.err, "not UTF-8");
    sandbox.run("analyze a.sgf --nodes 1", "a1\nsave\n");
    assert_eq!(fs::read(sandbox.folder.join("a.sgf")).unwrap(), bytes);
}

#[test]
fn lines_of_the_settings_that_were_not_changed_keep_their_bytes() {
    let sandbox = Sandbox::new();
    let (file, kept) =
        (sandbox.home.join("settings.conf"), b"# Zo\xc3\xab's caf\xe9\r\nsize=7\r\n");
    fs::create_dir(&sandbox.home).unwrap();
    fs::write(&file, [&kept[..], "name = Zoë\r\n".as_bytes()].concat()).unwrap();
    assert_has!(sandbox.run("", "10\n10\nBen\n6\n").out, "Name: Zoë");
    let written = fs::read(file).unwrap();
    assert_eq!(written.strip_prefix(kept).map(<[u8]>::trim_ascii), Some(&b"name = \"Ben\""[..]));
}

#[test]
fn an_output_replaces_a_picture_but_a_game_only_when_forced() {
    let (sandbox, games) = (Sandbox::new(), "(;SZ[3];B[a1])(;SZ[3];B[b1])");
    sandbox.write("all.sgf", games);
    for command in ["show b2", "review b2"] {
        assert_has!(sandbox.error(&format!("{command} --size 3 -o all.sgf"), 1), "--force");
        assert_eq!(sandbox.read("all.sgf"), games);
    }
    sandbox.ok("show b2 -o all.sgf --force", "");
    assert_has!(sandbox.read("all.sgf"), ";B[b2])");
    for cell in ["B2", "C3"] {
        sandbox.ok(&format!("show {cell} -o a.svg"), "");
        assert_has!(sandbox.read("a.svg"), format!("plays {cell}"));
    }
}

#[test]
fn a_long_comment_is_taken_whole_or_refused() {
    let (sandbox, long) = (Sandbox::new(), "x".repeat(3000));
    let input = format!("comment {long}\ncomment {}\n", "y".repeat(30_000));
    assert_has!(sandbox.ok("analyze --size 3 --nodes 1", &input), "at most 16 KB");
    assert_has!(sandbox.stored("studies"), format!("C[{long}]"));
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_sizes_is_a_failed_save() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.start_under("sh -c 'ulimit -f 0; exec \"$0\" \"$@\"'", "play");
    game.send("c3\nquit\n");
    game.read_until("This game is not saved");
}

#[test]
fn a_review_of_a_review_replaces_our_words_and_keeps_the_persons() {
    let sandbox = Sandbox::new();
    sandbox.write("0.sgf", "(;SZ[4];B[c2]C[Mine.];W[b3];B[a1];W[c3];B[resign])");
    sandbox.ok("review 0.sgf -o 1.sgf --move-time 60", "");
    sandbox.ok("review 1.sgf -o 2.sgf --move-time 60", "");
    assert_has!(sandbox.read("1.sgf"), "C[Mine.", "Throws away the win");
    assert_eq!(sandbox.read("2.sgf"), sandbox.read("1.sgf"));
}

#[test]
fn where_a_swap_is_best_the_review_says_so() {
    let sandbox = Sandbox::new();
    for game in ["'c2 swap' --size 4 --move-time 60", "'f6 swap c4' --move-time 0.05"] {
        assert_eq!(sandbox.json(&format!("review {game} --json"))["moves"][1]["best_move"], "swap");
    }
}

#[test]
fn games_are_read_and_written_whole() {
    for (game, ending) in [
        ("9,c2:se5(d6c7)f4g5", ";B[c2];W[swap-pieces](;B[e5];W[f4];B[g5])(;B[d6];W[c7]))"),
        ("a4 {or https://hexworld.org/board/#11c1,a4f6 } d7", "SZ[11];B[a4];W[d7])"),
        ("https://www.littlegolem.net/a?gid=1\n\n1.b4 2.resign", "RE[B+Resign];B[b4];W[resign])"),
        ("2,a1b1a2", "SZ[2]RE[B+];B[a1];W[b1];B[a2])"),
        ("(;SZ[3]AB[a1]AW[b1]AB[a2])", "SZ[3]AB[a1][a2]AW[b1]PL[W])"),
    ] {
        let sgf = Sandbox::new().ok("show - --as sgf", game).replace('\n', "");
        assert!(sgf.ends_with(ending), "{sgf}");
    }
    let opened = Sandbox::new().run("show - --as position", "(;SZ[2];B[a1]IP[];W[b2])");
    assert_eq!(opened.out, "R./.. B\n");
}

#[test]
fn playing_on_from_a_saved_game_keeps_its_level() {
    let sandbox = Sandbox::new();
    sandbox.ok("play --difficulty easy", "c3\nresign\n");
    assert_has!(sandbox.ok("analyze --nodes 1", "start\nplay\n"), "using Rules of Thumb");
}

#[test]
fn a_link_that_fits_two_games_joins_neither() {
    let sandbox = Sandbox::new();
    for friend in ["Bo", "Cy"] {
        sandbox.ok(&format!("play --remote --opponent {friend}"), "c3\n");
    }
    assert_has!(sandbox.error("play --remote 5c1,c3e5", 1), "Bo", "Cy", "--opponent");
    assert_has!(sandbox.ok("play --remote 5c1,c3e5 --opponent Bo", "a1\n"), "link to Bo");
}

#[test]
fn a_word_that_is_no_command_gets_the_right_message() {
    let out = Sandbox::new().ok("play", "pass\nhnit\nquit\n");
    assert_has!(out, "There is no passing", "Did you mean hint?");
    assert!(!out.contains("Game Over!"), "{out}");
}

#[test]
fn a_pipe_can_import_its_first_game() {
    let sandbox = Sandbox::new();
    sandbox.ok("", "9\nimport 4c1,b2c3\n");
    assert_has!(sandbox.ok("games --sgf", ""), ";B[b2];W[c3])");
}

#[test]
fn the_protocol_takes_what_programs_for_go_send() {
    let input = "boardsize 5\nkomi 0\nkata-analyze b 12.5 maxmoves 3 allow b a1,b2 1\nquit\n";
    let out = Sandbox::new().ok("gtp", input);
    assert!(!out.contains('?') && !out.contains("move c3"), "{out}");
}
