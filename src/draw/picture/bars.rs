//! Bar charts on one sheet, in two columns.

use svg::Node;
use svg::node::element::Group;

use super::canvas::{
    AMBER, FREE, GROUND, MUTED, PANEL, WHITE, document, fitted_size, line, rectangle, text,
};
use super::geometry::{Bounds, Point};
use crate::draw::bars::{Bar, BarChart};
use crate::format::text::excerpt;

const WIDTH: f64 = 1280.0;
const TOP: f64 = 110.0;
const ROW: f64 = 30.0;
const LABEL_WIDTH: f64 = 210.0;
const BAR_WIDTH: f64 = 250.0;

pub(crate) fn draw(title: &str, charts: &[BarChart]) -> String {
    let (mut group, mut bottoms) = (Group::new(), [TOP; 2]);
    for chart in charts {
        let column = usize::from(bottoms[1] < bottoms[0]);
        group.append(one_chart(
            chart,
            Point::new(30.0 + WIDTH / 2.0 * column as f64, bottoms[column]),
        ));
        bottoms[column] += ROW * (chart.bars.len() as f64 + 2.2);
    }
    let canvas = Bounds {
        corner: Point::new(0.0, 0.0),
        width: WIDTH,
        height: bottoms[0].max(bottoms[1]).ceil(),
    };
    let heading =
        text(title, Point::new(WIDTH / 2.0, 48.0), fitted_size(title, WIDTH - 40.0, 28.0), WHITE);
    document(canvas, title, GROUND).add(heading.set("font-weight", "bold")).add(group).to_string()
        + "\n"
}

fn one_chart(BarChart { title, bars }: &BarChart, corner: Point) -> Group {
    let mut group = Group::new().set("text-anchor", "start");
    group.append(text(title, corner, 20.0, FREE).set("font-weight", "bold"));
    for (row, Bar { label, share, figure }) in bars.iter().enumerate() {
        let at = |x: f64, y: f64| corner + Point::new(x, ROW * (row as f64 + 1.2) + y);
        let bar = |width| Bounds { corner: at(LABEL_WIDTH, -10.0), width, height: 20.0 };
        let (label, middle) = (excerpt(label, 28), LABEL_WIDTH + BAR_WIDTH / 2.0);
        group.append(text(
            &label,
            at(0.0, 0.0),
            fitted_size(&label, LABEL_WIDTH + 20.0, 16.0),
            FREE,
        ));
        group.append(rectangle(bar(BAR_WIDTH), PANEL));
        group.append(rectangle(bar(BAR_WIDTH * f64::from(*share)), AMBER));
        group.append(line(&[at(middle, -12.0), at(middle, 12.0)], MUTED, 1.0));
        group.append(text(figure, at(LABEL_WIDTH + BAR_WIDTH + 12.0, 0.0), 16.0, MUTED));
    }
    group
}
