//! Asking another engine for its opinion of a position, in KataHex's words or in MoHex's.

use std::time::Duration;

use super::client::{Fault, Peer};
use crate::budget::Budget;
use crate::format::event::color_name;
use crate::rules::{Cell, Position};
use crate::search::{Analysis, Candidate, MOST_CANDIDATES, estimate};

/// MoHex's playouts are quick, and each says little.
const PLAYOUTS_A_POSITION: u64 = 10;
/// MoHex says nothing while it searches, so it is asked again and again.
const LONGEST_SILENT_SEARCH: Duration = Duration::from_secs(1);

/// The commands with which an engine gives its opinion.
#[derive(Clone, Copy)]
pub(super) enum Dialect {
    Kata,
    MoHex,
}

impl Dialect {
    pub(super) fn of(peer: &mut Peer) -> Result<Self, Fault> {
        let commands = peer.offer("list_commands")?;
        let knows = |name| commands.iter().any(|list| list.split_whitespace().any(|it| it == name));
        match (knows("kata-analyze"), knows("mohex-values")) {
            (false, true) => Ok(Self::MoHex),
            (false, false) if commands.is_some() => Err(Fault::NoAnalysis),
            _ => Ok(Self::Kata),
        }
    }

    /// Searches until `budget` is spent.
    pub(super) fn examine(
        self,
        peer: &mut Peer,
        position: &Position,
        budget: &Budget,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, Fault> {
        peer.catch_up(position)?;
        match self {
            Self::Kata => kata_analyze(peer, position, budget, report),
            Self::MoHex => loop {
                let (analysis, has_searched) = mohex_search(peer, position, budget)?;
                if budget.is_spent() || !has_searched {
                    return Ok(analysis);
                }
                report(&analysis);
            },
        }
    }
}

fn kata_analyze(
    peer: &mut Peer,
    position: &Position,
    budget: &Budget,
    report: &mut dyn FnMut(&Analysis),
) -> Result<Analysis, Fault> {
    let (command, mut latest) =
        (format!("kata-analyze {} 10", color_name(position.to_move())), None);
    let mut unchanged = 0;
    peer.stream(&command, |peer, line| {
        let analysis = parse_kata(line, position, |name| peer.cell(name));
        let analysis = analysis.ok_or_else(|| peer.garbled(&command, line))?;
        unchanged = if latest.as_ref() == Some(&analysis) { unchanged + 1 } else { 0 };
        budget.count(analysis.nodes.saturating_sub(budget.nodes()));
        report(latest.insert(analysis));
        // An engine's own limit on visits may be lower than ours.
        Ok(budget.is_spent() || unchanged >= 30)
    })?;
    latest.ok_or_else(|| peer.garbled(&command, ""))
}

/// A line of `info move F6 visits 120 winrate 0.61 ... pv F6 G4`, once for each move.
fn parse_kata(
    line: &str,
    position: &Position,
    cell: impl Fn(&str) -> Option<Cell>,
) -> Option<Analysis> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (mut moves, mut nodes) = (Vec::new(), 0_u64);
    for entry in words.strip_prefix(&["info"])?.split(|&word| word == "info") {
        let after = |key| entry.iter().skip_while(move |&&word| word != key).skip(1).copied();
        let number = |key| after(key).next()?.parse::<f32>().ok().filter(|it| it.is_finite());
        let winrate = number("winrate").filter(|rate| (0.0..=1.0).contains(rate))?;
        // A config may ask for the other side's figures, whose lower bound is then the upper one.
        let is_turned = number("lcb").is_some_and(|bound| bound > winrate);
        let (name, visits) = (after("move").next()?, number("visits")? as u32);
        nodes += u64::from(visits);
        let played = match ["pass", "pss"].iter().any(|pass| name.eq_ignore_ascii_case(pass)) {
            true => None,
            false => Some(cell(name).filter(|&cell| position.free().contains(cell))?),
        };
        let line = after("pv").map_while(&cell).skip(1);
        let chance = if is_turned { 1.0 - winrate } else { winrate };
        let order = number("order").unwrap_or(moves.len() as f32) as usize;
        moves.push((
            order,
            chance,
            played.map(|cell| candidate(position, cell, chance, visits, line)),
        ));
    }
    moves.sort_by_key(|&(order, ..)| order);
    let chance = moves.first()?.1;
    Some(analysis(chance, moves.into_iter().filter_map(|(.., candidate)| candidate), nodes))
}

