//! Red's winning chance over a game, and its small form for a terminal.

use super::text_board::{Ink, side_style};
pub(crate) use super::trend::ChartPoint;
use crate::rules::Color;

const ROWS_A_SIDE: usize = 3;
const WIDEST: usize = 66;

/// A point before the first move, and one after each.
pub(crate) struct Chart(pub(crate) Vec<ChartPoint>);

impl Chart {
    /// Bars up for Red and down for Blue. In a long game, one column stands for several moves.
    pub(crate) fn to_text(&self, ink: Ink) -> String {
        let moves_a_column = self.0.len().div_ceil(WIDEST).max(1);
        let columns: Vec<&[ChartPoint]> = self.0.chunks(moves_a_column).collect();
        let width = (WIDEST / columns.len().max(1)).min(3);
        let row = |symbol: &dyn Fn(&[ChartPoint]) -> char| -> String {
            columns.iter().flat_map(|points| std::iter::repeat_n(symbol(points), width)).collect()
        };
        let bars = |color: Color, height: usize| {
            let bars = row(&|points| {
                let point = points[points.len() - 1];
                let lead =
                    if color == Color::Red { 2.0 * point.red - 1.0 } else { 1.0 - 2.0 * point.red };
                match (lead * ROWS_A_SIDE as f32 > height as f32 - 0.75, point.is_proven) {
                    (false, _) => ' ',
                    (true, true) => ink.choose('#', '█'),
                    (true, false) => ink.choose(':', '▒'),
                }
            });
            let label = if height == ROWS_A_SIDE { format!("{color} wins") } else { String::new() };
            format!("{label:>9} |{}", ink.paint(side_style(color), bars.trim_end()))
        };
        let mut lines: Vec<String> =
            (1..=ROWS_A_SIDE).rev().map(|height| bars(Color::Red, height)).collect();
        let axis = row(&|points| {
            if points.iter().any(|point| point.is_key) { '!' } else { '-' }
        });
        lines.push(format!("{:>9} +{axis}", "even"));
        lines.extend((1..=ROWS_A_SIDE).map(|height| bars(Color::Blue, height)));
        let pitch = if width == 1 { 10 } else { 5 };
        let ticks = (0..columns.len()).step_by(pitch);
        let ticks: String =
            ticks.map(|column| format!("{:<1$}", column * moves_a_column, pitch * width)).collect();
        lines.push(format!("{:>9}  {}", "move", ticks.trim_end()));
        let (proven, estimated) = (ink.choose('#', '█'), ink.choose(':', '▒'));
        lines.push(format!("{:11}{proven} proven   {estimated} estimated   ! deciding moment", ""));
        lines.join("\n")
    }
}
