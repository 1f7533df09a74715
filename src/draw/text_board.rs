//! A board as lines of text.

use console::{Style, measure_text_width};

use super::hues::{Hue, Ink};
use super::marks::{Marks, Tint, edge_names};
use crate::format::text::printable;
use crate::rules::{Cell, CellSet, Color, Position, Region};

/// The largest board that still fits 24 lines with a blank line between its rows.
const ROOMY_UP_TO: usize = 6;
const KEY_WIDTH: usize = 78;

impl Ink {
    fn stone(self, color: Color) -> char {
        match color {
            Color::Red => self.choose('R', '●'),
            Color::Blue => self.choose('B', '◆'),
        }
    }

    /// Its shape sets it apart, for those who cannot tell green from red.
    fn chain_stone(self, color: Color) -> char {
        self.choose('#', if color == Color::Red { '◉' } else { '◈' })
    }

    fn suggested_stone(self, color: Color) -> char {
        match color {
            Color::Red => self.choose('r', '○'),
            Color::Blue => self.choose('b', '◇'),
        }
    }

    fn tint(self, tint: Tint) -> Style {
        match tint {
            Tint::Good | Tint::Won => self.style(Hue::Green).bold(),
            Tint::Heat(2) => self.style(Hue::Green),
            Tint::Heat(..2) => self.style(Hue::Cyan),
            Tint::Heat(_) | Tint::Unknown => self.style(Hue::Yellow),
            Tint::Urgent => self.style(Hue::Yellow).bold(),
            Tint::Bad | Tint::BothSides | Tint::Lost => self.style(Hue::Magenta),
            Tint::Faded => Style::new().dim(),
            Tint::Side(color) => self.style(color),
        }
    }
}

/// The board with its coordinates and a key, without a final line break.
pub(crate) fn draw(position: &Position, marks: &Marks, ink: Ink) -> String {
    draw_part(position, marks, Region::whole(position.size()), ink)
}

/// A side of `region` that is no edge of the board is left open.
pub(crate) fn draw_part(position: &Position, marks: &Marks, region: Region, ink: Ink) -> String {
    let rows = region.rows().count();
    let is_roomy = rows.max(region.columns().count()) <= ROOMY_UP_TO;
    let longest_label = marks.labels.values().map(|label| measure_text_width(label)).max();
    let board = TextBoard {
        position,
        marks,
        region,
        ink,
        chain: position.winning_chain().into_iter().collect(),
        half_pitch: match longest_label {
            Some(3..) => 3,
            None if !is_roomy && marks.symbols.is_empty() => 1,
            _ => 2,
        },
    };
    let (bottom, last) = (board.indent(region.last.row()), position.size().last_cell());
    let mut lines = vec![board.letters(0)];
    lines.extend((region.first.row() == 0).then(|| board.edge(0)));
    for row in region.rows() {
        if row > region.first.row() && is_roomy {
            lines.push(board.spacer(row));
        }
        lines.push(board.row(row));
    }
    lines.extend((region.last.row() == last.row()).then(|| board.edge(bottom + 1)));
    lines.push(board.letters(bottom + 1));
    lines.extend(board.key());
    lines.join("\n")
}

struct TextBoard<'a> {
    position: &'a Position,
    marks: &'a Marks,
    region: Region,
    ink: Ink,
    chain: CellSet,
    /// Half the columns from one cell to the next, which is also each row's shift.
    half_pitch: usize,
}