/// Also returns whether it searched, which it does not where its theory leaves no choice.
fn mohex_search(
    peer: &mut Peer,
    position: &Position,
    budget: &Budget,
) -> Result<(Analysis, bool), Fault> {
    let rest = budget.part(1.0);
    let time = rest.time.map_or(LONGEST_SILENT_SEARCH, |time| time.min(LONGEST_SILENT_SEARCH));
    let playouts = rest
        .nodes
        .map_or(u32::MAX.into(), |nodes| nodes.max(1).saturating_mul(PLAYOUTS_A_POSITION));
    peer.ask("param_mohex search_singleton 1")?;
    peer.ask(&format!("param_mohex max_time {}", time.as_secs_f64().max(0.05)))?;
    peer.ask(&format!("param_mohex max_games {}", playouts.min(99_999_999)))?;
    let command = format!("reg_genmove {}", color_name(position.to_move()));
    let reply = peer.ask(&command)?;
    let best = peer.cell(&reply).filter(|&cell| position.free().contains(cell));
    if best.is_none() && reply != "resign" {
        return Err(peer.garbled(&command, &reply));
    }
    let values = peer.offer("mohex-values")?.unwrap_or_default();
    let line = peer.offer("mohex-get-pv")?.unwrap_or_default();
    let line: Vec<Cell> = line.split_whitespace().map_while(|name| name.parse().ok()).collect();
    let mut moves = parse_mohex(&values, position, &line);
    moves.sort_by_key(|it| (Some(it.cell) != best, std::cmp::Reverse(it.visits)));
    let playouts: u64 = moves.iter().map(|it| u64::from(it.visits)).sum();
    let Some(chance) = moves.first().filter(|it| Some(it.cell) == best).map(|it| it.chance) else {
        // Its theory has decided the game, and its solver says for whom at once.
        let chance = f32::from(peer.solve(position.to_move())? == Some(position.to_move()));
        let only = best.map(|cell| candidate(position, cell, chance, 0, [].into_iter()));
        return Ok((analysis(chance, only.into_iter(), 0), false));
    };
    let nodes = playouts.div_ceil(PLAYOUTS_A_POSITION);
    let has_searched = nodes > budget.nodes() && (estimate(0.0)..estimate(1.0)).contains(&chance);
    budget.count(nodes.saturating_sub(budget.nodes()));
    Ok((analysis(chance, moves.into_iter(), nodes), has_searched))
}

/// Pairs such as `b2 .494@1k`, `c3 W@12` and `d4 0`. The figure is in thousandths.
fn parse_mohex(values: &str, position: &Position, line: &[Cell]) -> Vec<Candidate> {
    let words: Vec<&str> = values.split_whitespace().collect();
    let parse = |pair: &[&str]| {
        let cell = pair[0].parse().ok().filter(|&cell| position.free().contains(cell))?;
        let (value, count) = pair[1].split_once('@')?;
        let chance = match value {
            "W" => 1.0,
            "L" => 0.0,
            _ => f32::from(value.strip_prefix('.')?.parse::<u16>().ok()?) / 1000.0,
        };
        let unit = [('k', 1e3), ('m', 1e6)].into_iter().find(|&(unit, _)| count.ends_with(unit));
        let count = count.trim_end_matches(['k', 'm']).parse::<f32>().ok()?;
        let visits = (count * unit.map_or(1.0, |(_, factor)| factor)) as u32;
        let replies = line.strip_prefix(&[cell]).unwrap_or_default().iter().copied();
        Some(candidate(position, cell, chance, visits, replies))
    };
    words.chunks_exact(2).filter_map(parse).collect()
}

/// Its line takes `replies` for as long as they can be played.
fn candidate(
    position: &Position,
    cell: Cell,
    chance: f32,
    visits: u32,
    replies: impl Iterator<Item = Cell>,
) -> Candidate {
    let line = position.playable([cell].into_iter().chain(replies));
    Candidate { cell, chance: estimate(chance), is_proven: false, prior: 0.0, visits, line }
}

fn analysis(chance: f32, moves: impl Iterator<Item = Candidate>, nodes: u64) -> Analysis {
    let candidates = moves.take(MOST_CANDIDATES).collect();
    Analysis { chance: estimate(chance), is_proven: false, candidates, nodes }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Color, Size};
    use crate::testing::cell;

    fn after_c3() -> Position {
        Position::empty(Size::of::<5>(), Color::Red).play(cell("c3")).unwrap()
    }

    fn kata(line: &str) -> Option<Analysis> {
        parse_kata(line, &after_c3(), |name| name.parse().ok())
    }

    #[test]
    fn kata_lines_give_the_movers_chance_whichever_side_the_config_names() {
        for figures in ["winrate 0.25 lcb 0.2", "winrate 0.75 lcb 0.8"] {
            let line = format!(
                "info move pass visits 1 winrate 0.5 order 1 pv pass \
                 info move b2 visits 9 {figures} order 0 pv b2 d4 c3 a1"
            );
            let Analysis { chance, candidates, nodes, .. } = kata(&line).unwrap();
            assert_eq!((chance, nodes, candidates.len()), (0.25, 10, 1));
            assert_eq!(candidates[0].line, [cell("b2"), cell("d4")]);
        }
    }

    #[test]
    fn a_taken_cell_or_a_wild_figure_is_nonsense() {
        for line in
            ["hello", "info move c3 visits 1 winrate 0.5", "info move a1 visits 1 winrate 7"]
        {
            assert_eq!(kata(line), None, "{line}");
        }
    }

    #[test]
    fn mohexs_figures_are_thousandths_without_padding() {
        let moves = parse_mohex("a1 0 b2 .494@2k c2 .52@7 d2 W@3", &after_c3(), &[]);
        let figures = Vec::from_iter(moves.iter().map(|it| (it.chance, it.visits)));
        assert_eq!(figures, [(0.494, 2000), (0.052, 7), (0.999, 3)]);
    }
}
