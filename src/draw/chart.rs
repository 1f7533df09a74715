//! Red's winning chance along a line of play, as far as it is known, and its printed form.

use super::hues::Ink;
use crate::rules::Color;

const ROWS_A_SIDE: usize = 3;
const WIDEST: usize = 66;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ChartPoint {
    pub(crate) red: f32,
    pub(crate) is_proven: bool,
    /// Whether the move that led here decided the game.
    pub(crate) is_key: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// One before the first move, and one after each.
    pub(crate) points: Vec<Option<ChartPoint>>,
    /// The point of the position that is shown.
    pub(crate) current: Option<usize>,
}

/// A column of characters, which stands for one point, or in a long game for several.
#[derive(Clone, Copy)]
pub(crate) struct ChartColumn {
    /// The last of its points that is known.
    pub(crate) point: Option<ChartPoint>,
    pub(crate) has_key: bool,
    pub(crate) has_current: bool,
    /// Whether it is the first of the columns that show those points.
    pub(crate) is_first: bool,
    pub(crate) first_move: usize,
}

impl Chart {
    /// At most `width` columns, and at most three for a point.
    pub(crate) fn columns(&self, width: usize) -> Vec<ChartColumn> {
        let (count, width) = (self.points.len(), width.min(3 * self.points.len()));
        let covered = |column: usize| {
            let first = column * count / width;
            first..((column + 1) * count / width).max(first + 1)
        };
        let column = |column: usize| {
            let (moves, mut known) =
                (covered(column), self.points[covered(column)].iter().flatten());
            ChartColumn {
                point: known.clone().next_back().copied(),
                has_key: known.any(|point| point.is_key),
                has_current: self.current.is_some_and(|current| moves.contains(&current)),
                is_first: column == 0 || covered(column - 1) != moves,
                first_move: moves.start,
            }
        };
        (0..width).map(column).collect()
    }

    /// Bars up for Red and down for Blue.
    pub(crate) fn to_text(&self, ink: Ink) -> String {
        let columns = self.columns(WIDEST);
        let row = |symbol: &dyn Fn(&ChartColumn) -> char| -> String {
            columns.iter().map(symbol).collect()
        };
        let bars = |color: Color, height: usize| {
            let bars = row(&|column| {
                let Some(point) = column.point else { return ' ' };
                let lead =
                    if color == Color::Red { 2.0 * point.red - 1.0 } else { 1.0 - 2.0 * point.red };
                match (lead * ROWS_A_SIDE as f32 > height as f32 - 0.75, point.is_proven) {
                    (false, _) => ' ',
                    (true, true) => ink.choose('#', '█'),
                    (true, false) => ink.choose(':', '▒'),
                }
            });
            let label = if height == ROWS_A_SIDE { format!("{color} wins") } else { String::new() };
            format!("{label:>9} |{}", ink.paint(ink.style(color).bold(), bars.trim_end()))
        };
        let mut lines: Vec<String> =
            (1..=ROWS_A_SIDE).rev().map(|height| bars(Color::Red, height)).collect();
        let axis = row(&|column| if column.has_key { '!' } else { '-' });
        lines.push(format!("{:>9} +{axis}", "even"));
        lines.extend((1..=ROWS_A_SIDE).map(|height| bars(Color::Blue, height)));
        let (pitch, mut ticks) = (5 * self.points.len().div_ceil(WIDEST / 2).max(1), String::new());
        for number in (0..self.points.len()).step_by(pitch) {
            let place =
                columns.iter().rposition(|column| column.is_first && column.first_move <= number);
            ticks = format!("{ticks:<0$}{number}", place.unwrap_or(0));
        }
        lines.push(format!("{:>9}  {}", "move", ticks.trim_end()));
        let (proven, estimated) = (ink.choose('#', '█'), ink.choose(':', '▒'));
        lines.push(format!("{:11}{proven} proven   {estimated} estimated   ! deciding moment", ""));
        lines.join("\n")
    }
}
