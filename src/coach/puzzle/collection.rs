//! Puzzles that were found beforehand, because a large board or a rare theme takes too long.

use std::fmt;
use std::sync::LazyLock;

use jiff::civil::{Date, Weekday};
use xxhash_rust::xxh3::xxh3_64;

use super::generator::generate;
use super::grade::Grade;
use crate::coach::reason::{Theme, purpose};
use crate::players::rating_table::Elo;
use crate::rng::{Rng, Seed};
use crate::rules::{Cell, Position, Size, Symmetry};

/// A puzzle a line, as `hex puzzle --find` prints them.
const COLLECTION: &str = include_str!("collection.tsv");
static COLLECTED: LazyLock<Vec<Puzzle>> =
    LazyLock::new(|| COLLECTION.lines().filter_map(Puzzle::parse).collect());

/// A won position in which neither side can connect at once. Below the highest grade, one move wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub(crate) grade: Grade,
    pub(crate) rating: Elo,
    pub(crate) theme: Option<Theme>,
    pub(crate) last_move: Option<Cell>,
    pub(crate) position: Position,
}

/// Which puzzles are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection {
    /// With neither this nor a size, the player's rating picks the grade.
    pub(crate) grade: Option<Grade>,
    pub(crate) size: Option<Size>,
    pub(crate) theme: Option<Theme>,
    /// Whether a seed must give the same puzzles to everyone.
    pub(crate) is_seeded: bool,
    /// Whether the first is the puzzle of the day.
    pub(crate) is_daily: bool,
}

impl Selection {
    /// The collected puzzle that `seed` stands for, which takes no time. If the grade has none on the
    /// theme, it is the nearest grade's. `None` for the grades whose puzzles are made afresh.
    pub(crate) fn collected(self, seed: Seed) -> Option<Puzzle> {
        let Self { grade, size, theme, .. } = self;
        if theme.is_none() && grade.is_some_and(|grade| Grade::ENDLESS.contains(&grade)) {
            return None;
        }
        let mut fitting = Vec::from_iter(COLLECTED.iter().filter(|puzzle| {
            (theme.is_none() || puzzle.theme == theme)
                && size.is_none_or(|size| puzzle.position.size() == size)
        }));
        if let Some(grade) = grade {
            let gap = |other: &Grade| ((*other as u8).abs_diff(grade as u8), *other);
            let nearest = fitting.iter().map(|puzzle| puzzle.grade).min_by_key(gap)?;
            fitting.retain(|puzzle| puzzle.grade == nearest);
        }
        let mut rng = Rng::new(seed);
        let &puzzle = rng.pick(fitting.into_iter())?;
        let symmetry = Symmetry { is_turned: rng.chance(0.5), is_mirrored: rng.chance(0.5) };
        let last_move = puzzle.last_move.map(|cell| symmetry.cell(puzzle.position.size(), cell));
        Some(Puzzle { position: symmetry.position(&puzzle.position), last_move, ..puzzle })
    }
}

impl Puzzle {
    /// The puzzle of `grade` that `seed` stands for.
    pub(crate) fn of(grade: Grade, seed: Seed) -> Self {
        let collected = Selection { grade: Some(grade), ..Selection::default() }.collected(seed);
        collected.unwrap_or_else(|| Self::fresh(grade, generate(grade, seed)))
    }

    pub(crate) fn fresh(grade: Grade, position: Position) -> Self {
        Self { grade, rating: grade.rating(), theme: None, last_move: None, position }
    }

    /// The same however it is turned or mirrored.
    pub(crate) fn id(&self) -> String {
        let lines = Symmetry::all().map(|symmetry| symmetry.position(&self.position).to_string());
        format!("{:016x}", xxh3_64(lines.min().unwrap_or_default().as_bytes()))
    }

