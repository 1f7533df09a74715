use tempfile::TempDir;

use super::import::{Import, Tally};
use super::*;
use crate::format::event::Action;
use crate::limits::StopFlag;
use crate::rng::{Rng, Seed};
use crate::rules::Position;

fn library() -> (TempDir, Library) {
    let home = tempfile::tempdir().unwrap();
    let library = Library::open(home.path(), IfMissing::Create).unwrap();
    (home, library)
}

fn import(library: &Library, text: &str) -> Tally {
    let path = library.home.join("games.txt");
    fs::write(&path, text).unwrap();
    library
        .import(&Import::of(&[path], Size::STANDARD).unwrap(), &StopFlag::default(), &|_| {})
        .unwrap()
}

fn turned(position: Position) -> Position {
    let mut turned = Position::empty(position.size(), position.to_move());
    for (cell, color) in card::Stone::all_in(position) {
        turned.set(position.size().half_turn(cell), Some(color)).unwrap();
    }
    turned
}

/// On a small board, so that many games meet. There are more than a page holds.
fn random_games(rng: &mut Rng) -> String {
    let game = |number| {
        let mut cells = Vec::from_iter(Size::of::<4>().cells());
        let mut stone = |rng: &mut Rng| cells.swap_remove(rng.below(cells.len()));
        let (first, swap) = (stone(rng), rng.below(4));
        let mut sgf =
            format!("(;FF[4]GM[11]SZ[4]PB[{number}]RE[{}+];B[{first}]", ["B", "W"][rng.below(2)]);
        sgf += ["", "", ";W[swap-pieces]", ";W[swap-sides]"][swap];
        let later = Vec::from_iter((0..1 + rng.below(11)).map(|_| stone(rng)));
        for (index, cell) in later.into_iter().enumerate() {
            let (cell, tags) =
                if swap == 2 { (cell.mirrored(), ["B", "W"]) } else { (cell, ["W", "B"]) };
            sgf += &format!(";{}[{cell}]", tags[index % 2]);
        }
        sgf + ")"
    };
    (0..catalogue::PAGE + 300).map(game).collect()
}

#[test]
fn the_search_and_the_explorer_agree_with_replaying_every_game() {
    let ((_home, library), rng) = (library(), &mut Rng::new(Seed(1)));
    let text = random_games(rng);
    let (early, late) = text.split_at(text[..text.len() / 3].rfind('(').unwrap());
    let added = import(&library, early).added + import(&library, late).added;
    let records = format::read(text.as_bytes(), Size::STANDARD).map(Result::unwrap);
    let games =
        Vec::from_iter(records.map(|it| (it.moves(), it.position(), it.outcome().unwrap().winner)));
    assert_eq!(added, games.len());
    for _ in 0..200 {
        let (steps, ..) = &games[rng.below(games.len())];
        let position = steps[rng.below(steps.len())].before;
        let fits = |other: &Position| *other == position || turned(*other) == position;
        let (mut total, mut expected) = (0, BTreeMap::<String, (usize, usize)>::new());
        for (steps, end, winner) in &games {
            let Some(number) = steps.iter().position(|step| fits(&step.before)) else {
                total += usize::from(fits(end));
                continue;
            };
            let (step, size) = (steps[number], position.size());
            let played = match step.event.action {
                Action::Place(cell) => {
                    let ways = [(step.before, cell), (turned(step.before), size.half_turn(cell))];
                    Move::Place(
                        ways.iter().filter(|way| way.0 == position).map(|way| way.1).min().unwrap(),
                    )
                }
                _ => Move::Swap,
            };
            let changes_colour =
                steps[number..].iter().any(|step| step.event.action == Action::SwapSides);
            let (count, wins) = expected.entry(played.to_string()).or_default();
            (total, *count) = (total + 1, *count + 1);
            *wins += usize::from((*winner == step.event.color) != changes_colour);
        }
        let query = Query { position: Some(position), ..Query::default() };
        let found = library.explore(&query).unwrap().moves.into_iter();
        let found = BTreeMap::from_iter(
            found.map(|it| (it.played.to_string(), (it.games, it.results.wins))),
        );
        assert_eq!((library.search(&query, 0).unwrap().0, found), (total, expected), "{position}");
    }
    let (total, latest) = library.search(&Query::default(), 3).unwrap();
    let name = |game| library.describe(game).unwrap().names.red.unwrap().parse::<usize>().unwrap();
    assert_eq!(Vec::from_iter(latest.iter().map(name)), [total - 1, total - 2, total - 3]);
}

#[test]
fn a_game_that_has_gone_on_replaces_its_record_until_that_is_taken_back() {
    let (_home, library) = library();
    let game = |moves| {
        format!(
            "(;FF[4]EV[hex]PB[Ann]PW[Ben]SZ[13]GC[ game #7]SO[http://www.littlegolem.com]{moves})"
        )
    };
    let moves = || {
        Vec::from_iter(
            library
                .search(&Query::default(), 9)
                .unwrap()
                .1
                .iter()
                .map(|it| library.record(it).unwrap().move_count()),
        )
    };
    assert_eq!(import(&library, &game(";W[aa]")).added, 1);
    assert_eq!(import(&library, &game(";W[aa];B[bb]")).updated, 1);
    assert_eq!((import(&library, &game(";W[aa]")).known, moves()), (1, vec![2]));
    for left in [vec![1], vec![]] {
        library.undo(&library.imports().unwrap().pop().unwrap()).unwrap();
        assert_eq!(moves(), left);
    }
    assert_eq!((import(&library, &game(";W[aa]")).added, moves()), (1, vec![1]));
}

#[test]
fn the_strong_are_told_by_their_ratings_or_else_by_their_results() {
    let (_home, library) = library();
    let game = |red: &str, blue: &str, more: &str, day| {
        format!("(;FF[4]PB[{red}]PW[{blue}]RE[B+]{more}DT[2020-01-{day:02}];B[a1])")
    };
    let mut text = String::from_iter(
        (1..=20).flat_map(|day| ["Ann", "Ben"].map(|name| game(name, "Cy", "", day))),
    );
    text.extend(
        [("Ben", ""), ("Di", "BR[1800]WR[2000]"), ("Ed", "BR[1799]WR[2000]")]
            .map(|(blue, more)| game("Ann", blue, more, 1)),
    );
    import(&library, &text);
    let (_, strong) = library.search(&Query { is_strong: true, ..Query::default() }, 9).unwrap();
    assert_eq!(
        Vec::from_iter(strong.iter().map(|it| library.describe(it).unwrap().names.blue.unwrap())),
        ["Di", "Ben"]
    );
}

#[test]
fn a_record_with_names_replaces_one_without() {
    let (_home, library) = library();
    let game = |names| {
        format!(
            "(;FF[4]EV[hex.ch.1]GC[game #7]SO[https://www.littlegolem.net]SZ[13]{names};W[am];B[ii])"
        )
    };
    assert_eq!(import(&library, &game("")).added, 1);
    assert_eq!(import(&library, &game("PB[Ann]PW[Bo]")).updated, 1);
    assert_eq!(import(&library, &game("")).known, 1);
}
