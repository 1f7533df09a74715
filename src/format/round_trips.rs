//! Seeded properties of all the readers and writers together.

use super::event::Event;
use super::{Record, read};
use crate::rng::{Rng, Seed};
use crate::rules::{Color, Game, Move, PieRule, Position, Size};

fn read_one(text: &str) -> Record {
    read(text.as_bytes(), Size::STANDARD).next().unwrap().unwrap()
}

/// Any size, either opener, with or without a swap, and connected, resigned or unfinished.
fn random_game(rng: &mut Rng) -> Game {
    let size = Size::new(2 + rng.below(18)).unwrap();
    let mut game = Game::new(Position::empty(size, Color::ALL[rng.below(2)]), PieRule::On);
    let longest = if rng.chance(0.3) { 4 } else { 2 * size.area() };
    for _ in 0..rng.below(longest) {
        if game.outcome().is_some() {
            return game;
        }
        let stone = Move::Place(rng.pick(game.position().free().iter()).unwrap());
        let swaps = game.can_swap() && rng.chance(0.5);
        game.play(if swaps { Move::Swap } else { stone }).unwrap();
    }
    if game.outcome().is_none() && rng.chance(0.3) {
        game.play(Move::Resign).unwrap();
    }
    game
}

#[test]
fn a_written_game_reads_back_the_same() {
    let mut rng = Rng::new(Seed(5));
    for _ in 0..500 {
        let game = random_game(&mut rng);
        let mut record = Record::from(&game);
        record.set_name(Color::Red, "a]b\\ (;W[a1]) 李");
        assert_eq!(read_one(&record.to_sgf()), record);
        assert_eq!(record.to_game(PieRule::On), game);
        let link = record.to_link().unwrap();
        let linked = read_one(&link);
        assert_eq!(
            (linked.position(), linked.outcome()),
            (*game.position(), game.outcome()),
            "{link}"
        );
    }
}

#[test]
fn a_truncated_record_is_the_game_so_far() {
    let mut rng = Rng::new(Seed(6));
    for _ in 0..100 {
        let mut game = random_game(&mut rng);
        let record = Record::from(&game);
        for _ in 0..5 {
            assert_eq!(record.truncated(game.moves().len()).position(), *game.position());
            game.undo();
        }
    }
}

#[test]
fn damaged_input_is_refused_or_read_as_something_that_writes_back() {
    let pieces = [
        "(",
        ")",
        ";",
        "[",
        "]",
        "\\",
        "é",
        "\0",
        ":s",
        ":S",
        "AB[a1:c2]",
        "PL[W]",
        "W[swap]",
        "(;B[]",
        "9",
    ];
    let mut rng = Rng::new(Seed(7));
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..3000 {
        let record = Record::from(&random_game(&mut rng)).truncated(12);
        let list: Vec<String> =
            record.events().map(|Event { action, .. }| action.to_string()).collect();
        let forms = [
            record.to_sgf(),
            record.to_link().unwrap(),
            record.position().to_string(),
            list.join(" "),
        ];
        let mut bytes = forms[rng.below(forms.len())].clone().into_bytes();
        for _ in 0..=rng.below(3) {
            let start = rng.below(bytes.len());
            let end = (start + rng.below(4)).min(bytes.len());
            bytes.splice(start..end, pieces[rng.below(pieces.len())].bytes());
        }
        for result in read(&bytes, record.size()) {
            let Ok(damaged) = result else {
                refused += 1;
                continue;
            };
            accepted += 1;
            assert_eq!(read_one(&damaged.to_sgf()).position(), damaged.position());
        }
    }
    assert!(accepted > 50 && refused > 50, "{accepted} accepted, {refused} refused");
}

#[test]
fn long_and_deep_records_need_no_stack() {
    let long = format!("(;SZ[3]{})", ";B[pass]".repeat(200_000));
    assert_eq!(read_one(&read_one(&long).to_sgf()).move_count(), 200_000);
    let nested = |depth: usize| "(;B[pass]".repeat(depth) + &")".repeat(depth);
    assert_eq!(read_one(&nested(10_000)).move_count(), 10_000);
    let error = read(nested(10_001).as_bytes(), Size::STANDARD).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("limit of 10,000"), "{error}");
}
