//! A chart of labelled bars, and its printed form.

use console::{Alignment, pad_str};

use super::hues::{Hue, Ink};
use crate::format::text::excerpt;

const LABEL_COLUMNS: usize = 24;
const BAR_COLUMNS: usize = 30;

pub(crate) struct BarChart {
    pub(crate) title: String,
    pub(crate) bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub(crate) label: String,
    /// From 0 to 1.
    pub(crate) share: f32,
    pub(crate) figure: String,
}

impl BarChart {
    pub(crate) fn to_text(&self, ink: Ink) -> String {
        let line = |Bar { label, share, figure }: &Bar| {
            let label = excerpt(label, LABEL_COLUMNS);
            let length = ((share * BAR_COLUMNS as f32).round() as usize).min(BAR_COLUMNS);
            let bar =
                ink.paint(ink.style(Hue::Cyan), ink.choose('#', '■').to_string().repeat(length));
            let rest = ink.choose('.', '·').to_string().repeat(BAR_COLUMNS - length);
            format!(
                "\n  {} {bar}{rest} {figure}",
                pad_str(&label, LABEL_COLUMNS, Alignment::Left, None)
            )
        };
        let title = ink.paint(ink.style(Hue::Yellow).bold(), &self.title);
        format!("{title}{}", String::from_iter(self.bars.iter().map(line)))
    }
}
