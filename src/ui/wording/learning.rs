//! What is said in lessons and puzzles.

use crate::coach::puzzle::{Grade, MissedWin, Puzzle};
use crate::format::text::counted;
use crate::rules::{Move, Position};
use crate::session::NextStep;
use crate::session::event::{LearningEvent, LessonStatus};
use crate::store::Name;
use crate::store::progress::PuzzleCount;
use crate::ui::message::{Message, Tone};

pub(in crate::ui) fn of(event: &LearningEvent) -> Message {
    let good = |text| Message::new(Tone::Good, text);
    match event {
        LearningEvent::GuidePage(text) => Message::plain(text.strip_suffix('\n').unwrap_or(text)),
        LearningEvent::Lessons { name, lessons, complaint } => list(name, lessons)
            .then_plain("\n")
            .then(Tone::Bad, complaint.clone().unwrap_or_default()),
        LearningEvent::Instruction(text) => Message::plain(text).into_prose(),
        LearningEvent::PuzzleSet(puzzle) => with_position(&puzzle.position, &puzzle_task(puzzle)),
        LearningEvent::Refuted(reason) => Message::new(Tone::Bad, reason).into_prose(),
        LearningEvent::TryAgain => {
            Message::plain("Try again, without the numbered stones. Enter replays them one by one.")
        }
        LearningEvent::WinsAnotherWay(tried) => Message::plain(format!(
            "{tried} wins too, but it is not the move that this task asks for. Try again."
        )),
        LearningEvent::Unproven(tried) => Message::plain(format!(
            "The solver cannot settle {tried} in time. There is a win that it can prove: try again."
        ))
        .into_prose(),
        LearningEvent::Hint { text, is_last } => {
            let more = if *is_last { "" } else { " Type hint again for more." };
            Message::plain(format!("{text}{more}")).into_prose()
        }
        LearningEvent::NoHint => Message::plain("The solver cannot find a hint in time."),
        LearningEvent::Resisted { color, cell } => {
            good("Good.").then_plain(format!(" {color} answers {cell}."))
        }
        LearningEvent::Connected => good("Connected. You win!"),
        LearningEvent::MoveFound => good("Right: that wins."),
        LearningEvent::OutsideDrill(cell) => {
            Message::plain(format!("{cell} is shaded, and does not count here."))
        }
        LearningEvent::DrillWon(result) => good("Right.").then_plain(format!(" Now {result}.")),
        LearningEvent::BetterMoveFound => good("Right: that is about as good as any."),
        LearningEvent::NoMistakes => good("The review finds no deciding mistake of yours."),
        LearningEvent::PuzzleSolved { grade, count: PuzzleCount { tried, solved } } => {
            good(match grade {
                Grade::Expert => "Right: now your links win.",
                _ => "Right: that is the only winning move.",
            })
            .then_plain(format!(" Grade {grade}: {solved} of {tried} at the first try."))
        }
        LearningEvent::PuzzleRated { puzzle, player } => {
            Message::plain(format!("That puzzle is rated {puzzle}, and you are rated {player}."))
        }
        LearningEvent::LessonFinished => good("Lesson finished."),
        LearningEvent::MissedWinsKept(count) => Message::plain(format!(
            "This game has given you {}: type mine, or run hex puzzle --mine.",
            counted(*count, "puzzle")
        )),
        LearningEvent::SeekingMissedWins { games_left } => Message::plain(format!(
            "Looking for wins that you missed, with {} to go. Type q to stop.",
            counted(*games_left, "game")
        ))
        .into_prose(),
        LearningEvent::MissedWinSet(missed) => {
            with_position(&missed.position, &missed_win_task(missed))
        }
        LearningEvent::MissedWinFound { is_first_try } => {
            good("Right: that wins.").then_plain(match is_first_try {
                true => " It comes back on another day.",
                false => " It will come back until you find it at the first try.",
            })
        }
        LearningEvent::NoMoreMissedWins { solved, left } => no_more(*solved, *left),
    }
}

pub(in crate::ui) fn puzzle_task(Puzzle { position, grade, .. }: &Puzzle) -> Message {
    let more = match grade {
        Grade::Expert => "Play on until the win is plain.",
        _ => "Only one move does.",
    };
    Message::plain(format!("{} to play and win. {more}", position.to_move()))
}

pub(in crate::ui) fn missed_win_task(MissedWin { position, played, .. }: &MissedWin) -> Message {
    let mover = position.to_move();
    let deed = match played {
        Move::Resign => "resigned".to_owned(),
        _ => format!("played {played}"),
    };
    Message::plain(format!("Here you {deed}, and threw the win away. {mover} to play and win."))
}

fn with_position(position: &Position, task: &Message) -> Message {
    Message::plain(format!("Position: {position}\n{}", task.text()))
}

fn no_more(solved: usize, left: usize) -> Message {
    let text = match (solved, left) {
        (0, 0) => "Your finished games have no win that you threw away, as far as the solver can \
                   prove. Play a game or two, and come back."
            .to_owned(),
        (_, 0) => format!(
            "You have solved {} from your games, and none is due.",
            counted(solved, "puzzle")
        ),
        _ => format!("That is all for now. Next time, {} will come back.", counted(left, "puzzle")),
    };
    Message::plain(text).into_prose()
}

/// In two columns, so that it fits 24 rows.
fn list(name: &Name, lessons: &[LessonStatus]) -> Message {
    const COLUMN: usize = 40;
    let mut message = Message::new(Tone::Heading, format!("Lessons for {name}"))
        .then_plain("\n 0) How to Play: Rules and Strategy");
    let rows = lessons.len().div_ceil(2);
    for row in 0..rows {
        let mut gap = "\n".to_owned();
        for (number, lesson) in (1..).zip(lessons).skip(row).step_by(rows) {
            let status = match lesson {
                LessonStatus { is_finished: true, .. } => " (done)",
                LessonStatus { is_known: true, .. } => " (known)",
                _ => "",
            };
            let item = format!("{number:>2}) {}", lesson.title);
            message = message.then_plain(format!("{gap}{item}")).then(Tone::Good, status);
            gap = " ".repeat(COLUMN.saturating_sub(item.len() + status.len()));
        }
    }
    message.then_plain(
        "\n\nAlso: d for drills, p for puzzles, daily for today's, mine for your own.\n\
         If you already play, type place, and a few puzzles will show where to start.",
    )
}

pub(super) fn next_step(step: &NextStep) -> String {
    match step {
        NextStep::Drills(ideas) => {
            format!(
                "a few drills: {}",
                Vec::from_iter(ideas.iter().map(|idea| idea.name())).join(", ")
            )
        }
        NextStep::OwnPuzzles => "the wins that you missed in your games".to_owned(),
        NextStep::Game(size) => format!("a game on {size}, against an opponent of your strength"),
        NextStep::Lesson(number) => format!("lesson {number}"),
        NextStep::Puzzles => "puzzles, since nothing else is due".to_owned(),
    }
}
