//! A stronger engine's opinions of positions, from a file.

use std::str::FromStr;

use super::curriculum::Start;
use super::sample::{OPINION_WEIGHT, Sample};
use crate::rng::Rng;
use crate::rules::{Cell, Color, Position, Size};
use crate::search::Parameters;
use crate::theory::judge_for;

/// A tree of openings has few early positions, but every game goes through them. Above 1, they are
/// drawn more often.
const EARLY_BIAS: f64 = 1.5;

/// One line of the file: the size, the moves, the mover's chance, and `move:prior` for some moves.
/// Tabs part the four, and the numbers are in thousandths.
#[derive(Clone, Debug)]
struct Opinion {
    size: Size,
    moves: Vec<Cell>,
    chance: f32,
    priors: Vec<(Cell, f32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Teacher {
    /// The shortest first, and at least one.
    opinions: Vec<Opinion>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum TeacherError {
    #[error("it holds no positions")]
    Empty,
    #[error("line {0} is not a size, legal moves, a chance and priors, with tabs between them")]
    BadLine(usize),
}

impl FromStr for Teacher {
    type Err = TeacherError;

    fn from_str(text: &str) -> Result<Self, TeacherError> {
        let lines = (1..).zip(text.lines());
        let mut opinions = lines
            .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))
            .map(|(number, line)| Opinion::parse(line).ok_or(TeacherError::BadLine(number)))
            .collect::<Result<Vec<_>, _>>()?;
        opinions.sort_by_key(|opinion| opinion.moves.len());
        if opinions.is_empty() { Err(TeacherError::Empty) } else { Ok(Self { opinions }) }
    }
}

impl Teacher {
    /// Whether the teacher knows positions as late as this, if its board is a full-sized one.
    pub(super) fn covers(&self, position: &Position) -> bool {
        let longest = self.opinions.last().map_or(0, |opinion| opinion.moves.len());
        position.size().side() >= Size::STANDARD.side() && position.occupied().len() <= longest
    }

    pub(super) fn sample(&self, rng: &mut Rng) -> Option<Sample> {
        let opinion = self.draw(rng);
        let position = judge_for(opinion.size).filled(&opinion.position()?);
        let is_free = |(cell, _): &&(Cell, f32)| position.free().contains(*cell);
        position.winner().is_none().then(|| Sample {
            position,
            value: Parameters::MASTER.scale.value(opinion.chance),
            value_weight: OPINION_WEIGHT,
            policy: opinion.priors.iter().filter(is_free).copied().collect(),
            reply: Vec::new(),
            ending: None,
        })
    }

    /// A position on `size` to play on from, more likely an even one. `None` if few are of that size.
    pub(super) fn start(&self, size: Size, rng: &mut Rng) -> Option<Start> {
        const TRIES: usize = 100;
        (0..TRIES).find_map(|_| {
            let opinion = self.draw(rng);
            let evenness = 4.0 * opinion.chance * (1.0 - opinion.chance);
            (opinion.size == size && rng.chance(evenness.into()))
                .then(|| Start { size, moves: opinion.moves.clone() })
        })
    }

    fn draw(&self, rng: &mut Rng) -> &Opinion {
        &self.opinions[(rng.fraction().powf(EARLY_BIAS) * self.opinions.len() as f64) as usize]
    }
}

impl Opinion {
    fn parse(line: &str) -> Option<Self> {
        let share = |text: &str| {
            let thousandths = text.trim().parse::<u16>().ok().filter(|&number| number <= 1000)?;
            Some(f32::from(thousandths) / 1000.0)
        };
        let prior = |text: &str| {
            let (cell, prior) = text.split_once(':')?;
            Some((cell.parse().ok()?, share(prior)?))
        };
        let mut fields = line.split('\t');
        let size = fields.next()?.trim().parse().ok()?;
        let moves = fields.next()?.split_whitespace().map(|cell| cell.parse().ok());
        let opinion = Self {
            size,
            moves: moves.collect::<Option<_>>()?,
            chance: share(fields.next()?)?,
            priors: fields.flat_map(str::split_whitespace).map(prior).collect::<Option<_>>()?,
        };
        let free = opinion.position()?.free();
        opinion.priors.iter().all(|&(cell, _)| free.contains(cell)).then_some(opinion)
    }

    fn position(&self) -> Option<Position> {
        let empty = Position::empty(self.size, Color::Red);
        self.moves.iter().try_fold(empty, |at, &cell| at.play(cell)).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Seed;

    #[test]
    fn a_sample_has_the_value_that_is_shown_as_the_teachers_chance() {
        let teacher: Teacher =
            "# A note.\r\n11\tf6 c3\t870\td8:600 h4:250\r\n\r\n".parse().unwrap();
        let sample = teacher.sample(&mut Rng::new(Seed(1))).unwrap();
        assert_eq!(sample.position.occupied().len(), 2);
        assert!((Parameters::MASTER.scale.chance(sample.value) - 0.87).abs() < 1e-4);
        assert_eq!(sample.policy, [("d8".parse().unwrap(), 0.6), ("h4".parse().unwrap(), 0.25)]);
    }

    #[test]
    fn games_begin_only_on_the_teachers_boards() {
        let (teacher, rng) =
            ("13\tc2 d10\t500".parse::<Teacher>().unwrap(), &mut Rng::new(Seed(1)));
        assert_eq!(teacher.start(Size::of::<13>(), rng).unwrap().moves.len(), 2);
        assert!(teacher.start(Size::STANDARD, rng).is_none());
    }

    #[test]
    fn a_bad_line_is_named() {
        for line in ["11 f6 500", "11\tf6 f6\t500", "11\tf6\t1001", "5\tc3\t500\tc3:9", "5\tf6\t1"]
        {
            let error = format!("11\tf6\t500\n{line}").parse::<Teacher>().unwrap_err();
            assert_eq!(error, TeacherError::BadLine(2), "{line}");
        }
        assert_eq!("\n".parse::<Teacher>().unwrap_err(), TeacherError::Empty);
    }
}
