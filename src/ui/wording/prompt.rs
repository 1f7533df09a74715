//! How each question is put, and its help.

use super::game::capitals;
use crate::rules::Cell;
use crate::session::{CommandEntry, Prompt};
use crate::ui::message::{Message, Tone};

pub(in crate::ui) const RETURN_TO_MENU: &str = "Press Enter to return to the main menu...";

/// What is said each time before the question.
pub(in crate::ui) fn preamble(prompt: &Prompt) -> Vec<Message> {
    match prompt {
        Prompt::Move { player, swappable, .. } => {
            let whose_turn = player.as_ref().map(|player| format!("{player} to move."));
            swappable.map(swap_offer).into_iter().chain(whose_turn).map(Message::plain).collect()
        }
        Prompt::AfterGame { can_review: true, .. } => {
            vec![Message::plain(
                "Type r for a rematch, m to learn from your mistakes, or v for a review.",
            )]
        }
        Prompt::AfterGame { is_by_link: false, .. } => {
            vec![Message::plain("Type r for a new game with sides changed.")]
        }
        Prompt::Lessons { next, .. } => {
            vec![
                Message::new(Tone::Heading, "Next: ")
                    .then_plain(format!("{}.", super::learning::next_step(next))),
            ]
        }
        Prompt::MyGames { .. } => {
            vec![Message::plain(
                "Type a name, 13x13, 2024-05 or lost to filter. Also: import PATH, stats, help.",
            )]
        }
        Prompt::Unrank => {
            vec![
                Message::plain(
                    "That makes this game unranked: it will not count for points or your rating.",
                )
                .into_prose(),
            ]
        }
        _ => Vec::new(),
    }
}

/// The words before the cursor.
pub(in crate::ui) fn question(prompt: &Prompt, returns_to_menu: bool) -> Message {
    Message::plain(match prompt {
        Prompt::Move { color, .. } => {
            return Message::new(Tone::Side(*color), capitals(*color))
                .then_plain("'s turn! Enter cell coordinate (e.g., 'A1' or 'C3') > ");
        }
        Prompt::AfterGame { .. } if returns_to_menu => RETURN_TO_MENU.to_owned(),
        Prompt::AfterGame { .. } => "Press Enter to leave...".to_owned(),
        Prompt::TakeBack => "Enter takes it back, keep plays on, f and b step > ".to_owned(),
        Prompt::Unrank => "Go on, and unrank the game? [y/N] > ".to_owned(),
        Prompt::AnalysisBoard { is_setting_up: true } => "Set up > ".to_owned(),
        Prompt::AnalysisBoard { .. } => "Analyze > ".to_owned(),
        Prompt::MyGames { count, has_more_pages, is_filtered } => {
            let more = if *has_more_pages { ", m for more" } else { "" };
            let pick = if *count > 0 {
                format!("Pick a game [1-{count}]{more}, or")
            } else {
                "Press".to_owned()
            };
            format!("{pick} Enter {}: ", if *is_filtered { "for all" } else { "to leave" })
        }
        Prompt::AfterStatistics => "Press Enter for the list...".to_owned(),
        Prompt::Lessons { count, .. } => {
            format!("Press Enter for that, pick [0-{count}], or q to leave: ")
        }
        Prompt::GuidePage | Prompt::LessonStep => {
            "Press Enter to go on, or q to leave...".to_owned()
        }
        Prompt::Exercise(color) => format!("You are {color}. Your move (or hint, skip, quit) > "),
        Prompt::AfterPuzzle { can_play_out } => {
            let offer = if *can_play_out { "p to play it out, " } else { "" };
            format!("Enter for the next, {offer}1-7 for a grade, help, or q > ")
        }
        Prompt::EndOfPuzzles => "Press Enter to leave...".to_owned(),
    })
}

fn swap_offer(stone: Cell) -> String {
    let place = match stone.mirrored() {
        mirrored if mirrored == stone => String::new(),
        mirrored => format!(", mirrored to {mirrored}"),
    };
    format!("Pie rule: type swap to take {stone} as your own stone{place}, or play on.")
}

const RULES: &str = "\
Take turns to claim one free cell. Red wins by joining the north and south edges
with a chain of touching cells, and Blue by joining west and east. A corner
belongs to both of its edges. Stones never move, and a game cannot be drawn.";

/// Runs down the margin beside the commands that it is true of.
const UNRANKING_NOTE: [&str; 3] = ["these make", "the game", "unranked"];

pub(in crate::ui) fn of(prompt: &Prompt) -> Message {
    let entries: Vec<&CommandEntry> = prompt.commands().documented().collect();
    match prompt {
        Prompt::Move { .. } => Message::plain(format!("{RULES}\n\n{}", columns(&entries))),
        _ => Message::plain(columns(&entries)),
    }
}

fn columns(entries: &[&CommandEntry]) -> String {
    let width = entries.iter().map(|entry| entry.usage.len()).max().unwrap_or(0);
    let mut note = UNRANKING_NOTE.into_iter();
    let line = |&&CommandEntry { usage, meaning, unranks, .. }: &&CommandEntry| match unranks {
        true => format!("  {usage:<width$}   {meaning:<38} }} {}", note.next().unwrap_or("")),
        false => format!("  {usage:<width$}   {meaning}"),
    };
    entries.iter().map(line).collect::<Vec<_>>().join("\n")
}
