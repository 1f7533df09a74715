//! The terms that the coach uses, and what each means.

use super::lesson::is_known;
use crate::store::progress::LearnerProgress;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    word: &'static str,
    /// The id of the lesson that first teaches it.
    lesson: &'static str,
    pub(crate) meaning: &'static str,
}

const fn term(word: &'static str, lesson: &'static str, meaning: &'static str) -> Term {
    Term { word, lesson, meaning }
}

static TERMS: [Term; 9] = [
    term("bridge", "bridge", "A bridge is two stones with two free cells between them."),
    term("link", "bridge", "A link is a gap that can always be closed in time."),
    term("template", "templates", "A template is a shape that cannot be cut off from its edge."),
    term("ladder", "ladders", "In a ladder, both sides run along an edge, side by side."),
    term("escape", "ladders", "An escape is a stone that waits for a ladder and connects it."),
    term("forcing", "forcing", "A forcing move is a threat that must be answered."),
    term("must-play", "must-play", "The must-play cells are those that stop every threat."),
    term("dead", "dead-cells", "A dead cell cannot change who wins."),
    term("captured", "captured-cells", "Captured cells are as good as one side's stones."),
];

/// Those that `text` uses, and does not explain.
pub(crate) fn terms_in(text: &str) -> impl Iterator<Item = &'static Term> + use<> {
    let text = text.to_lowercase();
    TERMS.iter().filter(move |term| {
        let mut words = text.split(|letter: char| !letter.is_alphabetic() && letter != '-');
        words.any(|word| word.strip_prefix(term.word).is_some_and(|rest| matches!(rest, "" | "s")))
            && !text.contains(&term.meaning.trim_end_matches('.').to_lowercase())
    })
}

/// The terms whose lessons a person has not had.
#[derive(Default)]
pub(crate) struct NewTerms(Vec<&'static Term>);

impl NewTerms {
    pub(crate) fn for_learner(progress: &LearnerProgress) -> Self {
        Self(TERMS.iter().filter(|term| !is_known(progress, term.lesson)).collect())
    }

    pub(crate) fn contains(&self, term: &Term) -> bool {
        self.0.contains(&term)
    }

    /// A sentence for each of them that `text` uses.
    pub(crate) fn meanings_for(&self, text: &str) -> impl Iterator<Item = &'static str> {
        terms_in(text).filter(|term| self.contains(term)).map(|term| term.meaning)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::lesson::course;

    #[test]
    fn whole_words_are_found_in_either_number() {
        let found = terms_in("Bridges, a deadly second-row ladder.").map(|term| term.word);
        assert_eq!(Vec::from_iter(found), ["bridge", "ladder"]);
    }

    #[test]
    fn every_term_has_its_lesson() {
        let lessons = course().unwrap();
        assert!(TERMS.iter().all(|term| lessons.iter().any(|lesson| lesson.id == term.lesson)));
    }

    #[test]
    fn a_term_is_explained_only_until_its_lesson_is_done() {
        let progress = LearnerProgress { lessons: ["bridge".into()].into(), ..Default::default() };
        let terms = NewTerms::for_learner(&progress);
        let meanings = Vec::from_iter(terms.meanings_for("A bridge, and then a ladder."));
        assert!(matches!(meanings[..], [only] if only.starts_with("In a ladder")), "{meanings:?}");
    }
}
