//! How the menu speaks of each difficulty.

use crate::players::rating_table::Elo;
use crate::players::{Level, Opponent, Rank};
use crate::store::Difficulty;

/// What the header says after the difficulty's name.
pub(in crate::ui) fn summary(difficulty: Difficulty) -> String {
    match difficulty {
        Difficulty::Fixed(Opponent::Level(level)) => strategy(level).to_owned(),
        Difficulty::Fixed(_) => "of 20".to_owned(),
        Difficulty::Teaching => "A Coach Shows Your Mistakes".to_owned(),
        Difficulty::Engine => "Such as KataHex or MoHex".to_owned(),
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
    let (method, words) = match level {
        Level::Beginner => (strategy(level), "for a first game"),
        Level::Easy => (strategy(level), "gentle"),
        Level::Medium => ("Dijkstra Shortest Path Heuristic", "takes practice"),
        Level::Hard => (strategy(level), "a real test"),
        Level::Strong => (strategy(level), "for experts"),
        Level::Master => (strategy(level), "our very best"),
    };
    format!(
        "{:<42} {}: {words}",
        format!("{level} ({method})"),
        place(Opponent::from(level).rating())
    )
}

/// Where a rating lies among the ranks.
pub(in crate::ui) fn place(rating: Elo) -> String {
    match rating.0 > Opponent::from(Rank::HIGHEST).rating().0 + 100.0 {
        true => format!("above rank {}", Rank::HIGHEST.number()),
        false => format!("rank {} of {}", Rank::nearest(rating).number(), Rank::HIGHEST.number()),
    }
}
