//! A line of play as numbered stones, with the connection that decides it.

use super::routes::{LARGEST_AREA, draw_routes, span};
use super::words::listed;
use crate::budget::Budget;
use crate::draw::marks::{Marks, edge_names};
use crate::rules::{Cell, Color, Move, Position};
use crate::solver::Solver;
use crate::theory::linkage::{BOTH_EDGES, End, Linkage, PLAIN_LINK, Route};

/// More numbered stones than this are hard to follow.
pub(super) const LONGEST_LINE: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variation {
    pub(crate) start: Position,
    pub(crate) moves: Vec<Move>,
    /// Whose cause it shows.
    favoured: Color,
    is_proven: bool,
    /// That side's links at the end: from edge to edge, or else those of the line's own stones.
    links: Vec<Route>,
    is_across: bool,
}

impl Variation {
    /// If it `is_proven`, `favoured` wins after `moves`. Otherwise they are a search's best guess.
    pub(crate) fn new(start: Position, moves: Vec<Move>, favoured: Color, is_proven: bool) -> Self {
        let end = Marks::default().play_line(&start, &moves);
        let linkage = Linkage::of(&end, favoured);
        let crossing = (linkage.crossing(LARGEST_AREA))
            .or_else(|| linkage.link(BOTH_EDGES).map(|link| vec![link]));
        let is_across = crossing.is_some();
        let stones = end.stones(favoured) - start.stones(favoured);
        let links = crossing.unwrap_or_else(|| links_of(&linkage, stones.iter()));
        Self { start, moves, favoured, is_proven, links, is_across }
    }

    /// The position after the first `shown` moves. The last one has the connection drawn in.
    pub(crate) fn board(&self, shown: usize) -> (Position, Marks) {
        let moves = &self.moves[..shown.min(self.moves.len())];
        let mut numbers = Marks::default();
        let position = numbers.play_line(&self.start, moves);
        let Marks { labels, suggested, .. } = numbers;
        let mut marks = Marks { labels, suggested, ..Marks::of_position(&position) };
        marks.heading.remark = self.comment(shown);
        if shown >= self.moves.len() {
            marks = draw_routes(&position, &self.links, marks);
        }
        (position, marks)
    }

    /// The position at the end.
    pub(crate) fn last_board(&self) -> (Position, Marks) {
        self.board(self.moves.len())
    }

    /// The words for [`Self::board`].
    pub(crate) fn comment(&self, shown: usize) -> String {
        let count = self.moves.len();
        match shown.checked_sub(1).and_then(|index| self.moves.get(index)) {
            _ if shown >= count => self.ending(),
            None => "This is the position before the line.".to_owned(),
            Some(played) => {
                let first = self.start.to_move();
                let mover = if shown % 2 == 1 { first } else { !first };
                format!("Move {shown} of {count} in the line: {mover} plays {played}.")
            }
        }
    }

    /// How things stand at the end, and how sure that is.
    pub(crate) fn ending(&self) -> String {
        let (side, [near, far]) = (self.favoured, edge_names(self.favoured));
        let when = match self.moves.len() {
            1 => "After stone 1".to_owned(),
            2 => "After stones 1 and 2".to_owned(),
            count => format!("After stones 1 to {count}"),
        };
        let is_complete = self.links.iter().all(|link| link.carrier.is_empty());
        let state = match (self.is_across, self.is_proven) {
            (true, _) if is_complete => format!("{side} has joined {near} to {far}"),
            (true, _) => format!(
                "{side} is safely connected from {near} to {far}: if {} takes a marked cell, \
                 {side} answers in another",
                !side
            ),
            (false, true) => format!("{side} is winning, though it takes more moves to connect"),
            (false, false) if self.links.is_empty() => "nothing is settled yet".to_owned(),
            (false, false) => {
                let spans: Vec<String> = self.links.iter().take(2).map(span).collect();
                format!("{side} has safely joined {}", listed(&spans, "and"))
            }
        };
        let certainty = if self.is_proven { "proven" } else { "the line is an estimate" };
        format!("{when}, {state} ({certainty}).")
    }
}

/// The plain links of `stones` that share no cell, those to an edge first.
fn links_of(linkage: &Linkage, stones: impl Iterator<Item = Cell>) -> Vec<Route> {
    let pairs = stones.flat_map(|stone| linkage.ends(stone).map(move |to| [End::Stone(stone), to]));
    let mut links: Vec<Route> = pairs.filter_map(|ends| linkage.link(ends)).collect();
    links.retain(|link| (1..=PLAIN_LINK).contains(&link.carrier.len()));
    links.sort_by_key(|link| link.carrier.len());
    let mut kept: Vec<Route> = Vec::new();
    for link in links {
        if kept.iter().all(|other| (other.carrier & link.carrier).is_empty()) {
            kept.push(link);
        }
    }
    kept.sort_by_key(|link| matches!(link.ends[1], End::Stone(_)));
    kept
}

/// Best play in a position that `winner` has won: the `known` moves, then the solver's, until
/// plain links show the win.
pub(super) fn winning_line(
    solver: &mut Solver,
    budget: &Budget,
    (start, winner): (&Position, Color),
    known: &[Cell],
) -> Vec<Cell> {
    let (mut position, mut line) = (*start, Vec::new());
    let is_plain = |position: &Position| {
        position.to_move() != winner && Linkage::of(position, winner).crossing(PLAIN_LINK).is_some()
    };
    while line.len() < LONGEST_LINE {
        let cell = known.get(line.len()).copied().or_else(|| solver.line(&position, budget).next());
        let Some((cell, next)) = cell.and_then(|cell| Some((cell, position.play(cell).ok()?)))
        else {
            break;
        };
        line.push(cell);
        position = next;
        if is_plain(&position) {
            break;
        }
    }
    line
}

pub(crate) fn placed(cells: impl IntoIterator<Item = Cell>) -> Vec<Move> {
    cells.into_iter().map(Move::Place).collect()
}
