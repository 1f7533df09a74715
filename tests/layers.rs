//! Holds the order of modules that docs/architecture.md describes.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use only those before it.
const LAYERS: [&str; 19] = [
    "rng", "limits", "rules", "format", "draw", "theory", "net", "solver", "search", "players",
    "system", "store", "gtp", "arena", "coach", "train", "bench", "session", "ui",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then(|| path.to_owned()))
        }
    }
}

fn rank(module: &str) -> Option<usize> {
    LAYERS.iter().chain(&["cli"]).position(|&layer| layer == module)
}

#[test]
fn no_module_uses_a_later_one_and_the_core_touches_nothing_outside() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for path in sources(&root) {
        let top = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "testing"].contains(&module) || path.ends_with("tests.rs") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        assert!(rank(module).is_some(), "{module} has no place in LAYERS");
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|symbol: char| !symbol.is_ascii_alphabetic()).next().unwrap();
            assert!(rank(used) <= rank(module), "{} uses {used}", path.display());
        }
        for outside in ["std::fs", "std::io", "std::process"] {
            assert!(
                rank(module) >= rank("system") || !code.contains(outside),
                "{} uses {outside}",
                path.display()
            );
        }
    }
}
