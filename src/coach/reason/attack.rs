//! What a move does for its own side's chain.

use super::finding::Reason;
use super::kind::Kind;
use super::move_context::{MoveContext, are_apart, ends_of, link_of, reaches_edge};
use crate::coach::routes::{LARGEST_AREA, end_name, searched_link, span};
use crate::coach::words::{answers, ordinal};
use crate::rules::{CellSet, Position};
use crate::theory::bridges::bridges;
use crate::theory::ladder::Approach;
use crate::theory::linkage::{BOTH_EDGES, End, Linkage, Route};

/// A threat with more cells than this is too distant for a player to see as one.
const NEAR_THREAT: usize = 9;

pub(super) fn completes_chain(context: &MoveContext) -> Option<Reason> {
    let clause = format!("completes {}'s chain", context.mover);
    context.after.winner().map(|_| Reason::new(Kind::CompletesChain, clause))
}

pub(super) fn saves_bridge(context: &MoveContext) -> Option<Reason> {
    let bridge = context.bridges_over(context.mover).find(|bridge| {
        let is_attacked = !(bridge.gap & context.before.stones(!context.mover)).is_empty();
        is_attacked && context.own_before.link(ends_of(bridge)).is_none()
    })?;
    let link = context.own_after.link(ends_of(&bridge))?;
    let clause = format!("saves {}'s bridge from {}", context.mover, span(&link));
    Some(Reason::new(Kind::SavesBridge, clause).with_routes([link]))
}

/// The last move broke a link to an edge, and this one restores it.
pub(super) fn saves_link(context: &MoveContext) -> Option<Reason> {
    let (intruder, mut earlier) = (context.last_move?, context.before);
    earlier.set(intruder, None).ok()?;
    let earlier = Linkage::of(&earlier, context.mover);
    let links = earlier.pairs(intruder).into_iter().filter_map(|ends| earlier.link(ends));
    let broken = links.filter(|link| {
        matches!(link.ends, [End::Stone(_), End::Edge(_)])
            && link.carrier.len() <= LARGEST_AREA
            && link.carrier.contains(context.cell)
            && context.own_before.link(link.ends).is_none()
    });
    let restored = broken.filter_map(|old| Some((old, context.own_after.link(old.ends)?)));
    let (old, link) = restored.min_by_key(|(old, _)| old.carrier.len())?;
    let (kind, name) = match template_row(&context.before, &old) {
        Some(_) => (Kind::SavesTemplate, "edge template"),
        None => (Kind::SavesLink, "link"),
    };
    let clause =
        format!("saves {}'s {name} from {} after {intruder}'s attack", context.mover, span(&link));
    Some(Reason::new(kind, clause).with_routes([link]))
}

/// The new stone has two separate ways to a group or an edge that it could not reach before.
pub(super) fn two_ways(context: &MoveContext) -> Option<Reason> {
    let joined = new_link(context)?;
    let ways = joined.ends.into_iter().filter_map(|end| {
        let link = context.own_after.link([context.stone(), end])?;
        let is_template = template_row(&context.after, &link).is_some();
        (!is_template && !link.carrier.is_empty()).then_some(link)
    });
    ways.into_iter().find_map(|link| {
        let threats: Vec<Route> = context.own_after.threats(link.ends).collect();
        let [one, other] = separate_pair(&threats, |one, other| {
            let cells = one.carrier | other.carrier;
            cells.len() <= LARGEST_AREA && !is_one_gap(&context.after, one, other)
        })?;
        // Far from the stone, they were there before it, and its own work lies elsewhere.
        let deed = match one.key?.distance(context.cell).max(other.key?.distance(context.cell)) {
            ..=3 => "makes two threats".to_owned(),
            _ => format!("joins {}, with two ways", span(&joined)),
        };
        let clause = format!(
            "{deed} to reach {}, by {} and by {}, and {} cannot stop both",
            end_name(context.mover, link.ends[1]),
            one.key?,
            other.key?,
            !context.mover
        );
        Some(Reason::new(Kind::TwoWays, clause).with_routes([one, other]))
    })
}

