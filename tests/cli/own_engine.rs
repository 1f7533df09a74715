//! Analysis, reviews and games with an outside engine. KataHex is played by a stand-in.

use serde_json::json;

use crate::support::Sandbox;

const ENGINE: &str = "--engine 'sh engine.sh'";

/// It speaks as KataHex's source does, and does `analysis` at `kata-analyze`. In the doubled dialect
/// it refuses A1, which is no cell there.
fn stand_in(sandbox: &Sandbox, is_doubled: bool, analysis: &str) {
    let (refused, reply) = if is_doubled { ("play*' a1'", "J14") } else { ("never", "c4") };
    let script = format!(
        r#"echo Loading the model >&2
while read -r line; do echo "$line" >> heard; case $line in
name) printf '= KataHex\n\n';;
list_commands) printf '= play\nkata-analyze\n\n';;
{refused}) printf '? illegal move\n\n';;
genmove*) printf '= {reply}\n\n';;
kata-analyze*) echo =; {analysis}; read -r line; printf '\n= \n\n';;
*) printf '= \n\n';;
esac; done"#
    );
    sandbox.write("engine.sh", script);
}

fn opinion(best: &str, reply: &str) -> String {
    format!(
        "echo info move {best} visits 9000 utility 0.5 winrate 0.75 lcb 0.7 order 0 pv {best} {reply}"
    )
}

#[test]
fn both_dialects_give_the_same_analysis_without_a_flag() {
    for (is_doubled, [played, best, reply]) in
        [(false, ["f6", "j8", "c4"]), (true, ["R12", "AB8", "J16"])]
    {
        let sandbox = Sandbox::new();
        stand_in(&sandbox, is_doubled, &opinion(best, reply));
        let report = sandbox.json(&format!("analyze f6 {ENGINE} --nodes 100 --json"));
        assert_eq!((&report["engine"], &report["red_chance"]), (&json!("KataHex"), &json!(0.25)));
        assert_eq!(report["candidates"][0]["line"], json!(["J8", "C4"]));
        assert_has!(sandbox.read("heard"), format!("play black {played}\n"));
    }
}

#[test]
fn a_review_is_kept_for_its_own_engine_alone() {
    const IS_TAKEN: &str = "grep -E '^(play|clear_board|undo)' heard | tail -1 | grep -q k11";
    let sandbox = Sandbox::new();
    stand_in(
        &sandbox,
        false,
        &format!("best=k11; {IS_TAKEN} && best=k10; {}", opinion("$best", "a11")),
    );
    let review = |flags: &str| sandbox.json(&format!("review 'f6 e8' --nodes 16 {flags} --json"));
    let (first, heard) = (review(ENGINE), sandbox.read("heard"));
    assert_eq!(first["engine"], "KataHex");
    assert_eq!((&review(ENGINE), sandbox.read("heard")), (&first, heard));
    assert_ne!(review("")["moves"], first["moves"]);
}

#[test]
fn an_engine_that_dies_or_talks_nonsense_is_reported_with_its_last_words() {
    for (analysis, words) in [
        ("echo Out of memory >&2; exit", ["your engine died", "Out of memory"]),
        ("echo info move f6 visits 9 winrate 7", ["makes no sense", "winrate 7"]),
    ] {
        let sandbox = Sandbox::new();
        stand_in(&sandbox, false, analysis);
        for command in ["analyze --json", "review"] {
            assert_has!(
                sandbox.error(&format!("{command} 'f6 e8' {ENGINE}"), 1),
                words[0],
                words[1]
            );
        }
    }
}

#[test]
fn a_game_against_an_engine_is_unranked_and_keeps_its_name_but_not_its_command() {
    let (sandbox, flag) = (Sandbox::new(), "--difficulty 'gtp:sh engine.sh'");
    stand_in(&sandbox, true, "true");
    let out = sandbox.ok(&format!("play --size 10 {flag}"), "f6\nquit\n");
    assert_has!(out, "claims cell C4", "unranked");
    let saved = sandbox.stored("games");
    assert!(saved.contains("PW[KataHex]") && !saved.contains("engine.sh"), "{saved}");
    assert_has!(sandbox.error("play --resume", 1), "gtp:");
    assert_has!(sandbox.ok(&format!("play --resume {flag}"), ""), "Resuming");
}