impl TextBoard<'_> {
    /// The columns taken by a row number and the west edge.
    const MARGIN: usize = 4;

    fn indent(&self, row: usize) -> usize {
        (row - self.region.first.row()) * self.half_pitch
    }

    /// The west and the east one.
    fn walls(&self) -> [char; 2] {
        let last = self.position.size().last_cell().column();
        [self.region.first.column() == 0, self.region.last.column() == last]
            .map(|is_edge| if is_edge { '\\' } else { ' ' })
    }

    /// The columns between the west and east edges.
    fn width(&self) -> usize {
        self.region.columns().count() * 2 * self.half_pitch + 1
    }

    fn letters(&self, indent: usize) -> String {
        let gap = " ".repeat(2 * self.half_pitch - 1);
        let columns = self.region.columns();
        let letters: Vec<_> =
            columns.map(|column| Cell::at(column, 0).letter().to_string()).collect();
        let indent = indent + Self::MARGIN + self.half_pitch - 1;
        " ".repeat(indent) + &self.ink.paint(self.ink.style(Color::Red).bold(), letters.join(&gap))
    }

    fn edge(&self, indent: usize) -> String {
        let line = self.ink.choose('-', '━').to_string().repeat(self.width());
        " ".repeat(indent + Self::MARGIN - 1)
            + &self.ink.paint(self.ink.style(Color::Red).bold(), line)
    }

    /// The line above `row`, which carries the side edges on.
    fn spacer(&self, row: usize) -> String {
        let walls = self.walls().map(String::from).join(&" ".repeat(self.width()));
        let indent = self.indent(row) - self.half_pitch / 2 + Self::MARGIN - 1;
        " ".repeat(indent) + &self.ink.paint(self.ink.style(Color::Blue).bold(), walls)
    }

    fn row(&self, row: usize) -> String {
        let blue = |text: String| self.ink.paint(self.ink.style(Color::Blue).bold(), text);
        let bracket = |symbol: char| self.ink.paint(self.ink.style(Hue::Yellow).bold(), symbol);
        let mut columns = vec![" ".to_owned(); self.width()];
        for (index, column) in self.region.columns().enumerate() {
            let cell = Cell::at(column, row);
            let (text, style) = self.face(cell);
            let length = measure_text_width(&text);
            let start = (2 * index + 1) * self.half_pitch - length / 2;
            columns[start..start + length].fill(String::new());
            columns[start] = self.ink.paint(style, text);
            if self.marks.last_move == Some(cell) {
                columns[start - 1] = bracket('(');
                columns[start + length] = bracket(')');
            }
        }
        let [west, east] = self.walls();
        let (west, east) = (format!("{:>2} {west}", row + 1), format!("{east} {}", row + 1));
        [" ".repeat(self.indent(row)), blue(west), columns.concat(), blue(east)].concat()
    }

    fn face(&self, cell: Cell) -> (String, Style) {
        let stone = self.position.stone_at(cell);
        let tint = self.marks.tint_at(cell);
        let (symbol, style) = match (stone, tint) {
            (Some(color), _) if self.marks.suggested.contains(cell) => {
                (self.ink.suggested_stone(color), self.ink.style(color))
            }
            (Some(color), _) if self.chain.contains(cell) => {
                (self.ink.chain_stone(color), self.ink.tint(Tint::Good))
            }
            (Some(color), _) => (self.ink.stone(color), self.ink.style(color).bold()),
            (None, Some(tint)) => (tint.symbol(), self.ink.tint(tint)),
            (None, None) => (self.ink.choose('.', '·'), Style::new()),
        };
        let sign = self.marks.symbols.get(&cell).map(|it| it.signs());
        let sign = sign.map(|[plain, colour]| self.ink.choose(plain, colour).to_string());
        let Some(label) = self.marks.labels.get(&cell).cloned().or(sign) else {
            return (symbol.to_string(), style);
        };
        (stone.map(|_| symbol).into_iter().chain(label.chars()).collect(), style)
    }

    fn key(&self) -> Vec<String> {
        let entry = |style, symbol: char, meaning: &str| {
            format!("{} {}", self.ink.paint(style, symbol), printable(meaning))
        };
        let mut entries = Vec::from(Color::ALL.map(|color| {
            let goal = format!("{color}: {}", edge_names(color).join("-"));
            entry(self.ink.style(color).bold(), self.ink.stone(color), &goal)
        }));
        if !self.marks.suggested.is_empty() {
            let [red, blue] = Color::ALL.map(|color| self.ink.suggested_stone(color));
            entries.push(format!("{red} {blue} not played"));
        }
        if self.marks.last_move.is_some() {
            entries.push(self.ink.paint(self.ink.style(Hue::Yellow).bold(), "( )") + " last move");
        }
        if let Some(winner) = self.position.winner() {
            let symbol = self.ink.chain_stone(winner);
            entries.push(entry(self.ink.tint(Tint::Good), symbol, &format!("{winner}'s chain")));
        }
        for area in &self.marks.areas {
            if self.marks.shows_symbol(area) {
                entries.push(entry(self.ink.tint(area.tint), area.tint.symbol(), &area.meaning));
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
