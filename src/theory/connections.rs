//! Virtual connections, by Anshelevich's H-search.
//!
//! A *full* connection joins two points even if the opponent moves first; a *semi*-connection does
//! so if its owner moves first, on its *key*. Either needs only the free cells of its *carrier*.
//!
//! Every connection kept here starts at a group. Between two free cells only a step or a bridge is
//! used, which loses few connections and saves most of the work. Small carriers are handled first,
//! so the limits on work cut off the least useful ones.

use super::adjacency::{EDGES, Group, groups};
use super::bridges::bridges_from;
use super::carriers::Carriers;
use super::templates::{self, End, Template};
use crate::rules::Color;
use crate::rules::bits::Bits;
use crate::rules::board::Board;

/// The most connections that one search builds on, which bounds its time on large boards.
const MAX_STEPS: usize = 6000;
const MAX_CARRIER: usize = 64;

/// A group's place in [`Connections::groups`].
type GroupId = u16;

/// The far end of a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Point {
    /// A free cell, by bit index.
    Cell(u16),
    Group(GroupId),
}

/// A semi-connection between the two edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat<B> {
    /// The bit index of the move that makes it a full connection.
    pub(super) key: usize,
    /// Includes the key.
    pub(super) carrier: B,
}

/// A connection that is yet to be built on.
#[derive(Clone, Copy, Debug)]
struct Pending<B> {
    carrier: B,
    from: GroupId,
    to: Point,
    is_full: bool,
}

/// The connections of one group that have been built on, as the far end and the carrier.
#[derive(Debug, Default)]
struct Settled<B> {
    /// These carriers include the cell itself.
    cells: Vec<(u16, B)>,
    groups: Vec<(GroupId, B)>,
    semi_groups: Vec<(GroupId, B)>,
}

/// One colour's connections. Its memory is reused from search to search.
#[derive(Debug, Default)]
pub(super) struct Connections<B> {
    groups: Vec<Group<B>>,
    free: B,
    /// For each pair of points, 1 more than its place in `pairs`, or 0.
    slots: Vec<u32>,
    pairs: Vec<Carriers<B>>,
    ends: Vec<(GroupId, Point)>,
    queue: Queue<B>,
    settled: Vec<Settled<B>>,
    /// By bit index: the settled full connections to the cell.
    arrivals: Vec<Vec<(GroupId, B)>>,
    /// By bit index: the far end and the gap of each bridge on an empty board.
    bridges: Vec<Vec<(u16, B)>>,
    /// Those of the side whose edges are `edges`.
    edge_templates: Vec<Template<B>>,
    edges: [B; EDGES],
    threats: Vec<Threat<B>>,
    must_play: B,
}

impl<B: Bits> Connections<B> {
    const CELLS: usize = B::STRIDE * B::STRIDE;

    /// Finds the connections of `color`, which has no chain from edge to edge, until `is_enough`.
    pub(super) fn search(
        &mut self,
        board: &Board<B>,
        color: Color,
        templates: &[Template<B>],
        is_enough: impl Fn(&Self) -> bool,
    ) {
        let board = &board.seen_by(color);
        self.reset(board, color);
        let (own, opposing) = (board.stones[color], board.stones[!color]);
        for rank in 0..self.edge_templates.len() {
            let template = self.edge_templates[rank];
            if template.nearly_fits(own, opposing) {
                self.add_template(&template);
            }
        }
        templates.iter().for_each(|template| self.add_template(template));
        for group in 0..self.groups.len() {
            for index in self.groups[group].liberties.indices() {
                self.add_full(group as GroupId, Point::Cell(index as u16), B::EMPTY);
            }
        }
        for _ in 0..MAX_STEPS {
            let Some(next) = self.queue.pop().filter(|_| !is_enough(self)) else {
                break;
            };
            let is_current = self.pair(next.from, next.to).is_some_and(|pair| {
                let carriers = if next.is_full { pair.full() } else { pair.semi() };
                carriers.contains(&next.carrier)
            });
            match next.to {
                _ if !is_current => {}
                Point::Cell(index) => self.build_on_cell(next.from, index, next.carrier),
                Point::Group(to) => {
                    self.build_on_group(next.from, to, next.carrier, next.is_full);
                    self.build_on_group(to, next.from, next.carrier, next.is_full);
                }
            }
        }
    }

    /// The two edges, then the other chains.
    pub(super) fn groups(&self) -> &[Group<B>] {
        &self.groups
    }

