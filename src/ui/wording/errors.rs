//! Refusals and warnings.

use crate::rules::IllegalMove;
use crate::session::NearMiss;
use crate::session::event::{Refusal, Stored, Warning};
use crate::system::input::LONGEST_LINE;
use crate::ui::message::{Message, Tone};

pub(crate) const NO_ENGINE: &str = "This game is against an outside engine, and a game never holds a command. Set your engine under item 10 of the menu, or give hex play --difficulty \"gtp:COMMAND\".";

pub(in crate::ui) fn refusal(refusal: &Refusal) -> Message {
    let bad = |text: &str| Message::new(Tone::Bad, text);
    match refusal {
        Refusal::NotACell(size) | Refusal::IllegalMove(IllegalMove::OffBoard(_, size)) => {
            bad("Invalid input! Coordinate not found on board.").then_plain(format!(
                "\nThis board has A1 to {}: a column letter, then a row number. Or type help.",
                size.last_cell()
            ))
        }
        Refusal::IllegalMove(IllegalMove::Occupied(cell)) => {
            bad(&format!("Invalid move! Cell {cell} is already occupied."))
        }
        Refusal::IllegalMove(cause) => bad(&format!("Invalid move: {cause}.")),
        Refusal::NothingToUndo => Message::plain("There is no move of yours to undo."),
        Refusal::NothingToRedo => Message::plain("There is nothing to redo."),
        Refusal::UndoAfterTheEnd => Message::plain(
            "The game is over. To try another move, type v, step back to it and type play.",
        ),
        Refusal::NothingToStep => {
            Message::plain("It is your move: type a cell's name, such as B2.")
        }
        Refusal::NotAnOption => bad("Invalid option."),
        Refusal::ReviewOfUnfinishedGame => bad("A game is reviewed once it is over."),
        Refusal::NoEngine => bad(NO_ENGINE).into_prose(),
        Refusal::PlayAfterTheEnd => bad("The game is over here. Go back a move or more first."),
    }
}

/// In place of `refused`, when what was typed is a word.
pub(in crate::ui) fn near_miss(refused: &Refusal, miss: NearMiss) -> Message {
    let invalid = |advice: String| Message::new(Tone::Bad, "Invalid input!").then_plain(advice);
    match miss {
        NearMiss::SlipFor(command) => invalid(format!(" Did you mean {command}?")),
        NearMiss::Unavailable(command) => invalid(format!(" There is no {command} command here.")),
        NearMiss::Pass => {
            invalid(" There is no passing in Hex: another stone never hurts.".to_owned())
        }
        NearMiss::UnknownWord(nearest) => {
            // The first line is the original's.
            let mut message = refusal(refused);
            message.spans.truncate(1);
            message.then_plain(format!(
                "\nThere is no such command; the nearest is {nearest}. Or type help."
            ))
        }
    }
}

pub(in crate::ui) fn long_line() -> Message {
    let limit =
        format!(" A line has at most {} KB, so none of that one was taken.", LONGEST_LINE >> 10);
    Message::new(Tone::Bad, "Invalid input!").then_plain(limit)
}

pub(in crate::ui) fn warning(warning: &Warning) -> String {
    match warning {
        Warning::Skipped(error) => error.as_skipped(),
        Warning::CannotSave(kind, error) => {
            let loss = match kind {
                Stored::Game => "the game is",
                Stored::Study => "your analysis is",
                Stored::Analysis => "the engine's work is",
                Stored::Progress => "your progress is",
                Stored::Settings => "your settings are",
            };
            format!("cannot save in {error}; {loss} not saved until that is mended")
        }
    }
}
