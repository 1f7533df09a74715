//! What a move does against the opponent's chain.

use super::finding::Reason;
use super::kind::Kind;
use super::move_context::{MoveContext, are_apart, ends_of, link_of, reaches_edge};
use crate::coach::routes::{LARGEST_AREA, end_name, span};
use crate::coach::words::answers;
use crate::rules::CellSet;
use crate::theory::ladder::Approach;
use crate::theory::linkage::{BOTH_EDGES, End, PLAIN_LINK, Route};

/// Where each block stands from the stone that it blocks: along its row, and towards the edge.
const BLOCKS: [(isize, isize, &str); 3] = [(-1, 2, "near"), (-1, 3, "classic"), (-2, 3, "classic")];

pub(super) fn stops_win(context: &MoveContext) -> Option<Reason> {
    let clause = format!("stops {} from winning at once", !context.mover);
    (context.before.winning_cells(!context.mover) == context.cell.into())
        .then(|| Reason::new(Kind::StopsWin, clause))
}

/// The move breaks two links in a row, and the ways to mend them share no cell.
pub(super) fn overlap(context: &MoveContext) -> Option<Reason> {
    let (before, after) = (&context.theirs_before, &context.theirs_after);
    let links = before.pairs(context.cell).into_iter().filter_map(|ends| before.link(ends));
    let mut broken: Vec<Route> = links
        .filter(|link| link.carrier.len() <= PLAIN_LINK && !after.are_joined(link.ends))
        .collect();
    broken.sort_by_key(|link| link.carrier.len());
    let is_double = |one: &Route, other: &Route| {
        let shared = one.ends.iter().filter(|end| other.ends.contains(end));
        shared.count() == 1
            && after.threats(one.ends).take(1).all(|mend| {
                after.threats(other.ends).take(1).all(|second| are_apart(&mend, &second))
            })
            && after
                .threats(one.ends)
                .all(|mend| after.threats(other.ends).all(|second| mend.key != second.key))
    };
    let (one, other) = broken.iter().enumerate().find_map(|(rank, other)| {
        Some((*broken[..rank].iter().find(|one| is_double(one, other))?, *other))
    })?;
    let clause = format!(
        "attacks two of {}'s links at once, {} and {}, which both need that cell",
        !context.mover,
        span(&one),
        span(&other)
    );
    Some(Reason::new(Kind::Overlap, clause).with_routes([one, other]))
}

pub(super) fn cuts_bridge(context: &MoveContext) -> Option<Reason> {
    let bridge = context.bridges_over(!context.mover).find(|bridge| {
        let is_attacked = !(bridge.gap & context.before.stones(context.mover)).is_empty();
        is_attacked && !context.theirs_after.are_joined(ends_of(bridge))
    })?;
    let threat = context.theirs_before.threats(ends_of(&bridge)).next()?;
    let clause = format!("cuts through {}'s bridge from {}", !context.mover, span(&threat));
    Some(Reason::new(Kind::CutsBridge, clause).with_routes([threat]))
}

pub(super) fn must_play(context: &MoveContext) -> Option<Reason> {
    let threat = context.theirs_before.threats(BOTH_EDGES).next()?;
    let region = context.theirs_before.must_play(BOTH_EDGES)?;
    let clause = format!(
        "answers {}'s threat to force a win by playing {}, as only a stone {} can",
        !context.mover,
        place_of(context, &threat)?,
        answers(region)
    );
    let reason = Reason::new(Kind::MustPlay, clause).with_routes([threat]);
    (region.contains(context.cell) && region.len() <= LARGEST_AREA)
        .then_some(Reason { must_play: region, ..reason })
}

/// The move takes a cell that every known way between two of the opponent's groups needs.
pub(super) fn stops_threat(context: &MoveContext) -> Option<Reason> {
    let (before, after) = (&context.theirs_before, &context.theirs_after);
    let stopped = before.pairs(context.cell).into_iter().filter(|&ends| {
        !before.are_joined(ends) && !after.are_joined(ends) && after.threats(ends).next().is_none()
    });
    let threats = stopped.filter_map(|ends| before.threats(ends).next());
    let threat = threats
        .filter(|threat| {
            threat.carrier.contains(context.cell) && threat.carrier.len() <= LARGEST_AREA
        })
        .min_by_key(|threat| (!reaches_edge(threat), threat.carrier.len()))?;
    let place = place_of(context, &threat)?;
    let clause =
        format!("blocks {}'s threat to join {} by playing {place}", !context.mover, span(&threat));
    Some(Reason::new(Kind::StopsThreat, clause).with_routes([threat]))
}

pub(super) fn intrudes(context: &MoveContext) -> Option<Reason> {
    let bridge = context.bridges_over(!context.mover).find(|bridge| {
        context.is_whole(bridge) && !context.theirs_after.are_joined(ends_of(bridge))
    })?;
    let link = link_of(!context.mover, &bridge);
    let clause = format!(
        "is a forcing move, since {} needs {} to keep the bridge from {}",
        !context.mover,
        (bridge.gap - context.cell.into()).first()?,
        span(&link)
    );
    Some(Reason::new(Kind::Intrudes, clause).with_routes([link]))
}

/// The move stands straight ahead of a stone that has yet to reach that edge, with room between.
pub(super) fn distant_block(context: &MoveContext) -> Option<Reason> {
    let opponent = !context.mover;
    let approaches = Approach::both(context.before.size(), opponent);
    let mut blocks = BLOCKS.iter().flat_map(|block| approaches.map(|approach| (approach, block)));
    blocks.find_map(|(approach, &(along, down, name))| {
        let stone = approach.offset(context.cell, -along, -down)?;
        let edge = End::Edge(approach.edge);
        let between = [(-1, 1), (0, 1), (-1, 2)].into_iter();
        let between: CellSet =
            between.filter_map(|(along, down)| approach.offset(stone, along, down)).collect();
        let is_block = context.before.stone_at(stone) == Some(opponent)
            && approach.row(context.cell) <= context.before.size().side() / 2 + 1
            && (between & context.before.occupied()).is_empty()
            && !context.theirs_after.are_joined([End::Stone(stone), edge]);
        let clause = format!(
            "stands between {stone} and {} at a distance (the {name} block)",
            end_name(opponent, edge)
        );
        is_block.then(|| Reason::new(Kind::DistantBlock, clause))
    })
}

/// The key of `threat`, which may be the very cell that the move takes.
fn place_of(context: &MoveContext, threat: &Route) -> Option<String> {
    threat.key.map(|key| if key == context.cell { "there".to_owned() } else { key.to_string() })
}
