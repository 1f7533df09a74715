//! `hex solve --connect`.

use anyhow::{Error, Result};
use clap::Args;
use serde_json::{Value, json};

use super::list;
use crate::budget::Budget;
use crate::cli::args::BadUsage;
use crate::cli::json::cell_names;
use crate::draw::marks::Marks;
use crate::rules::{Position, Region};
use crate::solver::local::{Answer, Joined, Question, Request};
use crate::ui::output::{self, paragraph};

#[derive(Args)]
pub(super) struct ConnectArgs {
    /// Prove whether the stone on CELL is joined to TARGET: north, south, west, east or a stone
    #[arg(long, num_args = 2, value_names = ["CELL", "TARGET"], conflicts_with_all = ["all", "net"])]
    connect: Option<Vec<String>>,
    /// Count only this region: two corners as in A9:M13, or a list of cells [default: one that suffices]
    #[arg(long, value_name = "REGION", requires = "connect")]
    within: Option<String>,
    /// Shrink the cells that are needed until none can be spared
    #[arg(long, requires = "connect")]
    minimal: bool,
}

impl ConnectArgs {
    pub(super) fn request(&self, position: Position) -> Result<Option<Request>> {
        let Some([stone, target]) = self.connect.as_deref() else { return Ok(None) };
        let bad = |cause: String| Error::new(BadUsage(cause));
        let stone = stone.parse().map_err(|cause| bad(format!("--connect: {cause}")))?;
        let target = target.parse().map_err(|cause| bad(format!("--connect: {cause}")))?;
        let within = self.within.as_deref().map(|text| Region::parse_cells(text, position.size()));
        let within = within.transpose().map_err(|cause| bad(format!("--within: {cause}")))?;
        Ok(Some(Request {
            question: Question::new(position, stone, target)?,
            within,
            is_minimal: self.minimal,
        }))
    }
}

pub(super) fn print(answer: &Answer, marks: &Marks) -> Result<()> {
    output::board(&answer.request.question.position, marks)?;
    say!()?;
    paragraph(&answer.in_words())?;
    list("Cells", answer.carrier)?;
    for (moves, reply) in answer.grouped_replies() {
        list(&format!("Play {reply} after"), moves)?;
    }
    Ok(())
}

pub(super) fn json(answer: &Answer, budget: &Budget) -> Value {
    let (connected, moving_first, moves) = match answer.joined {
        Joined::Yes => (Some(true), Some(true), None),
        Joined::WithMove(key, cut) => (Some(false), Some(true), Some([key, cut])),
        Joined::No => (Some(false), Some(false), None),
        Joined::NotSafely => (Some(false), None, None),
        Joined::Unproven => (None, None, None),
    };
    let [key, cut] = [0, 1].map(|index| moves.map(|moves| moves[index].to_string()));
    let answers =
        answer.replies.iter().map(|(attack, reply)| (attack.to_string(), reply.to_string().into()));
    json!({
        "connected": connected,
        "connected_moving_first": moving_first,
        "move": key,
        "cutting_move": cut,
        "carrier": cell_names(answer.carrier),
        "answers": Value::Object(answers.collect()),
        "minimal": answer.is_minimal,
        "region": cell_names(answer.region),
        "nodes": budget.nodes(),
        "seconds": budget.elapsed().as_secs_f64(),
    })
}
