//! Holds Easy, Medium and Hard to what the original answers in `tests/data/oracle.tsv`.

use super::classic::figure;
use super::{Level, easy};
use crate::limits::Limits;
use crate::rng::{Rng, Seed};
use crate::rules::bits::with_bits;
use crate::rules::board::Board;
use crate::rules::{Color, Game, PieRule, Position};
use crate::testing::cells;
use crate::theory::distance::distance;

/// Each position, with the columns that follow it.
fn rows() -> Vec<(Position, Vec<&'static str>)> {
    let lines = include_str!("../../tests/data/oracle.tsv").lines().skip(1);
    let rows: Vec<_> = lines
        .map(|line| {
            let fields: Vec<&str> = line.split('\t').collect();
            (fields[1..3].join(" ").parse().unwrap(), fields[3..].to_vec())
        })
        .collect();
    assert_eq!(rows.len(), 603);
    rows
}

#[test]
fn distances_match() {
    for (position, answers) in rows() {
        let figures = Color::ALL.map(|color| {
            with_bits!(position.size(), B => figure(distance(&Board::<B>::new(&position), color)))
        });
        assert_eq!(figures.map(|figure| figure.to_string()), answers[..2], "{position}");
    }
}

#[test]
fn easy_draws_from_the_same_cells_by_the_same_rule() {
    for (position, answers) in rows() {
        let (rule, choices) = easy::choices(&position).unwrap();
        assert_eq!(format!("{rule:?}").to_lowercase(), answers[2], "{position}");
        assert_eq!(choices, cells(answers[3]), "{position}");
    }
}

#[test]
fn medium_and_hard_make_the_same_moves() {
    for (position, answers) in rows() {
        let game = Game::new(position, PieRule::Off);
        let moves = [Level::Medium, Level::Hard].map(|level| {
            let decision = level.player().choose(&game, &Limits::default(), &mut Rng::new(Seed(0)));
            decision.chosen.to_string()
        });
        assert_eq!(moves, answers[4..], "{position}");
    }
}
