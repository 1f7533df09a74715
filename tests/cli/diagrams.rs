//! Marks, labels and diagrams.

use crate::support::Sandbox;

const MARKED: &str = "'(;SZ[5];B[c3];W[b4];B[e1]LB[d2:X][a5:<b>]TR[a1]SQ[b1]CR[c3]MA[d1])'";

#[test]
fn a_records_marks_are_drawn_in_text_and_in_pictures() {
    let sandbox = Sandbox::new();
    snapshot!("marks", sandbox.ok(&format!("show {MARKED}"), ""));
    let svg = sandbox.ok(&format!("show {MARKED} --as svg --theme light --shape diamond"), "");
    assert_has!(svg, "&lt;b&gt;");
    snapshot!(svg "diagram_diamond", svg);
}

#[test]
fn a_diagram_is_cropped_and_numbered_alike_by_flags_and_at_the_prompt() {
    let (sandbox, flags) = (Sandbox::new(), "--crop b2:e5 --number-moves 2-3 --theme light");
    sandbox.ok(&format!("show 'c3 b4 d4 a1' --size 5 {flags} -o flags.svg"), "");
    sandbox.ok("analyze 'c3 b4 d4 a1' --size 5 --nodes 1", &format!("save typed.svg {flags}\n"));
    assert_eq!(sandbox.read("flags.svg"), sandbox.read("typed.svg"));
    snapshot!(svg "diagram_cropped", sandbox.read("flags.svg"));
    assert_has!(sandbox.error("show c3 --size 5 --crop a1:f6", 1), "not within 5x5");
}

#[test]
fn marks_are_set_and_set_up_stones_corrected_without_losing_a_move() {
    let game = "'(;SZ[7]AB[a1][b2]AW[g1]PL[B];B[d4]BL[587];W[c5]WL[433])'";
    let lines = "mark square d4\nlabel a7 Z\nstart\nclear a1\nred a2\nend\nsgf\n";
    let out = Sandbox::new().ok(&format!("analyze {game} --nodes 1"), lines);
    assert_has!(out, "Red 9:47, Blue 7:13", "AB[a2][b2]", ";B[d4]", "SQ[d4]", "LB[a7:Z]");
}
