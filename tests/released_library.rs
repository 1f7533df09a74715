//! A program that uses every public item of the first release. If it stops building or passing, a
//! promise has been broken: mend the library, and leave this file as it is.
#![allow(clippy::unwrap_used)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::{NonZeroUsize, ParseIntError};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::time::Duration;

use hexboard::format::{
    MAX_INPUT_BYTES, NoLink, ParsePositionError, ReadError, Record, Records, read,
};
use hexboard::limits::{Limits, StopFlag};
use hexboard::players::{Decision, Level, ParseLevelError, Player};
use hexboard::rng::{Rng, Seed};
use hexboard::rules::{
    ByColor, Cell, CellSet, Cells, Color, Ending, Game, IllegalMove, Move, Outcome, ParseCellError,
    PieRule, Position, Size, SizeError,
};
use hexboard::solver::{Progress, Solution, Solver};

/// Builds only if each type has the traits.
macro_rules! implement {
    ([$($bounds:tt)+] for $($kind:ty),+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$kind>();)+
    }};
}

const _: fn() -> ExitCode = hexboard::cli::main;
const THREE: Size = Size::new(3).unwrap();
const C2: Cell = Cell::new(2, 1).unwrap();

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn cells(names: &str) -> CellSet {
    names.split(' ').map(cell).collect()
}

