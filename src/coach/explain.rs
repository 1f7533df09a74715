//! What can be said about a position for certain, drawn on the board and in words.

use super::routes::{LARGEST_AREA, link_cells_meaning, searched_link};
use super::words::{MOST_NAMED, cell_list, listed};
use crate::draw::marks::{Link, LinkEnd, Marks, Tint, edge_names};
use crate::rules::{ByColor, Cell, CellSet, Color, Edge, Position};
use crate::theory::bridges::{Bridge, bridges};
use crate::theory::linkage::{End, Linkage};
use crate::theory::{self, Facts};

const NOTHING_FOUND: &str =
    "No bridge or short link to an edge is in sight, though a search may find a longer link.";

/// One side's links, chosen so that no two need the same cell and they all hold at once.
#[derive(Default)]
struct Safety {
    links: Vec<Link>,
    needed: CellSet,
    /// Stones that are safely one. The first two are those joined to each edge.
    groups: Vec<CellSet>,
    /// Free cells that two bridges both need.
    clashes: CellSet,
}

impl Safety {
    fn of(position: &Position, color: Color) -> Self {
        let (stones, edges) = (position.stones(color), position.size().edges(color));
        let mut safety =
            Self { groups: edges.map(|edge| edge.flood(stones)).into(), ..Self::default() };
        let mut rest = stones - safety.groups[0] - safety.groups[1];
        while let Some(stone) = rest.first() {
            safety.groups.push(CellSet::from(stone).flood(stones));
            rest = rest - CellSet::from(stone).flood(stones);
        }
        for Bridge { ends: [from, to], gap } in bridges(position, stones) {
            if (gap & position.occupied()).is_empty() && !safety.group_of(from).contains(to) {
                safety.clashes = safety.clashes | (gap & safety.needed);
                safety.add(Link { color, from, to: LinkEnd::Stone(to) }, safety.group_of(to), gap);
            }
        }
        for link in Linkage::of(position, color).links_to_edges(position.size()) {
            if let [End::Edge(edge), End::Stone(from)] = link.ends
                && link.carrier.len() <= LARGEST_AREA
                && !safety.groups[edge].contains(from)
            {
                safety.add_to_edge(color, from, edge, link.carrier);
            }
        }
        (0..edges.len()).for_each(|edge| safety.search_for_link(position, color, edge));
        safety
    }

    fn add_to_edge(&mut self, color: Color, from: Cell, edge: usize, carrier: CellSet) {
        let to = [LinkEnd::NearEdge, LinkEnd::FarEdge][edge];
        if self.add(Link { color, from, to }, self.groups[edge], carrier) {
            self.groups[edge] = self.group_of(from) | self.groups[edge];
        }
    }

    /// Tries the two groups that are nearest to an edge and not yet safe to it.
    fn search_for_link(&mut self, position: &Position, color: Color, edge: usize) {
        let (side, mut untried) = (Edge::of(color)[edge], position.stones(color));
        for _ in 0..2 {
            let open = untried - self.groups[edge];
            let Some(from) = open.iter().min_by_key(|&stone| side.row(stone, position.size()))
            else {
                return;
            };
            untried = untried - self.group_of(from);
            if let Some(route) = searched_link(position, from, edge, self.needed) {
                self.add_to_edge(color, from, edge, route.carrier);
            }
        }
    }

    fn group_of(&self, stone: Cell) -> CellSet {
        let holding = self.groups.iter().filter(|group| group.contains(stone));
        holding.fold(CellSet::EMPTY, |all, &group| all | group)
    }

    /// Joins `link.from` to `other`, unless an earlier link needs some of `carrier`.
    fn add(&mut self, link: Link, other: CellSet, carrier: CellSet) -> bool {
        if !(carrier & self.needed).is_empty() {
            return false;
        }
        let joined = self.group_of(link.from) | other;
        for group in self.groups.iter_mut().filter(|group| !(**group & joined).is_empty()) {
            *group = *group | joined;
        }
        self.needed = self.needed | carrier;
        self.links.push(link);
        true
    }

    fn sentence(&self, color: Color) -> Option<String> {
        let [near, far] = edge_names(color);
        let (mut spans, mut anchors) = (Vec::new(), Vec::new());
        for &Link { from, to, .. } in &self.links {
            match to {
                LinkEnd::Stone(to) => spans.push(format!("{from}-{to}")),
                LinkEnd::NearEdge => anchors.push((from, near)),
                LinkEnd::FarEdge => anchors.push((from, far)),
            }
        }
        let anchors: Vec<String> = match anchors[..] {
            [(stone, _), (other, _)] if stone == other => {
                vec![format!("{stone} is safe to both edges")]
            }
            _ => {
                anchors.iter().map(|(from, edge)| format!("{from} is safe to the {edge}")).collect()
            }
        };
        let mut clauses = Vec::from_iter(match spans.len() {
            0 => None,
            1 => Some(format!("the bridge {} holds", spans[0])),
            2..MOST_NAMED => Some(format!("the bridges {} hold", listed(&spans, "and"))),
            many => Some(format!("{many} bridges hold")),
        });
        if !self.clashes.is_empty() {
            clauses.push(format!("another would need {} too", cell_list(self.clashes, "and")));
        }
        clauses.extend(match anchors.len() {
            0 => None,
            1..MOST_NAMED => Some(listed(&anchors, "and")),
            many => Some(format!("{many} groups are safe to an edge")),
        });
        (!clauses.is_empty()).then(|| format!("{color}: {}.", clauses.join("; ")))
    }
}

