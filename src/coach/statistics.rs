//! How a player has done: their results in several ways, and the mistakes that reviews have found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::adviser::Adviser;
use super::kept::{Mistake, Opinions};
use super::lesson;
use crate::draw::bars::{Bar, BarChart};
use crate::rules::Color;
use crate::store::FileError;
use crate::store::analyses::Analyses;
use crate::store::library::{Description, Library, Query, folded};
use crate::store::scores::Results;

/// The most bars in one chart.
const MOST_BARS: usize = 8;
const MOST_PERIODS: usize = 12;
/// Each begins at so many moves for each cell of the board's side.
const PHASES: [(&str, usize); 3] = [("Opening", 0), ("Middle game", 1), ("Late game", 3)];

/// Results under labels, in the order in which they are shown.
pub(crate) type Table = Vec<(String, Results)>;

pub(crate) struct Statistics {
    pub(crate) names: Vec<String>,
    pub(crate) total: Results,
    pub(crate) by_size: Table,
    pub(crate) by_color: Table,
    /// The most played first, as are the opponents.
    pub(crate) by_opening: Table,
    pub(crate) by_opponent: Table,
    /// By month, or by year if there are many months.
    pub(crate) by_time: Table,
    /// How many of the games have a review.
    pub(crate) reviewed: usize,
    pub(crate) mistakes_by_phase: Vec<(String, usize)>,
    /// By the title of the lesson about them, the most frequent first.
    pub(crate) mistakes_by_kind: Vec<(String, usize)>,
}

/// A finished game, from the player's side.
struct Played {
    game: Description,
    side: Color,
    opening: Option<String>,
}

impl Statistics {
    /// Of the finished games that answer `query`, for its players.
    pub(crate) fn of(
        library: &Library,
        query: &Query,
        (analyses, adviser): (&Analyses, &Adviser),
    ) -> Result<Self, FileError> {
        let mut games = Vec::new();
        for found in library.finished_games(query)? {
            let (game, Some(side)) = (library.describe(&found)?, found.side) else { continue };
            let whose = |is_own| if is_own { "own" } else { "faced" };
            let opening = found
                .opening
                .map(|(cell, opener)| format!("{} {cell}, {}", game.size, whose(opener == side)));
            games.push(Played { game, side, opening });
        }
        let by_month = table(&games, |it| it.game.day.map(|day| day.month()));
        let mut statistics = Self {
            names: names_used(&games, query),
            total: table(&games, |_| Some("")).pop().unwrap_or_default().1,
            by_size: table(&games, |it| Some(it.game.size)),
            by_color: table(&games, |it| Some(it.side)),
            by_opening: most_played(table(&games, |it| it.opening.clone())),
            by_opponent: most_played(table(&games, |it| it.game.names[!it.side].clone())),
            by_time: if by_month.len() > MOST_PERIODS {
                table(&games, |it| it.game.day.map(|day| day.year()))
            } else {
                by_month
            },
            reviewed: 0,
            mistakes_by_phase: PHASES.map(|(name, _)| (name.to_owned(), 0)).into(),
            mistakes_by_kind: Vec::new(),
        };
        statistics.count_mistakes(&games, analyses, &adviser.id());
        Ok(statistics)
    }

    fn count_mistakes(&mut self, games: &[Played], analyses: &Analyses, adviser: &str) {
        let mut kinds = BTreeMap::<_, usize>::new();
        for Played { game, side, .. } in games {
            let Some(review) = Opinions::load(analyses, game.key, adviser).review else {
                continue;
            };
            self.reviewed += 1;
            for Mistake { number, kind, .. } in
                review.mistakes.into_iter().filter(|it| it.is_reds == (*side == Color::Red))
            {
                let phase = PHASES.iter().rposition(|(_, start)| number > start * game.size.side());
                self.mistakes_by_phase[phase.unwrap_or(0)].1 += 1;
                *kinds.entry(kind).or_default() += 1;
            }
        }
        let title = |id: Option<String>| {
            id.and_then(|id| lesson::built_in(&id))
                .map_or("No simple reason".to_owned(), |it| it.title)
        };
        self.mistakes_by_kind = kinds.into_iter().map(|(id, count)| (title(id), count)).collect();
        self.mistakes_by_kind.sort_by_key(|&(_, count)| Reverse(count));
    }

    pub(crate) fn title(&self) -> String {
        let Results { wins, losses } = self.total;
        format!("{}: {wins} won, {losses} lost", self.names.join(", "))
    }

    /// Those that have anything to show.
    pub(crate) fn charts(&self) -> Vec<BarChart> {
        let results = |title: &str, rows: &[(String, Results)]| {
            let bar = |(label, results): &(String, Results)| {
                let (games, share) =
                    (results.wins + results.losses, results.share_won().unwrap_or(0.0));
                Bar {
                    label: label.clone(),
                    share,
                    figure: format!("{:.0}% of {games}", 100.0 * share),
                }
            };
            BarChart { title: format!("Games won, {title}"), bars: rows.iter().map(bar).collect() }
        };
        let all: usize = self.mistakes_by_phase.iter().map(|(_, count)| count).sum();
        let mistakes = |title: &str, rows: &[(String, usize)]| {
            let bar = |(label, count): &(String, usize)| Bar {
                label: label.clone(),
                share: *count as f32 / all as f32,
                figure: count.to_string(),
            };
            let bars = rows.iter().take(if all > 0 { MOST_BARS } else { 0 }).map(bar).collect();
            BarChart { title: format!("Mistakes in {} reviewed, {title}", self.reviewed), bars }
        };
        let first = |table: &Table| table[..table.len().min(MOST_BARS)].to_vec();
        let mut charts = vec![
            results("by size", &self.by_size),
            results("by colour", &self.by_color),
            results("by opening", &first(&self.by_opening)),
            results("by opponent", &first(&self.by_opponent)),
            results("over time", &self.by_time[self.by_time.len().saturating_sub(MOST_PERIODS)..]),
            mistakes("by phase", &self.mistakes_by_phase),
            mistakes("by kind", &self.mistakes_by_kind),
        ];
        charts.retain(|chart| !chart.bars.is_empty());
        charts
    }
}

/// Those of the query's players that appear in `games`, or else all of them.
fn names_used(games: &[Played], query: &Query) -> Vec<String> {
    let all = query.players.clone().unwrap_or_default();
    let used: HashSet<String> =
        games.iter().filter_map(|it| it.game.names[it.side].as_deref().map(folded)).collect();
    let is_wanted = |name: &String| used.is_empty() || used.contains(&folded(name));
    all.into_iter().filter(is_wanted).collect()
}

/// In the order of the keys. A game with no key is left out.
fn table<K: Ord + ToString>(games: &[Played], key: impl Fn(&Played) -> Option<K>) -> Table {
    let mut rows = BTreeMap::<K, Results>::new();
    for played in games {
        key(played).into_iter().for_each(|key| {
            rows.entry(key).or_default().add(played.game.winner == Some(played.side));
        });
    }
    rows.into_iter().map(|(key, results)| (key.to_string(), results)).collect()
}

fn most_played(mut table: Table) -> Table {
    table.sort_by_key(|(_, results)| Reverse(results.wins + results.losses));
    table
}
