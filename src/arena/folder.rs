//! A match on disk: its conditions and one SGF file a game, from which it resumes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::conditions::{Match, Side};
use super::entrant::Entrant;
use super::game::{Blame, GameReport, TimeUsed};
use crate::format::{self, Record};
use crate::rng::Seed;
use crate::rules::PieRule;
use crate::system::lock::Lock;
use crate::system::{atomic, input};

const CONDITIONS: &str = "match.json";
/// The one condition that a folder may lack.
const FINGERPRINT: &str = "net_fingerprint";
/// For A and for B: microseconds spent, a colon, and moves made.
const TIMES: [&str; 2] = ["XA", "XB"];
/// The side at fault, a colon, and the cause.
const FAULT: &str = "XF";

pub(crate) struct MatchFolder {
    path: PathBuf,
    _lock: Lock,
}

impl MatchFolder {
    /// The seed of the match that `path` holds, if it holds one.
    pub(crate) fn seed(path: &Path) -> Option<Seed> {
        stored_conditions(path).ok()?["seed"].as_u64().map(Seed)
    }

    /// Refuses a folder that holds a match under other conditions. Only its length may change.
    pub(crate) fn open(path: &Path, conditions: &Match) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        let file = path.join(CONDITIONS);
        let lock = Lock::try_claim(&file)?.ok_or(io::Error::other("another match is using it"))?;
        let wanted = to_json(conditions);
        match stored_conditions(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                atomic::write_synced(&file, format!("{wanted:#}\n"))?;
            }
            stored => {
                let stored = stored?;
                let mut entries = (wanted.as_object().into_iter().flatten())
                    .filter(|&(key, _)| key != FINGERPRINT || stored.get(key).is_some());
                if let Some((key, value)) = entries.find(|&(key, value)| stored[key] != *value) {
                    let was = &stored[key];
                    return Err(io::Error::other(format!(
                        "it holds a match with {key} {was}, not {value}"
                    )));
                }
            }
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// The game with this number, if it has been played.
    pub(crate) fn load(&self, number: usize, conditions: &Match) -> io::Result<Option<GameReport>> {
        let file = self.file(number);
        let bytes = match input::read_file(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes?,
        };
        let record = format::read(&bytes, conditions.size).next().and_then(Result::ok);
        let damaged = || io::Error::other(format!("{} is damaged; move it away", file.display()));
        record.and_then(|record| report(number, record)).ok_or_else(damaged).map(Some)
    }

    pub(crate) fn save(&self, game: &GameReport) -> io::Result<()> {
        let mut record = game.record.clone();
        for (name, time) in TIMES.into_iter().zip(game.times) {
            record.set_header(name, format!("{}:{}", time.spent.as_micros(), time.moves));
        }
        if game.winner.is_none() {
            record.set_header("RE", "Void");
        }
        if let Some(Blame { side, cause }) = &game.fault {
            record.set_header(FAULT, format!("{}:{cause}", side.letter()));
        }
        atomic::write_synced(&self.file(game.number), record.to_sgf())
    }

    fn file(&self, number: usize) -> PathBuf {
        self.path.join(format!("game-{:04}.sgf", number + 1))
    }
}

fn stored_conditions(path: &Path) -> io::Result<Value> {
    let text = input::read_file(&path.join(CONDITIONS))?;
    let parsed = serde_json::from_str(&format::text::decode(&text).text);
    parsed.map_err(|cause| io::Error::other(format!("{CONDITIONS} is damaged: {cause}")))
}

fn to_json(conditions: &Match) -> Value {
    let setups = conditions.entrants.each_ref().map(|entrant| match entrant {
        Entrant::Engine(spec) => spec.setup.as_slice(),
        _ => &[],
    });
    json!({
        "format": 1,
        "players": conditions.entrants.each_ref().map(Entrant::to_string),
        "setup": setups,
        "size": conditions.size.side(),
        "pie": conditions.pie_rule == PieRule::On,
        "adjudicate": conditions.adjudicate,
        "move_time_ms": conditions.limits.time.map(|time| time.as_millis() as u64),
        "nodes": conditions.limits.nodes,
        "net": conditions.net.is_given().then(|| conditions.net.to_string()),
        FINGERPRINT: conditions.net.is_given().then(|| format!("{:016x}", conditions.net.fingerprint())),
        "threads": conditions.limits.threads,
        "seed": conditions.seed.0,
    })
}

fn report(number: usize, record: Record) -> Option<GameReport> {
    let [a, b] = TIMES.map(|name| {
        let (micros, moves) = record.header(name)?.split_once(':')?;
        Some(TimeUsed {
            spent: Duration::from_micros(micros.parse().ok()?),
            moves: moves.parse().ok()?,
        })
    });
    let fault = match record.header(FAULT).and_then(|fault| fault.split_once(':')) {
        Some((letter, cause)) => {
            let side = Side::BOTH.into_iter().find(|side| side.letter() == letter)?;
            Some(Blame { side, cause: cause.to_owned() })
        }
        None => None,
    };
    let winner = record.outcome().map(|outcome| Side::by_color(number)[outcome.winner]);
    if winner.is_none() && fault.is_none() {
        return None;
    }
    Some(GameReport { number, winner, fault, times: [a?, b?], record })
}
