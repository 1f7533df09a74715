//! A person's turn: the move prompt and its commands.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{Table, export, shouted};
use crate::coach::hint::{Hint, hint};
use crate::draw::marks::Tint;
use crate::draw::text_board::side_style;
use crate::rng::Rng;
use crate::rules::{IllegalMove, Move, Size};
use crate::store::{Seat, Unranked};
use crate::ui::output::{paragraph, print, red};

const HELP: &str = "\
Take turns to claim one free cell. Red wins by joining the north and south edges
with a chain of touching cells, and Blue by joining west and east. A corner
belongs to both of its edges. Stones never move, and a game cannot be drawn.

  C3          claim that cell: column letter, then row number
  swap        under the pie rule, take the first stone as yours, mirrored
  undo        go back to your previous turn          } these make
  hint        show a good move, and why              } the game
  explain     show bridges and safe connections      } unranked
  save FILE   write the game as SGF, or as a picture if FILE ends in .svg
  link        print a HexWorld link to the game
  resign      give up; it counts as a loss
  quit        leave, and resume later (Ctrl+D does the same)
";

impl Table<'_> {
    /// Asks until the game has changed, or breaks if the person leaves.
    pub(super) fn person_turn(&mut self) -> Result<ControlFlow<()>> {
        loop {
            let Some(line) = self.ask_for_move()? else {
                return Ok(ControlFlow::Break(()));
            };
            let changed = match export::split_command(&line) {
                (word, "") if ["quit", "q", "exit"].contains(&&*word) => {
                    return Ok(ControlFlow::Break(()));
                }
                (word, "") if word == "help" || word == "?" => print(HELP).map(|()| false),
                (word, "") if word == "undo" => self.undo(),
                (word, "") if word == "hint" => self.hint().map(|()| false),
                (word, "") if word == "explain" => self.explain().map(|()| false),
                (word, "") if word == "swap" => self.attempt(Move::Swap),
                (word, "") if word == "resign" => self.attempt(Move::Resign),
                (word, "") if word == "link" => export::link(&self.saved.record()).map(|()| false),
                (word, file) if word == "save" => {
                    export::save(&self.saved.record(), file).map(|()| false)
                }
                _ => match line.parse() {
                    Ok(cell) => self.attempt(Move::Place(cell)),
                    Err(_) => refuse_cell(self.saved.game.position().size()).map(|()| false),
                },
            };
            if changed? {
                self.show()?;
                return Ok(ControlFlow::Continue(()));
            }
        }
    }

    fn ask_for_move(&mut self) -> Result<Option<String>> {
        let (game, color) = (&self.saved.game, self.to_move());
        say!()?;
        if let Some(stone) = game.position().swappable().filter(|_| game.can_swap()) {
            let place = match stone.mirrored() {
                mirrored if mirrored == stone => String::new(),
                mirrored => format!(", mirrored to {mirrored}"),
            };
            say!("Pie rule: type swap to take {stone} as your own stone{place}, or play on.")?;
        }
        if self.saved.against_computer().is_none() {
            say!("{} to move.", self.saved.seats[color])?;
        }
        let side = side_style(color).apply_to(shouted(color));
        self.session
            .terminal
            .ask(&format!("{side}'s turn! Enter cell coordinate (e.g., 'A1' or 'C3') > "))
    }

    /// Whether the move was legal.
    fn attempt(&mut self, chosen: Move) -> Result<bool> {
        match self.saved.game.play(chosen) {
            Ok(()) => {
                self.save();
                if chosen == Move::Swap {
                    say!("{}", self.swap_report())?;
                }
                return Ok(true);
            }
            Err(cause) => refuse_move(cause)?,
        }
        Ok(false)
    }

    fn hint(&mut self) -> Result<()> {
        self.unrank(Unranked::Help)?;
        let (game, mut marks) = (&self.saved.game, self.marks());
        let Some(Hint { advice, text }) =
            hint(game, &self.session.limits(), &mut Rng::new(self.saved.seed))
        else {
            return Ok(());
        };
        if let Move::Place(cell) = advice {
            marks = marks.with_area(cell.into(), Tint::Good, "hint");
        }
        marks.heading.remark.clone_from(&text);
        self.session.show(game.position(), &marks)?;
        paragraph(&text)
    }

    fn explain(&mut self) -> Result<()> {
        self.unrank(Unranked::Help)?;
        self.session.explain(self.saved.game.position(), self.marks())
    }

    /// Takes back the last move that a person made, with any reply. Returns whether there was one.
    fn undo(&mut self) -> Result<bool> {
        let turns = self.saved.game.turns().enumerate();
        let by_people =
            turns.filter(|&(_, (color, _))| matches!(self.saved.seats[color], Seat::Person(_)));
        let Some((kept, _)) = by_people.last() else {
            say!("There is no move of yours to undo.")?;
            return Ok(false);
        };
        let undone: Vec<String> =
            self.saved.game.moves()[kept..].iter().map(Move::to_string).collect();
        for _ in &undone {
            self.saved.game.undo();
        }
        self.unrank(Unranked::Undo)?;
        say!("Took back {}.", undone.join(" and "))?;
        Ok(true)
    }
}

pub(in crate::cli) fn refuse_cell(size: Size) -> Result<()> {
    say!("{}", red("Invalid input! Coordinate not found on board."))?;
    say!(
        "This board has A1 to {}: a column letter, then a row number. Or type help.",
        size.last_cell()
    )
}

pub(in crate::cli) fn refuse_move(cause: IllegalMove) -> Result<()> {
    match cause {
        IllegalMove::OffBoard(_, size) => refuse_cell(size),
        IllegalMove::Occupied(cell) => {
            say!("{}", red(format!("Invalid move! Cell {cell} is already occupied.")))
        }
        _ => say!("{}", red(format!("Invalid move: {cause}."))),
    }
}
