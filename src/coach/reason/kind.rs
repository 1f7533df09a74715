//! The kinds of reason, each with the lesson that teaches it and the theme that it gives a puzzle.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    // What a move does, the most telling first.
    CompletesChain,
    LadderWithEscape,
    MakesEscape,
    HoldsLadder,
    StopsWin,
    SavesBridge,
    SavesTemplate,
    Overlap,
    CutsBridge,
    SpoilsEscape,
    TwoWays,
    Intrudes,
    EdgeTemplate,
    SavesLink,
    Joins,
    KeepsConnection,
    MustPlay,
    ThreatensWin,
    StopsThreat,
    TwoThreats,
    DistantBlock,
    Bridge,
    // What is wrong with a move.
    DeadCell,
    CapturedCell,
    UnansweredBridge,
    UnansweredLink,
    LadderWithoutEscape,
    FollowsLadder,
    TooClose,
    NeededElsewhere,
    AlreadySafe,
    UnevenOpening,
    WrongSwap,
}

impl Kind {
    /// The id of the lesson that covers it.
    pub(crate) fn lesson(self) -> &'static str {
        match self {
            Self::CompletesChain | Self::Joins | Self::KeepsConnection => "connect",
            Self::StopsWin | Self::StopsThreat => "block",
            Self::SavesBridge
            | Self::CutsBridge
            | Self::Bridge
            | Self::UnansweredBridge
            | Self::AlreadySafe => "bridge",
            Self::Overlap => "clash",
            Self::EdgeTemplate => "templates",
            Self::SavesTemplate | Self::SavesLink | Self::UnansweredLink => "third-row",
            Self::LadderWithEscape
            | Self::HoldsLadder
            | Self::LadderWithoutEscape
            | Self::FollowsLadder => "ladders",
            Self::MakesEscape | Self::SpoilsEscape => "escapes",
            Self::TwoWays | Self::TwoThreats => "double-threats",
            Self::ThreatensWin | Self::Intrudes => "forcing",
            Self::MustPlay | Self::NeededElsewhere => "must-play",
            Self::DistantBlock | Self::TooClose => "blocks",
            Self::DeadCell => "dead-cells",
            Self::CapturedCell => "captured-cells",
            Self::UnevenOpening | Self::WrongSwap => "pie-rule",
        }
    }

    /// The theme of a puzzle whose answer does this.
    pub(crate) fn theme(self) -> Option<Theme> {
        Some(match self {
            Self::SavesBridge | Self::CutsBridge | Self::Bridge => Theme::Bridge,
            Self::SavesTemplate | Self::EdgeTemplate => Theme::Template,
            Self::Overlap => Theme::Overlap,
            Self::TwoWays | Self::TwoThreats => Theme::DoubleThreat,
            Self::LadderWithEscape | Self::MakesEscape | Self::HoldsLadder | Self::SpoilsEscape => {
                Theme::Ladder
            }
            Self::ThreatensWin | Self::Intrudes => Theme::Forcing,
            Self::StopsWin | Self::MustPlay | Self::StopsThreat | Self::DistantBlock => {
                Theme::Block
            }
            _ => return None,
        })
    }

    /// A first hint towards a move that does this. It names no cell.
    pub(crate) fn idea(self) -> Option<&'static str> {
        Some(match self {
            Self::CompletesChain => "One stone completes your chain.",
            Self::LadderWithEscape => "You have a ladder, and a stone waits in its path.",
            Self::MakesEscape => "Your ladder needs an escape before you push it.",
            Self::HoldsLadder => {
                "Your opponent's ladder has no escape, if you keep it from the edge."
            }
            Self::SpoilsEscape => {
                "Your opponent has a ladder with an escape. Get in its way first."
            }
            Self::StopsWin => "Your opponent is one stone from winning.",
            Self::SavesBridge => "One of your bridges is under attack.",
            Self::SavesTemplate => "Your link to the edge is under attack. Take its other way.",
            Self::SavesLink => "The last move has broken one of your links. Restore it.",
            Self::Overlap => "Two of your opponent's links need the same cell.",
            Self::CutsBridge => "One of your opponent's bridges is already half broken.",
            Self::TwoWays | Self::TwoThreats => "Look for a move that makes two threats at once.",
            Self::EdgeTemplate => "Look for a stone that cannot be cut off from your edge.",
            Self::Joins => "Find the gap in your own chain, and close it with one stone.",
            Self::MustPlay => {
                "Your opponent threatens to win. Find a cell that every threat needs."
            }
            Self::ThreatensWin => "Make a threat that your opponent must answer.",
            Self::StopsThreat => "Ask what your opponent wants to join next, and get there first.",
            Self::Intrudes => {
                "Push into one of your opponent's bridges, where the stone helps you."
            }
            Self::DistantBlock => "Block from a distance, not right beside the stone.",
            Self::KeepsConnection => "You are connected already. Fill in one of your links.",
            Self::Bridge => "Reach out by a bridge.",
            _ => return None,
        })
    }

    /// Whether doing this settles a fight. Most moves make a bridge or a threat, good or bad.
    pub(crate) fn is_decisive(self) -> bool {
        self <= Self::TwoWays || self == Self::MustPlay
    }

    /// Whether a reply that does this gains something, and does not only keep what it had.
    pub(super) fn punishes(self) -> bool {
        let keeps = [Self::HoldsLadder, Self::StopsWin, Self::SavesBridge, Self::SavesTemplate];
        let gains = [Self::EdgeTemplate, Self::Joins, Self::TwoThreats];
        (self <= Self::TwoWays && !keeps.contains(&self)) || gains.contains(&self)
    }

    /// Whether a move that does this works against the opponent's stones, not for its own.
    pub(super) fn is_defence(self) -> bool {
        matches!(self, Self::HoldsLadder | Self::SpoilsEscape | Self::CutsBridge | Self::Overlap)
            || self == Self::Intrudes
            || self.theme() == Some(Theme::Block)
    }
}

/// What a puzzle is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Theme {
    Bridge,
    Template,
    Block,
    Forcing,
    DoubleThreat,
    Overlap,
    Ladder,
}

impl Theme {
    pub(crate) const ALL: [Self; 7] = [
        Self::Bridge,
        Self::Template,
        Self::Block,
        Self::Forcing,
        Self::DoubleThreat,
        Self::Overlap,
        Self::Ladder,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bridge => "bridge",
            Self::Template => "template",
            Self::Block => "block",
            Self::Forcing => "forcing",
            Self::DoubleThreat => "double-threat",
            Self::Overlap => "overlap",
            Self::Ladder => "ladder",
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Theme {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| format!("the themes are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
