//! The person at a command that runs no session.

use anyhow::Result;

use crate::coach::glossary::NewTerms;
use crate::store::settings::Scope;
use crate::store::{Name, Store};
use crate::ui::output::paragraph;

pub(super) fn name() -> Name {
    Store::open().settings.load(Scope::Personal).0.name.unwrap_or_else(Name::login)
}

/// Says what the terms in `text` mean whose lessons they have not had.
pub(super) fn explain_terms(text: &str) -> Result<()> {
    let progress = Store::open().progress.load(&name()).unwrap_or_default();
    match Vec::from_iter(NewTerms::for_learner(&progress).meanings_for(text)).join(" ") {
        meanings if meanings.is_empty() => Ok(()),
        meanings => paragraph(&meanings),
    }
}
