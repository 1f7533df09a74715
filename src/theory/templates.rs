//! Templates: connections that took a search to prove, kept as the stones and cells that they need.

use crate::rules::bits::Bits;
use crate::rules::board::Board;
use crate::rules::{Cell, CellSet, Color, Size, Symmetry};

/// With `stones`, and no opposing stone in `cells`, the owner joins the ends even if it moves second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Template<B> {
    pub(crate) stones: B,
    /// Includes the stones.
    pub(crate) cells: B,
    pub(crate) ends: [End<B>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End<B> {
    /// The owner's north or west edge is 0, and the other 1.
    Edge(usize),
    /// Some of the template's stones, which touch each other.
    Chain(B),
}

impl<B: Bits> Template<B> {
    /// Whether it holds on a board, or would with one more stone.
    #[inline(always)]
    pub(crate) fn nearly_fits(&self, own: B, opposing: B) -> bool {
        let missing = self.stones & !own;
        !self.cells.meets(opposing) && (missing.is_empty() || missing.is_single())
    }

    /// The parts of a win from edge to edge, cut at each chain that every way across must use.
    /// Whoever wins the whole as second player wins each part, since the opponent may keep to that one.
    pub(crate) fn parts(stones: B, cells: B, [near, far]: [B; 2]) -> Vec<Self> {
        let mut inland = stones & !(near | far).flood(stones);
        // Each such chain, with all that lies before it.
        let mut cuts = Vec::new();
        while let Some(index) = inland.pop_lowest() {
            let chain = B::bit(index).flood(stones);
            inland &= !chain;
            let before = near.flood(cells & !chain);
            if !before.meets(far) {
                cuts.push((chain, before));
            }
        }
        cuts.sort_by_key(|(_, before)| before.count());
        let Some(&(last, _)) = cuts.last() else {
            return Vec::new();
        };
        let (mut from, mut passed, mut parts) = (End::Edge(0), B::EMPTY, Vec::new());
        for (chain, before) in cuts {
            let between = chain.neighbours().flood(before & !passed);
            parts.push(Self::between([from, End::Chain(chain)], between, stones));
            (from, passed) = (End::Chain(chain), before | chain);
        }
        parts.push(Self::between([from, End::Edge(1)], far.flood(cells & !last), stones));
        parts
    }

    /// Of each end's chain it keeps only enough to touch the same cells of `inside`.
    fn between(ends: [End<B>; 2], inside: B, stones: B) -> Self {
        let ends = ends.map(|end| match end {
            End::Chain(chain) => End::Chain(trimmed(chain, chain.neighbours() & inside)),
            edge => edge,
        });
        let chains = ends[0].stones() | ends[1].stones();
        Self { stones: (stones & inside) | chains, cells: inside | chains, ends }
    }
}

impl<B: Bits> End<B> {
    pub(super) fn stones(self) -> B {
        match self {
            Self::Edge(_) => B::EMPTY,
            Self::Chain(stones) => stones,
        }
    }
}

/// A part of `chain` that is still one chain, and still touches all of `liberties`.
fn trimmed<B: Bits>(mut chain: B, liberties: B) -> B {
    let is_enough = |rest: B| {
        let is_whole = |index| B::bit(index).flood(rest) == rest;
        rest.neighbours().covers(liberties) && rest.indices().next().is_some_and(is_whole)
    };
    while let Some(rest) =
        chain.indices().map(|index| chain ^ B::bit(index)).find(|&rest| is_enough(rest))
    {
        chain = rest;
    }
    chain
}

/// The edge templates that the AND and OR rules cannot find. `hex bench templates` derives them. Each
/// is drawn as it stands on Red's south edge, with an empty line after it.
const DRAWINGS: &str = include_str!("edge_templates.txt");

/// A stone, and the free cells that join it to Red's south edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EdgeTemplate {
    pub(crate) stone: Cell,
    pub(crate) carrier: CellSet,
}

impl EdgeTemplate {
    /// Each stored template and its mirror image, in every place where it fits on `size`.
    pub(crate) fn all_on(size: Size) -> Vec<Self> {
        let mut placed = Vec::new();
        for drawing in DRAWINGS.split_terminator("\n\n") {
            for (column, way) in (0..size.side()).flat_map(|column| [(column, 1), (column, -1)]) {
                placed.extend(
                    Self::place(drawing, size, column, way).filter(|new| !placed.contains(new)),
                );
            }
        }
        placed
    }

    /// With its stone in `column`, and mirrored if `way` is -1.
    fn place(drawing: &str, size: Size, column: usize, way: isize) -> Option<Self> {
        let (top, centre) = (size.side().checked_sub(drawing.lines().count())?, drawing.find('R')?);
        let mut carrier = CellSet::EMPTY;
        for (down, line) in drawing.lines().enumerate() {
            for (place, _) in line.match_indices('.') {
                // A character is half a cell wide, and each row begins half a cell further right.
                let across = (way * (place as isize - centre as isize) - down as isize) / 2;
                let cell = Cell::new(column.checked_add_signed(across)?, top + down)?;
                carrier.insert(Some(cell).filter(|&cell| size.contains(cell))?);
            }
        }
        Some(Self { stone: Cell::new(column, top)?, carrier })
    }

    /// As the file holds it.
    pub(crate) fn drawing(&self) -> String {
        let cells = self.carrier | self.stone.into();
        let place = |cell: Cell| 2 * cell.column() + cell.row();
        let left = cells.iter().map(place).min().unwrap_or(0);
        let mut lines: Vec<String> = Vec::new();
        for cell in cells {
            lines.resize(1 + cell.row() - self.stone.row(), String::new());
            if let Some(line) = lines.last_mut() {
                let symbol = if cell == self.stone { 'R' } else { '.' };
                *line = format!("{line:<0$}{symbol}", place(cell) - left);
            }
        }
        lines.join("\n") + "\n"
    }
}

/// The stored templates on those edges of `color` that are whole sides of the board.
pub(super) fn of_color<B: Bits>(board: &Board<B>, color: Color) -> Vec<Template<B>> {
    let Some(size) = board.size() else { return Vec::new() };
    let edges = (0..2).filter(|&edge| board.edges[color][edge].covers(B::edges(size, color)[edge]));
    let on_edge = |template: EdgeTemplate, edge: usize| {
        let symmetry = Symmetry { is_turned: edge == 0, is_mirrored: color == Color::Blue };
        let moved = |cell| B::of(symmetry.cell(size, cell));
        let stones = moved(template.stone);
        let cells = template.carrier.iter().map(moved).fold(stones, B::bitor);
        Template { stones, cells, ends: [End::Chain(stones), End::Edge(edge)] }
    };
    let templates = EdgeTemplate::all_on(size).into_iter();
    templates.flat_map(|template| edges.clone().map(move |edge| on_edge(template, edge))).collect()
}
