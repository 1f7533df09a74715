//! What the analysis board says.

use crate::format::record::cursor::Continuation;
use crate::format::text::{NOT_UTF_8, counted, excerpt, printable};
use crate::rules::{Color, Move};
use crate::search::{Analysis, Candidate};
use crate::session::analysis_board::event::{AnalysisEvent, ExplorerPanel, Panel};
use crate::session::analysis_board::view::{listed, percent};
use crate::store::library::Explored;
use crate::ui::message::{Message, Tone};
use crate::ui::progress::ENGINE_LOADING;

const COLUMN_HEADINGS: &str = "# move  win visits";
const LONGEST_COMMENT: usize = 1500;

/// `None` for the panel, which comes in parts.
pub(in crate::ui) fn of(event: &AnalysisEvent) -> Option<Message> {
    let text = match event {
        AnalysisEvent::Opened { has_library: true } => "Type explore to see what was played here, or help.".to_owned(),
        AnalysisEvent::Opened { .. } => "Type help for the commands and keys.".to_owned(),
        AnalysisEvent::Rule(rule) if rule.is_guess() => format!("{rule} Type pie if it applied."),
        AnalysisEvent::Rule(rule) => rule.to_string(),
        AnalysisEvent::Panel(_) | AnalysisEvent::Tree(_) => return None,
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
        AnalysisEvent::Kept => "Your analysis is kept. To go on: My Games, or hex analyze --resume.".to_owned(),
        AnalysisEvent::Refused(refusal) => return Some(Message::new(Tone::Bad, printable(&refusal.to_string())).into_prose()),
    };
    Some(Message::plain(text).into_prose())
}

/// A line of a table, which may end in a line of play.
pub(in crate::ui) struct Row {
    pub(in crate::ui) figures: Message,
    pub(in crate::ui) line: String,
}

impl Row {
    pub(in crate::ui) fn into_message(self) -> Message {
        self.figures.then_plain(format!(" {}", self.line).trim_end())
    }
}

/// Where the board is, and what the engine makes of it.
pub(in crate::ui) fn verdict(panel: &Panel) -> Vec<Message> {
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
    } else if panel.is_loading {
        lines.push(Message::plain(ENGINE_LOADING));
    }
    lines
}

pub(in crate::ui) fn candidates(panel: &Panel) -> Vec<Row> {
    // Among proven openings, none is more even than another.
    let analysis = panel.analysis.as_ref().filter(|it| !(panel.is_swap_map && it.is_proven));
    let listed = analysis.map_or(Vec::new(), |analysis| listed(analysis, &panel.asked));
    let engine = panel.engine.as_ref().filter(|name| *name != "hex");
    let line = engine.map_or("line".to_owned(), |name| format!("line, by {}", ascii(name)));
    let headings = (!listed.is_empty())
        .then(|| Row { figures: Message::new(Tone::Faint, COLUMN_HEADINGS), line });
    headings.into_iter().chain((1..).zip(&listed).map(candidate)).collect()
}

