//! Puzzles that were found beforehand, because a large board or a rare theme takes too long.

use std::fmt;

use jiff::civil::{Date, Weekday};

use super::generator::generate;
use super::grade::Grade;
use crate::coach::reason::{Theme, purpose};
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Color, Position};

/// A puzzle a line, as `hex puzzle --find` prints them.
const COLLECTION: &str = include_str!("collection.tsv");

/// A position with exactly one winning move, in which neither side can connect at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub(crate) grade: Grade,
    pub(crate) theme: Option<Theme>,
    pub(crate) last_move: Option<Cell>,
    pub(crate) position: Position,
}

impl Puzzle {
    /// The puzzle that `seed` stands for. If `grade` has none on `theme`, the nearest grade's.
    pub(crate) fn of(grade: Grade, theme: Option<Theme>, seed: Seed) -> Self {
        let collected = Self::collected(grade, theme, seed);
        collected.unwrap_or_else(|| Self {
            grade,
            theme: None,
            last_move: None,
            position: generate(grade, seed),
        })
    }

    /// `None` for the grades whose puzzles are made afresh. This takes no time.
    pub(crate) fn collected(grade: Grade, theme: Option<Theme>, seed: Seed) -> Option<Self> {
        if theme.is_none() && Grade::ENDLESS.contains(&grade) {
            return None;
        }
        let mut fitting: Vec<Self> =
            collection().filter(|puzzle| theme.is_none() || puzzle.theme == theme).collect();
        let gap = |other: Grade| ((other as u8).abs_diff(grade as u8), other);
        let nearest = fitting.iter().map(|puzzle| puzzle.grade).min_by_key(|&other| gap(other))?;
        fitting.retain(|puzzle| puzzle.grade == nearest);
        let mut rng = Rng::new(seed);
        let puzzle = rng.pick(fitting.into_iter())?;
        Some(puzzle.turned(rng.chance(0.5), rng.chance(0.5)))
    }

    /// Whether it is `other`, perhaps turned or mirrored.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let views = [(false, false), (false, true), (true, false), (true, true)];
        views.into_iter().any(|(half, mirror)| self.turned(half, mirror).position == other.position)
    }

    /// The same puzzle, turned half round, or mirrored with the colours changed, or both.
    fn turned(self, is_half_turned: bool, is_mirrored: bool) -> Self {
        let size = self.position.size();
        let moved = |cell: Cell| {
            let cell = if is_half_turned { size.half_turn(cell) } else { cell };
            if is_mirrored { cell.mirrored() } else { cell }
        };
        let recoloured = |color: Color| if is_mirrored { !color } else { color };
        let mut position = Position::empty(size, recoloured(self.position.to_move()));
        for cell in self.position.occupied() {
            // Both symmetries keep a cell on its board.
            _ = position.set(moved(cell), self.position.stone_at(cell).map(recoloured));
        }
        Self { position, last_move: self.last_move.map(moved), ..self }
    }

    fn parse(line: &str) -> Option<Self> {
        let [grade, theme, last_move, position] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            grade: grade.parse().ok()?,
            theme: theme.parse().ok(),
            last_move: last_move.parse().ok(),
            position: position.parse().ok()?,
        })
    }
}

/// The grade, the theme, the last move and the position, with tabs between and `-` for none.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let theme = self.theme.map_or("-", Theme::name);
        let last_move = self.last_move.map_or("-".to_owned(), |cell| cell.to_string());
        write!(f, "{}\t{theme}\t{last_move}\t{}", self.grade, self.position)
    }
}

/// What stands for the puzzle of `date`. The week starts with the easiest.
pub(crate) fn daily(date: Date) -> (Grade, Seed) {
    let grade = match date.weekday() {
        Weekday::Monday => Grade::Hidden,
        Weekday::Tuesday | Weekday::Wednesday => Grade::Deep,
        Weekday::Thursday | Weekday::Friday => Grade::Board7,
        Weekday::Saturday => Grade::Board9,
        Weekday::Sunday => Grade::Board11,
    };
    (grade, date.strftime("%Y%m%d").to_string().parse().unwrap_or(Seed(0)))
}

fn collection() -> impl Iterator<Item = Puzzle> {
    COLLECTION.lines().filter_map(Puzzle::parse)
}

pub(super) fn theme_of(
    position: &Position,
    answer: Cell,
    last_move: Option<Cell>,
) -> Option<Theme> {
    purpose(position, answer, last_move)?.kind.theme()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::solver::Solver;

    #[test]
    fn every_collected_puzzle_has_one_winning_move_of_its_grade_and_theme() {
        assert_eq!(collection().count(), COLLECTION.lines().count());
        let quick = Limits { nodes: Some(2000), ..Limits::default() };
        let faults = collection().filter(|&Puzzle { grade, theme, last_move, position }| {
            let solution = Solver::new().solve_every_move(&position, &quick);
            let answer = solution.winning_moves.first();
            !answer.is_some_and(|answer| {
                solution.losing_moves == position.free() - answer.into()
                    && position.size() == grade.size()
                    && grade.fits(&position, answer)
                    && theme == theme_of(&position, answer, last_move)
            })
        });
        assert_eq!(faults.map(|puzzle| puzzle.to_string()).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_date_is_the_seed_of_its_puzzle() {
        assert_eq!(daily(jiff::civil::date(2027, 1, 3)), (Grade::Board11, Seed(20_270_103)));
    }

    #[test]
    fn every_grade_and_theme_has_a_puzzle_and_turning_it_keeps_its_one_answer() {
        for (seed, theme) in (0..).map(Seed).zip(Theme::ALL) {
            for grade in Grade::ALL {
                assert_eq!(Puzzle::collected(grade, Some(theme), seed).unwrap().theme, Some(theme));
            }
            let puzzle = Puzzle::of(Grade::Board7, None, seed);
            let solution = Solver::new().solve_every_move(&puzzle.position, &Limits::default());
            assert_eq!((puzzle.grade, solution.winning_moves.len()), (Grade::Board7, 1));
            assert!(collection().any(|stored| stored.is_like(&puzzle)));
        }
    }
}
