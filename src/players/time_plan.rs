//! How much of a clock to spend on one move.

use std::time::Duration;

use crate::rules::Position;

/// Kept back for the work around a search.
const RESERVE: Duration = Duration::from_millis(100);
const SHORTEST: Duration = Duration::from_millis(1);
/// However full the board, so many more moves are provided for.
const FEWEST_MOVES: usize = 10;

/// An even share of `remaining` over the moves that a game is likely to last, and most of the
/// `increment`, but never more than a third of what is left.
pub(crate) fn time_for_move(
    remaining: Duration,
    increment: Duration,
    position: &Position,
) -> Duration {
    // A game seldom fills more than half of the board, and each side makes half of the moves.
    let expected = (position.size().area() / 4).saturating_sub(position.occupied().len() / 2);
    let usable = remaining.saturating_sub(RESERVE);
    let share = usable / (FEWEST_MOVES + expected / 2) as u32 + increment * 3 / 4;
    share.min(usable / 3).max(SHORTEST)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};
    use crate::rules::Size;
    use crate::testing::random_position;

    #[test]
    fn a_clock_outlasts_the_longest_game_and_most_of_it_goes_on_a_usual_one() {
        let (minute, rng) = (Duration::from_secs(60), &mut Rng::new(Seed(1)));
        for size in [Size::of::<5>(), Size::STANDARD, Size::MAX] {
            let mut remaining = minute;
            for stones in (0..size.area()).step_by(2) {
                remaining -=
                    time_for_move(remaining, Duration::ZERO, &random_position(size, stones, rng));
                assert!(stones < size.area() * 2 / 3 || remaining < minute / 2, "{size} {stones}");
            }
            assert!(!remaining.is_zero());
        }
    }
}
