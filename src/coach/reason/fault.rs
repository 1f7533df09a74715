//! What is wrong with a move, once a search has shown that something is.

use super::finding::Reason;
use super::kind::Kind;
use super::ladders;
use super::move_context::{MoveContext, link_of};
use crate::coach::routes::{LARGEST_AREA, span};
use crate::coach::words::answers;
use crate::rules::{Cell, CellSet, Position};
use crate::theory;
use crate::theory::ladder::Approach;
use crate::theory::linkage::BOTH_EDGES;

/// What the search found beside the move that was played.
#[derive(Clone, Copy)]
pub(super) struct Alternatives<'a> {
    pub(super) best: Option<Cell>,
    pub(super) purpose_of_best: Option<&'a Reason>,
    /// The opponent's best answer to the move that was played.
    pub(super) reply: Option<Cell>,
}

pub(super) fn fault(context: &MoveContext, alternatives: Alternatives) -> Option<Reason> {
    let is_fault =
        |reason: &Reason| matches!(reason.kind, Kind::LadderWithoutEscape | Kind::FollowsLadder);
    unanswered(context, alternatives)
        .or_else(|| ladders::pushes(context).filter(is_fault))
        .or_else(|| ladders::blocks(context).filter(is_fault))
        .or_else(|| too_close(context, alternatives))
        .or_else(|| needed_elsewhere(context))
        .or_else(|| wasted(context))
        .or_else(|| already_safe(context))
}

/// The best move saves a link, and this one leaves it broken.
fn unanswered(context: &MoveContext, alternatives: Alternatives) -> Option<Reason> {
    let saving = alternatives.purpose_of_best?;
    let (kind, name) = match saving.kind {
        Kind::SavesBridge => (Kind::UnansweredBridge, "bridge"),
        Kind::SavesTemplate => (Kind::UnansweredLink, "edge template"),
        Kind::SavesLink => (Kind::UnansweredLink, "link"),
        _ => return None,
    };
    let link = saving.routes.first()?;
    let clause =
        format!("leaves the attack on {}'s {name} from {} unanswered", context.mover, span(link));
    let reason = Reason::new(kind, clause);
    context.own_after.link(link.ends).is_none().then_some(reason)
}

/// The move touches the front of a stone, the reply walks round it, and the best move stood off.
fn too_close(context: &MoveContext, alternatives: Alternatives) -> Option<Reason> {
    let (best, reply, opponent) = (alternatives.best?, alternatives.reply?, !context.mover);
    let stones = CellSet::from(context.cell).neighbours(context.before.stones(opponent));
    let is_alone =
        CellSet::from(context.cell).neighbours(context.before.stones(context.mover)).is_empty();
    let is_passed = |&stone: &Cell| {
        Approach::both(context.before.size(), opponent).into_iter().any(|approach| {
            let is_ahead = |cell| approach.row(cell) < approach.row(stone);
            [context.cell, reply, best].into_iter().all(is_ahead) && best.distance(stone) > 1
        }) && extends(&context.after, stone, reply)
    };
    let stone = stones.iter().filter(|_| is_alone).find(is_passed)?;
    let clause = format!("blocks too close to {stone}: {opponent} walks round it with {reply}");
    Some(Reason::new(Kind::TooClose, clause))
}

/// The opponent threatened to win, and the move lies outside the must-play region.
fn needed_elsewhere(context: &MoveContext) -> Option<Reason> {
    let threats = &context.theirs_before;
    let threat = threats.threats(BOTH_EDGES).find(|way| !way.carrier.contains(context.cell))?;
    let region = threats.must_play(BOTH_EDGES).filter(|region| !region.is_empty())?;
    let region = Some(region).filter(|region| region.len() <= LARGEST_AREA);
    let place = region.map(|region| format!(", which needed an answer {}", answers(region)));
    let clause = format!(
        "does not stop {}'s threat to force a win with {}{}",
        !context.mover,
        threat.key?,
        place.unwrap_or_default()
    );
    let reason = Reason::new(Kind::NeededElsewhere, clause).with_routes([threat]);
    Some(Reason { must_play: region.unwrap_or_default(), ..reason })
}

fn wasted(context: &MoveContext) -> Option<Reason> {
    let facts = theory::analyze(&context.before);
    let (kind, clause) = if facts.dead.contains(context.cell) {
        (Kind::DeadCell, "is a dead cell: with best play, a stone there helps neither side".into())
    } else if facts.captured[context.mover].contains(context.cell) {
        let clause = format!("wastes a move on a captured cell, as good as {}'s", context.mover);
        (Kind::CapturedCell, clause)
    } else {
        return None;
    };
    Some(Reason::new(kind, clause))
}

fn already_safe(context: &MoveContext) -> Option<Reason> {
    let bridge = context.bridges_over(context.mover).find(|bridge| context.is_whole(bridge))?;
    let link = link_of(context.mover, &bridge);
    let clause = format!(
        "fills {}'s own bridge from {}, which nothing had attacked",
        context.mover,
        span(&link)
    );
    Some(Reason::new(Kind::AlreadySafe, clause))
}

/// Whether a stone on `next` would touch `stone`, or make a bridge with it.
fn extends(position: &Position, stone: Cell, next: Cell) -> bool {
    let around = |cell: Cell| CellSet::from(cell).neighbours(position.free());
    stone.distance(next) == 1 || (around(stone) & around(next)).len() == 2
}
