//! Shares the window out among the board, the players, the moves and the messages.

use ratatui::layout::{Position as Place, Rect};

use super::column::Column;
use super::grid::Grid;
use crate::rules::Size;

const GAP: u16 = 2;
/// With fewer columns beside the board, text goes into the corners that its slant leaves empty.
const PANEL_WIDTHS: (u16, u16) = (26, 48);
/// The lines above the messages that say who plays.
const HEADER_LINES: usize = 5;
/// A narrower line is of no use.
const NARROWEST: u16 = 12;
/// Cells larger than this are not worth crowding the text into a corner for.
const LARGEST_CROWDED: u16 = 3;
const CORNER_WIDTH: u16 = 17;
const FEWEST_LINES_BELOW: u16 = 3;

#[derive(Clone)]
pub(super) struct Layout {
    pub(super) grid: Grid,
    /// To the right of the board.
    pub(super) side: Column,
    /// The lower left corner, when the side is only the upper right one.
    pub(super) corner: Column,
    pub(super) below: Column,
    pub(super) prompt: Rect,
}

impl Layout {
    /// The largest board that leaves `room` characters for messages, or else the smallest board.
    /// `None` if even that does not fit.
    pub(super) fn fit(window: Rect, size: Size, room: usize) -> Option<Self> {
        let scales = (1..=window.height.min(64)).rev();
        let mut layouts = scales.filter_map(|scale| Self::at_scale(window, size, scale));
        layouts.find(|layout| layout.grid.scale == 1 || layout.room() >= room)
    }

    /// The columns and lines of the smallest window that takes the board.
    pub(super) fn smallest_window(size: Size) -> (u16, u16) {
        needs(Grid { size, scale: 1, origin: Place::ORIGIN })
    }

    fn room(&self) -> usize {
        let mut side = self.side.clone();
        side.take(HEADER_LINES);
        side.capacity().max(if side.is_ragged() { self.below.capacity() } else { 0 })
    }

    fn at_scale(window: Rect, size: Size, scale: u16) -> Option<Self> {
        let mut grid = Grid { size, scale, origin: Place::ORIGIN };
        let (width, height) = needs(grid);
        let spare_height = window.height.checked_sub(height).filter(|_| width <= window.width)?;
        let spare_width = (window.width - grid.width()).saturating_sub(GAP);
        let panel = (spare_width >= PANEL_WIDTHS.0).then(|| spare_width.min(PANEL_WIDTHS.1));
        if panel.is_none() && scale > LARGEST_CROWDED && spare_height < FEWEST_LINES_BELOW {
            return None;
        }
        grid.origin = Place::new(
            panel.map_or(0, |panel| (spare_width - panel) / 2),
            (spare_height / 2).min(2),
        );
        let (left, last) = (grid.origin.x, window.height - 1);
        let right = panel.map_or(window.width, |panel| left + grid.width() + GAP + panel);
        let line = |start: u16, end: u16, y| Rect::new(start, y, end.saturating_sub(start), 1);
        let (side, corner) = match panel {
            Some(panel) => (
                (grid.origin.y..last).map(|y| line(right - panel, right, y)).collect(),
                Column::default(),
            ),
            None => {
                let beside = grid.lines().map(|y| line(grid.span(y).end + GAP, right, y));
                let under = grid.lines().filter(|&y| grid.span(y).start > CORNER_WIDTH);
                let corner = under.map(|y| line(left, grid.span(y).start - 1, y)).collect();
                (beside.filter(|line| line.width >= NARROWEST).collect(), corner)
            }
        };
        let lines_below = grid.lines().end + u16::from(spare_height > 8)..last;
        let is_roomy = lines_below.len() >= FEWEST_LINES_BELOW.into();
        let end = panel.map_or(right, |_| left + grid.width());
        let below = lines_below.filter(|_| is_roomy).map(|y| line(left, end, y)).collect();
        Some(Self { grid, side, corner, below, prompt: line(left, window.width, last) })
    }
}

/// The board, a name beside its top, and the prompt below it.
fn needs(grid: Grid) -> (u16, u16) {
    (grid.width().max(grid.span(grid.origin.y).end + 24), grid.height() + 1)
}
