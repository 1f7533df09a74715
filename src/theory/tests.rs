//! Each claim of the theory, against brute force.

use super::brute_force::{BruteForce, sample_positions, with_stones};
use super::connections::Connections;
use super::linkage::{self, Linkage};
use super::templates::End;
use super::*;
use crate::rng::{Rng, Seed};
use crate::rules::bits::{Bits, Wide};
use crate::rules::board::Board;
use crate::rules::{CellSet, Color, Position, Size};
use crate::testing::{cell, cells, random_position};

fn position(line: &str) -> Position {
    line.parse().unwrap()
}

fn with_captures(position: &Position, analysis: &Facts) -> Position {
    let red = with_stones(position, Color::Red, analysis.captured.red);
    with_stones(&red, Color::Blue, analysis.captured.blue)
}

#[test]
fn no_way_of_filling_the_board_gives_a_dead_cell_a_say() {
    let mut rng = Rng::new(Seed(1));
    let mut checked = 0;
    for position in sample_positions() {
        let analysis = analyze(&position);
        let position = with_captures(&position, &analysis);
        for _ in 0..20 * analysis.dead.len() {
            let live = position.free() - analysis.dead;
            let red: CellSet = live.iter().filter(|_| rng.chance(0.5)).collect();
            let full = with_stones(&position, Color::Red, red);
            let full = with_stones(&full, Color::Blue, live - red);
            assert!(full.winner().is_some(), "{position}: {full}");
            checked += 1;
        }
    }
    assert!(checked > 1000);
}

#[test]
fn filling_captured_cells_keeps_the_winner() {
    let mut brute = BruteForce::default();
    for position in sample_positions() {
        let filled = with_captures(&position, &analyze(&position));
        assert_eq!(brute.winner(&filled), brute.winner(&position), "{position}");
    }
}

#[test]
fn a_decided_game_is_won_within_its_carrier() {
    let mut brute = BruteForce::default();
    for position in sample_positions() {
        let Some(decided) = analyze(&position).decided else {
            continue;
        };
        let worst = with_stones(&position, !decided.winner, position.free() - decided.carrier);
        let worst = match decided.key {
            Some(key) => worst.play(key).unwrap(),
            None => worst,
        };
        let loser_to_move = worst.with_to_move(!decided.winner);
        let is_passing = decided.key.is_none() && position.to_move() == decided.winner;
        assert!(is_passing || worst == loser_to_move, "{position}");
        assert_eq!(brute.winner(&loser_to_move), decided.winner, "{position}");
    }
}

#[test]
fn winning_moves_lie_in_the_must_play_region_and_one_is_worth_trying() {
    let mut brute = BruteForce::default();
    let mut narrowed = 0;
    for position in sample_positions() {
        let analysis = analyze(&position);
        if analysis.decided.is_some() {
            continue;
        }
        let winning = brute.winning_moves(&position);
        let region = analysis.must_play.unwrap_or(position.free());
        assert!((winning - region).is_empty(), "{position}");
        assert!((analysis.worth_trying - region).is_empty(), "{position}");
        let kept = winning & analysis.worth_trying;
        assert_eq!(kept.is_empty(), winning.is_empty(), "{position}");
        narrowed += usize::from(analysis.worth_trying != position.free());
    }
    assert!(narrowed > 0);
}

#[test]
fn a_tightened_proof_still_wins_by_the_same_move() {
    let (mut brute, mut judge) = (BruteForce::default(), Judge::<u64>::default());
    for position in sample_positions() {
        let (board, winner) = (Board::new(&position), position.to_move());
        for cell in brute.winning_moves(&position) {
            let (carrier, key) = (board.free(), Some(cell));
            let tight = judge.tighten(&board, Proof { winner, carrier, key });
            let worst = with_stones(&position, !winner, (carrier & !tight.carrier).unpack());
            assert_eq!(brute.winner(&worst.play(cell).unwrap()), winner, "{position}");
        }
    }
}

