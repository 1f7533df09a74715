//! A review in words, on a board, as a sheet and as SGF.

use super::judged::{Chance, Judged, Resistance, Why};
use super::moments::Review;
use crate::coach::reason::Kind;
use crate::coach::variation::Variation;
use crate::coach::words::percent;
use crate::draw::chart::{Chart, ChartPoint};
use crate::draw::marks::{Marks, Tint};
use crate::draw::picture::sheet::{self, Panel};
use crate::format::Record;
use crate::format::event::{Action, Event};
use crate::format::text::excerpt;
use crate::rules::{CellSet, Color, Move, Position, Size};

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

    /// What the move did to its player's chances, why, and what was better.
    pub(crate) fn judgement(&self) -> String {
        let parts =
            [Some(self.effect()), self.remark(), self.sequel(), self.advice(), self.tally()];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The judgement, with the command that opens its lesson.
    pub(crate) fn verdict(&self) -> String {
        match self.lesson() {
            Some(lesson) => format!("{} Lesson: hex learn {lesson}", self.judgement()),
            None => self.judgement(),
        }
    }

    /// The verdict without the better move, for a player who may try again.
    pub(crate) fn warning(&self) -> String {
        let effect = match self.throws_away_win() {
            true => "That throws away the win (proven).".to_owned(),
            false => self.effect(),
        };
        self.remark().map_or(effect.clone(), |remark| format!("{effect} {remark}"))
    }

    /// The sentences of the verdict that say why, if the board shows a reason.
    pub(crate) fn reason(&self) -> Option<String> {
        let has_missed = matches!(&self.why, Why::Critique(critique) if critique.missed.is_some());
        let parts = [self.remark(), self.advice().filter(|_| has_missed), self.tally()];
        parts.into_iter().flatten().reduce(|remark, advice| format!("{remark} {advice}"))
    }

    /// What kind of fault a criticised move has, if the engine's line shows one.
    pub(crate) fn kind(&self) -> Option<Kind> {
        if let Why::Critique(critique) = &self.why { critique.kind() } else { None }
    }

    /// The id of the lesson that covers that. Whoever plays on a full board is past the first ones.
    pub(crate) fn lesson(&self) -> Option<&'static str> {
        let is_past = |id: &&str| {
            let is_full_board = self.step.before.size() >= Size::STANDARD;
            *id == "connect" || (is_full_board && ["block", "bridge"].contains(id))
        };
        self.kind().map(Kind::lesson).filter(|id| !is_past(id))
    }

    fn effect(&self) -> String {
        let Event { color: mover, action } = self.step.event;
        let certainty = self.certainty();
        let [before, after] =
            [self.before, self.after].map(|chance| percent(chance.of(mover), chance.is_proven));
        if action == Action::SwapSides {
            let chance = percent(self.after.of(!mover), self.after.is_proven);
            format!("The second player takes {}, whose chance is {chance} ({certainty}).", !mover)
        } else if action.gives_up() && !self.is_mistake {
            format!("Giving up is no mistake: {mover}'s chance was {before} ({certainty}).")
        } else if !self.is_proven() {
            format!("{mover}'s chance goes from {before} to {after} (estimated).")
        } else if self.throws_away_win() {
            "Throws away the win (proven).".to_owned()
        } else if self.after.is_win_for(mover) {
            "Keeps the win (proven).".to_owned()
        } else {
            format!("{mover} is lost against best play (proven).")
        }
    }

    /// What the move does, or what is wrong with it.
    fn remark(&self) -> Option<String> {
        let name = self.step.stone().map_or("The swap".to_owned(), |cell| cell.to_string());
        match &self.why {
            Why::Unknown => None,
            Why::Purpose(reason) => Some(format!("{name} {}.", reason.clause)),
            Why::Critique(critique) => critique.objection(&name),
        }
    }

    /// The better move, and what it does.
    fn advice(&self) -> Option<String> {
        let action = self.step.event.action;
        let best = self.best().filter(|&best| Some(best) != action.as_move())?;
        let merit = match self.resistance {
            Some(Resistance::FewerWins { .. }) => "resists longer",
            _ if self.is_mistake && self.before.is_win_for(self.step.event.color) => "wins",
            _ if self.is_mistake || !(self.is_proven() || action.gives_up()) => "looks best",
            _ => return None,
        };
        let because = match &self.why {
            Why::Critique(critique) => critique.missed.as_ref(),
            _ => None,
        };
        let because = because.map_or(String::new(), |reason| format!(": it {}", reason.clause));
        let name = if best == Move::Swap { "The swap".to_owned() } else { best.to_string() };
        Some(format!("{name} {merit}{because}."))
    }

    /// The engine's line after a criticised move, where there is no reason to give.
    fn sequel(&self) -> Option<String> {
        let names = Vec::from_iter(self.refutation().iter().map(Move::to_string));
        let is_wanted = self.is_criticised() && self.remark().is_none() && !names.is_empty();
        is_wanted.then(|| format!("It is answered by {}.", names.join(" ")))
    }

    /// How much harder the best defence makes the winner's task.
    fn tally(&self) -> Option<String> {
        let Resistance::FewerWins { after_best, after_played } = self.resistance? else {
            return None;
        };
        let replies = match after_best {
            1 => "only one winning reply".to_owned(),
            count => format!("at most {count} winning replies"),
        };
        let Event { color, action } = self.step.event;
        Some(format!("That leaves {} {replies}, and {action} left {after_played}.", !color))
    }

    /// Adds the cells and links that the criticism of the move speaks of.
    pub(crate) fn draw_reason(&self, marks: Marks) -> Marks {
        if let Why::Critique(critique) = &self.why
            && let Some(reason) = critique.fault.as_ref().or(critique.missed.as_ref())
        {
            return reason.draw(&self.step.before, marks);
        }
        marks
    }

    /// The position in which the move was made, with that move, the best one and the reason drawn
    /// over `marks`.
    pub(crate) fn board(&self, marks: Marks) -> (Position, Marks) {
        let cell = |played: Option<Move>| match played {
            Some(Move::Place(cell)) => cell.into(),
            _ => CellSet::EMPTY,
        };
        let played = if self.is_criticised() { Tint::Bad } else { Tint::Urgent };
        let mut marks = self
            .draw_reason(marks)
            .with_area(cell(self.step.event.action.as_move()), played, "played")
            .with_area(cell(self.best()), Tint::Good, "best");
        marks.heading.caption = self.title();
        marks.heading.note = self.verdict();
        (self.step.before, marks)
    }

    /// The refutation and the better line, each at its end and under its own caption.
    pub(crate) fn line_boards(&self) -> Vec<Panel> {
        let panel = |line: Variation, caption: String| {
            let (position, mut marks) = line.last_board();
            (marks.heading.caption, marks.heading.note) = (caption, line.ending());
            (position, marks)
        };
        let (number, played) = (self.number, self.step.event.action);
        let refutation = self.refutation_variation();
        let refutation =
            refutation.map(|line| panel(line, format!("What follows {number}. {played}")));
        let better = self.best_variation().zip(self.best());
        let better = better.map(|(line, best)| panel(line, format!("Better: {number}. {best}")));
        refutation.into_iter().chain(better).collect()
    }
}