    /// Each pair of points that is fully connected, with its carriers.
    pub(super) fn links(&self) -> impl Iterator<Item = (usize, Point, &[B])> {
        let pairs = self.ends.iter().zip(&self.pairs);
        let links = pairs.map(|(&(from, to), pair)| (usize::from(from), to, pair.full()));
        links.filter(|(_, _, carriers)| !carriers.is_empty())
    }

    /// Semi-connections from edge to edge, each of which narrowed the must-play region.
    pub(super) fn threats(&self) -> &[Threat<B>] {
        &self.threats
    }

    /// The free cells that lie in every threat. An opposing stone elsewhere loses.
    pub(super) fn must_play(&self) -> B {
        if self.threats.is_empty() { !B::EMPTY } else { self.must_play }
    }

    /// The smallest carrier of a full connection from edge to edge.
    pub(super) fn win(&self) -> Option<B> {
        let direct = self.pair(0, Point::Group(1)).map(Carriers::full);
        let threats = self.threats.iter().map(|threat| threat.carrier);
        let combined = (self.must_play().is_empty()).then(|| threats.fold(B::EMPTY, B::bitor));
        let carriers = direct.into_iter().flatten().copied().chain(combined);
        carriers.min_by_key(|carrier| carrier.count())
    }

    fn reset(&mut self, board: &Board<B>, color: Color) {
        self.groups.clear();
        self.groups.extend(groups(board, color));
        let count = self.groups.len();
        self.free = board.free();
        self.must_play = self.free;
        self.slots.clear();
        self.slots.resize(count * (Self::CELLS + count), 0);
        self.ends.clear();
        self.queue.clear();
        self.threats.clear();
        (self.settled).resize_with(count.max(self.settled.len()), Settled::default);
        for settled in &mut self.settled {
            settled.cells.clear();
            settled.groups.clear();
            settled.semi_groups.clear();
        }
        self.arrivals.resize_with(Self::CELLS, Vec::new);
        self.arrivals.iter_mut().for_each(Vec::clear);
        if self.edges != board.edges[color] {
            self.edges = board.edges[color];
            self.edge_templates = templates::of_color(board, color);
        }
        if self.bridges.is_empty() {
            self.bridges = (0..Self::CELLS).map(bridges_from).collect();
        }
    }

    /// Whether the ends of `template`, whose stones are all on the board, are known to be joined.
    pub(super) fn joins(&self, template: &Template<B>) -> bool {
        let [Some(from), Some(to)] = template.ends.map(|end| self.group_at(end)) else {
            return false;
        };
        from == to || self.pair(from, Point::Group(to)).is_some_and(|pair| !pair.full().is_empty())
    }

    fn group_at(&self, end: End<B>) -> Option<GroupId> {
        let place = match end {
            End::Edge(edge) => edge,
            End::Chain(chain) => self.groups.iter().position(|group| group.stones.meets(chain))?,
        };
        Some(place as GroupId)
    }

    /// Takes in a template that lacks one stone at most.
    fn add_template(&mut self, template: &Template<B>) {
        let (carrier, mut missing) = (template.cells & self.free, template.stones & self.free);
        let groups = template.ends.map(|end| self.group_at(end));
        let open_end = template.ends.iter().position(|end| end.stones().meets(missing));
        match (open_end, groups, missing.pop_lowest()) {
            (Some(end), _, Some(index)) => {
                if let Some(from) = groups[1 - end] {
                    self.add_full(from, Point::Cell(index as u16), carrier ^ B::bit(index));
                }
            }
            (_, [Some(from), Some(to)], key) if from != to => match key {
                Some(_) => self.add_semi(from, Point::Group(to), carrier),
                None => self.add_full(from, Point::Group(to), carrier),
            },
            _ => {}
        }
    }

    /// The AND rule, for a full connection from a group to a free cell.
    fn build_on_cell(&mut self, from: GroupId, index: u16, carrier: B) {
        let (group, at) = (usize::from(from), usize::from(index));
        let (cell, needed) = (B::bit(at), carrier | B::bit(at));
        let open = self.free & !needed;
        let targets = open & !self.groups[group].liberties;
        for next in (cell.neighbours() & targets).indices() {
            self.add_semi(from, Point::Cell(next as u16), needed);
        }
        for rank in 0..self.bridges[at].len() {
            let (end, gap) = self.bridges[at][rank];
            if open.covers(gap) && targets.meets(B::bit(end.into())) {
                self.add_semi(from, Point::Cell(end), needed | gap);
            }
        }
        for rank in 0..self.arrivals[at].len() {
            let (other, rest) = self.arrivals[at][rank];
            if other != from && !rest.meets(carrier) {
                if usize::from(from.max(other)) < EDGES {
                    self.add_threat(at, needed | rest);
                }
                self.add_semi(from, Point::Group(other), needed | rest);
            }
        }
        for rank in 0..self.settled[group].groups.len() {
            let (other, rest) = self.settled[group].groups[rank];
            if !rest.meets(needed) {
                self.add_full(other, Point::Cell(index), carrier | rest);
            }
        }
        for rank in 0..self.settled[group].semi_groups.len() {
            let (other, rest) = self.settled[group].semi_groups[rank];
            if !rest.meets(needed) {
                self.add_semi(other, Point::Cell(index), carrier | rest);
            }
        }
        self.arrivals[at].push((from, carrier));
        self.settled[group].cells.push((index, needed));
    }

