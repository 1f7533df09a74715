//! How the menu speaks of each level.

use crate::players::Level;

/// The level's method, as the header names it.
pub(in crate::ui) fn strategy(level: Level) -> &'static str {
    match level {
        Level::Beginner => "Loose Play",
        Level::Easy => "Rules of Thumb",
        Level::Medium => "Dijkstra Path Heuristic",
        Level::Hard => "Minimax + Virtual Connections",
        Level::Strong => "Neural Network, Short Search",
        Level::Master => "Neural Network + Solver",
    }
}

/// The level's line in the difficulty menu.
pub(in crate::ui) fn item(level: Level) -> String {
    let method = match level {
        Level::Beginner => "Loose Play, Sometimes Misses a Threat",
        Level::Medium => "Dijkstra Shortest Path Heuristic",
        _ => strategy(level),
    };
    format!("{level} ({method})")
}
