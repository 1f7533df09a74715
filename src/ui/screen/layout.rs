//! Shares the window out between the board and the text.

use ratatui::layout::{Position as Place, Rect};

use super::column::Column;
use super::grid::Grid;
use crate::draw::picture::tiles::Canvas;
use crate::rules::{Cell, Size};

/// Text gets at least so many columns before the board is made larger, and beside it at most so many.
const TEXT_COLUMNS: (u16, u16) = (36, 60);
/// While the text is below the board, the players get so many columns and lines beside it.
const PLAYERS: (u16, u16) = (24, 6);
const LARGEST_SCALE: u16 = 4;
/// In columns. A picture with smaller cells is harder to read than the text board.
const LEAST_RADIUS: f64 = 1.1;
const MOST_RADIUS: f64 = 6.5;

/// The lines that the text of an activity needs under the board.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// If the messages go there.
    pub(super) messages: u16,
    /// If they go beside it.
    pub(super) extras: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BoardPlace {
    Text(Grid),
    Picture(Rect, Canvas),
}

impl BoardPlace {
    fn area(self) -> Rect {
        match self {
            Self::Text(grid) => grid.area(),
            Self::Picture(area, _) => area,
        }
    }

    pub(super) fn cell_at(self, place: Place) -> Option<Cell> {
        match self {
            Self::Text(grid) => grid.cell_at(place),
            Self::Picture(area, canvas) => {
                let share = |at: u16, start: u16, length: u16| {
                    (f64::from(at) + 0.5 - f64::from(start)) / f64::from(length)
                };
                let x = share(place.x, area.x, area.width) * f64::from(canvas.width);
                canvas.cell_at(x, share(place.y, area.y, area.height) * f64::from(canvas.height))
            }
        }
    }

    fn moved_to(self, origin: Place) -> Self {
        match self {
            Self::Text(grid) => Self::Text(Grid { origin, ..grid }),
            Self::Picture(area, canvas) => {
                Self::Picture(Rect { x: origin.x, y: origin.y, ..area }, canvas)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) board: BoardPlace,
    pub(super) side: Column,
    pub(super) below: Column,
    /// Otherwise the side is narrow, and the messages go below.
    pub(super) has_wide_side: bool,
    pub(super) prompt: Rect,
}

impl Layout {
    /// A picture if a `character`'s pixels are given and it would not be too small. `None` if even
    /// the smallest text board does not fit.
    pub(super) fn fit(
        window: Rect,
        size: Size,
        needs: Needs,
        character: Option<(u16, u16)>,
    ) -> Option<Self> {
        let text = |scale| BoardPlace::Text(Grid::new(size, scale));
        let at_scale = |scale| {
            Self::beside(window, text(scale), needs.extras)
                .or_else(|| Self::above(window, text(scale), needs.messages))
        };
        (character.and_then(|character| Self::with_picture(window, size, needs, character)))
            .or_else(|| (1..=LARGEST_SCALE).rev().find_map(at_scale))
            .or_else(|| Self::beside(window, text(1), 0))
            .or_else(|| Self::above(window, text(1), 0))
    }

    /// The columns and lines of the smallest window that takes the board.
    pub(super) fn smallest_window(size: Size) -> (u16, u16) {
        let (grid, lines) = (Grid::new(size, 1), PLAYERS.1.min(size.side() as u16 + 2));
        let area = grid.area();
        (area.width.max(grid.span(lines - 1).end + 1 + PLAYERS.0), area.height + 1)
    }

    fn with_picture(
        window: Rect,
        size: Size,
        needs: Needs,
        (width, height): (u16, u16),
    ) -> Option<Self> {
        let picture = |columns: u16, lines: u16| {
            let widest = MOST_RADIUS * (2.6 * size.side() as f64 + 1.5);
            let columns = window.width.saturating_sub(1 + columns).min(widest as u16);
            let lines = window.height.saturating_sub(1 + lines);
            let canvas = |columns: u32, lines: u32| Canvas {
                size,
                width: columns * u32::from(width),
                height: lines * u32::from(height),
            };
            let needed = canvas(columns.into(), lines.into()).trimmed();
            let (columns, lines) =
                (needed.width.div_ceil(width.into()), needed.height.div_ceil(height.into()));
            let (area, canvas) =
                (Rect::new(0, 0, columns as u16, lines as u16), canvas(columns, lines));
            (canvas.radius(), BoardPlace::Picture(area, canvas))
        };
        let (beside, above) =
            (picture(TEXT_COLUMNS.0, needs.extras), picture(PLAYERS.0, needs.messages));
        let least = LEAST_RADIUS * f64::from(width);
        // Text beside the board reads better, unless that costs much.
        match beside.0 >= least && 1.15 * beside.0 >= above.0 {
            true => Self::beside(window, beside.1, 0),
            false => Self::above(window, above.1, 0).filter(|_| above.0 >= least),
        }
    }

    fn beside(window: Rect, board: BoardPlace, lines_under: u16) -> Option<Self> {
        let Rect { width, height, .. } = board.area();
        let spare = window.width.checked_sub(width + 1 + TEXT_COLUMNS.0)?;
        let last = window.height.checked_sub(1).filter(|&last| last >= height + lines_under)?;
        let (gap, top) = (1 + spare.min(2), u16::from(last > 24 && last > height + lines_under));
        let text = (window.width - width - gap).min(TEXT_COLUMNS.1);
        let left = (window.width - width - gap - text) / 2;
        Some(Self {
            board: board.moved_to(Place::new(left, top)),
            side: Column(Rect::new(left + width + gap, top, text, last - top)),
            below: Column(Rect::new(left, top + height, width, last - top - height)),
            has_wide_side: true,
            prompt: Rect::new(left, last, window.width - left, 1),
        })
    }

    fn above(window: Rect, board: BoardPlace, lines_under: u16) -> Option<Self> {
        let Rect { width, height, .. } = board.area();
        let last = window.height.checked_sub(1).filter(|&last| last >= height + lines_under)?;
        // The text board leans, and so leaves more room beside its first lines.
        let start = |lines: u16| match board {
            BoardPlace::Text(grid) => grid.span(lines - 1).end + 1,
            BoardPlace::Picture(..) => width + 1,
        };
        let mut heights = (PLAYERS.1.min(height).max(1)..=height).rev();
        let lines = heights
            .find(|&lines| width <= window.width && start(lines) + PLAYERS.0 <= window.width)?;
        let text = (window.width - start(lines)).min(TEXT_COLUMNS.1);
        Some(Self {
            board,
            side: Column(Rect::new(start(lines), 0, text, lines)),
            below: Column(Rect::new(0, height, (start(lines) + text).max(width), last - height)),
            has_wide_side: false,
            prompt: Rect::new(0, last, window.width, 1),
        })
    }
}