/// What was played here, beside the engine's chance for each move. It has a heading and at most `most` moves.
pub(in crate::ui) fn explorer(panel: &Panel, most: usize) -> Vec<Message> {
    let Some(ExplorerPanel { scope, found, position }) = &panel.explorer else { return Vec::new() };
    let found = match found {
        Ok(found) => found,
        Err(error) => return vec![Message::new(Tone::Bad, printable(&error.cause))],
    };
    let scope = scope.as_ref().map_or(String::new(), |scope| format!(" of {}", excerpt(scope, 16)));
    let mut lines =
        vec![Message::new(Tone::Heading, format!("{}{scope}", counted(found.games, "game")))];
    let is_symmetric = Color::ALL.iter().all(|&color| {
        position
            .stones(color)
            .iter()
            .all(|cell| position.stones(color).contains(position.size().half_turn(cell)))
    });
    let chance = |played: Move| {
        let analysis = panel.analysis.as_ref()?;
        let Move::Place(cell) = played else {
            return Some(format!("{}%", percent(1.0 - analysis.chance)));
        };
        let is_it = |it: &&Candidate| {
            it.cell == cell || (is_symmetric && it.cell == position.size().half_turn(cell))
        };
        let opinions = panel.asked.iter().chain(&panel.explored).chain(&analysis.candidates);
        Some(figure(opinions.filter(is_it).max_by_key(|it| (it.is_proven, it.visits))?).1)
    };
    let row = |explored: &Explored| {
        let won = explored
            .results
            .share_won()
            .map_or(String::new(), |share| format!("{:.0}%", 100.0 * share));
        let (played, engine) =
            (explored.played.to_string(), chance(explored.played).unwrap_or_default());
        Message::plain(format!("{played:<4} {:>7} {won:>5} {engine:>6}", explored.games).trim_end())
    };
    lines.extend(
        (!found.moves.is_empty()).then(|| Message::new(Tone::Faint, "move   games   won engine")),
    );
    lines.extend(found.moves.iter().take(most).map(row));
    lines
}

fn ascii(name: &str) -> String {
    name.chars().map(|symbol| if symbol.is_ascii_graphic() { symbol } else { ' ' }).collect()
}

pub(in crate::ui) fn chart_title(panel: &Panel) -> String {
    match (panel.effort, &panel.engine) {
        (Some(effort), Some(engine)) => format!("Review: {}, {effort}", printable(engine)),
        _ if panel.is_paused => "Chances by move".to_owned(),
        _ => "Reviewing...".to_owned(),
    }
}

/// Line by line, this stands in for the tree.
pub(in crate::ui) fn variations(panel: &Panel) -> Option<Message> {
    let ways: Vec<String> = (1..).zip(&panel.variations).map(variation).collect();
    (!ways.is_empty())
        .then(|| Message::plain(format!("Variations: {}.", ways.join(", "))).into_prose())
}

/// The sentences below the figures.
pub(in crate::ui) fn notes(panel: &Panel) -> Vec<Message> {
    let line: Vec<String> =
        (1..).zip(&panel.line).map(|(number, played)| format!("{number}.{played}")).collect();
    let offer = if panel.is_at_mistake { " Type why, better or retry." } else { "" };
    let texts = [
        (!line.is_empty()).then(|| {
            format!("Line: {}. Type back or next to step, or keep to add it.", line.join(" "))
        }),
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

fn figure(candidate: &Candidate) -> (Tone, String) {
    match (candidate.is_proven, candidate.chance > 0.5) {
        (true, true) => (Tone::Good, "win".to_owned()),
        (true, false) => (Tone::Bad, "loss".to_owned()),
        (false, _) if candidate.is_guess() => {
            (Tone::Faint, format!("~{}%", percent(candidate.chance)))
        }
        (false, _) => (Tone::Heading, format!("{}%", percent(candidate.chance))),
    }
}

fn candidate((rank, candidate): (usize, &Candidate)) -> Row {
    let (tone, figure) = figure(candidate);
    let visits = match candidate.visits {
        0 => String::new(),
        few @ ..1000 => few.to_string(),
        many @ ..1_000_000 => format!("{}k", many / 1000),
        most => format!("{}M", most / 1_000_000),
    };
    let replies = Vec::from_iter(candidate.line.iter().skip(1).map(|cell| cell.to_string()));
    let start = Message::plain(format!("{rank} {:<3} ", candidate.cell.to_string()));
    let figures = start.then(tone, format!("{figure:>5}")).then_plain(format!(" {visits:>6}"));
    Row { figures, line: replies.join(" ") }
}

fn variation((number, Continuation { action, obstacle }): (usize, &Continuation)) -> String {
    let name = action
        .map_or(if obstacle.is_some() { "?" } else { "set-up" }.to_owned(), |action| {
            action.to_string()
        });
    let fault = obstacle.as_ref().map(|obstacle| format!(" (illegal: {obstacle})"));
    format!("{number} {name}{}", fault.unwrap_or_default())
}
