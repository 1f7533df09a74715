//! How far each player has come in the lessons and puzzles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::repetition::Repetition;
use super::{FileError, Name, shared_file};
use crate::format::text::{Decoded, decode};
use crate::rating::Rating;
use crate::system::atomic::folder_of;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct LearnerProgress {
    /// The ids of the finished lessons.
    pub(crate) lessons: BTreeSet<String>,
    /// By grade.
    pub(crate) puzzles: BTreeMap<String, PuzzleCount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) puzzle_rating: Option<Rating>,
    /// The ids of the puzzles that have moved that rating, which each does once.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) rated_puzzles: BTreeSet<String>,
    /// The wins that the player threw away, by their position line.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) own_puzzles: BTreeMap<String, OwnPuzzle>,
    /// The games that have been looked through for those, by their start and seed.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) searched_games: BTreeSet<String>,
    /// So many of the first lessons were passed over by a placement.
    pub(crate) lessons_passed: usize,
    /// By a drill's name, or by the position line of one of `own_puzzles`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) repetitions: BTreeMap<String, Repetition>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct OwnPuzzle {
    /// The losing move.
    pub(crate) played: String,
    /// As in `searched_games`.
    pub(crate) game: String,
    /// At the first try, without help.
    pub(crate) solved: bool,
}

impl LearnerProgress {
    /// What finishing the lesson with this id adds.
    pub(crate) fn of_lesson(id: &str) -> Self {
        Self { lessons: [id.to_owned()].into(), ..Self::default() }
    }

    pub(crate) fn repetition(&self, item: &str) -> Repetition {
        self.repetitions.get(item).copied().unwrap_or_default()
    }

    /// What practising `item` adds.
    pub(crate) fn practice_of(&self, item: &str, went_well: bool, now: Timestamp) -> Self {
        let repetition = self.repetition(item).after(went_well, now);
        Self { repetitions: [(item.to_owned(), repetition)].into(), ..Self::default() }
    }

    pub(crate) fn is_own_puzzle_due(&self, position: &str, now: Timestamp) -> bool {
        self.own_puzzles.get(position).is_some_and(|puzzle| !puzzle.solved)
            || self.repetitions.get(position).is_some_and(|repetition| repetition.is_due(now))
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.lessons_passed = self.lessons_passed.max(other.lessons_passed);
        for (item, repetition) in other.repetitions {
            let known = self.repetitions.entry(item).or_default();
            *known = repetition.max(*known);
        }
        self.lessons.extend(other.lessons);
        self.puzzle_rating = other.puzzle_rating.or(self.puzzle_rating);
        self.rated_puzzles.extend(other.rated_puzzles);
        self.searched_games.extend(other.searched_games);
        for (position, more) in other.own_puzzles {
            let known = self.own_puzzles.entry(position).or_default();
            // Throwing the same win away in a later game brings its puzzle back.
            match more.game > known.game {
                true => *known = more,
                false => known.solved |= more.solved,
            }
        }
        for (grade, more) in other.puzzles {
            let count = self.puzzles.entry(grade).or_default();
            count.tried = count.tried.saturating_add(more.tried);
            count.solved = count.solved.saturating_add(more.solved);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct PuzzleCount {
    pub(crate) tried: u32,
    /// At the first try, without help.
    pub(crate) solved: u32,
}

#[derive(Deserialize, Serialize)]
struct Contents {
    format: u32,
    players: BTreeMap<String, LearnerProgress>,
}

impl Contents {
    /// A file may hold one name in several spellings.
    fn with_names_merged(self) -> Self {
        let mut players = BTreeMap::<String, LearnerProgress>::new();
        for (spelling, progress) in self.players {
            let name = spelling.parse().map_or(spelling, |name: Name| name.to_string());
            players.entry(name).or_default().add(progress);
        }
        Self { players, ..self }
    }
}

#[derive(Clone)]
pub(crate) struct ProgressFile(PathBuf);

impl ProgressFile {
    pub(super) fn in_home(home: &Path) -> Self {
        Self(home.join("progress.json"))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn load(&self, name: &Name) -> Result<LearnerProgress, FileError> {
        Ok(self.load_all()?.remove(&name.to_string()).unwrap_or_default())
    }

    pub(crate) fn load_all(&self) -> Result<BTreeMap<String, LearnerProgress>, FileError> {
        Ok(self.parse(shared_file::read(&self.0)?)?.players)
    }

    /// A damaged file is left alone.
    pub(crate) fn add(&self, name: &Name, gain: LearnerProgress) -> Result<(), FileError> {
        shared_file::update(&self.0, |bytes| {
            let mut contents = self.parse(bytes)?;
            contents.players.entry(name.to_string()).or_default().add(gain);
            let json = serde_json::to_string_pretty(&contents);
            Ok((json.map_err(|cause| FileError::new(&self.0, cause))? + "\n").into())
        })
    }

    fn parse(&self, bytes: Option<Vec<u8>>) -> Result<Contents, FileError> {
        let Some(Decoded { text, is_damaged }) = bytes.as_deref().map(decode) else {
            return Ok(Contents { format: FORMAT, players: BTreeMap::new() });
        };
        let cause = match serde_json::from_str::<Contents>(&text) {
            _ if is_damaged => "progress.json is not UTF-8".to_owned(),
            Ok(contents) if contents.format <= FORMAT => return Ok(contents.with_names_merged()),
            Ok(_) => "progress.json needs a newer hex".to_owned(),
            Err(cause) => format!("progress.json is damaged: {cause}"),
        };
        Err(FileError::new(folder_of(&self.0), cause))
    }
}
