//! What is drawn with a position, in text and in SVG alike.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::chart::Chart;
use crate::format::Record;
use crate::format::event::{Action, Event};
use crate::format::record::markup::{Markup, Symbol};
use crate::format::text::printable;
use crate::rules::{ByColor, Cell, CellSet, Color, Ending, Move, Outcome, Position};

/// Everything on a board but its stones. A winning chain is found by the drawing code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    pub(crate) last_move: Option<Cell>,
    /// Where two of these share a cell, the later one is shown.
    pub(crate) areas: Vec<Area>,
    /// Drawn in the picture only.
    pub(crate) links: Vec<Link>,
    /// Up to three columns, shown in place of a cell's name or stone.
    pub(crate) labels: BTreeMap<Cell, String>,
    /// A label hides one.
    pub(crate) symbols: BTreeMap<Cell, Symbol>,
    /// The stones of a line that is only suggested.
    pub(crate) suggested: CellSet,
    /// The line-by-line game says these things in its own words.
    pub(crate) heading: Heading,
}

/// The words around the board, in a picture or on the screen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heading {
    pub(crate) caption: String,
    pub(crate) note: String,
    /// The coach's words, which take the note's place in a picture.
    pub(crate) remark: String,
    pub(crate) names: ByColor<String>,
    /// Whose turn is shown; nobody's once the game is over.
    pub(crate) turn: Option<Color>,
    /// The time left to each side.
    pub(crate) clocks: Option<ByColor<Duration>>,
    pub(crate) chart: Option<Chart>,
    /// The moves that led here.
    pub(crate) moves: Vec<Event>,
}

/// Cells that have something in common, and the words for it in the key.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub(crate) cells: CellSet,
    pub(crate) tint: Tint,
    pub(crate) meaning: String,
}

/// The look of an [`Area`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    Good,
    Bad,
    Urgent,
    Unknown,
    Faded,
    Side(Color),
    BothSides,
    /// A move that is proven to win, or to lose.
    Won,
    Lost,
    /// An estimated chance, by fifths from 0 to 4.
    Heat(u8),
}

impl Tint {
    /// Tells the tints apart where there is no colour.
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Good => '*',
            Self::Bad => 'x',
            Self::Urgent => '!',
            Self::Unknown => '?',
            Self::Faded => '_',
            Self::Side(Color::Red) => ':',
            Self::Side(Color::Blue) => '=',
            Self::BothSides => '+',
            Self::Won => 'W',
            Self::Lost => 'L',
            Self::Heat(fifth) => char::from(b'1' + fifth),
        }
    }
}

/// A line from a stone to another stone or to an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) color: Color,
    pub(crate) from: Cell,
    pub(crate) to: LinkEnd,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum LinkEnd {
    Stone(Cell),
    /// The colour's north or west edge.
    NearEdge,
    /// The colour's south or east edge.
    FarEdge,
}

impl Marks {
    /// The usual marks of a bare position: whose turn it is, or who has won.
    pub(crate) fn of_position(position: &Position) -> Self {
        Self::of_record(&Record::from(position))
    }

    /// The usual marks at the end of a record: also the last move, the players and its markup.
    pub(crate) fn of_record(record: &Record) -> Self {
        let (position, outcome) = (record.position(), record.outcome());
        let to_move = position.to_move();
        let moves = record.moves();
        let last_stone = moves.iter().rev().find_map(|step| step.stone());
        let (mut labels, mut symbols) = (BTreeMap::new(), BTreeMap::new());
        for (cell, markup) in record.markup() {
            match markup {
                Markup::Symbol(symbol) => _ = symbols.insert(cell, symbol),
                Markup::Label(text) => labels.extend(short_label(&text).map(|text| (cell, text))),
            }
        }
        Self {
            labels,
            symbols,
            last_move: last_stone.filter(|&cell| position.stone_at(cell).is_some()),
            heading: Heading {
                caption: banner(record).unwrap_or_else(|| format!("{to_move} to move")),
                note: moves.last().map_or_else(String::new, |step| {
                    let (color, action) = (step.event.color, step.event.action);
                    let verb = if matches!(action, Action::Place(_)) { " plays" } else { ":" };
                    format!("Move {}, {color}{verb} {action}", moves.len())
                }),
                remark: String::new(),
                names: ByColor::from_fn(|color| record.name(color).unwrap_or("").to_owned()),
                turn: outcome.is_none().then_some(to_move),
                clocks: record.time_left(),
                chart: None,
                moves: record.events().collect(),
            },
            ..Self::default()
        }
    }

