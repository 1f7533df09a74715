//! Move lists and links as people type and paste them.

use crate::support::Sandbox;

/// The moves that `input` holds on 4x4, as a link writes them. There must be no note.
fn moves(input: &str) -> String {
    let link = Sandbox::new().ok("show - --size 4 --as link", input);
    link.trim().strip_prefix("https://hexworld.org/board/#4c1,").unwrap().to_owned()
}

#[test]
fn every_way_of_writing_a_list_gives_its_moves() {
    for input in [
        "b1c3d4",
        "B1-C3-D4",
        "b1 -> c3 → d4",
        "1 b1 2 c3 3 d4",
        "1 b1 c3 2 d4",
        "1,b1\n2,c3\n3,d4",
        "0\tb1\r1\tc3\r2\td4",
        "#1 b1 #2 c3 #3 d4",
        "1. b1 1... c3 2: d4",
        "1. b1! c3 ??\n2. d4!?",
        "b1 {too near\nthe edge} c3 d4+",
        "b b1,w c3,b d4",
        "Red: b1, Blue: c3, Red:d4",
        "R b1 B c3 R d4",
        "B[b1] W[c3] B[d4]",
        "[\"b1\", \"c3\", \"d4\"]",
        "b1 c3\nd4 #",
        "b1 c3 d4#",
        "b1, c3, d4.",
        "b1 c3 d4 1-0",
        "b1 c3 d4 *",
        "# 1/2 of https://example.org/club\nb1 c3 # then\nd4",
        "[Site \"https://example.org/\"]\n[Date \"2026/01/02\"]\n\n1. b1 c3 2. d4 1/2-1/2",
    ] {
        assert_eq!(moves(input), "b1c3d4", "{input}");
    }
}

#[test]
fn words_and_colours_keep_their_meaning() {
    for (input, expected) in [
        ("b b1,w c3,b resign,W", "b1c3:rb"),
        ("b1swapc3pass", "b1:sc3:p"),
        ("b1:sc3", "b1:sc3"),
        ("b1 Swap-Sides c3 resigns.", "b1:Sc3:rb"),
        ("b b1 w swap w c3", "b1:Sc3"),
        ("w b1 b c3", ":pb1c3"),
        ("B b1 R c3", ":pb1c3"),
    ] {
        assert_eq!(moves(input), expected, "{input}");
    }
}

#[test]
fn a_header_gives_names_and_the_size_and_starts_a_game() {
    let games = "[BLUE \"Bo\"]\n[RED \"Ann\"]\n\n 1. b1 c3\n\n[Size \"2\"]\n1. a2";
    let first = Sandbox::new().run("show - --size 4", games);
    assert_has!(first.out, "Red: Ann   Blue: Bo", "Move 2, Blue plays C3");
    assert_has!(first.err, "first of 2 games");
    assert_eq!(Sandbox::new().ok("show - --game 2 --as position", games), "../R. B\n");
}

#[test]
fn a_list_that_could_be_misread_is_refused_and_the_message_says_what_to_do() {
    for (game, message) in [
        (
            "a13 g7",
            "A13 is off the 11x11 board; give the board's size, which is at least --size 13",
        ),
        ("l1 a14", "at least --size 14"),
        ("13 a1 g7", "13 is not a cell, nor this move's number"),
        ("b1 b 2", "2 is not a cell"),
        ("b1 w", "a colour is named, but no move"),
        ("b1 1-0 c3", "moves follow the game's result"),
        ("b1 (swap) c3", "'(swap)' is not a cell"),
        ("# nothing", "empty"),
        ("https://playhex.org/games/b9113964", "download the game's SGF from PlayHex"),
        ("playhex.org/games/b9113964", "download the game's SGF from PlayHex"),
        ("https://www.littlegolem.net/jsp/game/game.jsp?gid=1", "SGF from Little Golem"),
        ("www.littlegolem.net/jsp/game/game.jsp?gid=1", "SGF from Little Golem"),
        ("https://hexworld.org/board/", "copy the whole link"),
        ("https://example.org/game#4,a1", "only HexWorld and trmph links"),
        ("http://trmph.com/havannah/board#8,d4", "this is not Hex"),
    ] {
        assert_has!(Sandbox::new().error(&format!("show '{game}'"), 1), message);
    }
}

#[test]
fn a_link_is_found_whatever_surrounds_it() {
    for input in [
        "4r9c1,b1c3",
        "#4c1,b1c3",
        "4,b1c3",
        "See 4c1,b1c3.",
        "https://hexworld.org/board/#4c1, b1c3",
        "\"https://trmph.com/hex/board#4\",\"b1c3\"",
        "[our game](https://hexworld.org/board/#4c1,b1c3), on https://playhex.org/",
        "https://example.org/ has <a href=\"https://hexworld.org/board/%234c1%2Cb1c3\">it</a>",
        "Look at https://hexworld.org/board/#4c1,b1c3, it is short!",
    ] {
        assert_eq!(moves(input), "b1c3", "{input}");
    }
}

#[test]
fn several_links_are_a_collection() {
    let first = "https://trmph.com/hex/board#2,b1";
    for rest in
        ["\nhttps://trmph.com/hex/board#2,a1", ",https://hexworld.org/board/#2,a1", " 2c1,a1"]
    {
        let (sandbox, input) = (Sandbox::new(), format!("{first}{rest}"));
        let run = sandbox.run("show - --as position", &input);
        assert_eq!(run.out, ".R/.. B\n");
        assert_has!(run.err, "first of 2 games");
        assert_eq!(sandbox.ok("show - --game 2 --as position", &input), "R./.. B\n");
    }
}

#[test]
fn the_moves_after_a_links_cursor_are_kept() {
    let sandbox = Sandbox::new();
    for (moves, shown) in [("b1,c3a2", ".R./.../... B\n"), (",b1c3a2", ".../.../... R\n")] {
        let link = format!("https://hexworld.org/board/#3c1,{moves}");
        let sgf = sandbox.run(&format!("show {link} --as sgf"), "").out;
        for input in [&link, &sgf] {
            let run = sandbox.run("show - --as position", input);
            assert_eq!(run.out, shown);
            assert_has!(run.err, "of its 3 moves; --move 3");
            assert_eq!(sandbox.run("show - --as link", input).out.trim(), link);
            assert_eq!(sandbox.ok("show - --move 2 --as position", input), ".R./.../..B R\n");
        }
        let review = sandbox.json(&format!("review {link} --move-time 0.01 --json"));
        assert_eq!(review["moves"][2]["move"], "A2");
    }
}
