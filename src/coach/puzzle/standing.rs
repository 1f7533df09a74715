//! A person's puzzle rating, and the grade that fits it.

use std::collections::BTreeMap;

use super::grade::Grade;
use crate::players::rating_table::Elo;
use crate::rating::Rating;
use crate::store::progress::{LearnerProgress, PuzzleCount};
use crate::store::{FileError, Name, Store};

/// More old results of one grade than this tell hardly any more.
const MOST_REPLAYED: u64 = 20;

/// `None` before the first puzzle. Progress that has only counts is rated by those.
pub(crate) fn rating_in(progress: &LearnerProgress) -> Option<Rating> {
    let results = Grade::ALL.into_iter().flat_map(|grade| {
        let PuzzleCount { tried, solved } =
            progress.puzzles.get(&grade.to_string()).copied().unwrap_or_default();
        // The solved ones are spread evenly among the others.
        let solved_of = move |count: u64| count * u64::from(solved) / u64::from(tried);
        (0..u64::from(tried).min(MOST_REPLAYED))
            .map(move |earlier| (grade, solved_of(earlier + 1) > solved_of(earlier)))
    });
    let after = |rating: Option<Rating>, (grade, is_solved): (Grade, bool)| {
        Some(rating.unwrap_or_default().after_puzzle(grade.rating(), is_solved))
    };
    progress.puzzle_rating.or_else(|| results.fold(None, after))
}

/// Of everyone who has one.
pub(crate) fn ratings(store: &Store) -> Result<BTreeMap<Name, Rating>, FileError> {
    let players = store.progress.load_all()?.into_iter();
    Ok(players.filter_map(|(name, own)| Some((name.parse().ok()?, rating_in(&own)?))).collect())
}

/// The grade of small puzzles that is nearest to `rating`. A newcomer has the first, and someone who
/// is beyond them all has none.
pub(crate) fn fitting_grade(rating: Option<Rating>) -> Option<Grade> {
    let wanted = rating.map_or(Elo(0.0), |rating| rating.value);
    let gap = |grade: &Grade| grade.rating().rounded().abs_diff(wanted.rounded());
    Grade::ENDLESS.into_iter().min_by_key(gap).filter(|_| wanted <= Grade::Deep.rating())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_count(tried: u32, solved: u32) -> Option<Rating> {
        let puzzles = [("1".to_owned(), PuzzleCount { tried, solved })].into();
        rating_in(&LearnerProgress { puzzles, ..LearnerProgress::default() })
    }

    #[test]
    fn old_counts_give_a_rating_in_their_order() {
        assert_eq!(with_count(0, 0), None);
        let counts = [(9, 0), (u32::MAX, u32::MAX / 2), (9, 9)];
        let ratings = counts.map(|(tried, solved)| with_count(tried, solved).unwrap().value);
        assert!(ratings[0] < ratings[1] && ratings[1] < ratings[2], "{ratings:?}");
    }

    #[test]
    fn someone_who_solves_everything_climbs_through_the_small_grades() {
        let (mut rating, mut grades) = (None, Vec::new());
        while let Some(grade) = fitting_grade(rating).filter(|_| grades.len() < 9) {
            grades.push(grade);
            rating = Some(rating.unwrap_or_default().after_puzzle(grade.rating(), true));
        }
        assert_eq!(grades, Grade::ENDLESS);
    }
}
