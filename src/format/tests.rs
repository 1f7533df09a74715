//! Properties of all the readers and writers together.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::event::sgf_letter;
use super::{Record, read};
use crate::rules::{Color, Game, Move, PieRule, Position, Size};

/// What a damaged record is patched with.
const FRAGMENTS: &[&str] = &[
    "",
    "(",
    ")",
    ";",
    "[",
    "]",
    "\\",
    "\\:",
    "é",
    "\0",
    "\n",
    " ",
    ",",
    "#",
    "/",
    "{",
    "}",
    "\"",
    "9",
    ":s",
    ":S",
    ":p",
    ":rw",
    "swap",
    " w ",
    "1.",
    "http",
    "AB[a1:c2]",
    "AE[a1]",
    "PL[W]",
    "RE[B+R]",
    ";W[swap]",
    ";B[resign]",
    "(;B[]",
    "C[x [y] z]",
    "XC[cursor]",
    "[Size \"3\"]",
    "\u{202e}",
];

fn read_one(text: &str, size: Size) -> Record {
    read(text.as_bytes(), size).next().unwrap().unwrap()
}

/// Any size, with or without a swap, and connected, resigned or unfinished.
fn games(openers: &'static [Color]) -> impl Strategy<Value = Game> {
    let stones = prop_oneof![vec(any::<Index>(), 0..4), vec(any::<Index>(), 0..150)];
    let choices = (2..=19_usize, select(openers), stones, any::<[bool; 2]>());
    choices.prop_map(|(side, opener, stones, [swaps, resigns])| {
        let mut game = Game::new(Position::empty(Size::new(side).unwrap(), opener), PieRule::On);
        for index in stones {
            let free = game.position().free();
            let next = match swaps && game.can_swap() {
                true => Move::Swap,
                false => Move::Place(free.iter().nth(index.index(free.len())).unwrap()),
            };
            game.play(next).unwrap();
            if game.outcome().is_some() {
                return game;
            }
        }
        if resigns {
            game.play(Move::Resign).unwrap();
        }
        game
    })
}

/// One way of typing a move list.
#[derive(Clone, Debug)]
struct ListStyle {
    separator: &'static str,
    /// What follows each move's number, if there are numbers.
    number_stop: Option<&'static str>,
    has_colors: bool,
    mark: &'static str,
    in_capitals: bool,
}

impl ListStyle {
    fn write(&self, game: &Game) -> String {
        let entries = (1..).zip(game.turns()).map(|(number, (color, played))| {
            let number = self.number_stop.map_or(String::new(), |stop| format!("{number}{stop}"));
            let color = if self.has_colors { format!("{color}: ") } else { String::new() };
            format!("{number}{color}{played:#}{}", self.mark)
        });
        let list = entries.collect::<Vec<_>>().join(self.separator);
        if self.in_capitals { list.to_uppercase() } else { list }
    }
}

fn list_styles() -> impl Strategy<Value = ListStyle> {
    let separators = select(&[" ", ",", ", ", ";", "\t", "\r\n", " - ", " # a1\n", " {a1} "][..]);
    let stops = proptest::option::of(select(&[" ", ".", ". ", ") ", ","][..]));
    let marks = select(&["", "!", "??", " !?", "."][..]);
    (separators, stops, marks, any::<[bool; 2]>()).prop_map(
        |(separator, number_stop, mark, [has_colors, in_capitals])| ListStyle {
            separator,
            number_stop,
            has_colors,
            mark,
            in_capitals,
        },
    )
}

/// The nodes of an SGF tree after its root, in the form that we write, with awkward values.
fn variations() -> impl Strategy<Value = String> {
    let symbols = select(&["a", " ", ":", "\\:", "\\]", "\\\\", "[", "(", ")", ";B[", "李"][..]);
    let names = select(&["C", "LB", "ZZ"][..]);
    let node =
        (select(&Color::ALL[..]), names, vec(symbols, 0..5)).prop_map(|(color, name, symbols)| {
            format!(";{}[pass]{name}[{}]", sgf_letter(color), symbols.concat())
        });
    node.clone().prop_recursive(5, 30, 3, move |inner| {
        (node.clone(), vec(inner, 1..4)).prop_map(|(node, branches)| match &branches[..] {
            [only] => node + only,
            _ => format!("{node}({})", branches.join(")(")),
        })
    })
}

