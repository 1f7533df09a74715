//! Red's winning chance along a line of play, as far as it is known.

#[derive(Clone, Copy, Debug)]
pub(crate) struct ChartPoint {
    pub(crate) red: f32,
    pub(crate) is_proven: bool,
    /// Whether the move that led here decided the game.
    pub(crate) is_key: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Trend {
    /// One before the first move, and one after each.
    pub(crate) points: Vec<Option<ChartPoint>>,
    /// The point of the position that is shown.
    pub(crate) current: usize,
}
