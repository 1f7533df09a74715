//! A puzzle's rating, estimated from how often each of the twenty ranks solves it.

use crate::limits::Limits;
use crate::players::rating_table::Elo;
use crate::players::{Opponent, Rank};
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Game, Move, PieRule, Position};

const TRIES_A_RANK: usize = 4;
const STEP: u32 = 10;
const HIGHEST: u32 = 4000;

/// The rating of an opponent whom the ranks would beat as often as they find a move that `wins`.
pub(super) fn rate(
    position: &Position,
    last_move: Option<Cell>,
    mut wins: impl FnMut(Cell) -> bool,
) -> Elo {
    let (game, rng) = (game_of(position, last_move), &mut Rng::new(Seed(0)));
    let finds = |rank: &Rank| {
        let chosen = rank.player().choose(&game, &Limits::default(), rng).chosen;
        matches!(chosen, Move::Place(cell) if wins(cell))
    };
    rating_of(Rank::all().flat_map(|rank| [rank; TRIES_A_RANK]).filter(finds).count())
}

fn rating_of(finds: usize) -> Elo {
    let expected = |puzzle: Elo| {
        let shares = Rank::all().map(|rank| Opponent::from(rank).rating().score_against(puzzle));
        shares.sum::<f64>() * TRIES_A_RANK as f64
    };
    let mut ratings = (0..HIGHEST).step_by(STEP as usize).map(|rating| Elo(rating.into()));
    ratings.find(|&rating| expected(rating) <= finds as f64).unwrap_or(Elo(HIGHEST.into()))
}

/// The lower ranks look around the last move, so it is made again where it is known.
fn game_of(position: &Position, last_move: Option<Cell>) -> Game {
    let replayed = last_move.and_then(|cell| {
        let mut before = position.with_to_move(!position.to_move());
        before.set(cell, None).ok()?;
        let mut game = Game::new(before, PieRule::Off);
        game.play(Move::Place(cell)).ok().map(|()| game)
    });
    replayed.unwrap_or_else(|| Game::new(*position, PieRule::Off))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_that_the_upper_half_of_the_ranks_solves_is_rated_between_the_halves() {
        let ratings = [0, 10, 20].map(|ranks| rating_of(ranks * TRIES_A_RANK).rounded());
        assert!(matches!(ratings, [4000, 2000..2160, 0]), "{ratings:?}");
    }
}