/// A record in any form, with parts of it replaced.
fn damaged_texts() -> impl Strategy<Value = (Vec<u8>, Size)> {
    let patches = vec((any::<Index>(), 0..4_usize, select(FRAGMENTS)), 1..4);
    (games(&Color::ALL), 0..4_usize, list_styles(), patches).prop_map(
        |(game, form, style, patches)| {
            let record = Record::from(&game).truncated(8);
            let mut bytes = Vec::from(match form {
                0 => record.to_sgf(),
                1 => record.to_link().unwrap(),
                2 => record.position().to_string(),
                _ => style.write(&record.to_game(PieRule::On)),
            });
            for (index, length, fragment) in patches {
                let start = index.index(bytes.len() + 1);
                bytes.splice(start..(start + length).min(bytes.len()), fragment.bytes());
            }
            (bytes, record.size())
        },
    )
}

fn config(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_game_reads_back_from_sgf_and_from_its_link(game in games(&Color::ALL)) {
        let mut record = Record::from(&game);
        record.set_name(Color::Red, "a]b\\ (;W[a1]) 李");
        prop_assert_eq!(&read_one(&record.to_sgf(), Size::MIN), &record);
        prop_assert_eq!(&record.to_game(PieRule::On), &game);
        let linked = read_one(&record.to_link().unwrap(), Size::MIN);
        prop_assert_eq!((linked.position(), linked.outcome()), (*game.position(), game.outcome()));
    }

    #[test]
    fn a_list_in_any_style_is_the_same_game(game in games(&[Color::Red]), style in list_styles()) {
        prop_assume!(!game.moves().is_empty());
        let record = read_one(&style.write(&game), game.position().size());
        prop_assert_eq!(record.to_game(PieRule::On), game);
    }

    #[test]
    fn a_cursor_shows_the_game_so_far_and_hides_no_move(game in games(&[Color::Red]), at: Index) {
        let (whole, shown) = (Record::from(&game), at.index(game.moves().len() + 1));
        let mut so_far = game.clone();
        while so_far.moves().len() > shown {
            so_far.undo();
        }
        prop_assert_eq!(&whole.truncated(shown).position(), so_far.position());
        let (link, start) = (whole.to_link().unwrap(), Record::from(&so_far).to_link().unwrap());
        let linked = read_one(&format!("{start},{}", &link[start.len()..]), Size::MIN);
        for text in [linked.to_sgf(), linked.to_link().unwrap()] {
            let record = read_one(&text, Size::MIN);
            prop_assert_eq!(&record.to_game(PieRule::On), &so_far);
            prop_assert_eq!(&record.with_later_moves().to_game(PieRule::On), &game);
        }
    }

    #[test]
    fn a_tree_is_written_as_it_was_read(nodes in variations()) {
        let sgf = read_one(&format!("(;SZ[3]{nodes})"), Size::MIN).to_sgf().replace('\n', "");
        prop_assert_eq!(sgf.split_once("SZ[3]").unwrap().1, nodes + ")");
    }
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn damaged_input_is_refused_or_writes_back((bytes, size) in damaged_texts()) {
        let results: Vec<_> = read(&bytes, size).collect();
        prop_assert!(!results.is_empty());
        for record in results.into_iter().flatten() {
            let sgf = record.to_sgf();
            let again = read_one(&sgf, size);
            prop_assert_eq!((again.position(), again.outcome()), (record.position(), record.outcome()));
            prop_assert_eq!(again.to_sgf(), sgf);
            if let Ok(link) = record.to_link() {
                prop_assert_eq!(read_one(&link, size).position(), record.position());
            }
        }
    }
}

#[test]
fn long_and_deep_records_need_no_stack() {
    let long = format!("(;SZ[3]{})", ";B[pass]".repeat(200_000));
    assert_eq!(read_one(&read_one(&long, Size::MIN).to_sgf(), Size::MIN).move_count(), 200_000);
    let nested = |depth: usize| "(;B[pass]".repeat(depth) + &")".repeat(depth);
    assert_eq!(read_one(&nested(10_000), Size::MIN).move_count(), 10_000);
    let error = read(nested(10_001).as_bytes(), Size::STANDARD).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("limit of 10,000"), "{error}");
}
