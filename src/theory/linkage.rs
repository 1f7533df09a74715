//! One colour's links and threats between its groups, in a form that can be asked about and named.

use std::collections::BTreeMap;

use super::adjacency::EDGES;
use super::connections::{Connections, Point};
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{Cell, CellSet, Color, Edge, Position, Size};

/// How often the search for a crossing goes on from one group. More finds hardly any more.
const MOST_VISITS: usize = 4;

/// The cells of a ziggurat. A link that is no larger needs no explaining.
pub(crate) const PLAIN_LINK: usize = 8;

/// What a link starts or ends at. A stone stands for its whole chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// By its place in [`Size::edges`](crate::rules::Size::edges).
    Edge(usize),
    Stone(Cell),
}

pub(crate) const BOTH_EDGES: [End; 2] = [End::Edge(0), End::Edge(1)];

/// A way for `color` to join two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub(crate) color: Color,
    pub(crate) ends: [End; 2],
    /// The free cells that it needs, the key among them.
    pub(crate) carrier: CellSet,
    /// A threat needs this move first. A link has none: it holds even if the opponent moves first.
    pub(crate) key: Option<Cell>,
}

/// Two places in [`Linkage::groups`], the lower first.
type Pair = [usize; 2];

/// What it lists is certain. What it does not list may still be true.
pub(crate) struct Linkage {
    color: Color,
    /// The stones on each edge, then the other chains.
    groups: Vec<CellSet>,
    /// The smallest carrier of each link.
    links: BTreeMap<Pair, CellSet>,
    /// Each key with its smallest carrier, smallest first.
    threats: BTreeMap<Pair, Vec<(Cell, CellSet)>>,
    /// By group: the lowest group that a series of links leads to.
    clusters: Vec<usize>,
}

impl Linkage {
    pub(crate) fn of(position: &Position, color: Color) -> Self {
        with_bits!(position.size(), B => Self::of_board(&Board::<B>::new(position), color))
    }

    fn of_board<B: Bits>(board: &Board<B>, color: Color) -> Self {
        let mut connections = Connections::<B>::default();
        connections.search(board, color, &[], |_| board.has_won(color));
        let groups: Vec<CellSet> =
            connections.groups().iter().map(|group| group.stones.unpack()).collect();
        let mut links = BTreeMap::new();
        let mut arrivals = BTreeMap::<u16, Vec<(usize, &[B])>>::new();
        for (from, to, carriers) in connections.links() {
            match to {
                Point::Cell(index) => arrivals.entry(index).or_default().push((from, carriers)),
                Point::Group(to) => links.extend(
                    smallest(carriers.iter().copied())
                        .map(|carrier| (pair(from, to.into()), carrier.unpack())),
                ),
            }
        }
        if board.has_won(color) {
            links.insert([0, 1], CellSet::EMPTY);
        }
        let mut clusters: Vec<usize> = (0..groups.len()).collect();
        for &[from, to] in links.keys() {
            let [kept, merged] = pair(clusters[from], clusters[to]);
            clusters.iter_mut().filter(|cluster| **cluster == merged).for_each(|c| *c = kept);
        }
        Self { color, groups, links, threats: threats_through(&arrivals), clusters }
    }

    /// One end for each group. A chain goes by the stone that is nearest to `near`.
    pub(crate) fn ends(&self, near: Cell) -> impl Iterator<Item = End> {
        (0..self.groups.len()).filter_map(move |group| self.end(group, near.into()))
    }

    /// Every two of [`Self::ends`].
    pub(crate) fn pairs(&self, near: Cell) -> Vec<[End; 2]> {
        let ends: Vec<End> = self.ends(near).collect();
        let with_earlier = |index: usize| ends[..index].iter().map(move |&end| (index, end));
        (0..ends.len()).flat_map(with_earlier).map(|(index, end)| [ends[index], end]).collect()
    }

    /// The link between `ends`. If they are one chain, its carrier is empty.
    pub(crate) fn link(&self, ends: [End; 2]) -> Option<Route> {
        let [from, to] = self.pair_of(ends)?;
        let carrier = if from == to { CellSet::EMPTY } else { *self.links.get(&[from, to])? };
        Some(Route { color: self.color, ends, carrier, key: None })
    }

    /// The links from an edge to a chain, the smallest first. Each chain goes by the stone that
    /// touches the carrier nearest to the edge.
    pub(crate) fn links_to_edges(&self, size: Size) -> Vec<Route> {
        let route = |(&[edge, chain], &carrier): (&Pair, &CellSet)| {
            let side = Edge::of(self.color).get(edge).copied().filter(|_| chain >= EDGES)?;
            let touching = carrier.neighbours(self.groups[chain]).iter();
            let stone = touching.min_by_key(|&stone| side.row(stone, size))?;
            let ends = [End::Edge(edge), End::Stone(stone)];
            Some(Route { color: self.color, ends, carrier, key: None })
        };
        let mut links = Vec::from_iter(self.links.iter().filter_map(route));
        links.sort_by_key(|link| link.carrier.len());
        links
    }

