//! Master, which plays the search's move, and Strong, which is Master on a small allowance.

use std::time::Duration;

use super::{Decision, Player};
use crate::limits::Limits;
use crate::net::Net;
use crate::rng::Rng;
use crate::rules::{Cell, Game, Move};
use crate::search::{Analysis, Candidate, Engine, Goal, Parameters, favours_swap};

/// The time for a move when the limits give neither a time nor a number of nodes.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Until so many stones are down, any move about as good as the best may be played.
const VARIED_STONES: usize = 4;
const VARIED_CHANCE: f32 = 0.015;

pub(crate) struct Master {
    engine: Engine,
    report: Box<dyn FnMut(&Analysis) + Send>,
}

impl Master {
    pub(crate) fn new(net: Net, parameters: Parameters) -> Self {
        Self { engine: Engine::new(net, parameters), report: Box::new(|_| {}) }
    }

    /// This player, handing snapshots of each search to `report`.
    pub(crate) fn reporting(self, report: impl FnMut(&Analysis) + Send + 'static) -> Self {
        Self { report: Box::new(report), ..self }
    }
}

impl Player for Master {
    fn choose(&mut self, game: &Game, limits: &Limits, rng: &mut Rng) -> Decision {
        if game.outcome().is_some() {
            return Decision::new(Move::Resign);
        }
        let limits = &Limits {
            time: (limits.time).or(limits.nodes.is_none().then_some(DEFAULT_TIME)),
            ..limits.clone()
        };
        let (engine, position) = (&mut self.engine, game.position());
        if game.pie_rule().covers_move_in(position) {
            let (cell, nodes) = engine.even_opening(position, limits, rng);
            return Decision::place(cell, nodes);
        }
        let is_varied = position.occupied().len() < VARIED_STONES;
        let goal = if is_varied { Goal::Chance } else { Goal::Move };
        let analysis = engine.analyze_reporting(position, goal, limits, rng, &mut self.report);
        let cell = match is_varied {
            true => varied_move(&analysis, rng),
            false => analysis.best_move(),
        };
        let mut decision = Decision::place(cell, analysis.nodes);
        if game.can_swap() && favours_swap(analysis.chance) {
            decision.chosen = Move::Swap;
        }
        decision
    }
}

fn varied_move(analysis: &Analysis, rng: &mut Rng) -> Option<Cell> {
    let best = analysis.candidates.first()?;
    // Losing moves have equal chances, but do not resist equally long.
    if analysis.is_proven && analysis.chance < 0.5 {
        return Some(best.cell);
    }
    let is_as_good = |other: &&Candidate| {
        other.is_proven == best.is_proven
            && other.chance >= best.chance - VARIED_CHANCE
            && other.visits >= best.visits / 4
    };
    let good: Vec<_> = analysis.candidates.iter().filter(is_as_good).collect();
    rng.pick(good.into_iter()).map(|candidate| candidate.cell)
}

const NODES: u64 = 40;

pub(super) struct Strong(pub(super) Net);

impl Player for Strong {
    /// It remembers nothing, so its move depends on the game and the generator alone.
    fn choose(&mut self, game: &Game, _: &Limits, rng: &mut Rng) -> Decision {
        let limits = Limits::of_nodes(NODES);
        Master::new(self.0.or(Net::Small), Parameters::STRONG).choose(game, &limits, rng)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::Level;
    use crate::rng::Seed;
    use crate::rules::PieRule;
    use crate::rules::{CellSet, Color, Position, Size};
    use crate::testing::cell;

    fn new_game(size: Size, pie_rule: PieRule) -> Game {
        Game::new(Position::empty(size, Color::Red), pie_rule)
    }

    fn played_out(mut game: Game, red: Level, blue: Level, nodes: u64, seed: u64) -> Game {
        let (mut players, mut rng) = ([red.player(), blue.player()], Rng::new(Seed(seed)));
        while game.outcome().is_none() {
            let player = &mut players[game.moves().len() % 2];
            game.play(player.choose(&game, &Limits::of_nodes(nodes), &mut rng).chosen).unwrap();
        }
        game
    }

    fn first_choice(game: &Game, seed: u64) -> Move {
        Level::Master.player().choose(game, &Limits::of_nodes(30), &mut Rng::new(Seed(seed))).chosen
    }

    #[test]
    fn it_beats_hard_as_the_second_player_without_dawdling() {
        let game =
            played_out(new_game(Size::STANDARD, PieRule::Off), Level::Hard, Level::Master, 30, 1);
        assert_eq!(game.position().winner(), Some(Color::Blue));
        assert!(game.moves().len() < 80, "{}", game.moves().len());
    }

    #[test]
    fn it_finishes_a_game_with_the_pie_rule_on_the_smallest_boards() {
        for size in Size::all().take(4) {
            let game =
                played_out(new_game(size, PieRule::On), Level::Master, Level::Master, 20_000, 1);
            // With best play, the pie rule gives the game to the second player.
            assert_eq!(game.position().winner(), Some(Color::Blue), "{size}");
        }
    }

    #[test]
    fn it_swaps_a_strong_stone_and_leaves_a_weak_one() {
        for (first, is_strong) in [("f6", true), ("a1", false), ("f1", false)] {
            let mut game = new_game(Size::STANDARD, PieRule::On);
            game.play(Move::Place(cell(first))).unwrap();
            assert_eq!(first_choice(&game, 1) == Move::Swap, is_strong, "{first}");
        }
    }

    #[test]
    fn under_the_pie_rule_it_opens_in_varied_places_away_from_the_centre() {
        let game = new_game(Size::of::<9>(), PieRule::On);
        let stones = (0..6).map(|seed| match first_choice(&game, seed) {
            Move::Place(cell) => cell,
            other => panic!("{other}"),
        });
        let stones: CellSet = stones.collect();
        let centre =
            CellSet::from(cell("e5")).neighbours(game.position().free()) | cell("e5").into();
        assert!(stones.len() > 1 && (stones & centre).is_empty(), "{stones:?}");
    }

    #[test]
    fn a_lost_opening_is_not_varied() {
        let losing = |name, visits| Candidate {
            cell: cell(name),
            chance: 0.0,
            is_proven: true,
            prior: 0.1,
            visits,
            line: Vec::new(),
        };
        let analysis = Analysis {
            chance: 0.0,
            is_proven: true,
            candidates: vec![losing("d5", 400), losing("b7", 300), losing("f1", 200)],
            nodes: 900,
        };
        for seed in 0..10 {
            assert_eq!(varied_move(&analysis, &mut Rng::new(Seed(seed))), Some(cell("d5")));
        }
    }

    #[test]
    fn a_seed_repeats_a_game_of_strong() {
        let game = |seed| {
            played_out(
                new_game(Size::of::<8>(), PieRule::On),
                Level::Strong,
                Level::Strong,
                0,
                seed,
            )
        };
        // Pinned, so that any machine that plays otherwise fails.
        let moves = Vec::from_iter(game(1).moves().iter().map(Move::to_string));
        assert_eq!(
            moves.join(" "),
            "F2 D5 E4 E5 C5 D4 C4 C6 A7 B6 A6 B5 A5 B4 A4 B2 B3 C2 C3 D2 D3 E3 E2 A8 B7 B8 C7 C8 D7 \
             D8 F7 E7 H3 E6 F5 G3 H2 G5 F6 G4 H5 H4 F3 F4"
        );
        assert_ne!(game(1), game(2));
    }
}
