//! Fits the table by playing: each rank's skill to its rating, and each level's rating to the ranks.

use rayon::prelude::*;

use crate::limits::Limits;
use crate::net::Net;
use crate::players::rating_table::{Elo, RatingTable, Row};
use crate::players::{Level, Opponent, Player, Random, Rank, Skill, balanced_openings, play_out};
use crate::rng::{Rng, Seed};
use crate::rules::{Color, Game, Move, PieRule, Position, Size};

/// The share of its games that the lowest rank is to win against random play.
const LOWEST_SCORE: f64 = 0.68;
/// The games between two adjustments, in pairs with the colours changed.
const PAIRS: usize = 4;
/// The first step of a search for an effort, and for a rating, for a whole game too many or too few.
const EFFORT_GAIN: f64 = 2.0;
const RATING_GAIN: f64 = 600.0;
/// Two levels are played against each other if their ratings differ by less.
const NEAR: f64 = 400.0;
/// A sample of two to this power holds nearly every move that matters, so more skill takes search.
const SAMPLING_EFFORT: f64 = 4.0;
/// Doubling the sample gains about as much as doubling the search so many times.
const DOUBLINGS: f64 = 5.0;

/// The opponents whose strength changes with the large network, in the order to fit them.
pub(crate) fn on_large_net(table: &RatingTable) -> Vec<Opponent> {
    let is_large = |row: &&Row| matches!(row.skill, Some(Skill { net: Net::Large, .. }));
    let ranks = table.rows.iter().filter(is_large).filter_map(|row| row.name.parse().ok());
    ranks.chain([Level::Master.into()]).collect()
}

/// The row of `opponent` as `games` games on 11x11 find it. `None` if the table lacks a row.
pub(crate) fn fitted(
    table: &RatingTable,
    opponent: Opponent,
    games: usize,
    seed: Seed,
) -> Option<Row> {
    let rank_at = |rank: Rank| {
        let row = table.row(&rank.name())?;
        Some((row.rating, row.skill.clone()?))
    };
    let mut row = table.row(&opponent.name())?.clone();
    match opponent {
        Opponent::Rank(rank) => {
            let (rating, skill) = rank_at(rank)?;
            let below = match Rank::new(rank.number() - 1) {
                Some(below) => Some(rank_at(below)?),
                None => None,
            };
            let surplus = |effort, rng: &mut Rng| {
                let tried = &mut with_effort(&skill.net, effort);
                match below.clone() {
                    Some((lower, mut other)) => {
                        score(tried, &mut other, rng) - rating.score_against(lower)
                    }
                    None => score(tried, &mut Random, rng) - LOWEST_SCORE,
                }
            };
            let effort = root(effort_of(&skill), EFFORT_GAIN, games, seed, surplus);
            row.skill = Some(with_effort(&skill.net, effort));
        }
        Opponent::Level(level) => {
            let ranks: Vec<_> = Rank::all().map(rank_at).collect::<Option<_>>()?;
            let is_peer = |other: &Level| {
                table.row(other.name()).filter(|other| (other.rating.0 - row.rating.0).abs() < NEAR)
            };
            let others =
                Level::ALL.iter().filter(|&&other| other != level && other != Level::Master);
            let peers =
                Vec::from_iter(others.filter_map(|other| Some((is_peer(other)?.rating, *other))));
            let surplus = |rating: f64, rng: &mut Rng| {
                let above = ranks.partition_point(|(other, _)| other.0 < rating);
                let near = (above + rng.below(2)).clamp(1, ranks.len()) - 1;
                // The old levels fare differently against each other than against the ranks.
                let (other, mut player) = match rng.pick(peers.iter()).filter(|_| rng.chance(0.5)) {
                    Some(&(other, peer)) => (other, peer.player()),
                    None => (ranks[near].0, Box::new(ranks[near].1.clone()) as Box<dyn Player>),
                };
                Elo(rating).score_against(other) - score(&mut *level.player(), &mut *player, rng)
            };
            let rating = root(row.rating.0, RATING_GAIN, games, seed, surplus);
            row.rating = Elo((rating / 10.0).round() * 10.0);
        }
    }
    Some(row)
}

/// One scale for all skills. The sample grows first, then the share of the moves that are searched,
/// and then the search.
fn with_effort(net: &Net, effort: f64) -> Skill {
    let beyond = (effort - SAMPLING_EFFORT) * DOUBLINGS;
    let nodes = if beyond < 1.0 { beyond.max(0.0) } else { (beyond - 1.0).exp2() };
    Skill {
        net: net.clone(),
        cells: effort.min(SAMPLING_EFFORT).exp2() as f32,
        nodes: nodes as f32,
    }
}

fn effort_of(skill: &Skill) -> f64 {
    let (cells, nodes) = (f64::from(skill.cells), f64::from(skill.nodes));
    cells.max(0.01).log2() + if nodes < 1.0 { nodes } else { 1.0 + nodes.log2() } / DOUBLINGS
}

/// The share that `one` wins of two games from a fair first stone, with the colours changed.
fn score(one: &mut dyn Player, other: &mut dyn Player, rng: &mut Rng) -> f64 {
    let mut game = Game::new(Position::empty(Size::STANDARD, Color::Red), PieRule::Off);
    if let Some(first) = rng.pick(balanced_openings(Size::STANDARD, Color::Red).iter()) {
        let _ = game.play(Move::Place(first));
    }
    let limits = &Limits::default();
    let as_blue = play_out(game.clone(), [one, other], limits, rng) == Color::Blue;
    let as_red = play_out(game, [other, one], limits, rng) == Color::Red;
    f64::from(u8::from(as_blue) + u8::from(as_red)) / 2.0
}

/// Where the mean of a noisy, rising function is zero: Robbins and Monro's method, averaged over
/// all but its first steps.
fn root(
    start: f64,
    gain: f64,
    games: usize,
    seed: Seed,
    surplus: impl Fn(f64, &mut Rng) -> f64 + Sync,
) -> f64 {
    let (mut at, mut path) = (start, Vec::new());
    for round in 0..games.div_ceil(2 * PAIRS) {
        let pairs = (0..PAIRS).into_par_iter();
        let results: Vec<f64> = pairs
            .map(|pair| surplus(at, &mut Rng::new(seed.branch(round * PAIRS + pair))))
            .collect();
        at -= gain / (round as f64 + 2.0).powf(0.6) * results.iter().sum::<f64>() / PAIRS as f64;
        path.push(at);
    }
    let settled = &path[path.len() / 3..];
    settled.iter().sum::<f64>() / settled.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_effort_is_read_back_from_its_skill() {
        for effort in [-2.0, 0.0, 3.3, 4.0, 4.1, 4.2, 6.5] {
            assert!(
                (effort_of(&with_effort(&Net::Small, effort)) - effort).abs() < 1e-4,
                "{effort}"
            );
        }
    }

    #[test]
    fn the_root_of_a_noisy_function_is_found_from_afar() {
        let surplus = |at: f64, rng: &mut Rng| {
            f64::from(rng.chance(Elo(at).score_against(Elo(1000.0)))) - 0.5
        };
        let found = root(500.0, RATING_GAIN, 4000, Seed(1), surplus);
        assert!((found - 1000.0).abs() < 25.0, "{found}");
    }
}
