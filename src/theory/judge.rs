//! The theory's verdict on a position, in the form that searches use.

use super::connections::Connections;
use super::inferior::{Filled, Inferior, PruningWitness};
use super::regions;
use super::templates::Template;
use crate::rules::bits::{Bits, with_bits};
use crate::rules::board::Board;
use crate::rules::{ByColor, Cell, CellSet, Color, Position, Size};

/// Why one side wins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proof<B> {
    pub(crate) winner: Color,
    /// The free cells that the winner needs: it wins even if the loser is given all the others.
    pub(crate) carrier: B,
    /// The move to make, if the winner is to move and could not afford to pass.
    pub(crate) key: Option<Cell>,
}

impl<B: Bits> Filled<B> {
    /// Turns a proof for the filled board into one for the real board.
    pub(crate) fn real_proof(&self, proof: Proof<B>) -> Proof<B> {
        let carrier = proof.carrier | self.captured[proof.winner];
        Proof { carrier, ..proof }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Verdict<B> {
    Decided(Proof<B>),
    /// There is at least one move to try.
    Open(Choices<B>),
}

/// What earlier proofs say of the mover's opponent.
#[derive(Debug, Default)]
pub(crate) struct Lemmas<B> {
    /// Carriers within which it wins if it moves first.
    pub(crate) threats: Vec<B>,
    /// Each lacks one stone at most.
    pub(crate) templates: Vec<Template<B>>,
}

/// Applies the theory to one board after another. Keep one per thread, to reuse its memory.
#[derive(Debug, Default)]
pub(crate) struct Judge<B> {
    inferior: Inferior<B>,
    connections: ByColor<Connections<B>>,
}

impl<B: Bits> Judge<B> {
    /// Fills in the dead and captured cells. This is far cheaper than a verdict.
    pub(crate) fn fill(&mut self, board: &Board<B>) -> Filled<B> {
        self.inferior.fill(board)
    }

    /// Who wins, or else which moves are worth trying. It is right on any board, and knows most on
    /// a filled one.
    pub(crate) fn verdict(&mut self, board: &Board<B>, mover: Color) -> Verdict<B> {
        match self.defence(board, mover, Lemmas::default()) {
            open @ Verdict::Open(_) => {
                self.attack(board, mover, &[]).map_or(open, Verdict::Decided)
            }
            decided => decided,
        }
    }

    /// The first half of a verdict: what the connections of the mover's opponent leave it.
    pub(crate) fn defence(
        &mut self,
        board: &Board<B>,
        mover: Color,
        Lemmas { mut threats, templates }: Lemmas<B>,
    ) -> Verdict<B> {
        let decided = |winner, carrier| Verdict::Decided(Proof { winner, carrier, key: None });
        if let Some(winner) = Color::ALL.into_iter().find(|&color| board.has_won(color)) {
            return decided(winner, B::EMPTY);
        }
        let theirs = &mut self.connections[!mover];
        threats.sort_by_key(|carrier| carrier.count());
        let mut region = board.free();
        threats.retain(|&carrier| {
            let narrows = !carrier.covers(region);
            region &= carrier;
            narrows
        });
        theirs.search(board, !mover, &templates, |found| !found.must_play().meets(region));
        if let Some(carrier) = theirs.win() {
            return decided(!mover, carrier);
        }
        let (moves, pruned) = self.inferior.prune(board, mover, theirs.must_play() & region);
        threats.extend(theirs.threats().iter().map(|threat| threat.carrier));
        let choices = Choices::new(board.free(), threats, moves, pruned);
        match moves.is_empty() {
            true => decided(!mover, choices.losing_carrier()),
            false => Verdict::Open(choices),
        }
    }

    /// The second half, if the first is open: the mover's win by a move that connects its edges.
    pub(crate) fn attack(
        &mut self,
        board: &Board<B>,
        mover: Color,
        templates: &[Template<B>],
    ) -> Option<Proof<B>> {
        let ours = &mut self.connections[mover];
        ours.search(board, mover, templates, |found| !found.threats().is_empty());
        let threat = ours.threats().iter().min_by_key(|threat| threat.carrier.count())?;
        Some(Proof { winner: mover, carrier: threat.carrier, key: Some(B::cell_at(threat.key)) })
    }

    /// `board` with the regions filled in that `owners` have won, if there are any. Their connections
    /// must be those of an open verdict on it.
    pub(crate) fn fill_regions(&mut self, board: &Board<B>, owners: &[Color]) -> Option<Filled<B>> {
        let mut filled = Filled::none(board);
        for &color in owners.iter().filter(|&&color| board.is_crossed_by(color)) {
            regions::capture(board, color, &self.connections[color], &mut filled);
        }
        (filled.board != *board).then(|| filled.then(self.fill(&filled.board)))
    }

    /// Fills in all that can be, and gives the verdict on what is left.
    pub(super) fn examine(&mut self, board: &Board<B>, mover: Color) -> (Filled<B>, Verdict<B>) {
        let mut filled = self.fill(board);
        loop {
            let verdict = self.verdict(&filled.board, mover);
            let is_open = matches!(verdict, Verdict::Open(_));
            match is_open.then(|| self.fill_regions(&filled.board, &Color::ALL)).flatten() {
                Some(further) => filled = filled.then(further),
                None => return (filled, verdict),
            }
        }
    }

    /// Whether `color` can find `template` for itself, with the help of the `known` ones.
    pub(crate) fn can_derive(
        &mut self,
        outline: &Board<B>,
        color: Color,
        template: &Template<B>,
        known: &[Template<B>],
    ) -> bool {
        let mut board = *outline;
        (board.stones[color], board.stones[!color]) =
            (template.stones, outline.cells & !template.cells);
        let connections = &mut self.connections[color];
        connections.search(&board, color, known, |found| found.joins(template));
        connections.joins(template)
    }

    /// Drops from a proof the cells that are no use to the winner if the loser has all the others.
    pub(crate) fn tighten(&mut self, board: &Board<B>, proof: Proof<B>) -> Proof<B> {
        let loser = !proof.winner;
        let keyed = board.with(proof.winner, proof.key.map_or(B::EMPTY, B::of));
        let worst = self.fill(&keyed.with(loser, keyed.free() & !proof.carrier));
        let carrier = proof.carrier & !(worst.dead | worst.captured[loser]);
        Proof { carrier, ..proof }
    }
}

/// What virtual connections say of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ruling {
    WonBy(Color),
    /// If any move wins, one of these does.
    Open(CellSet),
}

pub(crate) trait AnyJudge: Send {
    /// `position` with its dead and captured cells filled in, which keeps its winner.
    fn filled(&mut self, position: &Position) -> Position;

