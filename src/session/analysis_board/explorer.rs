//! The opening explorer: what was played in the board's position, in the games of the library.

use super::AnalysisBoard;
use super::event::{AnalysisRefusal, ExplorerPanel};
use crate::coach::adviser::AnalysisRequest;
use crate::rules::{Cell, Move, PieRule, Position};
use crate::search::Candidate;
use crate::session::activity::{Activity, Next};
use crate::session::context::Context;
use crate::store::library::{Library, Query, folded};

/// So many of the commonest moves are judged, each with so many visits, if the search passes them over.
const JUDGED: (usize, u32) = (10, 200);

pub(super) struct Explorer {
    library: Library,
    /// With the position that `panel` is about.
    query: Query,
    pub(super) panel: ExplorerPanel,
}

impl Explorer {
    pub(super) fn follow(&mut self, position: Position) {
        if self.query.position.replace(position) != Some(position) {
            (self.panel.found, self.panel.position) = (self.library.explore(&self.query), position);
        }
    }
}

impl AnalysisBoard {
    fn explored_cells(&self) -> impl Iterator<Item = Cell> {
        let found = self.explorer.iter().flat_map(|explorer| &explorer.panel.found);
        found.flat_map(|found| &found.moves).take(JUDGED.0).filter_map(|it| match it.played {
            Move::Place(cell) => Some(cell),
            _ => None,
        })
    }

    /// What searches of their own say of the commonest moves.
    pub(super) fn explored_opinions(&self) -> Vec<Candidate> {
        let position = self.cursor.position();
        self.explored_cells().filter_map(|cell| self.knowledge.after(&position, cell)).collect()
    }

    /// The position after a common move that the engine has no opinion of, once it has one of the board's.
    pub(super) fn unjudged_explored_move(&self) -> Option<AnalysisRequest> {
        self.explorer.as_ref()?;
        let known = [self.knowledge.opinion(self.request()?)?.candidates, self.explored_opinions()]
            .concat();
        let is_judged = |cell| {
            known.iter().any(|it| it.cell == cell && (it.is_proven || it.visits >= JUDGED.1))
        };
        let unjudged = self.explored_cells().filter(|&cell| !is_judged(cell));
        let mut next = unjudged.filter_map(|cell| self.cursor.position().play(cell).ok());
        next.find(|next| next.winner().is_none())
            .map(|next| AnalysisRequest::new(next, PieRule::Off))
    }

    /// With no `text`, turns the explorer on or off.
    pub(super) fn explore(
        &mut self,
        text: &str,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        let word = folded(text);
        if word == "off" || (text.is_empty() && self.explorer.is_some()) {
            self.explorer = None;
            return Ok(());
        }
        self.accept_help(context)?;
        let library = context.library().map_err(AnalysisRefusal::Library)?;
        let (query, scope) = match &*word {
            "" | "all" => (Query::default(), None),
            "strong" => {
                (Query { is_strong: true, ..Query::default() }, Some("strong players".to_owned()))
            }
            "me" | "mine" => {
                let names = library.names_of(context.name()).map_err(AnalysisRefusal::Library)?;
                (Query { players: Some(names), ..Query::default() }, Some("yours".to_owned()))
            }
            _ => {
                let names = library.names_like(text);
                let name = names.iter().find(|name| names.len() == 1 || folded(name) == word);
                let name = name.cloned().ok_or(AnalysisRefusal::NoSuchPlayer(names))?;
                (Query { players: Some(vec![name.clone()]), ..Query::default() }, Some(name))
            }
        };
        self.explorer = Some(Explorer {
            library,
            query,
            panel: ExplorerPanel {
                scope,
                found: Ok(Default::default()),
                position: self.cursor.position(),
            },
        });
        Ok(())
    }

    /// The games in which the board's position arose.
    pub(super) fn list_games(&mut self, context: &mut Context) -> Result<Next, AnalysisRefusal> {
        self.accept_help(context)?;
        let narrowed = self.explorer.as_ref().map(|explorer| explorer.query.clone());
        let query =
            Query { position: Some(self.cursor.position()), ..narrowed.unwrap_or_default() };
        Ok(Next::Visit(Box::new(Activity::MyGames(Box::new(query)))))
    }
}
