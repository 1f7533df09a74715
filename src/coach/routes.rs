//! Links and threats, drawn and named.

use crate::draw::marks::{Link, LinkEnd, Marks, Tint, edge_names};
use crate::rules::{CellSet, Color, Position};
use crate::theory::linkage::{End, Route};

/// A connection or a threat that takes more cells than this is a tangle, not something to draw.
pub(super) const LARGEST_AREA: usize = 20;

/// `C3`, or `the south edge`.
pub(super) fn end_name(color: Color, end: End) -> String {
    match end {
        End::Stone(stone) => stone.to_string(),
        End::Edge(edge) => format!("the {} edge", edge_names(color)[edge]),
    }
}

/// `C3 to the south edge`.
pub(super) fn span(route: &Route) -> String {
    match route.ends {
        [End::Edge(_), End::Edge(_)] => edge_names(route.color).join(" to "),
        [edge @ End::Edge(_), other] | [other, edge] => {
            format!("{} to {}", end_name(route.color, other), end_name(route.color, edge))
        }
    }
}

/// The words in a board's key for the cells that hold `color`'s links together.
pub(super) fn link_cells_meaning(color: Color) -> String {
    format!("{color}'s links")
}

/// Tints the carriers, and draws a line for each link.
pub(super) fn draw_routes(position: &Position, routes: &[Route], mut marks: Marks) -> Marks {
    for color in Color::ALL {
        let own = || routes.iter().filter(|route| route.color == color);
        let cells = own().fold(CellSet::EMPTY, |all, route| all | route.carrier);
        let meaning = match own().any(|route| route.key.is_some()) {
            true => format!("{color}'s threat"),
            false => link_cells_meaning(color),
        };
        marks = marks.with_area(cells & position.free(), Tint::Side(color), &meaning);
    }
    let links = routes.iter().filter(|route| route.key.is_none() && !route.carrier.is_empty());
    marks.links.extend(links.filter_map(|route| line_for(position, route)));
    marks
}

/// A link to an edge may really end at a stone that is joined to that edge.
fn line_for(position: &Position, &Route { color, ends, carrier, .. }: &Route) -> Option<Link> {
    let drawn = ends.map(|end| match end {
        End::Stone(stone) => LinkEnd::Stone(stone),
        End::Edge(edge) => {
            let cells = position.size().edges(color)[edge];
            let stones = carrier.neighbours(cells.flood(position.stones(color))).iter();
            let contacts = |&stone: &_| CellSet::from(stone).neighbours(carrier).len();
            match stones.max_by_key(contacts).filter(|_| (carrier & cells).is_empty()) {
                Some(stone) => LinkEnd::Stone(stone),
                None => [LinkEnd::NearEdge, LinkEnd::FarEdge][edge],
            }
        }
    });
    match drawn {
        [LinkEnd::Stone(from), to] | [to, LinkEnd::Stone(from)] => Some(Link { color, from, to }),
        _ => None,
    }
}
