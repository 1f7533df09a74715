//! What is said in lessons and puzzles.

use crate::session::event::{LearningEvent, LessonStatus};
use crate::store::Name;
use crate::store::progress::PuzzleCount;
use crate::ui::message::{Message, Tone};

pub(in crate::ui) fn of(event: &LearningEvent) -> Message {
    let good = |text| Message::new(Tone::Good, text);
    match event {
        LearningEvent::GuidePage(text) => Message::plain(text.strip_suffix('\n').unwrap_or(text)),
        LearningEvent::Lessons { name, lessons, was_choice_invalid } => {
            let complaint = if *was_choice_invalid { "Invalid option." } else { "" };
            list(name, lessons).then_plain("\n").then(Tone::Bad, complaint)
        }
        LearningEvent::Instruction(text) => Message::plain(text).into_prose(),
        LearningEvent::PuzzleSet(position) => Message::plain(format!(
            "Position: {position}\n{} to play and win. Only one move does.",
            position.to_move()
        )),
        LearningEvent::Refuted(reason) => {
            Message::new(Tone::Bad, reason).then_plain(" Try again.").into_prose()
        }
        LearningEvent::Resisted { color, cell } => {
            good("Good.").then_plain(format!(" {color} answers {cell}."))
        }
        LearningEvent::Connected => good("Connected. You win!"),
        LearningEvent::MoveFound => good("Right: that wins."),
        LearningEvent::PuzzleSolved { grade, count: PuzzleCount { tried, solved } } => {
            good("Right: that is the only winning move.")
                .then_plain(format!(" Grade {grade}: {solved} of {tried} at the first try."))
        }
        LearningEvent::LessonFinished => good("Lesson finished."),
    }
}

fn list(name: &Name, lessons: &[LessonStatus]) -> Message {
    let mut message = Message::new(Tone::Heading, format!("Lessons for {name}"))
        .then_plain("\n 0) How to Play: Rules and Strategy");
    for (number, LessonStatus { title, is_finished }) in (1..).zip(lessons) {
        message = message.then_plain(format!("\n{number:>2}) {title}"));
        if *is_finished {
            message = message.then(Tone::Good, " (done)");
        }
    }
    message
}