impl Review {
    /// Red's chance before the first move and after each.
    pub(crate) fn chart(&self) -> Chart {
        let moments = self.moments();
        let start = self.moves.first().map(|first| (first.before, false));
        let is_moment =
            |judged: &Judged| moments.iter().any(|moment| moment.number == judged.number);
        let rest = self.moves.iter().map(|judged| (judged.charted(), is_moment(judged)));
        let point = |(Chance { red, is_proven }, is_key)| ChartPoint { red, is_proven, is_key };
        Chart {
            points: start.into_iter().chain(rest).map(point).map(Some).collect(),
            current: None,
        }
    }

    /// The position in which a move was made, with that move and the best one marked.
    pub(crate) fn board(&self, judged: &Judged) -> (Position, Marks) {
        judged.board(Marks::of_record(&self.record.truncated(judged.number - 1)))
    }

    /// One picture with the chart, a row for each key position and its lines, and the end.
    pub(crate) fn sheet(&self) -> String {
        let mut end = Marks::of_record(&self.record);
        end.heading.note = self.conclusion().unwrap_or_default();
        let panels_of = |judged| [self.board(judged)].into_iter().chain(judged.line_boards());
        let mut rows: Vec<Vec<Panel>> =
            self.highlights().into_iter().map(|judged| panels_of(judged).collect()).collect();
        let [red, blue] = Color::ALL.map(|color| match self.record.name(color) {
            Some(name) => format!("{} ({color})", excerpt(name, 24)),
            None => color.to_string(),
        });
        rows.push(vec![(self.record.position(), end)]);
        sheet::draw(&format!("{red} v {blue}, {}", self.record.size()), &self.chart(), &rows)
    }

    /// The game with a comment on each move, and a better line beside each mistake.
    pub(crate) fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        record.remove_annotations();
        for judged in &self.moves {
            record.annotate(judged.step.node, &judged.verdict());
            if judged.is_criticised() {
                let mover = judged.step.event.color;
                let line = [mover, !mover].into_iter().cycle().zip(&judged.best_line);
                let events = line.map(|(color, &best)| Event { color, action: best.into() });
                let comment = format!("Better ({}).", judged.certainty());
                record.annotate_alternative(judged.step.node, &Vec::from_iter(events), &comment);
            }
        }
        record
    }
}