    fn parse(line: &str) -> Option<Self> {
        let [grade, theme, last_move, position, rating] = Vec::from_iter(line.split('\t'))[..]
        else {
            return None;
        };
        Some(Self {
            grade: grade.parse().ok()?,
            rating: Elo(rating.parse().ok()?),
            theme: theme.parse().ok(),
            last_move: last_move.parse().ok(),
            position: position.parse().ok()?,
        })
    }
}

/// The grade, the theme, the last move, the position and the rating, with tabs between and `-` for none.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let theme = self.theme.map_or("-", Theme::name);
        let last_move = self.last_move.map_or("-".to_owned(), |cell| cell.to_string());
        write!(f, "{}\t{theme}\t{last_move}\t{}\t{}", self.grade, self.position, self.rating)
    }
}

/// What stands for the puzzle of `date`. The week starts with the easiest.
pub(crate) fn daily(date: Date) -> (Grade, Seed) {
    let grade = match date.weekday() {
        Weekday::Monday => Grade::Hidden,
        Weekday::Tuesday => Grade::Deep,
        Weekday::Wednesday | Weekday::Thursday => Grade::Board7,
        Weekday::Friday => Grade::Board9,
        Weekday::Saturday => Grade::Board11,
        Weekday::Sunday => Grade::Expert,
    };
    (grade, date.strftime("%Y%m%d").to_string().parse().unwrap_or(Seed(0)))
}

/// The boards that have puzzles, the smallest first.
pub(crate) fn sizes() -> impl Iterator<Item = Size> {
    Size::all().filter(|&size| COLLECTED.iter().any(|puzzle| puzzle.position.size() == size))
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
    use crate::solver::{Solution, Solver};

    #[test]
    fn every_experts_puzzle_is_won_and_not_yet_by_connections() {
        let experts = COLLECTED.iter().filter(|puzzle| puzzle.grade == Grade::Expert);
        for Puzzle { position, .. } in experts {
            let quick = Limits::of_nodes(2000);
            let Solution { winner, nodes, .. } = Solver::new().solve(position, &quick);
            assert!(winner == Some(position.to_move()) && nodes > 1, "{position}");
        }
    }

    #[test]
    fn every_other_puzzle_has_one_winning_move_of_its_grade_and_theme() {
        assert_eq!(COLLECTED.len(), COLLECTION.lines().count());
        let quick = Limits::of_nodes(2000);
        let others = COLLECTED.iter().filter(|puzzle| puzzle.grade != Grade::Expert);
        let faults = others.filter(|&&Puzzle { grade, theme, last_move, position, .. }| {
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
    fn a_grade_is_rated_as_the_mean_of_its_collected_puzzles() {
        for grade in Grade::ALL {
            let own = COLLECTED.iter().filter(|puzzle| puzzle.grade == grade);
            let mean = own.clone().map(|puzzle| puzzle.rating.0).sum::<f64>() / own.count() as f64;
            assert!((mean - grade.rating().0).abs() <= 10.0, "{grade}: {mean}");
        }
    }

    #[test]
    fn a_date_is_the_seed_of_its_puzzle() {
        assert_eq!(daily(jiff::civil::date(2027, 1, 2)), (Grade::Board11, Seed(20_270_102)));
    }

    #[test]
    fn every_grade_and_theme_has_a_puzzle_and_turning_it_keeps_its_one_answer() {
        for (seed, theme) in (0..).map(Seed).zip(Theme::ALL.map(Some)) {
            for grade in Grade::ALL.map(Some) {
                let selection = Selection { grade, theme, ..Selection::default() };
                assert_eq!(selection.collected(seed).unwrap().theme, theme);
            }
            let puzzle = Puzzle::of(Grade::Board7, seed);
            let solution = Solver::new().solve_every_move(&puzzle.position, &Limits::default());
            assert_eq!((puzzle.grade, solution.winning_moves.len()), (Grade::Board7, 1));
            assert_eq!(COLLECTED.iter().filter(|stored| stored.id() == puzzle.id()).count(), 1);
        }
    }
}
