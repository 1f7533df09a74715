//! The table of every opponent's rating and every rank's skill, which `hex calibrate` makes.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::rank::Skill;
use crate::net::Net;

const HEADING: &str = "opponent\trating\tnet\tcells\tnodes";

/// A strength on our own scale. A lead of 400 wins ten games to one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, PartialOrd, serde::Deserialize, serde::Serialize,
)]
pub(crate) struct Elo(pub(crate) f64);

impl Elo {
    /// The share of games won against `other`.
    pub(crate) fn score_against(self, other: Self) -> f64 {
        1.0 / (1.0 + 10_f64.powf((other.0 - self.0) / 400.0))
    }

    pub(crate) fn rounded(self) -> i64 {
        self.0.round() as i64
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded().fmt(f)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RatingTable {
    pub(crate) rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// As flags and files name the opponent.
    pub(crate) name: String,
    pub(crate) rating: Elo,
    /// `None` for a level.
    pub(crate) skill: Option<Skill>,
}

impl RatingTable {
    #[expect(clippy::expect_used, reason = "the file is built in, and the tests read it")]
    pub(crate) fn built_in() -> &'static Self {
        static TABLE: LazyLock<RatingTable> =
            LazyLock::new(|| include_str!("ratings.tsv").parse().expect("the table is damaged"));
        &TABLE
    }

    pub(crate) fn row(&self, name: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.name == name)
    }
}

impl FromStr for RatingTable {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let row = |(number, line)| {
            parse_row(line).ok_or(format!("line {number} is not a row of the table"))
        };
        let lines = (1..).zip(text.lines()).skip(1).filter(|(_, line)| !line.trim().is_empty());
        Ok(Self { rows: lines.map(row).collect::<Result<_, _>>()? })
    }
}

fn parse_row(line: &str) -> Option<Row> {
    let number = |text: &str| text.parse().ok().filter(|number: &f32| (0.0..1e6).contains(number));
    let fields: Vec<&str> = line.split_whitespace().collect();
    let ([name, rating], rest) = fields.split_first_chunk()?;
    let skill = match *rest {
        [] => None,
        [net @ ("small" | "large"), cells, nodes] => Some(Skill {
            net: if net == "small" { Net::Small } else { Net::Large },
            cells: number(cells)?,
            nodes: number(nodes)?,
        }),
        _ => return None,
    };
    Some(Row { name: (*name).to_owned(), rating: Elo(number(rating)?.into()), skill })
}

impl fmt::Display for RatingTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}")?;
        self.rows.iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.name, self.rating)?;
        let Some(Skill { net, cells, nodes }) = &self.skill else {
            return Ok(());
        };
        let net = if matches!(net, Net::Small) { "small" } else { "large" };
        write!(f, "\t{net}\t{cells:.2}\t{nodes:.2}")
    }
}
