//! What the analysis board says.

use crate::format::record::cursor::Continuation;
use crate::format::text::{NOT_UTF_8, excerpt, printable};
use crate::search::{Analysis, Candidate};
use crate::session::analysis_board::event::{AnalysisEvent, Panel};
use crate::session::analysis_board::view::{SHOWN_CANDIDATES, percent};
use crate::ui::message::{Message, Tone};

const COLUMN_HEADINGS: &str = "# move  win visits line";
const LONGEST_LINE: usize = 12;
const LONGEST_COMMENT: usize = 1500;

/// `None` for the panel, which comes in parts.
pub(in crate::ui) fn of(event: &AnalysisEvent) -> Option<Message> {
    let text = match event {
        AnalysisEvent::Opened => "Type help for the commands and keys.".to_owned(),
        AnalysisEvent::Rule(rule) if rule.is_guess() => format!("{rule} Type pie if it applied."),
        AnalysisEvent::Rule(rule) => rule.to_string(),
        AnalysisEvent::Panel(_) => return None,
        AnalysisEvent::EngineHeld => {
            "The engine is paused, since its help would unrank this game. Type pause to start it, or play to go on.".to_owned()
        }
        AnalysisEvent::Reviewed { conclusion, has_mistakes } => {
            let way = has_mistakes.then(|| "Tab or m goes to the next mistake.".to_owned());
            conclusion.iter().cloned().chain(way).collect::<Vec<_>>().join(" ")
        }
        AnalysisEvent::SettingUp(Some(color)) => format!("Each cell now gets a {color} stone, until you type done."),
        AnalysisEvent::SettingUp(None) => "Each cell is now cleared, until you type done.".to_owned(),
        AnalysisEvent::StillReviewing => "The review is not finished, so there may be more.".to_owned(),
        AnalysisEvent::LastCopy(sgf) => {
            return Some(Message::new(Tone::Bad, "Your analysis is not kept. To keep it, copy this:\n").then_plain(sgf.trim_end()));
        }
        AnalysisEvent::Deleted => "Deleted. Type undo to bring it back.".to_owned(),
        AnalysisEvent::KeptApart => "This study has other work in it by now, so your changes go into a copy of it.".to_owned(),
        AnalysisEvent::NotUtf8 => format!("note: {NOT_UTF_8}"),
        AnalysisEvent::Kept => "Your analysis is kept. To go on: Past Games, or hex analyze --resume.".to_owned(),
        AnalysisEvent::Refused(refusal) => return Some(Message::new(Tone::Bad, printable(&refusal.to_string())).into_prose()),
    };
    Some(Message::plain(text).into_prose())
}

/// The lines of figures, which are cut short where there is no room.
pub(in crate::ui) fn table(panel: &Panel) -> Vec<Message> {
    let place = if panel.is_on_main_line { "" } else { ", variation" };
    let pause = if panel.is_paused { " (paused)" } else { "" };
    let heading = match panel.is_swap_map && panel.last_move_number == 0 {
        true => "Swap map".to_owned(),
        false => format!("Move {} of {}{place}", panel.move_number, panel.last_move_number),
    };
    let mut lines = vec![Message::new(Tone::Heading, heading).then_plain(pause)];
    if let Some(analysis) = &panel.analysis {
        lines.push(
            Message::new(Tone::Side(panel.to_move), panel.to_move)
                .then_plain(outlook(panel, analysis)),
        );
        // Among proven openings, none is more even than another.
        let is_ranked = !(panel.is_swap_map && analysis.is_proven);
        if is_ranked && !analysis.candidates.is_empty() {
            lines.push(Message::plain(COLUMN_HEADINGS));
            lines.extend((1..).zip(&analysis.candidates).take(SHOWN_CANDIDATES).map(candidate));
        }
    }
    lines
}

/// The sentences below the figures.
pub(in crate::ui) fn notes(panel: &Panel) -> Vec<Message> {
    let line: Vec<String> =
        (1..).zip(&panel.line).map(|(number, played)| format!("{number}.{played}")).collect();
    let ways: Vec<String> = (1..).zip(&panel.variations).map(variation).collect();
    let offer = if panel.is_at_mistake { " Type why, better, lesson or retry." } else { "" };
    let texts = [
        (!line.is_empty()).then(|| {
            format!("Line: {}. Type back or next to step, or keep to add it.", line.join(" "))
        }),
        (!ways.is_empty()).then(|| format!("Variations: {}.", ways.join(", "))),
        panel.comment.as_ref().map(|comment| format!("\"{}\"", excerpt(comment, LONGEST_COMMENT))),
        Some(format!("{}{offer}", panel.remark)).filter(|remark| !remark.is_empty()),
    ];
    texts.into_iter().flatten().map(|text| Message::plain(text).into_prose()).collect()
}

fn outlook(panel: &Panel, analysis: &Analysis) -> String {
    match (analysis.is_proven, analysis.chance > 0.5) {
        (true, _) if panel.is_swap_map => " opens; all proven".to_owned(),
        _ if panel.is_swap_map => "'s fairest moves".to_owned(),
        (true, _) if panel.should_swap => " wins by a swap (proven)".to_owned(),
        _ if panel.should_swap => format!(" should swap: {}%", percent(1.0 - analysis.chance)),
        (true, true) => " to move wins (proven)".to_owned(),
        (true, false) => " to move loses (proven)".to_owned(),
        (false, _) => format!(" to move: {}% (estimated)", percent(analysis.chance)),
    }
}

fn candidate((rank, candidate): (usize, &Candidate)) -> Message {
    let (tone, figure) = match (candidate.is_proven, candidate.chance > 0.5) {
        (true, true) => (Tone::Good, "win".to_owned()),
        (true, false) => (Tone::Bad, "loss".to_owned()),
        (false, _) => (Tone::Heading, format!("{}%", percent(candidate.chance))),
    };
    let visits = match candidate.visits {
        0 => String::new(),
        few @ ..1000 => few.to_string(),
        many @ ..1_000_000 => format!("{}k", many / 1000),
        most => format!("{}M", most / 1_000_000),
    };
    let replies: String =
        candidate.line.iter().skip(1).take(LONGEST_LINE).map(|cell| format!(" {cell}")).collect();
    let start = Message::plain(format!("{rank} {:<3} ", candidate.cell.to_string()));
    start.then(tone, format!("{figure:>5}")).then_plain(format!(" {visits:>6}{replies}").trim_end())
}

fn variation((number, Continuation { action, obstacle }): (usize, &Continuation)) -> String {
    let name = action
        .map_or(if obstacle.is_some() { "?" } else { "set-up" }.to_owned(), |action| {
            action.to_string()
        });
    let fault = obstacle.as_ref().map(|obstacle| format!(" (illegal: {obstacle})"));
    format!("{number} {name}{}", fault.unwrap_or_default())
}
