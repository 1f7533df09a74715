//! The prompt at which a learner works through a won position.

use anyhow::Result;

use crate::cli::play::{refuse_cell, refuse_move};
use crate::cli::session::Session;
use crate::coach::drill::{Drill, Refutation};
use crate::draw::marks::{Marks, Tint};
use crate::rules::Cell;
use crate::ui::output::{green, paragraph, print, red};

const HELP: &str = "  C3        try that cell
  explain   show the bridges and safe edge connections
  hint      show the answer
  skip      go on to what is next
  quit      leave (Ctrl+D does the same)
";

/// How a turn at the prompt ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Done,
    Skipped,
    Quit,
}

pub(super) struct Exercise<'a> {
    session: &'a mut Session,
    drill: Drill,
    /// The picture's caption.
    title: String,
    /// Whether there has been a wrong try, or help.
    pub(super) has_slipped: bool,
}

impl<'a> Exercise<'a> {
    pub(super) fn new(session: &'a mut Session, drill: Drill, title: String) -> Self {
        Self { session, drill, title, has_slipped: false }
    }

    pub(super) fn session(&mut self) -> &mut Session {
        self.session
    }

    fn marks(&self) -> Marks {
        let mut marks = Marks::of_position(self.drill.position());
        marks.last_move = self.drill.last_move();
        marks.heading.note.clone_from(&self.title);
        marks
    }

    pub(super) fn show(&mut self) -> Result<()> {
        self.session.show(self.drill.position(), &self.marks())
    }

    /// Asks until the learner plays a move that keeps the win.
    pub(super) fn find_move(&mut self) -> Result<Turn> {
        loop {
            let position = *self.drill.position();
            let prompt =
                format!("You are {}. Your move (or hint, skip, quit) > ", position.to_move());
            let Some(line) = self.session.terminal.ask(&prompt)? else {
                return Ok(Turn::Quit);
            };
            match (&*line.to_lowercase(), line.parse::<Cell>()) {
                ("quit" | "q" | "exit", _) => return Ok(Turn::Quit),
                ("skip", _) => return Ok(Turn::Skipped),
                ("help" | "?", _) => print(HELP)?,
                ("hint", _) => {
                    let marks =
                        self.marks().with_area(self.drill.winning_moves(), Tint::Good, "wins");
                    self.has_slipped = true;
                    self.session.show(&position, &marks)?;
                }
                ("explain", _) => {
                    self.has_slipped = true;
                    self.session.explain(&position, self.marks())?;
                }
                (_, Ok(cell)) => match self.drill.attempt(cell) {
                    Ok(None) => return Ok(Turn::Done),
                    Ok(Some(refutation)) => self.refute(cell, &refutation)?,
                    Err(cause) => refuse_move(cause)?,
                },
                (_, Err(_)) => refuse_cell(position.size())?,
            }
        }
    }

    /// Shows the refutation over the position as it stands, in which the learner tries again.
    fn refute(&mut self, tried: Cell, refutation: &Refutation) -> Result<()> {
        self.has_slipped = true;
        let reply = refutation.line.iter().copied().take(1).collect();
        let mut marks = (self.marks().with_area(tried.into(), Tint::Bad, "your try")).with_area(
            reply,
            Tint::Urgent,
            "the answer to it",
        );
        marks.heading.remark = refutation.describe(tried);
        self.session.show(self.drill.position(), &marks)?;
        paragraph(&format!("{} Try again.", red(&marks.heading.remark)))
    }

    /// After a right move: the program resists until the learner's chain is complete.
    pub(super) fn play_out(&mut self) -> Result<Turn> {
        while let Some(cell) = self.drill.resist() {
            self.show()?;
            say!("{} {} answers {cell}.", green("Good."), !self.drill.position().to_move())?;
            match self.find_move()? {
                Turn::Done => {}
                other => return Ok(other),
            }
        }
        self.show()?;
        say!("{}", green("Connected. You win!"))?;
        Ok(Turn::Done)
    }
}
