//! The theory for those who hold a [`Position`]: what it says about cells, moves and groups.

use super::adjacency::EDGES;
use super::connections::{Connections, Point};
use super::judge::{Choices, Judge, Verdict};
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{ByColor, Cell, CellSet, Color, Position};

/// What is certain about a position without search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facts {
    /// Free cells whose colour cannot matter, given that the captured cells are as good as taken.
    pub(crate) dead: CellSet,
    /// Free cells that a colour as good as owns: it can answer any stone played among them.
    pub(crate) captured: ByColor<CellSet>,
    /// The result, if connections settle it.
    pub(crate) decided: Option<Decided>,
    /// In an undecided position where the opponent threatens to win: every other move loses.
    pub(crate) must_play: Option<CellSet>,
    /// In an undecided position: if any move wins, one of these does. Otherwise empty.
    pub(crate) worth_trying: CellSet,
}

/// A win that needs no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decided {
    /// Who wins.
    pub(crate) winner: Color,
    /// The free cells that the winner needs.
    pub(crate) carrier: CellSet,
    /// A winning move, if the winner is to move. If it is to move and this is `None`, any wins.
    pub(crate) key: Option<Cell>,
}

/// Applies the theory to `position`.
pub(crate) fn analyze(position: &Position) -> Facts {
    with_bits!(position.size(), B => analyze_in::<B>(position))
}

fn analyze_in<B: Bits>(position: &Position) -> Facts {
    let mut judge = Judge::<B>::default();
    let (filled, verdict) = judge.examine(&Board::new(position), position.to_move());
    let (decided, choices) = match verdict {
        Verdict::Decided(proof) => (Some(filled.real_proof(proof)), None),
        Verdict::Open(choices) => (None, Some(choices)),
    };
    Facts {
        dead: filled.dead.unpack(),
        captured: ByColor::from_fn(|color| filled.captured[color].unpack()),
        decided: decided.map(|proof| Decided {
            winner: proof.winner,
            carrier: proof.carrier.unpack(),
            key: proof.key,
        }),
        // A stone among the opponent's captured cells demands an answer, and so loses nothing.
        must_play: (choices.as_ref().and_then(Choices::must_play))
            .map(|region| (region | filled.captured[!position.to_move()]).unpack()),
        worth_trying: choices.map_or(CellSet::EMPTY, |choices| choices.moves().unpack()),
    }
}

/// One end of a [`Link`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Anchor {
    /// If it is an edge, its place in [`Size::edges`](crate::rules::Size::edges).
    pub(crate) edge: Option<usize>,
    /// A chain; or for an edge, all the chains that touch it.
    pub(crate) stones: CellSet,
}

/// Two groups that their owner can join even if the opponent moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    /// An edge comes before a chain.
    pub(crate) ends: [Anchor; 2],
    /// The free cells that it needs. Links whose carriers overlap may not both hold.
    pub(crate) carrier: CellSet,
}

/// The links of `color` on the real board, each with its smallest known carrier, smallest first.
/// A link may run through other groups. There are none once a side has won.
pub(crate) fn links(position: &Position, color: Color) -> Vec<Link> {
    if position.winner().is_some() {
        return Vec::new();
    }
    with_bits!(position.size(), B => links_in::<B>(position, color))
}

fn links_in<B: Bits>(position: &Position, color: Color) -> Vec<Link> {
    let mut connections = Connections::<B>::default();
    connections.search(&Board::new(position), color, &[], |_| false);
    let anchor = |group: usize| Anchor {
        edge: (group < EDGES).then_some(group),
        stones: connections.groups()[group].stones.unpack(),
    };
    let link = |(from, to, carriers): (usize, Point, &[B])| {
        let Point::Group(to) = to else { return None };
        let carrier = carriers.iter().min_by_key(|carrier| carrier.count())?;
        Some(Link {
            ends: [from.min(to.into()), from.max(to.into())].map(anchor),
            carrier: carrier.unpack(),
        })
    };
    let mut links: Vec<Link> = connections.links().filter_map(link).collect();
    links.sort_by_key(|link| link.carrier.len());
    links
}
