//! A position and its marks as a text board, an SVG picture or a chart.

pub(crate) mod bars;
pub(crate) mod chart;
pub(crate) mod diagram;
pub(crate) mod hues;
pub(crate) mod marks;
pub(crate) mod picture;
pub(crate) mod rating_chart;
pub(crate) mod text_board;