#[test]
fn types_keep_their_traits() {
    implement!([Copy + Eq + Hash + Ord + Display] for Cell, Color, Size, Level);
    implement!([Copy + Eq + Hash] for CellSet, ByColor<u8>, Move, PieRule, Ending, Outcome, Position);
    implement!([Copy + Eq] for Seed, Solution, ParseCellError, IllegalMove, SizeError);
    implement!([Copy + Eq] for ParseLevelError, NoLink);
    implement!([Copy + PartialEq] for Decision);
    implement!([Copy] for Progress);
    implement!([Clone + Eq] for Game, Record, ReadError, ParsePositionError);
    implement!([Clone] for Cells, Rng, Limits, StopFlag);
    implement!([Default] for CellSet, ByColor<u8>, PieRule, Limits, StopFlag, Solver);
    implement!([Error] for ParseCellError, IllegalMove, SizeError, ParseLevelError);
    implement!([Error] for NoLink, ReadError, ParsePositionError);
    implement!([Debug + Send + Unpin + 'static] for Solver);
    implement!([Send] for Box<dyn Player>);
    implement!(
        [Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static] for
        ByColor<u8>, Cell, CellSet, Cells, Color, Decision, Ending, Game, IllegalMove, Level, Limits,
        Move, NoLink, Outcome, ParseCellError, ParseLevelError, ParsePositionError, PieRule, Position,
        Progress, ReadError, Record, Records, Rng, Seed, Size, SizeError, Solution, StopFlag
    );
}

#[test]
fn cells_and_sizes() {
    const PARTS: (usize, usize, char, Cell) = (C2.column(), C2.row(), C2.letter(), C2.mirrored());
    assert_eq!(PARTS, (2, 1, 'C', cell("b3")));
    assert_eq!(format!("{C2} {C2:#} {C2:?}"), "C2 c2 C2");
    assert!(matches!("z9".parse::<Cell>(), Err(ParseCellError { .. })));

    const FACTS: (usize, usize, bool) = (THREE.side(), THREE.area(), THREE.contains(C2));
    const CELLS: [Cell; 2] = [THREE.last_cell(), THREE.half_turn(C2)];
    assert_eq!((FACTS, CELLS), ((3, 9, true), [cell("c3"), cell("a2")]));
    assert_eq!([Size::MIN, Size::STANDARD, Size::MAX].map(Size::side), [2, 11, 19]);
    assert_eq!((Size::all().nth(1), "3x3".parse()), (Some(THREE), Ok(THREE)));
    assert_eq!(THREE.to_string(), "3x3");
    assert_eq!("1".parse::<Size>(), Err(SizeError::OutOfRange));
    assert_eq!("3x4".parse::<Size>(), Err(SizeError::NotSquare));
    assert_eq!(THREE.edges(Color::Red), [cells("a1 b1 c1"), cells("a3 b3 c3")]);
}

#[test]
fn sets_of_cells() {
    let mut set = CellSet::EMPTY;
    assert!(set.is_empty());
    set.insert(C2);
    set.insert(cell("a1"));
    assert_eq!((set.len(), set.first(), set.contains(C2)), (2, Some(cell("a1")), true));
    let (listed, owned): (Cells, Cells) = (set.iter(), set.into_iter());
    assert_eq!((listed.len(), owned.last()), (2, Some(C2)));
    assert_eq!(format!("{set:?}"), "{A1, C2}");
    set.remove(cell("a1"));
    assert_eq!(set, CellSet::from(C2));
    assert_eq!(set.neighbours(THREE.cells()), cells("c1 b2 b3 c3"));
    assert_eq!(set.flood(cells("a1 c2 c3")), cells("c2 c3"));
    assert_eq!((set | cells("a1 b1")) & (cells("a1 c2") - set), cells("a1"));
}

#[test]
fn colors() {
    let [red, blue] = Color::ALL;
    let mut names = ByColor::from_fn(|color| match color {
        Color::Red | Color::Blue => color.to_string(),
    });
    names[!red].push('!');
    assert_eq!(names[blue], "Blue!");
    assert_eq!(names, ByColor { red: "Red".to_owned(), blue: "Blue!".to_owned() });
}

#[test]
fn positions() {
    let opened = Position::empty(THREE, Color::Red).play(C2).unwrap();
    assert_eq!((opened.size(), opened.to_move()), (THREE, Color::Blue));
    assert_eq!((opened.stones(Color::Red), opened.occupied()), (C2.into(), C2.into()));
    assert_eq!((opened.free().len(), opened.stone_at(C2)), (8, Some(Color::Red)));
    assert_eq!(opened.swappable(), Some(C2));
    assert_eq!(opened.swap().unwrap().to_string(), ".../.../.B. R");
    assert_eq!(opened.play(C2), Err(IllegalMove::Occupied(C2)));
    assert_eq!(opened.play(cell("d1")), Err(IllegalMove::OffBoard(cell("d1"), THREE)));
    assert_eq!(opened.with_to_move(Color::Red).swap(), Err(IllegalMove::SwapOutOfTurn));

    let mut won: Position = "R./.. B".parse().unwrap();
    won.set(cell("a2"), Some(Color::Red)).unwrap();
    assert_eq!(
        (won.winner(), won.winning_chain()),
        (Some(Color::Red), vec![cell("a1"), cell("a2")])
    );
    for (text, error) in [
        (".. R", ParsePositionError::RowCount(1)),
        ("../... R", ParsePositionError::RowLength { row: 2, cells: 3, rows: 2 }),
        ("x./.. R", ParsePositionError::Stone(cell("a1"), 'x')),
        ("../..", ParsePositionError::SideToMove),
    ] {
        assert_eq!(text.parse::<Position>(), Err(error));
    }
}

#[test]
fn games() {
    let start = Position::empty(THREE, Color::Red);
    assert_eq!(Game::new(start, PieRule::default()).play(Move::Swap), Err(IllegalMove::NoPieRule));
    let mut game = Game::new(start, PieRule::from(true));
    game.play(Move::Place(C2)).unwrap();
    assert!(game.can_swap());
    game.play(Move::Swap).unwrap();
    game.play(Move::Resign).unwrap();
    assert_eq!(game.play(Move::Resign), Err(IllegalMove::GameOver));
    assert_eq!(game.outcome(), Some(Outcome { winner: Color::Blue, ending: Ending::Resignation }));
    let moves: &[Move] = game.moves();
    let words = moves.iter().map(|played| match played {
        Move::Place(_) | Move::Swap | Move::Resign => played.to_string(),
    });
    assert_eq!(words.collect::<Vec<_>>(), ["C2", "swap", "resign"]);
    assert_eq!(game.turns().nth(1), Some((Color::Blue, Move::Swap)));
    assert_eq!(game.undo(), Some(Move::Resign));
    assert_eq!((game.start(), game.position().occupied()), (&start, cells("b3")));
    let allows_swap = match game.pie_rule() {
        PieRule::On => true,
        PieRule::Off => false,
    };
    assert!(allows_swap);
}

#[test]
fn records() {
    // The iterator does not borrow its input.
    let mut records: Records =
        read(&Vec::from("(;SZ[3]PB[Ann]RE[W+T];B[c2];W[a1])(;SZ[1])"), THREE);
    let record: Record = records.next().unwrap().unwrap();
    let error: ReadError = records.next().unwrap().unwrap_err();
    assert!(error.to_string().contains("2 to 19"));
    assert_eq!((record.size(), record.move_count()), (THREE, 2));
    assert_eq!((record.name(Color::Red), record.name(Color::Blue)), (Some("Ann"), None));
    assert_eq!(record.outcome(), Some(Outcome { winner: Color::Blue, ending: Ending::Awarded }));
    assert_eq!(record.truncated(1).position().to_string(), ".../..R/... B");
    let replayed = Record::from(&record.to_game(PieRule::Off));
    assert_eq!(replayed.to_link().unwrap(), "https://hexworld.org/board/#3c1,c2a1");
    assert!(replayed.to_sgf().ends_with("SZ[3];B[c2];W[a1])\n"));
    assert!(matches!(Record::from(&record.position()).to_link(), Err(NoLink { .. })));

    let linked = read(b"https://hexworld.org/board/#2c1,a1b1a2,b2", THREE).next().unwrap().unwrap();
    assert_eq!((linked.move_count(), linked.outcome().unwrap().ending), (3, Ending::Connection));
    assert_eq!(MAX_INPUT_BYTES, 64 << 20);
}

#[test]
fn a_seed_gives_the_same_draws() {
    let seed: Result<Seed, ParseIntError> = "7".parse();
    let mut rng = Rng::new(seed.unwrap());
    let mut order = [1, 2, 3, 4];
    rng.shuffle(&mut order);
    let Seed(next) = rng.seed();
    let draws = (order, next, rng.below(100), rng.fraction(), rng.chance(0.5), rng.pick(0..9));
    assert_eq!(
        format!("{draws:?}"),
        "([4, 1, 2, 3], 3998549293, 29, 0.21778515338233884, true, Some(3))"
    );
    assert!(Seed::fresh().to_string().parse::<Seed>().is_ok());
}

struct Resigner;

impl Player for Resigner {
    fn choose(&mut self, _: &Game, _: &Limits, _: &mut Rng) -> Decision {
        Decision::new(Move::Resign)
    }
}

#[test]
fn players_and_limits() {
    use Level::{Beginner, Easy, Hard, Master, Medium, Strong};
    let mut limits = Limits::default();
    (limits.time, limits.nodes) = (None::<Duration>, Some(50_u64));
    (limits.threads, limits.stop) = (NonZeroUsize::MIN, StopFlag::default());
    let (game, mut rng) = (Game::new("R./.. R".parse().unwrap(), PieRule::Off), Rng::new(Seed(1)));
    let all: &'static [Level] = Level::ALL;
    for level in [Beginner, Easy, Medium, Hard, Strong, Master] {
        assert!(all.contains(&level));
        assert_eq!(level.name().parse(), Ok(level));
        let Decision { chosen, .. } = level.player().choose(&game, &limits, &mut rng);
        assert_eq!(game.clone().play(chosen), Ok(()));
    }
    assert_eq!((Hard.name(), &*Hard.to_string()), ("hard", "Hard"));
    assert!(matches!("?".parse::<Level>(), Err(ParseLevelError { .. })));
    let mut own: Box<dyn Player> = Box::new(Resigner);
    assert_eq!(own.choose(&game, &limits, &mut rng).nodes, 0_u64);
    limits.stop.clone().raise();
    assert!(limits.stop.is_raised());
}

#[test]
fn the_solver() {
    let (position, limits) = (Position::empty(THREE, Color::Red), Limits::default());
    let mut solver = Solver::with_memory(Solver::DEFAULT_MEMORY / 100);
    solver.on_progress(|&Progress { elapsed, so_far, .. }| {
        let _: (Duration, Solution) = (elapsed, so_far);
    });
    let Solution { winner, best_move, winning_moves, losing_moves, nodes, .. } =
        solver.solve_every_move(&position, &limits);
    assert_eq!((winner, winning_moves), (Some(Color::Red), cells("c1 a2 b2 c2 a3")));
    assert_eq!(losing_moves, THREE.cells() - winning_moves);
    assert!(winning_moves.contains(best_move.unwrap()) && nodes > 0_u64);
    assert_eq!(Solver::new().solve(&position, &limits).winner, winner);
    let line: Vec<Cell> = solver.main_line(&position, &limits);
    assert_eq!(line.into_iter().try_fold(position, Position::play).unwrap().winner(), winner);
}