    fn ruling(&mut self, position: &Position) -> Ruling;
}

pub(crate) fn judge_for(size: Size) -> Box<dyn AnyJudge> {
    with_bits!(size, B => Box::new(Judge::<B>::default()))
}

impl<B: Bits> AnyJudge for Judge<B> {
    fn filled(&mut self, position: &Position) -> Position {
        let filled = self.fill(&Board::new(position)).board;
        Position::of_board(&filled, position.to_move()).unwrap_or(*position)
    }

    fn ruling(&mut self, position: &Position) -> Ruling {
        match self.examine(&Board::new(position), position.to_move()).1 {
            Verdict::Decided(proof) => Ruling::WonBy(proof.winner),
            Verdict::Open(choices) => Ruling::Open(choices.moves().unpack()),
        }
    }
}

/// The moves that may still win, and why the others do not.
#[derive(Clone, Debug)]
pub(crate) struct Choices<B> {
    free: B,
    /// Carriers within which the opponent, moving first, wins.
    threats: Vec<B>,
    must_play: B,
    worth_trying: B,
    pruned: Vec<PruningWitness>,
}

impl<B: Bits> Choices<B> {
    pub(super) fn new(
        free: B,
        threats: Vec<B>,
        worth_trying: B,
        pruned: Vec<PruningWitness>,
    ) -> Self {
        Self {
            free,
            must_play: threats.iter().copied().fold(free, B::bitand),
            threats,
            worth_trying,
            pruned,
        }
    }

    /// If any move wins, one of these does.
    pub(crate) fn moves(&self) -> B {
        self.worth_trying & self.must_play
    }

    /// If the opponent threatens to force a win: the cells outside which every move on this board loses.
    pub(crate) fn must_play(&self) -> Option<B> {
        (!self.threats.is_empty()).then_some(self.must_play)
    }

    /// Records that the opponent, moving first, wins within `carrier`. That refutes every move
    /// outside it.
    pub(crate) fn refute(&mut self, carrier: B) {
        if !carrier.covers(self.moves()) {
            self.must_play &= carrier;
            self.threats.push(carrier);
        }
    }

    /// Once no moves are left: the free cells that the opponent needs for its win.
    pub(crate) fn losing_carrier(&self) -> B {
        let mut threats = self.threats.clone();
        threats.sort_by_key(|carrier| carrier.count());
        let common = |threats: &[B]| threats.iter().copied().fold(self.free, B::bitand);
        let must_play = self.must_play;
        for rank in (0..threats.len()).rev() {
            let spare = threats.remove(rank);
            if common(&threats) != must_play {
                threats.insert(rank, spare);
            }
        }
        let relevant = (self.pruned.iter()).filter(|e| must_play.meets(B::bit(e.index.into())));
        let witnesses = relevant.map(|pruned| B::bit(pruned.witness.into()));
        witnesses.chain(threats).fold(must_play, B::bitor)
    }
}