/// Whether `color` joins the two `ends` inside `free`, moving second.
fn holds(
    position: &Position,
    color: Color,
    ends @ [from, to]: [CellSet; 2],
    free: CellSet,
) -> bool {
    let own = position.stones(color);
    // Chains that touch the same edge are joined by it.
    let mut reached = from.flood(own);
    for edge in position.size().edges(color) {
        if !(reached & edge).is_empty() {
            reached = reached | edge.flood(own);
        }
    }
    let answered = |attack| {
        let left = free - CellSet::from(attack);
        left.iter()
            .map(CellSet::from)
            .any(|reply| holds(&with_stones(position, color, reply), color, ends, left - reply))
    };
    !(reached & to).is_empty() || (!free.is_empty() && free.iter().all(answered))
}

#[test]
fn every_link_holds_against_every_attack() {
    let mut checked = 0;
    for position in sample_positions().filter(|position| position.to_move() == Color::Red) {
        for color in Color::ALL {
            let linkage = Linkage::of(&position, color);
            let pairs = linkage.pairs(position.size().last_cell()).into_iter();
            let links = Vec::from_iter(pairs.filter_map(|ends| linkage.link(ends)));
            for link in links.iter().filter(|link| (1..=8).contains(&link.carrier.len())) {
                assert!((link.carrier - position.free()).is_empty());
                let ends = link.ends.map(|end| match end {
                    linkage::End::Edge(edge) => position.size().edges(color)[edge],
                    linkage::End::Stone(stone) => {
                        CellSet::from(stone).flood(position.stones(color))
                    }
                });
                assert!(holds(&position, color, ends, link.carrier), "{position}");
                checked += 1;
            }
        }
    }
    assert!(checked > 1000);
}

#[test]
fn the_textbook_connections_are_found_and_the_false_ones_are_not() {
    let to_south = |line: &str, stone: &str| {
        let (position, ends) =
            (position(line), [linkage::End::Edge(1), linkage::End::Stone(cell(stone))]);
        let mut links =
            Linkage::of(&position, Color::Red).links_to_edges(position.size()).into_iter();
        links.find(|link| link.ends == ends).map(|link| link.carrier)
    };
    let second_row = "...../...../...../..R../..... B";
    assert_eq!(to_south(second_row, "c4"), Some(cells("b5 c5")));
    let triangle = "...../...../BBRBB/B..BB/...BB B";
    assert_eq!(to_south(triangle, "c3"), None);
    let ziggurat = "...../...../BBR.B/B...B/....B B";
    assert_eq!(to_south(ziggurat, "c3"), Some(cells("d3 b4 c4 d4 a5 b5 c5 d5")));
}

#[test]
fn a_second_row_stone_captures_the_cells_under_it() {
    let analysis = analyze(&position("....../....../....../....../..R.../...... B"));
    assert_eq!(analysis.captured.red, cells("b6 c6"));
    assert_eq!(analysis.captured.blue | analysis.dead, CellSet::EMPTY);
}

#[test]
fn every_width_of_bit_set_gives_the_same_answer() {
    fn answer<B: Bits>(position: &Position) -> (CellSet, Result<CellSet, Color>) {
        let mut judge = Judge::<B>::default();
        let board = judge.fill(&Board::new(position)).board;
        let moves = match judge.verdict(&board, position.to_move()) {
            Verdict::Open(choices) => Ok(choices.moves().unpack()),
            Verdict::Decided(proof) => Err(proof.winner),
        };
        (board.free().unpack(), moves)
    }
    let mut rng = Rng::new(Seed(2));
    for size in Size::all().filter(|size| size.side() <= 11) {
        for _ in 0..20 {
            let position = random_position(size, rng.below(size.area() / 2), &mut rng);
            let expected = answer::<Wide>(&position);
            assert_eq!(answer::<u128>(&position), expected, "{position}");
            if size.side() <= 8 {
                assert_eq!(answer::<u64>(&position), expected, "{position}");
            }
        }
    }
}