/// Adds the explanation of `position` to `marks`, in areas, links and a remark.
pub(crate) fn explain(position: &Position, marks: &mut Marks) {
    if let Some(winner) = position.winner() {
        marks.heading.remark = format!("{winner} has joined {}.", edge_names(winner).join(" to "));
        return;
    }
    let (analysis, mover) = (theory::analyze(position), position.to_move());
    let safety = ByColor::from_fn(|color| Safety::of(position, color));
    let key = analysis.decided.and_then(|decided| decided.key);
    marks.links.extend(safety.red.links.iter().chain(&safety.blue.links));
    *marks = std::mem::take(marks)
        .with_area(analysis.dead, Tint::Faded, "dead cell")
        .with_area(safety.red.needed, Tint::Side(Color::Red), &link_cells_meaning(Color::Red))
        .with_area(safety.blue.needed, Tint::Side(Color::Blue), &link_cells_meaning(Color::Blue))
        .with_area(safety.red.needed & safety.blue.needed, Tint::BothSides, "links of both")
        .with_area(
            analysis.must_play.filter(|cells| cells.len() <= LARGEST_AREA).unwrap_or_default(),
            Tint::Urgent,
            &format!("{mover}'s only defences"),
        )
        .with_area(key.into_iter().collect(), Tint::Good, "wins");
    let mut sentences: Vec<String> =
        Color::ALL.into_iter().filter_map(|color| safety[color].sentence(color)).collect();
    if sentences.is_empty() {
        sentences.push(NOTHING_FOUND.to_owned());
    } else {
        sentences.push("A link needs no stone until it is attacked.".to_owned());
    }
    if marks.areas.iter().any(|area| area.tint == Tint::Faded) {
        let has_captures = !(analysis.captured.red | analysis.captured.blue).is_empty();
        let proviso = if has_captures { ", if each side answers attacks on its links" } else { "" };
        sentences.push(format!("A dead cell cannot change who wins{proviso}."));
    }
    sentences.extend(verdict(&analysis, mover).map(|verdict| {
        let may_be_swapped = position.occupied().is_empty() || position.swappable().is_some();
        if may_be_swapped { format!("Without the pie rule, {verdict}") } else { verdict }
    }));
    marks.heading.remark = sentences.join(" ");
}

fn verdict(analysis: &Facts, mover: Color) -> Option<String> {
    let Some(decided) = analysis.decided else {
        let cells = analysis.must_play?;
        let place = match cells.len() {
            ..=MOST_NAMED => cell_list(cells, "or"),
            many @ ..=LARGEST_AREA => format!("one of the {many} cells marked !"),
            many => format!("one of {many} cells (too many to draw)"),
        };
        return Some(format!(
            "{} threatens to force a win: {mover} must play {place}, as any other move loses.",
            !mover
        ));
    };
    Some(match decided.key {
        Some(key) => format!("{mover} can force a win, starting with {key}."),
        None => format!("{} can force a win, whatever {} does.", decided.winner, !decided.winner),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Seed};
    use crate::rules::Size;
    use crate::testing::{cell, random_position};

    /// Whether the owner, moving second inside `free`, can make `holds` true of its stones.
    fn can_keep(stones: CellSet, free: CellSet, holds: &impl Fn(CellSet) -> bool) -> bool {
        holds(stones)
            || holds(stones | free)
                && free.iter().all(|cut| {
                    let left = free - cut.into();
                    left.iter()
                        .any(|reply| can_keep(stones | reply.into(), left - reply.into(), holds))
                })
    }

    #[test]
    fn all_the_links_that_are_drawn_hold_together() {
        let (mut rng, mut links) = (Rng::new(Seed(8)), 0);
        for _ in 0..300 {
            let position = random_position(Size::of::<5>(), 6 + rng.below(10), &mut rng);
            for color in Color::ALL.into_iter().filter(|_| position.winner().is_none()) {
                let (safety, [near, far]) =
                    (Safety::of(&position, color), position.size().edges(color));
                let holds = |stones: CellSet| {
                    // Chains on one edge are as good as joined.
                    let along = |reach: CellSet, edge: CellSet| match (reach & edge).is_empty() {
                        true => reach,
                        false => reach | edge.flood(stones),
                    };
                    safety.links.iter().all(|link| {
                        let reach = along(along(CellSet::from(link.from).flood(stones), near), far);
                        let goal = match link.to {
                            LinkEnd::Stone(to) => to.into(),
                            LinkEnd::NearEdge => near,
                            LinkEnd::FarEdge => far,
                        };
                        !(reach & goal).is_empty()
                    })
                };
                if safety.needed.len() <= 8 {
                    assert!(can_keep(position.stones(color), safety.needed, &holds), "{position}");
                    links += safety.links.len();
                }
            }
        }
        assert!(links > 300, "{links}");
    }

    #[test]
    fn of_two_bridges_that_clash_only_one_is_safe() {
        let safety = Safety::of(&"...RB/....R/.BR../BBBB./..... B".parse().unwrap(), Color::Red);
        assert_eq!(safety.clashes, cell("d2").into());
        let said = safety.sentence(Color::Red).unwrap();
        assert!(said.contains("the bridge D1-C3") && said.contains("would need D2 too"), "{said}");
    }
}
