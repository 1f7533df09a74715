//! Random stones that may make a drill. The solver decides whether they do.

use super::Idea;
use crate::rng::Rng;
use crate::rules::{Cell, CellSet, Color, Edge, Position, Size, Symmetry};
use crate::solver::local::{Question, Target};

const SIZE: Size = Size::of::<9>();

/// Red's `stone` heads south.
struct Layout {
    stone: Cell,
    friends: CellSet,
    opposing: CellSet,
    region: CellSet,
}

/// A question on `idea`, facing any edge, and its region.
pub(super) fn random_question(idea: Idea, rng: &mut Rng) -> Option<(Question, CellSet)> {
    let layout = match idea {
        Idea::Bridge => bridges(rng)?,
        Idea::ThirdRow => lone_stone(3, 1, rng),
        Idea::Ladder => ladder(rng),
        Idea::Block => lone_stone(4, 2, rng),
        Idea::FourthRow => lone_stone(4, 1, rng),
        Idea::MustPlay => {
            let layout = lone_stone(4, 3, rng);
            Layout { friends: scattered(layout.region - layout.opposing, 1, rng), ..layout }
        }
    };
    let (is_turned, owner) = (rng.chance(0.5), Color::ALL[rng.below(2)]);
    let moved = |cell| Symmetry { is_turned, is_mirrored: owner == Color::Blue }.cell(SIZE, cell);
    let mut position = Position::empty(SIZE, owner);
    for (color, cells) in [(!owner, layout.opposing), (owner, layout.friends | layout.stone.into())]
    {
        cells.iter().try_for_each(|cell| position.set(moved(cell), Some(color))).ok()?;
    }
    let edge = Target::Edge(Edge::of(owner)[usize::from(!is_turned)]);
    let question = Question::new(position, moved(layout.stone), edge).ok()?;
    Some((question, layout.region.iter().map(moved).collect()))
}

/// From 1, which touches the south edge.
fn row(cell: Cell) -> usize {
    Edge::South.row(cell, SIZE)
}

fn at(column: usize, row: usize) -> Cell {
    Cell::at(column, SIZE.side() - row)
}

fn cells_where(is_in: impl Fn(Cell) -> bool) -> CellSet {
    SIZE.cells().iter().filter(|&cell| is_in(cell)).collect()
}

/// At least one of `cells`, and at most `most`.
fn scattered(cells: CellSet, most: usize, rng: &mut Rng) -> CellSet {
    (0..most).filter_map(|_| rng.pick(cells.iter())).collect()
}

fn lone_stone(height: usize, most_opposing: usize, rng: &mut Rng) -> Layout {
    let stone = at(4 + rng.below(4), height);
    let region = cells_where(|cell| row(cell) <= height && cell.distance(stone) + 1 < 2 * height);
    let opposing = scattered(region - stone.into(), most_opposing + rng.below(2), rng);
    Layout { stone, friends: CellSet::EMPTY, opposing, region }
}

/// A chain of bridges down to the second row.
fn bridges(rng: &mut Rng) -> Option<Layout> {
    let stone = at(3 + rng.below(5), 5 + rng.below(3));
    let (mut last, mut friends) = (stone, CellSet::from(stone));
    while row(last) > 2 {
        let (across, down) = [(-1, 2), (1, 1), (-2, 1)][rng.below(3)];
        last = Cell::new(last.column().checked_add_signed(across)?, last.row() + down)?;
        friends.insert(Some(last).filter(|&cell| SIZE.contains(cell) && row(cell) > 1)?);
    }
    let region = friends | friends.neighbours(SIZE.cells());
    Some(Layout { stone, friends, opposing: scattered(region - friends, 5, rng), region })
}

/// A second-row ladder that can run only east, towards a stone that may be its escape.
fn ladder(rng: &mut Rng) -> Layout {
    let start = 1 + rng.below(2);
    let region = cells_where(|cell| row(cell) <= 4 && cell.column() + 1 >= start);
    let escape = at(start + 4 + rng.below(3), 2 + rng.below(2));
    let near = region & cells_where(|cell| (1..=2).contains(&cell.distance(escape)));
    let wall = [(start - 1, 2), (start - 1, 1), (start, 1), (start, 3), (start + 1, 3)];
    let wall: CellSet = wall.into_iter().map(|(column, row)| at(column, row)).collect();
    let opposing = wall | scattered(near, 2, rng);
    Layout { stone: at(start, 2), friends: escape.into(), opposing, region }
}