    /// Labels each stone that one of these `moves` of `record` placed with that move's number.
    #[must_use]
    pub(crate) fn numbered(mut self, record: &Record, moves: &RangeInclusive<usize>) -> Self {
        let (position, mut numbers) = (record.position(), BTreeMap::new());
        for (number, step) in (1..).zip(record.moves()).filter(|(it, _)| moves.contains(it)) {
            let is_there = |&cell: &Cell| position.stone_at(cell) == Some(step.event.color);
            numbers.extend(step.stone().filter(is_there).map(|cell| (cell, number % 1000)));
        }
        numbers.into_iter().for_each(|(cell, number)| self.label_unless_marked(cell, &number));
        self
    }

    /// A record's own markup comes first, since its comment may speak of it.
    pub(crate) fn label_unless_marked(&mut self, cell: Cell, label: &dyn Display) {
        if !self.symbols.contains_key(&cell) {
            self.labels.entry(cell).or_insert_with(|| label.to_string());
        }
    }

    /// Plays `line` from `position`, as far as it is legal, and numbers its stones from 1.
    pub(crate) fn play_line(&mut self, position: &Position, line: &[Move]) -> Position {
        let mut position = *position;
        for (number, &played) in (1..).zip(line) {
            let event = Event { color: position.to_move(), action: played.into() };
            let Ok(next) = event.apply(position) else {
                break;
            };
            let placed = next.stones(event.color) - position.stones(event.color);
            self.labels.extend(placed.iter().map(|cell| (cell, format!("{number}"))));
            (position, self.suggested) = (next, self.suggested | placed);
        }
        self.last_move = None;
        position
    }

    /// Adds an area, unless it has no cells.
    #[must_use]
    pub(crate) fn with_area(mut self, cells: CellSet, tint: Tint, meaning: &str) -> Self {
        for area in &mut self.areas {
            area.cells = area.cells - cells;
        }
        let meaning = meaning.to_owned();
        self.areas.push(Area { cells, tint, meaning });
        self.areas.retain(|area| !area.cells.is_empty());
        self
    }

    /// Numbers the stones on `cells` from 1, as a line that was not played.
    pub(crate) fn number_suggested(&mut self, cells: impl Iterator<Item = Cell>) {
        for (number, cell) in (1..).zip(cells) {
            self.labels.insert(cell, format!("{number}"));
            self.suggested.insert(cell);
        }
    }

    /// Whether an area's symbol is to be seen on the board, and not hidden by other labels.
    pub(crate) fn shows_symbol(&self, Area { cells, tint, .. }: &Area) -> bool {
        // A label such as 1, for 1%, only happens to look like a symbol.
        let symbol = Some(tint.symbol()).filter(|symbol| !symbol.is_ascii_digit());
        cells.iter().any(|cell| self.labels.get(&cell).is_none_or(|label| label.chars().eq(symbol)))
    }

    pub(crate) fn tint_at(&self, cell: Cell) -> Option<Tint> {
        let area = self.areas.iter().rfind(|area| area.cells.contains(cell))?;
        Some(area.tint)
    }
}

/// As much of a record's label as a cell holds, if any of that can be seen.
fn short_label(text: &str) -> Option<String> {
    let start: String = printable(text.trim()).chars().take(12).collect();
    let label = console::truncate_str(&start, 3, "").into_owned();
    (console::measure_text_width(&label) > 0).then_some(label)
}

impl Symbol {
    /// In ASCII, and in Unicode.
    pub(crate) fn signs(self) -> [char; 2] {
        match self {
            Self::Triangle => ['^', '△'],
            Self::Square => ['#', '□'],
            Self::Circle => ['o', '○'],
            Self::Cross => ['x', '×'],
        }
    }
}

/// The win message, if the game is over.
pub(crate) fn banner(record: &Record) -> Option<String> {
    let Outcome { winner, ending } = record.outcome()?;
    let how = match (ending, winner) {
        (Ending::Connection, Color::Red) => "N-S Connected".to_owned(),
        (Ending::Connection, Color::Blue) => "W-E Connected".to_owned(),
        (Ending::Resignation, _) => format!("{} Resigned", !winner),
        (Ending::Awarded, _) if record.is_won_on_time() => format!("{} Ran Out of Time", !winner),
        (Ending::Awarded, _) => "Awarded".to_owned(),
    };
    Some(format!("{} WINS! ({how})", winner.to_string().to_uppercase()))
}

/// The edges that `color` joins: north or west, then south or east.
pub(crate) fn edge_names(color: Color) -> [&'static str; 2] {
    match color {
        Color::Red => ["north", "south"],
        Color::Blue => ["west", "east"],
    }
}

impl Heading {
    /// The note and the caption as one line for a terminal.
    pub(crate) fn summary(&self) -> String {
        match self.note.is_empty() {
            true => self.caption.clone(),
            false => format!("{}. {}", self.note, self.caption),
        }
    }
}
