//! A solver's work as lines of text, from which another run can go on.
//!
//! Each line ends in a checksum, since a damaged proof could prove what is false.

use xxhash_rust::xxh3::xxh3_64;

use super::Solver;
use super::node::{Key, ProofNumbers, Status};
use super::prover::Prover;
use super::table::Entry;
use crate::rules::bits::Bits;
use crate::rules::{ByColor, Cell, Color, Size};
use crate::theory::Proof;

/// What took less work is found again as quickly as it is read.
const LEAST_WORK: u32 = 2;

/// Work that a file can keep.
pub(crate) trait Resumable {
    /// What the work holds for. No other solve may take it in.
    fn subject(&self) -> String;

    fn lines(&mut self) -> Box<dyn Iterator<Item = String> + '_>;

    /// Returns whether the line was sound.
    fn take_line(&mut self, line: &str) -> bool;
}

/// A solver's work on whole boards of one size.
pub(crate) struct SolverOn(pub(crate) Solver, pub(crate) Size);

impl Resumable for SolverOn {
    fn subject(&self) -> String {
        self.1.to_string()
    }

    fn lines(&mut self) -> Box<dyn Iterator<Item = String> + '_> {
        self.0.prover(self.1).0.lines()
    }

    fn take_line(&mut self, line: &str) -> bool {
        self.0.prover(self.1).0.take_line(line, self.1)
    }
}

pub(super) fn set_word<B: Bits>(set: B) -> String {
    let mut digits = vec![0; (B::STRIDE * B::STRIDE).div_ceil(4)];
    set.indices().for_each(|index| digits[index / 4] |= 1 << (index % 4));
    digits.into_iter().filter_map(|digit| char::from_digit(digit, 16)).collect()
}

pub(super) fn parse_set<B: Bits>(word: &str) -> Option<B> {
    let digits = word.chars().map(|digit| digit.to_digit(16)).collect::<Option<Vec<_>>>()?;
    let indices = (0..B::STRIDE * B::STRIDE)
        .filter(|index| digits.get(index / 4).is_some_and(|digit| digit >> (index % 4) & 1 == 1));
    Some(indices.fold(B::EMPTY, |set, index| set | B::bit(index)))
}

pub(super) fn parse_color(word: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|color| color.to_string() == word)
}

impl<B: Bits> Prover<B> {
    pub(super) fn checkpoint(&self) -> impl Iterator<Item = String> {
        let line = |(Key { stones, mover }, Entry { status, work, .. }): (Key<B>, Entry<B>)| {
            let status = match status.filter(|_| work >= LEAST_WORK)? {
                Status::Open(ProofNumbers { win, loss }) => format!("open {win} {loss}"),
                Status::Proven(Proof { winner, carrier, key }) => {
                    format!(
                        "{winner} {} {}",
                        set_word(carrier),
                        key.map_or("-".to_owned(), |key| key.to_string())
                    )
                }
            };
            Some(format!(
                "node {} {} {mover} {work} {status}",
                set_word(stones.red),
                set_word(stones.blue)
            ))
        };
        let lines =
            self.patterns.checkpoint().into_iter().chain(self.table.entries().filter_map(line));
        lines.map(|line| format!("{line} {:x}", xxh3_64(line.as_bytes())))
    }

    /// `None` if the line is damaged.
    pub(super) fn restore(&mut self, line: &str, size: Size) -> Option<()> {
        let (line, sum) = line.trim_end().rsplit_once(' ')?;
        let is_sound = u64::from_str_radix(sum, 16) == Ok(xxh3_64(line.as_bytes()));
        let words = Vec::from_iter(is_sound.then_some(line)?.split(' '));
        let ["node", red, blue, mover, work, status, first, second] = words[..] else {
            return self.patterns.restore(&words, B::square(size));
        };
        let set = |word| parse_set::<B>(word).filter(|&set| B::square(size).covers(set));
        let key = Key {
            stones: ByColor { red: set(red)?, blue: set(blue)? },
            mover: parse_color(mover)?,
        };
        let status = match parse_color(status) {
            Some(winner) => {
                let key = second.parse().ok().filter(|&cell: &Cell| size.contains(cell));
                Status::Proven(Proof { winner, carrier: set(first)?, key })
            }
            None => {
                Status::Open(ProofNumbers { win: first.parse().ok()?, loss: second.parse().ok()? })
            }
        };
        let work = work.parse().ok()?;
        self.table.enter(&key);
        self.table.leave(&key, status, None, work);
        Some(())
    }
}
