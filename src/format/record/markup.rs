//! What a record draws on a position, and the time that it says is left there.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Record;
use super::node::{Node, Property, PropertyValue};
use crate::format::event::sgf_letter;
use crate::format::sgf::{parse_cell, parse_cells};
use crate::rules::{ByColor, Cell, CellSet};

const LABEL: &str = "LB";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Triangle,
    Square,
    Circle,
    Cross,
}

impl Symbol {
    /// Each with its word and its SGF property.
    const ALL: [(Self, &str, &str); 4] = [
        (Self::Triangle, "triangle", "TR"),
        (Self::Square, "square", "SQ"),
        (Self::Circle, "circle", "CR"),
        (Self::Cross, "cross", "MA"),
    ];

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1.eq_ignore_ascii_case(word)).map(|entry| entry.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Markup {
    Symbol(Symbol),
    Label(String),
}

impl Node {
    /// A label hides a symbol on the same cell.
    fn markup(&self) -> BTreeMap<Cell, Markup> {
        let mut markup = BTreeMap::new();
        for (symbol, _, name) in Symbol::ALL {
            let cells = self.values(name).filter_map(parse_cells).flatten();
            markup.extend(cells.map(|cell| (cell, Markup::Symbol(symbol))));
        }
        let labels = self.values(LABEL).filter_map(|value| value.split_once(':'));
        let label =
            |(name, text): (&str, &str)| Some((parse_cell(name)?, Markup::Label(text.into())));
        markup.extend(labels.filter_map(label));
        markup
    }

    /// Gives `cells` this markup in place of any that they have. Other cells keep theirs.
    pub(super) fn mark(&mut self, cells: CellSet, markup: Option<&Markup>) {
        let value = |text| PropertyValue { text, escaped_colons: Box::default() };
        for property in &mut self.properties {
            if property.name == LABEL {
                let cell = |it: &PropertyValue| parse_cell(it.text.split(':').next()?);
                property.values.retain(|it| !cell(it).is_some_and(|cell| cells.contains(cell)));
            } else if Symbol::ALL.iter().any(|entry| entry.2 == property.name) {
                let rest = |it: PropertyValue| match parse_cells(&it.text) {
                    Some(own) if !(own & cells).is_empty() => {
                        (own - cells).iter().map(|cell| value(format!("{cell:#}"))).collect()
                    }
                    _ => vec![it],
                };
                property.values = property.values.drain(..).flat_map(rest).collect();
            }
        }
        self.properties.retain(|property| !property.values.is_empty());
        let (name, suffix) = match markup.filter(|_| !cells.is_empty()) {
            Some(Markup::Symbol(symbol)) => (Symbol::ALL[*symbol as usize].2, String::new()),
            Some(Markup::Label(text)) => (LABEL, format!(":{text}")),
            None => return,
        };
        let values = cells.iter().map(|cell| value(format!("{cell:#}{suffix}")));
        match self.properties.iter_mut().find(|property| property.name == name) {
            Some(property) => property.values.extend(values),
            None => self.properties.push(Property { name: name.into(), values: values.collect() }),
        }
    }
}

impl Record {
    /// That of the position at the end of the main line.
    pub(crate) fn markup(&self) -> BTreeMap<Cell, Markup> {
        let mut markup =
            self.main_line().last().map(|id| self.tree[id].markup()).unwrap_or_default();
        markup.retain(|&cell, _| self.size.contains(cell));
        markup
    }

    /// Each side's time at the end of the main line, if the record states any along its moves.
    pub(crate) fn time_left(&self) -> Option<ByColor<Duration>> {
        let seconds = |text: &str| {
            let seconds = text.trim().parse::<f64>().ok()?;
            Duration::try_from_secs_f64(seconds.clamp(0.0, 1e9)).ok()
        };
        let stated = ByColor::from_fn(|color| {
            let name = format!("{}L", sgf_letter(color));
            self.main_line().filter_map(|id| seconds(self.tree[id].value(&name)?)).last()
        });
        let at_start = self.header("TM").and_then(seconds).filter(|time| !time.is_zero());
        let other = stated.red.or(stated.blue).or(at_start.filter(|_| self.move_count() == 0))?;
        Some(ByColor::from_fn(|color| stated[color].or(at_start).unwrap_or(other)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read;
    use crate::format::record::cursor::Cursor;
    use crate::rules::Size;
    use crate::testing::{cell, cells};

    fn opened(sgf: &str) -> Record {
        read(sgf.as_bytes(), Size::STANDARD).next().unwrap().unwrap()
    }

    #[test]
    fn a_new_mark_replaces_only_its_own_cells() {
        let mut cursor = Cursor::new(opened("(;SZ[3];B[b2]TR[a1:c1]LB[a2:one][a3:x:y]SQ[s9])"));
        cursor.mark(cells("b1 a2"), Some(&Markup::Symbol(Symbol::Circle))).unwrap();
        let sgf = cursor.record().to_sgf();
        assert!(sgf.contains("TR[a1][c1]LB[a3:x:y]SQ[s9]CR[b1][a2]"), "{sgf}");
        let markup = opened(&sgf).markup();
        assert_eq!((markup.len(), &markup[&cell("a3")]), (5, &Markup::Label("x:y".into())));
    }

    #[test]
    fn a_side_that_has_not_moved_has_all_its_time() {
        let record = opened("(;SZ[5]TM[600];B[a2]BL[587];W[c3]WL[433])");
        let left = |moves| record.truncated(moves).time_left().map(|it| [it.red, it.blue]);
        for (moves, seconds) in [(0, [600, 600]), (1, [587, 600]), (2, [587, 433])] {
            assert_eq!(left(moves), Some(seconds.map(Duration::from_secs)));
        }
    }
}
