//! The live picture, its viewer, and exported pictures.

use crate::support::{Sandbox, WIN, listing};

const LIVE: &str = "current_hex_board.svg";

#[test]
fn the_picture_follows_the_game_and_nothing_else_is_left() {
    let sandbox = Sandbox::new();
    sandbox.ok("play", "");
    snapshot!(svg "live_empty_5", sandbox.read(LIVE));
    sandbox.ok("play", WIN);
    snapshot!(svg "live_won_5", sandbox.read(LIVE));
    sandbox.ok("play", "c3\nb4\nundo\n");
    assert_has!(sandbox.read(LIVE), "Move 2, Blue plays C4", "<script>");
    assert_eq!(listing(&sandbox.folder), [LIVE]);
}

#[test]
fn exports_carry_no_script() {
    let sandbox = Sandbox::new();
    sandbox
        .ok(&format!("show '{}' -o game.svg", crate::support::data("records/whole-game.sgf")), "");
    let picture = sandbox.read("game.svg");
    assert!(!picture.contains("script"));
    snapshot!(svg "won_11", picture);
    snapshot!(svg "numbered_7", sandbox.ok("show 'c2 swap d4 c5 e5 d6' --size 7 --numbers --as svg", ""));
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.ok("play --name '</text>&\x1b[1m]'", "");
    let svg = sandbox.read(LIVE);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let mut texts = document.descendants().filter_map(|node| node.text());
    assert!(texts.any(|text| text.trim() == "</text>&\u{fffd}[1m]"), "{svg}");
}

#[test]
fn a_second_game_in_the_folder_takes_another_name() {
    let sandbox = Sandbox::new();
    let mut first = sandbox.start("play");
    first.read_until("Live picture");
    assert_has!(
        sandbox.ok("play --size 7", ""),
        "Another game is using",
        "./current_hex_board_2.svg"
    );
    assert_has!(sandbox.read(LIVE), "HEX 5x5");
}

#[test]
fn faults_give_one_warning_and_play_goes_on() {
    for (flags, warning) in [
        ("--svg no/such/folder.svg", "cannot write the picture no/such/folder.svg"),
        ("--viewer no-such-viewer", "cannot start the viewer no-such-viewer"),
    ] {
        let run = Sandbox::new().run(&format!("play {flags}"), WIN);
        assert_has!(run.out, "RED WINS!");
        assert_has!(run.err, warning);
        assert_eq!((run.code, run.err.lines().count()), (0, 1));
    }
}

#[test]
fn a_folder_that_refuses_the_picture_sends_it_to_a_temporary_one() {
    let sandbox = Sandbox::new();
    // Unlike permissions, this stops the superuser too.
    std::fs::create_dir(sandbox.folder.join(LIVE)).unwrap();
    let out = sandbox.ok("play", WIN);
    let path = out.lines().find_map(|line| line.strip_prefix("Live picture: ")).unwrap();
    assert_has!(out, "temporary folder");
    assert_has!(std::fs::read_to_string(path).unwrap(), "RED WINS!");
}

#[cfg(unix)]
#[test]
fn our_viewer_starts_once_on_a_whole_picture_and_is_closed() {
    let sandbox = Sandbox::new();
    sandbox.write("viewer.sh", "cp \"$1\" seen.svg; echo $$ >> pids; exec sleep 600");
    let mut game = sandbox.start("--viewer 'sh viewer.sh'");
    game.send("1\n");
    assert!(crate::support::eventually(|| sandbox.read("pids").ends_with('\n')));
    game.send("quit\n\n1\nquit\n\n6\n");
    assert!(game.child.wait().unwrap().success());
    assert!(sandbox.read("seen.svg").ends_with("</svg>\n"));
    assert!(crate::support::has_ended(&sandbox.read("pids")));
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.svg", "mine");
    let path = sandbox.folder.join("kept.svg");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    for (arguments, code) in [
        ("show c3 -o kept.svg", 1),
        ("solve --size 2 -o kept.svg", 1),
        ("review a1 --size 2 -o kept.svg", 1),
        ("play --svg kept.svg", 0),
    ] {
        let run = sandbox.run(arguments, "");
        assert_has!(run.err, "kept.svg: the file is read-only");
        assert_eq!((run.code, &*sandbox.read("kept.svg")), (code, "mine"), "{arguments}");
    }
}

#[test]
fn the_live_picture_replaces_only_a_picture() {
    let sandbox = Sandbox::new();
    let game = "(;GM[11]SZ[5];B[c3])";
    for (file, contents, command) in [
        ("g.sgf", game, "play --from g.sgf"),
        ("g.svg", game, "play --from ./g.svg"),
        ("lesson.svg", "board: ../.. R", "learn lesson.svg"),
        ("notes.txt", "mine", "puzzle"),
        ("notes.txt", "mine", ""),
    ] {
        sandbox.write(file, contents);
        assert_has!(sandbox.error(&format!("{command} --svg {file}"), 2), "cannot replace", file);
        assert_eq!(sandbox.read(file), contents);
    }
    sandbox.write("picture", "");
    for size in [4, 6] {
        sandbox.ok(&format!("play --size {size} --svg picture"), "");
        assert_has!(sandbox.read("picture"), format!("HEX {size}x{size}"));
    }
}

#[test]
fn an_export_replaces_neither_its_stdin_nor_a_saved_game() {
    let sandbox = Sandbox::new();
    let game = "(;GM[11]SZ[5];B[c3])";
    sandbox.write("g.sgf", game);
    let input = std::fs::File::open(sandbox.folder.join("g.sgf")).unwrap();
    let output = sandbox.command("show - --move 0 -o g.sgf").stdin(input).output().unwrap();
    assert_eq!((output.status.code(), &*sandbox.read("g.sgf")), (Some(1), game));

    sandbox.ok("play", WIN);
    let saved = format!("../home/games/{}", listing(&sandbox.home.join("games"))[0]);
    assert_has!(sandbox.error(&format!("show --move 1 -o {saved}"), 1), "data folder");
    assert_has!(sandbox.read(&saved), "RE[B+]");
}
