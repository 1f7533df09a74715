//! A rating over a player's latest games, as a few lines of bars.

use super::hues::Ink;

const ROWS: usize = 4;
const WIDEST: usize = 60;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// One bar for each of `ratings`, or for as many of the last as fit, beside the highest and lowest.
pub(crate) fn draw(ratings: &[i64], ink: Ink) -> Vec<String> {
    let shown = &ratings[ratings.len().saturating_sub(WIDEST)..];
    let (Some(&lowest), Some(&highest)) = (shown.iter().min(), shown.iter().max()) else {
        return Vec::new();
    };
    let width = (WIDEST / shown.len()).min(3);
    // The lowest bar is still to be seen.
    let (floor, range) = (4, (8 * ROWS - 4) as i64);
    let height =
        |rating: i64| floor + ((rating - lowest) * range / (highest - lowest).max(1)) as usize;
    let line = |row: usize| {
        let bars = shown.iter().flat_map(|&rating| {
            let eighths = height(rating).saturating_sub(8 * row).min(8);
            let plain = [' ', '.', '#'][eighths / 4];
            std::iter::repeat_n(ink.choose(plain, EIGHTHS[eighths]), width)
        });
        let label = match row {
            0 => lowest.to_string(),
            _ if row == ROWS - 1 => highest.to_string(),
            _ => String::new(),
        };
        format!("{label:>6} |{}", String::from_iter(bars).trim_end())
    };
    (0..if highest > lowest { ROWS } else { 1 }).rev().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_rating_is_still_seen_and_the_highest_fills_the_chart() {
        let lines = draw(&[800, 1000, 900], Ink::Plain);
        assert_eq!(
            lines,
            ["  1000 |   ###", "       |   ###", "       |   ######", "   800 |...######"]
        );
    }
}
