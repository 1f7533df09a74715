//! Opening and swapping under the pie rule, for levels that cannot judge an opening themselves.

use super::{Decision, Player};
use crate::limits::Limits;
use crate::rng::Rng;
use crate::rules::{Cell, CellSet, Color, Game, Move, Size};

/// Red's winning first stones up to 8x8, as proven by MoHex 2.0's solver.
const PROVEN: &str = include_str!("openings.tsv");

/// Leaves every move but the opening and the swap to the player inside.
pub(super) struct PieAware<P>(pub(super) P);

impl<P: Player> Player for PieAware<P> {
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut Rng) -> Decision {
        let position = game.position();
        let (size, mover) = (position.size(), position.to_move());
        if game.outcome().is_some() {
            return Decision::new(Move::Resign);
        }
        if game.pie_rule().covers_move_in(position) {
            return Decision::place(rng.pick(balanced_openings(size, mover).iter()), 0);
        }
        if game.can_swap() && !(position.occupied() & strong_openings(size, !mover)).is_empty() {
            return Decision::new(Move::Swap);
        }
        self.0.choose(game, limits, rng)
    }
}

/// The opener's winning first stones, where they are known.
pub(crate) fn proven_openings(size: Size, opener: Color) -> Option<CellSet> {
    let side = size.side().to_string();
    let mut lines = PROVEN.lines();
    let names = lines.find_map(|line| line.strip_prefix(&side)?.strip_prefix('\t'))?;
    let cells = names.split_whitespace().map(str::parse);
    Some(cells.filter_map(Result::ok).map(|cell| for_opener(cell, opener)).collect())
}

/// The stone that is to `opener` what `cell` is to Red.
fn for_opener(cell: Cell, opener: Color) -> Cell {
    if opener == Color::Red { cell } else { cell.mirrored() }
}

/// The first stones that are worth swapping.
fn strong_openings(size: Size, opener: Color) -> CellSet {
    proven_openings(size, opener).unwrap_or_else(|| {
        let for_red = size.cells().iter().filter(|&cell| looks_strong(size, cell));
        for_red.map(|cell| for_opener(cell, opener)).collect()
    })
}

/// The shape of the proven boards: the short diagonal, and whatever lies beyond Red's two rows
/// and Blue's one column at each side.
fn looks_strong(size: Size, cell: Cell) -> bool {
    let last = size.side() - 1;
    let inland = (2..=last - 2).contains(&cell.row()) && (1..last).contains(&cell.column());
    inland || cell.row() + cell.column() == last
}

/// The cells on either side of the border between strong and weak first stones.
pub(crate) fn balanced_openings(size: Size, opener: Color) -> CellSet {
    let strong = strong_openings(size, opener);
    let weak = size.cells() - strong;
    strong.neighbours(weak) | weak.neighbours(strong)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Level;
    use crate::rng::Seed;
    use crate::rules::PieRule;
    use crate::rules::Position;
    use crate::testing::cells;

    fn swapped(level: Level, size: Size, opener: Color, pie_rule: PieRule) -> CellSet {
        let is_swapped = |&cell: &Cell| {
            let mut game = Game::new(Position::empty(size, opener), pie_rule);
            game.play(Move::Place(cell)).unwrap();
            let reply = level.player().choose(&game, &Limits::default(), &mut Rng::new(Seed(0)));
            reply.chosen == Move::Swap
        };
        size.cells().iter().filter(is_swapped).collect()
    }

    #[test]
    fn exactly_the_winning_openings_are_swapped() {
        let size = Size::of::<3>();
        for level in [Level::Beginner, Level::Easy, Level::Medium, Level::Hard] {
            assert_eq!(swapped(level, size, Color::Red, PieRule::On), cells("c1 a2 b2 c2 a3"));
            assert_eq!(swapped(level, size, Color::Blue, PieRule::On), cells("b1 c1 b2 a3 b3"));
            assert_eq!(swapped(level, size, Color::Red, PieRule::Off), CellSet::EMPTY);
        }
    }

    #[test]
    fn the_rule_of_thumb_is_close_to_the_largest_proven_board() {
        let size = Size::of::<8>();
        let guessed: CellSet =
            size.cells().iter().filter(|&cell| looks_strong(size, cell)).collect();
        let proven = strong_openings(size, Color::Red);
        assert_eq!(guessed - proven, CellSet::EMPTY);
        assert_eq!(proven - guessed, cells("h2 h4 a5 a7"));
    }
}