    /// Whether a series of links leads from one end to the other. Their carriers may overlap.
    pub(crate) fn are_joined(&self, ends: [End; 2]) -> bool {
        self.pair_of(ends).is_some_and(|[from, to]| self.clusters[from] == self.clusters[to])
    }

    /// The moves that would link `ends`, the one with the smallest carrier first.
    pub(crate) fn threats(&self, ends: [End; 2]) -> impl Iterator<Item = Route> {
        let threats = self.pair_of(ends).and_then(|pair| self.threats.get(&pair));
        let route = move |&(key, carrier): &(Cell, CellSet)| Route {
            color: self.color,
            ends,
            carrier,
            key: Some(key),
        };
        threats.into_iter().flatten().map(route)
    }

    /// The cells that every threat to join `ends` needs, if there is a threat.
    pub(crate) fn must_play(&self, ends: [End; 2]) -> Option<CellSet> {
        self.threats(ends).map(|threat| threat.carrier).reduce(|common, more| common & more)
    }

    /// Links from edge to edge, in order, that share no cell and so all hold at once. None has
    /// more than `largest` cells, and several small ones are preferred to a large one.
    pub(crate) fn crossing(&self, largest: usize) -> Option<Vec<Route>> {
        let cost = |path: &[Route]| path.iter().map(|link| link.carrier.len().pow(2)).sum();
        let mut visits = vec![0; self.groups.len()];
        let mut open: Vec<(usize, Vec<Route>)> = vec![(0, Vec::new())];
        loop {
            let cheapest = (0..open.len()).min_by_key::<usize, _>(|&index| cost(&open[index].1))?;
            let (group, path) = open.swap_remove(cheapest);
            if group == 1 {
                return Some(path);
            }
            visits[group] += 1;
            let used = path.iter().fold(CellSet::EMPTY, |used, link| used | link.carrier);
            for (&[from, to], &carrier) in &self.links {
                let next = if from == group { to } else { from };
                if (from == group || to == group)
                    && visits[group] <= MOST_VISITS
                    && carrier.len() <= largest
                    && (carrier & used).is_empty()
                    && let (Some(start), Some(end)) =
                        (self.end(group, carrier), self.end(next, carrier))
                {
                    let link = Route { color: self.color, ends: [start, end], carrier, key: None };
                    open.push((next, path.iter().copied().chain([link]).collect()));
                }
            }
        }
    }

    fn end(&self, group: usize, near: CellSet) -> Option<End> {
        if group < EDGES {
            return Some(End::Edge(group));
        }
        let remoteness =
            |&stone: &Cell| near.iter().map(|cell| stone.distance(cell)).sum::<usize>();
        self.groups[group].iter().min_by_key(remoteness).map(End::Stone)
    }

    fn pair_of(&self, ends: [End; 2]) -> Option<Pair> {
        let [from, to] = ends.map(|end| match end {
            End::Edge(edge) => Some(edge),
            End::Stone(stone) => self.groups.iter().position(|group| group.contains(stone)),
        });
        Some(pair(from?, to?))
    }
}

/// The AND rule: a free cell that is linked to two groups, by separate cells, would join them.
fn threats_through<B: Bits>(
    arrivals: &BTreeMap<u16, Vec<(usize, &[B])>>,
) -> BTreeMap<Pair, Vec<(Cell, CellSet)>> {
    let mut threats = BTreeMap::<Pair, Vec<(Cell, CellSet)>>::new();
    for (&index, groups) in arrivals {
        let key = B::cell_at(index.into());
        for (rank, &(from, firsts)) in groups.iter().enumerate() {
            for &(to, seconds) in &groups[..rank] {
                let unions = firsts.iter().flat_map(|&first| {
                    let separate = seconds.iter().filter(move |second| !second.meets(first));
                    separate.map(move |&second| first | second)
                });
                if let Some(carrier) = smallest(unions) {
                    let threat = (key, carrier.unpack() | key.into());
                    threats.entry(pair(from, to)).or_default().push(threat);
                }
            }
        }
    }
    threats.values_mut().for_each(|ways| ways.sort_by_key(|(_, carrier)| carrier.len()));
    threats
}

fn smallest<B: Bits>(carriers: impl Iterator<Item = B>) -> Option<B> {
    carriers.min_by_key(|carrier| carrier.count())
}

fn pair(one: usize, other: usize) -> Pair {
    [one.min(other), one.max(other)]
}