/// The new stone is safe to an edge by the free cells under it alone.
pub(super) fn edge_template(context: &MoveContext) -> Option<Reason> {
    let joined = new_link(context)?;
    let links =
        joined.ends.into_iter().filter_map(|end| context.own_after.link([context.stone(), end]));
    let row = links.filter_map(|link| template_row(&context.after, &link)).max()?;
    let clause =
        format!("makes a {}-row edge template that joins {} safely", ordinal(row), span(&joined));
    Some(Reason::new(Kind::EdgeTemplate, clause).with_routes(parts(context, joined)))
}

pub(super) fn joins(context: &MoveContext) -> Option<Reason> {
    let link = new_link(context)?;
    let clause = format!("joins {} safely", span(&link));
    Some(Reason::new(Kind::Joins, clause).with_routes(parts(context, link)))
}

/// The new stone is safe to an edge that its neighbours were not, by a large template or a ladder.
pub(super) fn joins_by_search(context: &MoveContext) -> Option<Reason> {
    let neighbours = CellSet::from(context.cell).neighbours(context.before.stones(context.mover));
    let link = (0..2).find_map(|edge| {
        let was_safe = |stone| {
            context.own_before.are_joined([End::Stone(stone), End::Edge(edge)])
                || searched_link(&context.before, stone, edge, CellSet::EMPTY).is_some()
        };
        let is_plain = context
            .own_after
            .link([context.stone(), End::Edge(edge)])
            .is_some_and(|link| link.carrier.len() <= LARGEST_AREA);
        let link = (!is_plain)
            .then(|| searched_link(&context.after, context.cell, edge, CellSet::EMPTY))??;
        (!neighbours.iter().any(was_safe)).then_some(link)
    })?;
    let clause = format!("joins {} against any attack", span(&link));
    Some(Reason::new(Kind::Joins, clause).with_routes([link]))
}

/// The mover's links ran from edge to edge before the move, and still do.
pub(super) fn keeps_connection(context: &MoveContext) -> Option<Reason> {
    let link = context.own_after.link(BOTH_EDGES)?;
    let clause = format!("keeps {}'s connection from {}", context.mover, span(&link));
    Some(Reason::new(Kind::KeepsConnection, clause).with_routes(parts(context, link)))
}

pub(super) fn threatens_win(context: &MoveContext) -> Option<Reason> {
    let threat = context.own_after.threats(BOTH_EDGES).next()?;
    let region = context.own_after.must_play(BOTH_EDGES)?;
    let is_new = context.own_before.threats(BOTH_EDGES).next().is_none();
    let clause = format!(
        "is a forcing move that threatens to force a win with {}, so {} must answer {}",
        threat.key?,
        !context.mover,
        answers(region)
    );
    let reason = Reason::new(Kind::ThreatensWin, clause).with_routes([threat]);
    (is_new && (1..=LARGEST_AREA).contains(&region.len()))
        .then_some(Reason { must_play: region, ..reason })
}

/// The new stone threatens to reach two groups that are apart, by separate cells.
pub(super) fn two_threats(context: &MoveContext) -> Option<Reason> {
    let own = &context.own_after;
    let targets = own.ends(context.cell).map(|end| [context.stone(), end]);
    let threats = targets.filter(|&ends| !own.are_joined(ends)).flat_map(|ends| own.threats(ends));
    let mut threats: Vec<Route> = threats.filter(|way| way.carrier.len() <= NEAR_THREAT).collect();
    threats.sort_by_key(|threat| threat.carrier.len());
    let is_new = |threat: &Route| threat.key.is_some_and(|key| key.distance(context.cell) <= 2);
    threats.retain(is_new);
    let [one, other] =
        separate_pair(&threats, |one, other| !own.are_joined([one.ends[1], other.ends[1]]))?;
    let [first, second] = [one, other].map(|threat| end_name(context.mover, threat.ends[1]));
    let clause = format!(
        "makes two threats at once, to reach {first} by {} and {second} by {}",
        one.key?, other.key?
    );
    Some(Reason::new(Kind::TwoThreats, clause).with_routes([one, other]))
}

