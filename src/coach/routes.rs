//! Links and threats, drawn and named.

use crate::draw::marks::{Link, LinkEnd, Marks, Tint, edge_names};
use crate::rules::{Cell, CellSet, Color, Edge, Position, Size};
use crate::solver::local::{Question, Target};
use crate::theory::linkage::{End, Route};

/// A connection or a threat that takes more cells than this is a tangle, not something to draw.
pub(super) const LARGEST_AREA: usize = 20;

/// The local solver is asked about stones up to this row, on boards where the theory may fall short.
const SEARCHED: (usize, Size) = (6, Size::of::<8>());
/// The positions that it gets for each.
const SEARCHED_POSITIONS: u64 = 48;
/// A link that it proves is worth showing up to this size, which holds a fifth-row template.
const LARGEST_SEARCHED: usize = 45;

/// A link from `stone` to one of its edges that takes a search to prove, and needs none of `reserved`.
pub(super) fn searched_link(
    position: &Position,
    stone: Cell,
    edge: usize,
    reserved: CellSet,
) -> Option<Route> {
    let (color, size) = (position.stone_at(stone)?, position.size());
    let side = Some(Edge::of(color)[edge])
        .filter(|side| side.row(stone, size) <= SEARCHED.0 && size >= SEARCHED.1)?;
    let question = Question::new(*position, stone, Target::Edge(side)).ok()?;
    let carrier = question.quick_link(question.regions()[1] - reserved, SEARCHED_POSITIONS)?;
    let route = Route { color, ends: [End::Stone(stone), End::Edge(edge)], carrier, key: None };
    (1..=LARGEST_SEARCHED).contains(&carrier.len()).then_some(route)
}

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
