//! How the menu speaks of each difficulty.

use crate::players::{Level, Opponent};
use crate::store::Difficulty;

/// What the header says after the difficulty's name.
pub(in crate::ui) fn summary(difficulty: Difficulty) -> String {
    match difficulty {
        Difficulty::Fixed(Opponent::Level(level)) => strategy(level).to_owned(),
        Difficulty::Fixed(rank) => format!("Rated {}", rank.rating()),
        Difficulty::Auto => "The Rank That Matches You".to_owned(),
    }
}

/// The level's method.
pub(super) fn strategy(level: Level) -> &'static str {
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