#[test]
fn filling_won_regions_keeps_the_winner_with_every_width_of_bit_set() {
    /// `None` unless a region is won by more than a bridge.
    fn filled<B: Bits>(position: &Position) -> Option<Position> {
        let (board, color) = (Board::<B>::new(position), position.to_move());
        let (mut connections, mut filled) = (Connections::default(), Filled::none(&board));
        connections.search(&board, color, &[], |_| false);
        regions::capture(&board, color, &connections, &mut filled);
        Position::of_board(&filled.board, color).filter(|_| filled.captured[color].count() > 3)
    }
    let (mut brute, mut rng) = (BruteForce::default(), Rng::new(Seed(3)));
    let positions =
        (0..50_000).map(|_| random_position(Size::of::<5>(), 12 + rng.below(3), &mut rng));
    let positions = positions.filter(|position| position.winner().is_none());
    let found = positions.filter_map(|position| Some((position, filled::<u64>(&position)?)));
    let mut checked = 0;
    for (position, narrow) in found.take(200) {
        assert_eq!([filled::<u128>(&position), filled::<Wide>(&position)], [Some(narrow); 2]);
        for mover in Color::ALL {
            let [before, after] =
                [position, narrow].map(|at| brute.winner(&at.with_to_move(mover)));
            assert_eq!(before, after, "{position}");
        }
        checked += 1;
    }
    assert_eq!(checked, 200);
}

/// The wins of the side that is not to move, with all the stones and cells that it has.
fn parts_of_wins<B: Bits>() -> Vec<(Position, Template<B>)> {
    let mut brute = BruteForce::default();
    let lost = sample_positions().filter(|position| brute.winner(position) != position.to_move());
    let parts = lost.filter(|position| position.size().side() > 3).flat_map(|position| {
        let (board, owner) = (Board::<B>::new(&position), !position.to_move());
        let stones = board.stones[owner];
        let parts = Template::parts(stones, stones | board.free(), board.edges[owner]);
        parts.into_iter().map(move |part| (position, part))
    });
    parts.collect()
}

fn check_parts<B: Bits>() {
    let (mut brute, mut judge) = (BruteForce::default(), Judge::<B>::default());
    let parts = parts_of_wins::<B>();
    assert!(parts.len() > 30, "{}", parts.len());
    for (position, part) in parts {
        let (owner, carrier) = (!position.to_move(), (part.cells ^ part.stones).unpack());
        let ends = part.ends.map(|end| match end {
            End::Edge(edge) => position.size().edges(owner)[edge],
            _ => end.stones().unpack(),
        });
        let bare =
            with_stones(&Position::empty(position.size(), !owner), owner, part.stones.unpack());
        assert!(carrier.len() > 8 || holds(&bare, owner, ends, carrier), "{position}");
        // With any one of its stones taken away, it must still mislead no verdict.
        for stone in part.stones.cells() {
            let mut short = position;
            short.set(stone, None).unwrap();
            for mover in Color::ALL {
                let templates = |color| Vec::from_iter((color == owner).then_some(part));
                let lemmas = Lemmas { threats: Vec::new(), templates: templates(!mover) };
                let board = Board::new(&short);
                let proof = match judge.defence(&board, mover, lemmas) {
                    Verdict::Decided(proof) => Some(proof),
                    Verdict::Open(_) => judge.attack(&board, mover, &templates(mover)),
                };
                if let Some(proof) = proof {
                    assert_eq!(proof.winner, brute.winner(&short.with_to_move(mover)), "{short}");
                }
            }
        }
    }
}

#[test]
fn each_part_of_a_win_holds_alone_with_every_width_of_bit_set() {
    check_parts::<u64>();
    check_parts::<u128>();
    check_parts::<Wide>();
}
