//! One game at the keyboard, from its first picture to its result.

pub(super) mod export;
mod prompt;
pub(super) mod setup;

use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::Timestamp;

pub(super) use self::prompt::{refuse_cell, refuse_move};
use super::menu::levels::strategy;
use super::session::Session;
use crate::draw::marks::{Marks, banner, edge_names};
use crate::limits::Limits;
use crate::players::{Level, Player};
use crate::rng::Rng;
use crate::rules::{Color, Move, Outcome};
use crate::store::{GameFile, SavedGame, Seat, Unranked, scores};
use crate::ui::output::{green, yellow};

/// The original's pause before a reply.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(500);

/// A game, with its file if it already has one.
pub(super) struct Sitting {
    pub(super) saved: SavedGame,
    pub(super) file: Option<GameFile>,
}

impl From<SavedGame> for Sitting {
    fn from(saved: SavedGame) -> Self {
        Self { saved, file: None }
    }
}

/// Plays until the game ends or is left, and returns it as it then stands.
pub(super) fn play(session: &mut Session, Sitting { saved, file }: Sitting) -> Result<SavedGame> {
    let mut table = Table { session, is_on_disk: file.is_some(), saved, file, opponent: None };
    table.introduce()?;
    table.show()?;
    while table.saved.game.outcome().is_none() {
        if let Seat::Computer(level) = table.saved.seats[table.to_move()] {
            table.computer_turn(level)?;
        } else if table.person_turn()?.is_break() {
            break;
        }
    }
    table.conclude()?;
    Ok(table.saved)
}

struct Table<'a> {
    session: &'a mut Session,
    saved: SavedGame,
    file: Option<GameFile>,
    is_on_disk: bool,
    opponent: Option<Box<dyn Player>>,
}

impl Table<'_> {
    fn to_move(&self) -> Color {
        self.saved.game.position().to_move()
    }

    fn marks(&self) -> Marks {
        Marks::of_record(&self.saved.record())
    }

    fn show(&mut self) -> Result<()> {
        self.session.show(self.saved.game.position(), &self.marks())
    }

    fn introduce(&mut self) -> Result<()> {
        let position = *self.saved.game.position();
        let verb = if self.is_on_disk { "Resuming" } else { "Starting" };
        let goal = |color| edge_names(color).map(str::to_uppercase).join(" to ");
        let (opening, goals) = match self.saved.against_computer() {
            Some((_, color, level)) => (
                format!("using {}", strategy(level)),
                vec![format!(
                    "You are {}. Your goal is to CONNECT {}.",
                    shouted(color),
                    goal(color)
                )],
            ),
            None => (
                "with two players".to_owned(),
                Vec::from(Color::ALL.map(|color| {
                    format!(
                        "{} is {}, to CONNECT {}.",
                        self.saved.seats[color],
                        shouted(color),
                        goal(color)
                    )
                })),
            ),
        };
        say!("{verb} on {} Board {opening}.", position.size())?;
        if let Some((name, ..)) =
            self.saved.against_computer().filter(|(name, ..)| **name != self.session.name)
        {
            say!("This is {name}'s game.")?;
        }
        self.session.open_picture(&position, &self.marks())?;
        say!("{}", yellow(goals.join("\n")))?;
        say!("{}", yellow("Enter your moves by specifying coordinates (e.g., A1, B3)."))?;
        say!(
            "{} Type help for commands and rules.",
            yellow("Press Ctrl+D if you wish to exit early.")
        )?;
        match self.saved.unranked {
            Some(Unranked::TwoPlayers) | None => Ok(()),
            Some(reason) => say!("This game is unranked: {reason}."),
        }
    }

    fn computer_turn(&mut self, level: Level) -> Result<()> {
        say!("\nAI ({}) is thinking...", shouted(self.to_move()))?;
        let started = Instant::now();
        let game = &self.saved.game;
        let limits = Limits { time: Some(self.saved.move_time.0), ..self.session.limits() };
        // A generator for each move, so that a resumed game goes on as it would have.
        let mut rng = Rng::new(self.saved.seed.branch(game.moves().len()));
        let opponent = self.opponent.get_or_insert_with(|| level.player());
        let chosen = opponent.choose(game, &limits, &mut rng).chosen;
        self.session.terminal.pause(SHORTEST_THOUGHT.saturating_sub(started.elapsed()));
        self.saved.game.play(chosen)?;
        self.save();
        match chosen {
            Move::Place(cell) => say!("AI claims cell {cell}.")?,
            Move::Swap => say!("AI swaps: {}", self.swap_report())?,
            Move::Resign => say!("AI resigns.")?,
        }
        self.show()
    }

    /// Describes the swap that was just played.
    fn swap_report(&self) -> String {
        let (first, stones) = (self.to_move(), self.saved.game.position().occupied());
        let report = stones.first().map(|cell| {
            format!(
                "{first}'s {} becomes {}'s {cell}, and {first} moves again.",
                cell.mirrored(),
                !first
            )
        });
        report.unwrap_or_default()
    }

    /// Comes before a move is shown, so that whatever a player has seen is on disk.
    fn save(&mut self) {
        self.saved.last_played = Timestamp::now();
        let new_file = || self.session.store.games.new_file(self.saved.started);
        let result = self.file.get_or_insert_with(new_file).save(&self.saved);
        self.is_on_disk = self.session.stored(result);
    }

    /// Saves the game as unranked, and says so if it was not already.
    fn unrank(&mut self, reason: Unranked) -> Result<()> {
        let is_news = self.saved.unranked.is_none();
        self.saved.unranked.get_or_insert(reason);
        self.save();
        if is_news {
            say!("This game is now unranked: {reason}.")?;
        }
        Ok(())
    }

    fn conclude(&mut self) -> Result<()> {
        match self.saved.game.outcome() {
            Some(outcome) => {
                let rule = "=".repeat(40);
                say!("\n{rule}\n {} \n{rule}", green(banner(outcome)))?;
                self.report_points(outcome)?;
            }
            None if self.is_on_disk => {
                say!("Saved. To go on: Resume Game in the menu, or hex play --resume.")?;
            }
            None => {}
        }
        say!("\n{}", green("Game Over!"))
    }

    fn report_points(&mut self, Outcome { winner, .. }: Outcome) -> Result<()> {
        let Some((name, color, level)) = self.saved.against_computer() else {
            return say!("{} wins.", self.saved.seats[winner]);
        };
        if color != winner || !self.is_on_disk {
            Ok(())
        } else if let Some(reason) = self.saved.unranked {
            say!("No points for an unranked game: {reason}.")
        } else if scores::is_repeat(&self.saved, &self.session.saved_games()) {
            say!("No new points: you have won this very game before.")
        } else {
            say!("{name} earns {} points for beating {level}.", scores::points(level))
        }
    }
}

fn shouted(color: Color) -> String {
    color.to_string().to_uppercase()
}
