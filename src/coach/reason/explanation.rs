//! The reasons for a good move and against a bad one, put together.

use super::fault::{Alternatives, fault};
use super::finding::Reason;
use super::kind::Kind;
use super::move_context::MoveContext;
use super::{attack, defence, ladders};
use crate::rules::{Cell, CellSet, Position};
use crate::theory::linkage::BOTH_EDGES;

/// In the order of their kinds, but the one that takes a search comes late.
const PURPOSES: [fn(&MoveContext) -> Option<Reason>; 23] = [
    attack::completes_chain,
    |context| ladders::pushes(context).filter(|reason| reason.kind == Kind::LadderWithEscape),
    ladders::makes_escape,
    |context| ladders::blocks(context).filter(|reason| reason.kind == Kind::HoldsLadder),
    defence::stops_win,
    attack::saves_bridge,
    |context| attack::saves_link(context).filter(|reason| reason.kind == Kind::SavesTemplate),
    defence::overlap,
    defence::cuts_bridge,
    ladders::spoils_escape,
    attack::two_ways,
    defence::intrudes,
    attack::edge_template,
    attack::saves_link,
    attack::joins,
    attack::keeps_connection,
    defence::must_play,
    attack::threatens_win,
    defence::stops_threat,
    attack::two_threats,
    defence::distant_block,
    attack::joins_by_search,
    attack::bridge,
];

/// The most telling thing that a stone on `cell` does for the side to move. If that is an attack,
/// the most telling defence follows it, and the other way round.
pub(crate) fn purposes(position: &Position, cell: Cell, last_move: Option<Cell>) -> Vec<Reason> {
    let Some(context) = MoveContext::new(position, cell, last_move) else {
        return Vec::new();
    };
    let mut found = PURPOSES.iter().filter_map(|purpose| purpose(&context));
    let Some(first) = found.next() else {
        return Vec::new();
    };
    let is_across = context.own_after.link(BOTH_EDGES).is_some();
    let is_decisive = first.kind <= Kind::CutsBridge || (is_across && !first.kind.is_defence());
    let is_other = |other: &Reason| other.kind.is_defence() != first.kind.is_defence();
    let second = if is_decisive { None } else { found.find(is_other) };
    [first].into_iter().chain(second).collect()
}

/// The first of the [`purposes`].
pub(crate) fn purpose(position: &Position, cell: Cell, last_move: Option<Cell>) -> Option<Reason> {
    let context = MoveContext::new(position, cell, last_move)?;
    PURPOSES.iter().find_map(|purpose| purpose(&context))
}

/// Why a move is worse than another. Each part is there only if the board shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Critique {
    /// What is wrong with the move itself.
    pub(crate) fault: Option<Reason>,
    /// The opponent's best answer, and what it does.
    pub(crate) reply: Option<(Cell, Reason)>,
    /// What the better move does.
    pub(crate) missed: Option<Reason>,
}

/// A move that a search has found wanting.
#[derive(Clone, Copy)]
pub(crate) struct Slip {
    pub(crate) last_move: Option<Cell>,
    pub(crate) played: Cell,
    pub(crate) reply: Option<Cell>,
    pub(crate) best: Option<Cell>,
}

impl Critique {
    pub(crate) fn of(position: &Position, Slip { last_move, played, reply, best }: Slip) -> Self {
        let Some(context) = MoveContext::new(position, played, last_move) else {
            return Self::default();
        };
        let missed = best.and_then(|best| purpose(position, best, last_move));
        let fault = fault(&context, Alternatives { best, purpose_of_best: missed.as_ref(), reply });
        let reply =
            reply.and_then(|reply| Some((reply, purpose(&context.after, reply, Some(played))?)));
        Self { fault, reply: reply.filter(|(_, reason)| reason.kind.punishes()), missed }
    }

    /// Only those parts that `refutation`, the engine's line after the move, shows to be the cause.
    pub(crate) fn borne_out(self, position: &Position, slip: Slip, refutation: &[Cell]) -> Self {
        let answers: CellSet = refutation.iter().step_by(2).take(3).copied().collect();
        let is_exploited = |reason: &Reason| {
            let cells = reason.cells() | slip.best.into_iter().collect();
            !(answers & cells).is_empty()
        };
        let own = purpose(position, slip.played, slip.last_move).map(|reason| reason.kind);
        let missed = (self.missed)
            .filter(|it| it.kind.is_decisive() && Some(it.kind) != own && is_exploited(it));
        let fault = self.fault.filter(|fault| match fault.kind {
            Kind::UnansweredBridge | Kind::UnansweredLink => missed.is_some(),
            Kind::LadderWithoutEscape | Kind::FollowsLadder => {
                fault.ladder.iter().filter(|cell| refutation.contains(cell)).count() >= 2
            }
            Kind::NeededElsewhere => !(answers & fault.cells()).is_empty(),
            _ => true,
        });
        // A reply that would do as much after the best move is not what this one allows.
        let after_best = slip.best.and_then(|best| position.play(best).ok());
        let reply = self.reply.filter(|(reply, reason)| {
            let anyway = after_best.and_then(|next| purpose(&next, *reply, slip.best));
            reason.kind.is_decisive() && anyway.is_none_or(|other| other.kind != reason.kind)
        });
        Self { fault, reply, missed }
    }

    /// What goes wrong after the move that is called `name`, as a sentence.
    pub(crate) fn objection(&self, name: &str) -> Option<String> {
        match (&self.fault, &self.reply) {
            (Some(fault), _) => Some(format!("{name} {}.", fault.clause)),
            (None, Some((reply, reason))) => {
                Some(format!("{name} allows {reply}, which {}.", reason.clause))
            }
            (None, None) => None,
        }
    }

    /// The kind of the fault, or else the more telling of the other two.
    pub(crate) fn kind(&self) -> Option<Kind> {
        let others = self.reply.iter().map(|(_, reason)| reason).chain(&self.missed);
        self.fault.as_ref().map(|fault| fault.kind).or(others.map(|reason| reason.kind).min())
    }
}
