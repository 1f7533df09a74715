//! `hex play` through pipes.

use crate::support::{Sandbox, WIN};

fn replies(transcript: &str) -> String {
    let claims = transcript.lines().filter_map(|line| line.strip_prefix("AI claims cell "));
    claims.collect::<String>().replace('.', " ").trim().to_owned()
}

#[test]
fn the_originals_two_games_go_the_same_way() {
    let first = Sandbox::new().ok("play", WIN);
    assert_eq!(replies(&first), "C4 C2 D1 A5");
    snapshot!("whole_game", first);
    let second = Sandbox::new().ok("play --turn second", "d2\ne3\ne2\ne4\nd5\ne1\n");
    assert_eq!(replies(&second), "C3 C4 D3 D4 B2 D1");
    assert_has!(second, "RED WINS! (N-S Connected)");
}

#[test]
fn nothing_typed_ends_a_game() {
    let mut input = b"z9\nf1\n\n\xff\xfe\n\x1b[2J\n".to_vec();
    input.extend(std::iter::repeat_n(b'a', 10 << 20));
    input.extend(b"\n\t3C \r\nc 3\nswap\n");
    let run = Sandbox::new().run("play", input);
    assert_eq!((run.code, &*run.err), (0, ""));
    assert_eq!(run.out.matches("Invalid input! Coordinate not found on board.").count(), 5);
    assert_has!(
        run.out,
        "A line has at most 16 KB",
        "A1 to E5",
        "Invalid move! Cell C3 is already occupied.",
        "without the pie rule"
    );
    assert!(!run.out.contains('\x1b') && run.out.len() < 10_000);
}

#[test]
fn undo_goes_back_to_your_previous_turn() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("play --turn second", "undo\nd2\nundo\nquit\n");
    assert_has!(out, "no move of yours to undo", "Took back D2 and C4.", "now unranked");
    assert_eq!(sandbox.ok("show --as position", ""), "...../...../..B../...../..... R\n");
}

#[test]
fn help_and_resigning() {
    let out = Sandbox::new().ok("play --role blue --size 7", "HELP\nd4\nresign\n");
    snapshot!("help_and_resign", out);
}

#[test]
fn a_seed_repeats_coin_flips_and_moves() {
    let play = |seed: u32| {
        let arguments =
            format!("play --size 9 --difficulty easy --role random --turn random --seed {seed}");
        Sandbox::new().ok(&arguments, "a1\na2\ni9\n")
    };
    assert_eq!(play(3), play(3));
    assert_has!(play(3), "Random Role: You are playing as", "Random Turn: You are going");
    assert_ne!(replies(&play(3)), replies(&play(4)));
}

#[test]
fn the_pie_rule_works_for_both_sides() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("play --pie --role blue", "b3\n");
    assert_has!(out, "AI swaps: Blue's B3 becomes Red's C2, and Blue moves again.");
    assert!(!sandbox.ok("play --pie", "a1\n").contains("AI swaps"));
    let out =
        sandbox.ok("play --pie --two-players --opponent Ben", "c2\nswap\nswap\nlink\nresign\n");
    assert_has!(
        out,
        "type swap to take C2",
        "only possible straight after",
        "#5c1,c2:s\n",
        "Ben wins."
    );
}

#[test]
fn a_swap_may_be_typed_as_other_programs_write_it() {
    for word in ["swap-pieces", "Swap-Pieces"] {
        let out = Sandbox::new().ok("play --pie --two-players", &format!("c2\n{word}\n"));
        assert_has!(out, "Red's C2 becomes Blue's B3");
    }
}

#[test]
fn save_writes_a_file_and_never_replaces_one() {
    let sandbox = Sandbox::new();
    let out =
        sandbox.ok("play", "c3\nsave My Game.sgf\nb4\nsave My Game.sgf\nsave no/such.sgf\nsave\n");
    assert_has!(
        out,
        "Saved to My Game.sgf.",
        "exists already",
        "cannot write no/such.sgf",
        "Name the file"
    );
    assert_has!(sandbox.read("My Game.sgf"), ";B[c3];W[c4])");
}

#[test]
fn play_goes_on_from_any_game() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("play --from c3 --size 7", "");
    assert_has!(out, "7x7 Board", "You are BLUE", "unranked: it began from another game");
    assert_has!(sandbox.ok("play --from '.../.R./... B' --role red", ""), "AI (BLUE) is thinking");
    assert_has!(sandbox.error("play --from 'a1 b1 a2' --size 2", 1), "--move");
    assert_has!(sandbox.ok("play --from 'a1 b1 a2' --size 2 --move 2", "a2\n"), "RED WINS!");
}

#[test]
fn bad_arguments_say_what_is_allowed() {
    let sandbox = Sandbox::new();
    for (arguments, allowed) in [
        ("play --size 20", "2 to 19"),
        ("play --difficulty silly", "easy, medium, hard"),
        ("play --role green", "red, blue, random"),
        ("play --move-time nan", "0.001 to 86400"),
        ("play --threads 0", "1 to 256"),
        ("play --move 3", "--from"),
        ("play --resume --size 7", "cannot be used with"),
        ("show c3 -o game.gif", "--as"),
        ("match hard nobody", "gtp:COMMAND"),
        ("solve c3 b4 --size 5", "moves in quotes"),
        ("--no-viewer play", "flags after 'play'"),
        ("--size 7", "'hex play --size' exists"),
        ("resume", "'hex play --resume' exists"),
    ] {
        assert_has!(sandbox.error(arguments, 2), allowed);
    }
    assert!(!sandbox.error("scores --size 7", 2).contains("hex play"));
    assert_has!(sandbox.ok("play --difficulty Normal", ""), "Dijkstra");
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    for arguments in ["", "play", "show c3", "scores", "completions bash", "bench"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let sandbox = Sandbox::new();
        let output = sandbox.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn every_help_page_shows_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("--help", "");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands =
        listed.take_while(|line| !line.contains("  help ")).filter(|line| !line.starts_with("   "));
    let names: Vec<_> = commands.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"play"));
    for name in names {
        assert_has!(sandbox.ok(&format!("{name} --help"), ""), "Example");
    }
    assert_has!(sandbox.ok("completions fish", ""), "two-players");
}
