//! A board as lines of text.

use console::{Style, measure_text_width};

use super::marks::{Marks, Tint, edge_names};
use crate::format::text::printable;
use crate::rules::{Cell, CellSet, Color, Position};

/// The largest board that still fits 24 lines with a blank line between its rows.
const ROOMY_UP_TO: usize = 6;
const KEY_WIDTH: usize = 78;

/// What the reader's screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// ASCII alone.
    Plain,
    /// Colour codes and round stones.
    Colour,
}

impl Ink {
    pub(super) fn paint(self, style: Style, text: impl std::fmt::Display) -> String {
        let style = style.force_styling(self == Self::Colour);
        style.apply_to(text).to_string()
    }

    pub(super) fn choose(self, plain: char, colour: char) -> char {
        if self == Self::Plain { plain } else { colour }
    }

    fn stone(self, color: Color) -> char {
        match color {
            Color::Red => self.choose('R', '●'),
            Color::Blue => self.choose('B', '◆'),
        }
    }
}

/// The style of everything that belongs to `color`.
pub(crate) fn side_style(color: Color) -> Style {
    match color {
        Color::Red => Style::new().red().bold(),
        Color::Blue => Style::new().blue().bold(),
    }
}

fn chain_style() -> Style {
    Style::new().green().bold()
}

fn tint_style(tint: Tint) -> Style {
    match tint {
        Tint::Good | Tint::Won => chain_style(),
        Tint::Heat(2) => Style::new().green(),
        Tint::Heat(..2) => Style::new().cyan(),
        Tint::Heat(_) => Style::new().yellow(),
        Tint::Urgent => Style::new().yellow().bold(),
        Tint::Bad | Tint::BothSides | Tint::Lost => Style::new().magenta(),
        Tint::Unknown => Style::new().yellow(),
        Tint::Faded => Style::new().dim(),
        Tint::Side(Color::Red) => Style::new().red(),
        Tint::Side(Color::Blue) => Style::new().blue(),
    }
}

/// The board with its coordinates and a key, without a final line break.
pub(crate) fn draw(position: &Position, marks: &Marks, ink: Ink) -> String {
    let side = position.size().side();
    let longest_label = marks.labels.values().map(String::len).max();
    let board = TextBoard {
        position,
        marks,
        ink,
        chain: position.winning_chain().into_iter().collect(),
        half_pitch: match (longest_label, side) {
            (Some(3..), _) => 3,
            (Some(_), _) | (None, ..=ROOMY_UP_TO) => 2,
            (None, _) => 1,
        },
    };
    let bottom = board.indent(side - 1);
    let mut lines = vec![board.letters(0), board.edge(0)];
    for row in 0..side {
        if row > 0 && side <= ROOMY_UP_TO {
            lines.push(board.spacer(row));
        }
        lines.push(board.row(row));
    }
    lines.extend([board.edge(bottom + 1), board.letters(bottom + 1)]);
    lines.extend(board.key());
    lines.join("\n")
}

struct TextBoard<'a> {
    position: &'a Position,
    marks: &'a Marks,
    ink: Ink,
    chain: CellSet,
    /// Half the columns from one cell to the next, which is also each row's shift.
    half_pitch: usize,
}

impl TextBoard<'_> {
    /// The columns taken by a row number and the west edge.
    const MARGIN: usize = 4;

    fn indent(&self, row: usize) -> usize {
        row * self.half_pitch
    }

    /// The columns between the west and east edges.
    fn width(&self) -> usize {
        self.position.size().side() * 2 * self.half_pitch + 1
    }

    fn letters(&self, indent: usize) -> String {
        let gap = " ".repeat(2 * self.half_pitch - 1);
        let columns = 0..self.position.size().side();
        let letters: Vec<_> =
            columns.map(|column| Cell::at(column, 0).letter().to_string()).collect();
        let indent = indent + Self::MARGIN + self.half_pitch - 1;
        " ".repeat(indent) + &self.ink.paint(side_style(Color::Red), letters.join(&gap))
    }

    fn edge(&self, indent: usize) -> String {
        let line = self.ink.choose('-', '━').to_string().repeat(self.width());
        " ".repeat(indent + Self::MARGIN - 1) + &self.ink.paint(side_style(Color::Red), line)
    }

    /// The line above `row`, which carries the side edges on.
    fn spacer(&self, row: usize) -> String {
        let walls = format!("\\{}\\", " ".repeat(self.width()));
        let indent = self.indent(row) - self.half_pitch / 2 + Self::MARGIN - 1;
        " ".repeat(indent) + &self.ink.paint(side_style(Color::Blue), walls)
    }

    fn row(&self, row: usize) -> String {
        let blue = |text: String| self.ink.paint(side_style(Color::Blue), text);
        let bracket = |symbol: char| self.ink.paint(Style::new().yellow().bold(), symbol);
        let mut columns = vec![" ".to_owned(); self.width()];
        for column in 0..self.position.size().side() {
            let cell = Cell::at(column, row);
            let (text, style) = self.face(cell);
            let length = text.chars().count();
            let start = (2 * column + 1) * self.half_pitch - length / 2;
            columns[start..start + length].fill(String::new());
            columns[start] = self.ink.paint(style, text);
            if self.marks.last_move == Some(cell) {
                columns[start - 1] = bracket('(');
                columns[start + length] = bracket(')');
            }
        }
        let (west, east) = (format!("{:>2} \\", row + 1), format!("\\ {}", row + 1));
        [" ".repeat(self.indent(row)), blue(west), columns.concat(), blue(east)].concat()
    }

    fn face(&self, cell: Cell) -> (String, Style) {
        let stone = self.position.stone_at(cell);
        let tint = self.marks.tint_at(cell);
        let (symbol, style) = match (stone, tint) {
            (Some(color), _) if self.chain.contains(cell) => {
                (self.ink.choose('#', self.ink.stone(color)), chain_style())
            }
            (Some(color), _) => (self.ink.stone(color), side_style(color)),
            (None, Some(tint)) => (tint.symbol(), tint_style(tint)),
            (None, None) => (self.ink.choose('.', '·'), Style::new()),
        };
        let Some(label) = self.marks.labels.get(&cell) else {
            return (symbol.to_string(), style);
        };
        let owner = stone.map(|_| symbol).into_iter();
        (owner.chain(printable(label).chars().take(3)).collect(), style)
    }

    fn key(&self) -> Vec<String> {
        let entry = |style, symbol: char, meaning: &str| {
            format!("{} {}", self.ink.paint(style, symbol), printable(meaning))
        };
        let mut entries = Vec::from(Color::ALL.map(|color| {
            let goal = format!("{color}: {}", edge_names(color).join("-"));
            entry(side_style(color), self.ink.stone(color), &goal)
        }));
        if self.marks.last_move.is_some() {
            entries.push(self.ink.paint(Style::new().yellow().bold(), "( )") + " last move");
        }
        if let Some(winner) = self.position.winner() {
            let symbol = self.ink.choose('#', self.ink.stone(winner));
            entries.push(entry(chain_style(), symbol, &format!("{winner}'s chain")));
        }
        for area in &self.marks.areas {
            if self.marks.shows_symbol(area) {
                entries.push(entry(tint_style(area.tint), area.tint.symbol(), &area.meaning));
            }
        }
        let mut lines: Vec<String> = Vec::new();
        for entry in entries {
            match lines.last_mut() {
                Some(line)
                    if measure_text_width(line) + 3 + measure_text_width(&entry) <= KEY_WIDTH =>
                {
                    line.extend(["   ", &entry]);
                }
                _ => lines.push(format!(" {entry}")),
            }
        }
        lines
    }
}
