//! The twenty ranks, evenly spaced from a child's first opponent to Master.

use std::fmt;
use std::str::FromStr;

use super::master::Master;
use super::pie::PieAware;
use super::rating_table::{Elo, RatingTable};
use super::sampling::Sampling;
use super::{Decision, Player};
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Rng;
use crate::rules::{Game, Size};
use crate::search::Parameters;

/// One of twenty computer opponents, in even steps of strength. Ranks sort weakest first.
///
/// A rank ignores the time, the nodes and the threads of its limits, so a seed repeats its games
/// on every machine.
///
/// ```
/// use hexboard::players::Rank;
///
/// let rank: Rank = "rank-7".parse()?;
/// assert_eq!((rank.number(), rank.to_string()), (7, "Rank 7".to_owned()));
/// let _player = rank.player();
/// # Ok::<(), hexboard::players::ParseRankError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rank(u8);

/// A text names no [`Rank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the ranks are {} to {}", Rank::LOWEST.name(), Rank::HIGHEST.name())]
#[non_exhaustive]
pub struct ParseRankError;

impl Rank {
    /// Rank 1.
    pub(crate) const LOWEST: Self = Self(1);
    /// Rank 20.
    pub(crate) const HIGHEST: Self = Self(20);

    /// `None` unless `number` is from 1 to 20.
    pub fn new(number: usize) -> Option<Self> {
        Self::all().find(|rank| rank.number() == number)
    }

    /// Every rank, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::LOWEST.0..=Self::HIGHEST.0).map(Self)
    }

    /// The rank whose rating is closest to `rating`.
    pub(crate) fn nearest(rating: Elo) -> Self {
        let rows = RatingTable::built_in().rows.iter();
        let gaps =
            rows.filter_map(|row| Some((row.name.parse().ok()?, (row.rating.0 - rating.0).abs())));
        gaps.min_by(|(_, one), (_, other)| one.total_cmp(other))
            .map_or(Self::LOWEST, |(rank, _)| rank)
    }

    /// The highest rank that is stronger than those below it on `size`.
    pub(crate) fn highest_on(size: Size) -> Self {
        if size.side() <= 7 { Self(16) } else { Self::HIGHEST }
    }

    /// From 1 to 20.
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    /// The name in flags and files, such as `rank-7`.
    pub(crate) fn name(self) -> String {
        format!("rank-{}", self.0)
    }

    /// A new player of this rank.
    pub fn player(self) -> Box<dyn Player> {
        self.player_with(&Net::default())
    }

    /// The same, with `net` in place of the built-in networks if it was given.
    #[expect(clippy::expect_used, reason = "a test finds every rank in the table")]
    pub(crate) fn player_with(self, net: &Net) -> Box<dyn Player> {
        let skill = RatingTable::built_in().row(&self.name()).and_then(|row| row.skill.clone());
        let mut skill = skill.expect("a rank is missing from the table");
        if net.is_given() {
            skill.net = net.clone();
        }
        Box::new(skill)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("Rank {}", self.0))
    }
}

impl FromStr for Rank {
    type Err = ParseRankError;

    /// Reads `rank-7`, `Rank 7` or `rank7`.
    fn from_str(text: &str) -> Result<Self, ParseRankError> {
        let text = text.to_ascii_lowercase();
        let number = text.strip_prefix("rank").ok_or(ParseRankError)?;
        let number = number.strip_prefix(['-', ' ']).unwrap_or(number);
        number.parse().ok().and_then(Self::new).ok_or(ParseRankError)
    }
}

/// Each count is a mean: a fraction is rounded up or down at random for each move.
#[derive(Clone, Debug)]
pub(crate) struct Skill {
    pub(crate) net: Net,
    /// The cells that it notices, in a move with no search.
    pub(crate) cells: f32,
    /// The positions that it searches.
    pub(crate) nodes: f32,
}

impl Player for Skill {
    /// It remembers nothing and reads no clock, so its move depends on the game and the generator alone.
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut Rng) -> Decision {
        let (net, nodes) = (self.net.clone(), rng.round(self.nodes) as u64);
        let limits = &Limits { nodes: Some(nodes), stop: limits.stop.clone(), ..Limits::default() };
        match nodes {
            0 => PieAware(Sampling { net, cells: self.cells }).choose(game, limits, rng),
            _ => Master::new(net, Parameters::STRONG).choose(game, limits, rng),
        }
    }
}
