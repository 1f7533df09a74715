//! A review in words, on a board, as a sheet and as SGF.

use super::review::{Chance, Judged, Review};
use super::words::percent;
use crate::draw::chart::{Chart, ChartPoint};
use crate::draw::marks::{Marks, Tint};
use crate::draw::picture::sheet::{self, Panel};
use crate::format::Record;
use crate::format::event::{Action, Event};
use crate::format::text::excerpt;
use crate::rules::{CellSet, Color, Move, Position};

impl Chance {
    pub(crate) fn red_percent(self) -> String {
        percent(self.red, self.is_proven)
    }
}

impl Judged {
    pub(crate) fn certainty(&self) -> &'static str {
        if self.is_proven() { "proven" } else { "estimated" }
    }

    /// `12. Red C3`.
    pub(crate) fn title(&self) -> String {
        format!("{}. {} {}", self.number, self.step.event.color, self.step.event.action)
    }

    /// What the move did to its player's chances, and what was better.
    pub(crate) fn verdict(&self) -> String {
        let mover = self.step.event.color;
        if self.step.event.action == Action::SwapSides {
            let chance = percent(self.after.of(!mover), self.after.is_proven);
            return format!(
                "The second player takes {}, whose chance is {chance} ({}).",
                !mover,
                self.certainty()
            );
        }
        let [before, after] =
            [self.before, self.after].map(|chance| percent(chance.of(mover), chance.is_proven));
        let best = self.best().filter(|&best| Some(best) != self.step.event.action.to_move());
        match (self.is_proven(), best) {
            (true, Some(best)) if self.throws_away_win() => {
                format!("Throws away the win (proven). {best} wins.")
            }
            (true, _) if self.after.of(mover) > 0.5 => "Keeps the win (proven).".to_owned(),
            (true, _) => format!("{mover} is lost against best play (proven)."),
            (false, best) => {
                let better = best.map_or(String::new(), |best| format!(" {best} looks best."));
                format!("{mover}'s chance goes from {before} to {after} (estimated).{better}")
            }
        }
    }
}

impl Review {
    /// Red's chance before the first move and after each.
    pub(crate) fn chart(&self) -> Chart {
        let moments = self.moments();
        let start = self.moves.first().map(|first| (first.before, false));
        let is_moment =
            |judged: &Judged| moments.iter().any(|moment| moment.number == judged.number);
        let rest = self.moves.iter().map(|judged| (judged.after, is_moment(judged)));
        let point = |(Chance { red, is_proven }, is_key)| ChartPoint { red, is_proven, is_key };
        Chart(start.into_iter().chain(rest).map(point).collect())
    }

    /// The position in which a move was made, with that move and the best one marked.
    pub(crate) fn board(&self, judged: &Judged) -> (Position, Marks) {
        let so_far = self.record.truncated(judged.number - 1);
        let cell = |played: Option<Move>| match played {
            Some(Move::Place(cell)) => cell.into(),
            _ => CellSet::EMPTY,
        };
        let played = if judged.is_slip() { Tint::Bad } else { Tint::Urgent };
        let mut marks = Marks::of_record(&so_far)
            .with_area(cell(judged.step.event.action.to_move()), played, "played")
            .with_area(cell(judged.best()), Tint::Good, "best");
        marks.heading.caption = judged.title();
        marks.heading.note = judged.verdict();
        (judged.step.before, marks)
    }

    /// One picture with the chart, the key positions and the last one.
    pub(crate) fn sheet(&self) -> String {
        let end = Marks::of_record(&self.record);
        let mut panels: Vec<Panel> =
            self.moments().into_iter().map(|judged| self.board(judged)).collect();
        let [red, blue] = Color::ALL.map(|color| match self.record.name(color) {
            Some(name) => format!("{} ({color})", excerpt(name, 24)),
            None => color.to_string(),
        });
        panels.push((self.record.position(), end));
        sheet::draw(&format!("{red} v {blue}, {}", self.record.size()), &self.chart(), &panels)
    }

    /// The game with a comment on each move, and a better line beside each mistake.
    pub(crate) fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        for judged in &self.moves {
            record.add_comment(judged.step.node, &judged.verdict());
            if judged.is_slip() {
                let mover = judged.step.event.color;
                let line = [mover, !mover].into_iter().cycle().zip(&judged.best_line);
                let events = line.map(|(color, &best)| Event { color, action: best.into() });
                if let Some(first) = record.add_alternative(judged.step.node, events) {
                    record.add_comment(first, &format!("Better ({}).", judged.certainty()));
                }
            }
        }
        record
    }
}
