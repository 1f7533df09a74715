//! One thing that is true of a move, in words and on the board.

use super::kind::Kind;
use crate::coach::routes::draw_routes;
use crate::draw::marks::{Marks, Tint};
use crate::rules::{Cell, CellSet, Color, Position};
use crate::theory::linkage::Route;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reason {
    pub(crate) kind: Kind,
    /// Follows the move's name: "saves Red's bridge from D2 to C4".
    pub(crate) clause: String,
    /// The links and threats that it speaks of. The mover's hold after the move, and the
    /// opponent's before it.
    pub(super) routes: Vec<Route>,
    /// The only cells that answer a threat which it speaks of.
    pub(super) must_play: CellSet,
    /// The ladder that it speaks of, from this move on.
    pub(crate) ladder: Vec<Cell>,
}

impl Reason {
    pub(in crate::coach) fn new(kind: Kind, clause: String) -> Self {
        Self { kind, clause, routes: Vec::new(), must_play: CellSet::EMPTY, ladder: Vec::new() }
    }

    pub(super) fn with_routes(self, routes: impl IntoIterator<Item = Route>) -> Self {
        Self { routes: routes.into_iter().collect(), ..self }
    }

    /// The clause as it is said to `mover`.
    pub(crate) fn addressed_to(&self, mover: Color) -> String {
        self.clause.replace(&format!("{mover}'s"), "your")
    }

    /// What `reasons` say to `mover` of its move, to follow "it" or the move's name.
    pub(crate) fn joined(reasons: &[Self], mover: Color) -> Option<String> {
        reasons.iter().map(|reason| reason.addressed_to(mover)).reduce(|first, next| {
            match next.strip_prefix("is ") {
                Some(rest) => format!("{first}. It is also {rest}"),
                None => format!("{first}. It also {next}"),
            }
        })
    }

    /// The cells that it is about.
    pub(crate) fn cells(&self) -> CellSet {
        let carriers = self.routes.iter().map(|route| route.carrier);
        let ladder: CellSet = self.ladder.iter().copied().collect();
        carriers.fold(self.must_play | ladder, |all, carrier| all | carrier)
    }

    /// Draws it on `position`, in which the move is yet to be made.
    pub(crate) fn draw(&self, position: &Position, marks: Marks) -> Marks {
        let ladder = self.ladder.iter().copied().collect();
        // The threat is the first route.
        let defender = self.routes.first().map_or(position.to_move(), |threat| !threat.color);
        draw_routes(position, &self.routes, marks)
            .with_area(ladder, Tint::Unknown, "the ladder's path")
            .with_area(self.must_play, Tint::Urgent, &format!("{defender}'s only defences"))
    }
}
