//! What is kept of a game's review and analysis, apart for each engine and network.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::adviser::{Adviser, AnalysisRequest};
use super::review::{Effort, Findings, Review, ReviewRequest};
use crate::limits::StopFlag;
use crate::rules::Color;
use crate::search::{Analysis, Candidate};
use crate::store::FileError;
use crate::store::analyses::{Analyses, GameKey};

/// How much work a review may lose if it is killed.
const SAVING_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Kept {
    #[serde(flatten)]
    pub(crate) place: Place,
    /// The study that the person has made of the game.
    pub(crate) study: Option<StudyLink>,
    /// By [`Adviser::id`].
    engines: BTreeMap<String, Opinions>,
}

/// Where the person left the analysis board.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Place {
    /// On the main line.
    pub(crate) move_number: Option<usize>,
    /// Off it: the variation that was taken at each node, from the root on.
    pub(crate) variation: Vec<usize>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct StudyLink {
    /// A hash of the record that it began as. Any other may hold work that the study lacks.
    pub(crate) source: String,
    pub(crate) file_name: String,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Opinions {
    pub(crate) engine: Option<String>,
    /// The deepest that was finished.
    pub(crate) review: Option<Summary>,
    pub(crate) findings: Findings,
    pub(crate) analyses: Vec<(AnalysisRequest, Analysis)>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Summary {
    pub(crate) effort: Effort,
    pub(crate) mistakes: Vec<Mistake>,
}

impl Summary {
    fn is_deeper_than(&self, other: &Self) -> bool {
        self.effort != other.effort && self.effort.is_at_least(other.effort)
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Mistake {
    pub(crate) number: usize,
    pub(crate) is_reds: bool,
    /// The id of the lesson on its kind.
    pub(crate) kind: Option<String>,
}

impl Kept {
    pub(crate) fn opinions(mut self, id: &str) -> Opinions {
        let mut opinions = self.engines.remove(id).unwrap_or_default();
        // A file may have been edited.
        opinions.analyses.retain(|(request, analysis)| {
            let is_sound = |Candidate { cell, line, .. }: &Candidate| {
                line.first() == Some(cell) && request.position.playable(line.clone()) == *line
            };
            analysis.candidates.iter().all(is_sound)
        });
        opinions
    }

    /// Adds to what is there, which another window may have changed.
    pub(crate) fn save(
        store: &Analyses,
        game: GameKey,
        adviser: &Adviser,
        new: Opinions,
        place: Option<Place>,
    ) -> Result<(), FileError> {
        store.update(game, |kept: &mut Self| {
            place.into_iter().for_each(|place| kept.place = place);
            let old = kept.engines.entry(adviser.id()).or_default();
            old.engine = adviser.name().or(old.engine.take());
            old.findings.add(new.findings);
            let reviews = old.review.take().into_iter().chain(new.review);
            old.review =
                reviews.reduce(|old, new| if old.is_deeper_than(&new) { old } else { new });
            let mut analyses = [new.analyses, std::mem::take(&mut old.analyses)].concat();
            analyses.sort_by_key(|(_, analysis)| std::cmp::Reverse(analysis.depth()));
            let mut seen = std::collections::HashSet::new();
            analyses.retain(|(request, _)| seen.insert(*request));
            old.analyses = analyses;
        })
    }
}

impl Opinions {
    /// Those of the adviser with this [`Adviser::id`].
    pub(crate) fn load(store: &Analyses, game: GameKey, id: &str) -> Self {
        store.load::<Kept>(game).opinions(id)
    }
}

impl ReviewRequest {
    /// Runs it on top of what `store` has of this game, and adds to that. Also returns whether
    /// that could be done.
    pub(crate) fn run_and_keep(
        mut self,
        store: &Analyses,
        (adviser, threads, stop): (&Adviser, NonZeroUsize, &StopFlag),
        report: &mut dyn FnMut(Review),
    ) -> anyhow::Result<(Review, Result<(), FileError>)> {
        let game = GameKey::of(&self.record);
        self.findings.add(Opinions::load(store, game, &adviser.id()).findings);
        let save = |review: &Review| Kept::save(store, game, adviser, review.into(), None);
        let mut saved = Instant::now();
        let review = self.run(adviser, threads, stop, &mut |draft| {
            if saved.elapsed() >= SAVING_INTERVAL {
                (_, saved) = (save(&draft), Instant::now());
            }
            report(draft);
        })?;
        let result = if review.moves.is_empty() { Ok(()) } else { save(&review) };
        Ok((review, result))
    }
}

impl From<&Review> for Opinions {
    fn from(review: &Review) -> Self {
        let mistakes = review.moves.iter().filter(|judged| judged.is_mistake).map(|it| Mistake {
            number: it.number,
            is_reds: it.step.event.color == Color::Red,
            kind: it.kind().map(|kind| kind.lesson().to_owned()),
        });
        let summary = Summary { effort: review.effort, mistakes: mistakes.collect() };
        let (review, findings) = (review.is_complete().then_some(summary), review.findings.clone());
        Self { review, findings, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_review_is_deeper_only_than_a_smaller_one_of_its_kind() {
        let of = |effort| Summary { effort, mistakes: Vec::new() };
        let [quick, deep, timed] =
            [Effort::Nodes(1), Effort::Nodes(2), Effort::Milliseconds(30_000)].map(of);
        assert!(deep.is_deeper_than(&quick));
        for (one, other) in [(&quick, &deep), (&deep, &deep), (&quick, &timed), (&timed, &quick)] {
            assert!(!one.is_deeper_than(other));
        }
    }
}
