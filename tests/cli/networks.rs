//! `--net FILE`, wherever the engine runs.

use crate::support::Sandbox;

/// A network of no blocks whose weights are all zero, so that it finds every position even.
fn with_blank_network() -> Sandbox {
    const WEIGHTS: usize = (71 + 32 * 7 + 1) * 32;
    let sandbox = Sandbox::new();
    let header = [&b"hexnet02"[..], &[0; 8], &32u32.to_le_bytes(), &[0; 4]].concat();
    sandbox.write("blank.net", [header, vec![0; WEIGHTS * size_of::<f32>()]].concat());
    sandbox
}

#[test]
fn the_search_the_solver_and_the_protocol_use_the_network_that_is_given() {
    let sandbox = with_blank_network();
    let report = sandbox.json("analyze f6 --nodes 20 --json --net blank.net");
    assert_eq!(report["red_chance"], 0.5);
    let solve = |net| sandbox.json(&format!("solve b2 --size 6 --threads 1 --json {net}"));
    let (own, given) = (solve(""), solve("--net blank.net"));
    assert_eq!(own["winner"], given["winner"]);
    assert_ne!(own["nodes"], given["nodes"]);
    for level in ["strong", "master"] {
        let command = |net| format!("gtp --difficulty {level} --nodes 20 --seed 1 {net}");
        let reply = |net| sandbox.ok(&command(net), "genmove b\n");
        assert_ne!(reply(""), reply("--net blank.net"));
    }
}

#[test]
fn a_game_against_another_network_is_unranked() {
    let sandbox = with_blank_network();
    let start = |level| sandbox.ok(&format!("play --difficulty {level} --net blank.net"), "");
    assert_has!(start("strong"), "unranked: the computer's network is not the built-in one");
    assert!(!start("hard").contains("unranked"));
}

#[test]
fn a_saved_match_is_not_resumed_with_another_network() {
    let sandbox = with_blank_network();
    let command = "match strong easy --size 4 --games 2 --save results";
    sandbox.ok(command, "");
    assert_has!(sandbox.error(&format!("{command} --net blank.net"), 1), "holds a match with net");
}

#[test]
fn a_file_that_is_no_network_is_refused_by_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "hello");
    for command in
        ["", "play", "analyze a1", "review a1", "solve a1", "gtp", "match easy easy", "bench net"]
    {
        let message = sandbox.error(&format!("{command} --net notes.txt"), 1);
        assert_has!(message, "cannot use notes.txt as a network: it is not a file that");
    }
}
