//! What a move does to a ladder, for better or worse.

use super::finding::Reason;
use super::kind::Kind;
use super::move_context::MoveContext;
use crate::coach::routes::end_name;
use crate::coach::words::ordinal;
use crate::rules::Color;
use crate::theory::ladder::Ladder;
use crate::theory::linkage::End;

/// The move pushes a ladder, whether or not that leads anywhere.
pub(super) fn pushes(context: &MoveContext) -> Option<Reason> {
    let ladder = Ladder::pushed_at(&context.before, context.cell)?;
    let name = name(context.mover, &ladder);
    Some(match ladder.escape {
        Some(escape) => {
            let clause = format!("pushes {name}, which has an escape at {escape}");
            with_line(Kind::LadderWithEscape, clause, ladder)
        }
        None => {
            let clause = format!("pushes {name}, which has no escape and {}", dead_end(&ladder)?);
            with_line(Kind::LadderWithoutEscape, clause, ladder)
        }
    })
}

/// The move blocks under a ladder, whether or not that holds it.
pub(super) fn blocks(context: &MoveContext) -> Option<Reason> {
    let ladder = Ladder::blocked_at(&context.before, context.cell)?;
    let name = name(!context.mover, &ladder);
    Some(match ladder.escape {
        Some(escape) => {
            let clause = format!("only follows {name}, which has an escape at {escape}");
            with_line(Kind::FollowsLadder, clause, ladder)
        }
        None => {
            let clause = format!("holds {name}, which has no escape and {}", dead_end(&ladder)?);
            with_line(Kind::HoldsLadder, clause, ladder)
        }
    })
}

pub(super) fn makes_escape(context: &MoveContext) -> Option<Reason> {
    let ladder = Ladder::all(&context.after.with_to_move(context.mover)).find(|ladder| {
        let earlier = || Ladder::pushed_at(&context.before, ladder.line[0]);
        ladder.escape == Some(context.cell)
            && earlier().is_none_or(|earlier| earlier.escape.is_none())
    })?;
    let clause =
        format!("is an escape for {}, from {} on", name(context.mover, &ladder), ladder.line[0]);
    Some(with_line(Kind::MakesEscape, clause, ladder))
}

pub(super) fn spoils_escape(context: &MoveContext) -> Option<Reason> {
    Ladder::all(&context.before.with_to_move(!context.mover)).find_map(|ladder| {
        let escape = ladder.escape?;
        let is_spoilt = Ladder::pushed_at(&context.after, ladder.line[0])?.escape.is_none();
        let clause =
            format!("comes between {} and its escape at {escape}", name(!context.mover, &ladder));
        is_spoilt.then(|| with_line(Kind::SpoilsEscape, clause, ladder))
    })
}

fn with_line(kind: Kind, clause: String, ladder: Ladder) -> Reason {
    Reason { ladder: ladder.line, ..Reason::new(kind, clause) }
}

fn name(color: Color, ladder: &Ladder) -> String {
    let edge = end_name(color, End::Edge(ladder.edge));
    format!("{color}'s {}-row ladder along {edge}", ordinal(ladder.row))
}

fn dead_end(ladder: &Ladder) -> Option<String> {
    Some(format!("ends at {}", ladder.line.last()?))
}
