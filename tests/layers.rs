//! Checks the rules of docs/reference/architecture.md: the order of the modules, and what each may touch
//! outside the crate.
#![allow(clippy::unwrap_used)]

#[path = "layers/imports.rs"]
mod imports;

use std::collections::BTreeSet;
use std::path::Path;

use imports::{Import, imports};

/// A module may use only those before it.
const LAYERS: &[&str] = &[
    "rng", "limits", "budget", "rules", "format", "draw", "theory", "net", "solver", "search",
    "players", "rating", "system", "store", "gtp", "arena", "coach", "train", "bench", "session",
    "ui", "cli",
];

/// Each of these is for the layer named beside it, and for those after that.
const OUTSIDE: &[(&str, &str)] = &[
    ("std::fs", "system"),
    ("std::io", "system"),
    ("std::process", "system"),
    ("dialoguer", "ui"),
    ("indicatif", "ui"),
    ("clap", "cli"),
];

/// A session has no input or output and never waits. It is given its store and its clock.
const NOT_IN_SESSIONS: &[&str] = &[
    "std::env",
    "std::fs",
    "std::io",
    "std::process",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
    "jiff::Timestamp::now",
    "console",
    "crate::store::folder::Store::open",
    "crate::system::atomic",
    "crate::system::clock::SystemClock",
    "crate::system::input",
];

fn our_imports() -> Vec<Import> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    imports(&|file| std::fs::read_to_string(root.join(file)).ok())
}

fn layer_of(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

fn rank(layer: &str) -> usize {
    let rank = LAYERS.iter().position(|&known| known == layer);
    assert!(rank.is_some(), "{layer} has no place in LAYERS");
    rank.unwrap()
}

/// Each import that its layer may not make, in words.
fn breaches(imports: &[Import]) -> BTreeSet<String> {
    let is_breach = |Import { file, path }: &&Import| {
        let is_under = |prefix: &str| format!("{path}::").starts_with(&format!("{prefix}::"));
        let is_before = |layer: &str| rank(layer_of(file)) < rank(layer);
        LAYERS.iter().any(|layer| is_under(&format!("crate::{layer}")) && is_before(layer))
            || OUTSIDE.iter().any(|(outside, layer)| is_under(outside) && is_before(layer))
            || (layer_of(file) == "session" && NOT_IN_SESSIONS.iter().copied().any(is_under))
    };
    let in_layers = imports.iter().filter(|import| import.file != "lib.rs");
    in_layers
        .filter(is_breach)
        .map(|import| format!("{} uses {}", import.file, import.path))
        .collect()
}

#[test]
fn each_layer_uses_only_what_it_may() {
    assert_eq!(breaches(&our_imports()), BTreeSet::new());
}

fn sample(files: &[(&str, &str)]) -> Vec<Import> {
    imports(&|wanted| Some(files.iter().find(|(file, _)| *file == wanted)?.1.to_owned()))
}

#[test]
fn a_breach_is_seen_however_it_is_written() {
    for (layer, code, used) in [
        ("rules", "use crate::{rng::Rng, ui::Menu};", "crate::ui::Menu"),
        ("rules", "use std::{fmt, fs};", "std::fs"),
        ("rules", "use std::{io::{self as streams}};", "std::io"),
        ("rules", "pub use super::ui::*;", "crate::ui"),
        ("rules", "fn f() { super::ui::draw() }", "crate::ui::draw"),
        ("rules", "fn f() { dbg!([crate::ui::WIDTH]); }", "crate::ui::WIDTH"),
        ("rules", "mod inner { fn f() { use std::process; } }", "std::process"),
        ("store", "use clap::ValueEnum;", "clap::ValueEnum"),
        ("session", "use jiff::Timestamp as T; fn f() { T::now(); }", "jiff::Timestamp::now"),
    ] {
        let (root, file) = (format!("mod ui {{}} mod {layer};"), format!("{layer}.rs"));
        let found = breaches(&sample(&[("lib.rs", &root), (&file, code)]));
        assert_eq!(found, [format!("{file} uses {used}")].into(), "{code}");
    }
}

#[test]
fn tests_and_comments_may_name_anything() {
    let code =
        "/// crate::ui\n#[cfg(test)] mod tests { use std::fs; } #[cfg(all(test, unix))] mod a;";
    let imports = sample(&[("lib.rs", "mod rules;"), ("rules.rs", code)]);
    assert_eq!(breaches(&imports), BTreeSet::new());
}