    /// The AND rule, for a connection between groups: `from` gains the connections of `via`.
    fn build_on_group(&mut self, from: GroupId, via: GroupId, carrier: B, is_full: bool) {
        let via = usize::from(via);
        if via < EDGES {
            return;
        }
        for rank in 0..self.settled[via].cells.len() {
            let (index, needed) = self.settled[via].cells[rank];
            if !needed.meets(carrier) {
                let joined = carrier | (needed ^ B::bit(index.into()));
                match is_full {
                    true => self.add_full(from, Point::Cell(index), joined),
                    false => self.add_semi(from, Point::Cell(index), joined),
                }
            }
        }
        if !is_full {
            self.settled[via].semi_groups.push((from, carrier));
            return;
        }
        for rank in 0..self.settled[via].groups.len() {
            let (other, rest) = self.settled[via].groups[rank];
            if other != from && !rest.meets(carrier) {
                self.add_full(from, Point::Group(other), carrier | rest);
            }
        }
        self.settled[via].groups.push((from, carrier));
    }

    fn add_threat(&mut self, key: usize, carrier: B) {
        if self.threats.is_empty() || !carrier.covers(self.must_play) {
            self.must_play &= carrier;
            self.threats.push(Threat { key, carrier });
        }
    }

    #[inline(always)]
    fn add_full(&mut self, from: GroupId, to: Point, carrier: B) {
        let place = self.place(from, to);
        if self.pairs[place].add_full(carrier) {
            self.queue.push(from, to, carrier, true);
        }
    }

    #[inline(always)]
    fn add_semi(&mut self, from: GroupId, to: Point, carrier: B) {
        let place = self.place(from, to);
        let (pair, queue) = (&mut self.pairs[place], &mut self.queue);
        if !pair.is_known(carrier)
            && pair.add_semi(carrier, |full| queue.push(from, to, full, true))
            && matches!(to, Point::Group(_))
        {
            queue.push(from, to, carrier, false);
        }
    }

    #[inline(always)]
    fn slot(&self, from: GroupId, to: Point) -> usize {
        let (group, point) = match to {
            Point::Cell(index) => (from, usize::from(index)),
            Point::Group(other) => (from.min(other), Self::CELLS + usize::from(from.max(other))),
        };
        usize::from(group) * (Self::CELLS + self.groups.len()) + point
    }

    #[inline(always)]
    fn pair(&self, from: GroupId, to: Point) -> Option<&Carriers<B>> {
        let place = self.slots[self.slot(from, to)].checked_sub(1)?;
        self.pairs.get(place as usize)
    }

    /// Where in `pairs` the two points are, having made room for them if they are new.
    #[inline(always)]
    fn place(&mut self, from: GroupId, to: Point) -> usize {
        let slot = self.slot(from, to);
        if self.slots[slot] == 0 {
            match self.pairs.get_mut(self.ends.len()) {
                Some(stale) => stale.clear(),
                None => self.pairs.push(Carriers::new()),
            }
            self.ends.push((from, to));
            self.slots[slot] = self.ends.len() as u32;
        }
        self.slots[slot] as usize - 1
    }
}

/// Pending connections, handed out smallest carrier first.
#[derive(Debug, Default)]
struct Queue<B> {
    by_size: Vec<Vec<Pending<B>>>,
    smallest: usize,
}

impl<B: Bits> Queue<B> {
    fn clear(&mut self) {
        self.by_size.resize_with(MAX_CARRIER, Vec::new);
        self.by_size.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    fn push(&mut self, from: GroupId, to: Point, carrier: B, is_full: bool) {
        let size = carrier.count();
        if let Some(bucket) = self.by_size.get_mut(size) {
            self.smallest = self.smallest.min(size);
            bucket.push(Pending { carrier, from, to, is_full });
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Pending<B>> {
        loop {
            match self.by_size.get_mut(self.smallest)?.pop() {
                None => self.smallest += 1,
                next => return next,
            }
        }
    }
}
