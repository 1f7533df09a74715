use std::collections::HashMap;

use super::*;
use crate::rng::{Rng, Seed};
use crate::rules::Size;
use crate::testing::{cell, random_position};

/// Plain minimax, which knows nothing but the rules.
struct Exhaustive {
    question: Question,
    known: HashMap<(CellSet, CellSet, bool), bool>,
}

impl Exhaustive {
    fn joins(&mut self, own: CellSet, free: CellSet, is_owners_move: bool) -> bool {
        let Question { position, stone, target, .. } = self.question;
        let reaches = |cells: CellSet| {
            CellSet::from(stone).flood(cells).iter().any(|cell| match target {
                Target::Edge(side) => side.row(cell, position.size()) == 1,
                Target::Stone(other) => cell == other,
            })
        };
        if reaches(own) || !reaches(own | free) {
            return reaches(own);
        }
        if let Some(&known) = self.known.get(&(own, free, is_owners_move)) {
            return known;
        }
        let mut moves = free.iter().map(CellSet::from);
        let joins = match is_owners_move {
            true => moves.any(|cell| self.joins(own | cell, free - cell, false)),
            false => moves.all(|cell| self.joins(own, free - cell, true)),
        };
        self.known.insert((own, free, is_owners_move), joins);
        joins
    }
}

/// Any stone, any target, and a ragged region of at most twelve free cells around the stone.
fn random_request(rng: &mut Rng) -> Request {
    let size = Size::new(4 + rng.below(3) + 8 * usize::from(rng.below(8) == 0)).unwrap();
    let position = random_position(size, 2 + rng.below(size.area() / 2), rng);
    let pick = |cells: CellSet, rng: &mut Rng| cells.iter().nth(rng.below(cells.len())).unwrap();
    let stone = pick(position.occupied(), rng);
    let sides = [Edge::North, Edge::South, Edge::West, Edge::East];
    let other = Target::Stone(pick(position.stones(position.stone_at(stone).unwrap()), rng));
    let target = sides.get(rng.below(6)).map_or(other, |&side| Target::Edge(side));
    let question = Question::new(position, stone, target).unwrap();
    let (mut region, wanted) = (question.ends(), 12.min(position.free().len()));
    let is_towards = |cell: &Cell| match target {
        Target::Edge(side) => side.row(*cell, size) <= side.row(stone, size) + 1,
        Target::Stone(_) => true,
    };
    while (region & position.free()).len() < wanted {
        let next = region.neighbours(size.cells() - region);
        let towards = CellSet::from_iter(next.iter().filter(is_towards));
        region.insert(pick(if towards.is_empty() { next } else { towards }, rng));
    }
    Request { question, within: Some(region), is_minimal: rng.below(2) == 0 }
}

#[test]
fn every_part_of_an_answer_agrees_with_exhaustive_search() {
    let (rng, mut counts) = (&mut Rng::new(Seed(1)), [0; 3]);
    for _ in 0..500 {
        let request @ Request { question, .. } = random_request(rng);
        let answer = request.answer(1 << 24, &Budget::new(&Limits::default()));
        let mut plain = Exhaustive { question, known: HashMap::new() };
        let mut own = question.position.stones(question.owner) & answer.region;
        let (free, carrier) = (question.position.free() & answer.region, answer.carrier);
        let expected = [false, true].map(|is_first| plain.joins(own, free, is_first));
        let (kind, is_cut) = match answer.joined {
            Joined::Yes if expected[0] => (0, false),
            Joined::WithMove(key, cut) if expected == [false, true] => {
                assert!(!plain.joins(own, free - cut.into(), true), "{answer:?}");
                own.insert(key);
                (1, false)
            }
            Joined::No if !expected[1] => (2, true),
            _ => panic!("{expected:?} for {answer:?}"),
        };
        counts[kind] += usize::from(!carrier.is_empty());
        // The holder moves second, and the other side has all but these cells.
        let mut holds = |cells: CellSet, attack: CellSet, reply: CellSet| match is_cut {
            true => !plain.joins(own | (free - cells) | attack, cells - attack - reply, true),
            false => plain.joins(own | reply, cells - attack - reply, false),
        };
        assert!(holds(carrier, CellSet::EMPTY, CellSet::EMPTY), "{answer:?}");
        assert!(answer.replies.len() == carrier.len() || carrier.len() == 1, "{answer:?}");
        for &(attack, reply) in &answer.replies {
            assert!(
                carrier.contains(reply) && holds(carrier, attack.into(), reply.into()),
                "{answer:?}"
            );
            assert!(
                !request.is_minimal
                    || !holds(carrier - attack.into(), CellSet::EMPTY, CellSet::EMPTY),
                "{answer:?}"
            );
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}

#[test]
fn with_no_region_a_ladder_is_followed_to_a_far_escape() {
    let mut position = Position::empty(Size::of::<13>(), Color::Red);
    for (name, color) in
        [("b12", Color::Red), ("a13", Color::Blue), ("b13", Color::Blue), ("a12", Color::Blue)]
    {
        position.set(cell(name), Some(color)).unwrap();
    }
    let joined = |position| {
        let question = Question::new(position, cell("b12"), Target::Edge(Edge::South)).unwrap();
        Request { question, within: None, is_minimal: false }
            .answer(1 << 24, &Budget::new(&Limits::default()))
            .joined
    };
    let without = joined(position);
    position.set(cell("k12"), Some(Color::Red)).unwrap();
    assert!(
        without != Joined::Yes && matches!(joined(position), Joined::WithMove(..)),
        "{without:?}"
    );
}