pub(super) fn bridge(context: &MoveContext) -> Option<Reason> {
    let stones = context.after.stones(context.mover);
    let chain = CellSet::from(context.cell).flood(stones);
    bridges(&context.after, stones).into_iter().find_map(|bridge| {
        let other = bridge.ends.into_iter().find(|&end| !chain.contains(end))?;
        let reason = Reason::new(Kind::Bridge, format!("makes a bridge with {other}"));
        (bridge.ends.contains(&context.cell) && context.is_whole(&bridge))
            .then(|| reason.with_routes([link_of(context.mover, &bridge)]))
    })
}

/// The most telling link that the move makes between groups that were apart: from edge to edge,
/// else to one edge, and the smallest of those.
fn new_link(context: &MoveContext) -> Option<Route> {
    let pairs = context.own_before.pairs(context.cell).into_iter();
    let links = pairs.filter(|&ends| !context.own_before.are_joined(ends));
    let links = links.filter_map(|ends| context.own_after.link(ends));
    let is_across = |link: &Route| link.ends.iter().all(|end| matches!(end, End::Edge(_)));
    links
        .filter(|link| is_across(link) || link.carrier.len() <= LARGEST_AREA + 2)
        .min_by_key(|link| (!is_across(link), !reaches_edge(link), link.carrier.len()))
}

/// `link` as the smaller links that it is made of, which are easier to see.
fn parts(context: &MoveContext, link: Route) -> Vec<Route> {
    let own = &context.own_after;
    let halves = link.ends.map(|end| own.link([context.stone(), end]));
    let is_across = link.ends.iter().all(|end| matches!(end, End::Edge(_)));
    match (own.crossing(LARGEST_AREA).filter(|_| is_across), halves) {
        (Some(crossing), _) => crossing,
        (None, [Some(one), Some(other)]) if are_apart(&one, &other) => vec![one, other],
        _ => vec![link],
    }
}

/// The first two of `threats` that share no cell and are `wanted`.
fn separate_pair(threats: &[Route], wanted: impl Fn(&Route, &Route) -> bool) -> Option<[Route; 2]> {
    threats.iter().enumerate().find_map(|(rank, later)| {
        let mut earlier = threats[..rank].iter();
        earlier.find(|one| are_apart(one, later) && wanted(one, later)).map(|&one| [one, *later])
    })
}

/// The row of the stone that `link` starts at, if the link is an edge template: it has the size of
/// that row's, and leans on no other chain.
fn template_row(position: &Position, link: &Route) -> Option<usize> {
    let [End::Stone(stone), End::Edge(edge)] = link.ends else {
        return None;
    };
    let stones = position.stones(link.color);
    let others = link.carrier.neighbours(stones - CellSet::from(stone).flood(stones));
    let row = Approach::both(position.size(), link.color)[edge].row(stone);
    let is_template = matches!((row, link.carrier.len()), (2, 2) | (3, 8..=10) | (4, 19..=20));
    (is_template && others.is_empty()).then_some(row)
}

/// Whether the keys of two threats are just the two sides of a bridge, to a stone or to an edge.
fn is_one_gap(position: &Position, one: &Route, other: &Route) -> bool {
    let keys: CellSet = one.key.into_iter().chain(other.key).collect();
    let mut edges = position.size().edges(one.color).into_iter();
    let bridges = bridges(position, position.stones(one.color));
    edges.any(|edge| (keys - edge).is_empty()) || bridges.iter().any(|bridge| bridge.gap == keys)
}
