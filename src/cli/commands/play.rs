use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::cli::app::App;
use crate::cli::args::{BadUsage, SessionArgs, ThinkingArgs, level, role, turn};
use crate::cli::game_source::{GAME_HELP, PartArgs};
use crate::players::Level;
use crate::rules::{Color, Game, PieRule, Size};
use crate::session::{JobRunner, setup};
use crate::store::settings::{GameSettings, Role, Turn};
use crate::store::{Name, Seat};
use crate::ui::terminal::reclaim_keyboard;

#[derive(Args)]
#[command(after_help = "Examples:\n  hex play --size 7 --difficulty medium --role blue\n  \
    hex play --two-players --pie --name Ada --opponent Ben\n  hex play --from game.sgf --move 12")]
pub(in crate::cli) struct Play {
    #[command(flatten)]
    new_game: NewGame,
    /// Go on with the latest unfinished game
    #[arg(long, conflicts_with_all = ["NewGame", "PartArgs", "move_time"])]
    resume: bool,
    #[command(flatten)]
    part: PartArgs,
    #[command(flatten)]
    thinking: ThinkingArgs,
    #[command(flatten)]
    session: SessionArgs,
}

#[derive(Args)]
struct NewGame {
    /// The board size, from 2 to 19 [default: 5]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// The computer's level [default: hard]
    #[arg(long, value_name = "LEVEL", value_parser = level(), ignore_case = true)]
    difficulty: Option<Level>,
    /// Your colour: Red joins north to south, Blue west to east [default: red]
    #[arg(long, value_parser = role(), ignore_case = true)]
    role: Option<Role>,
    /// Whether you open [default: first]
    #[arg(long, value_parser = turn(), ignore_case = true, conflicts_with = "from")]
    turn: Option<Turn>,
    /// Let the second player swap the first stone
    #[arg(long)]
    pie: bool,
    /// Play against a friend at this keyboard
    #[arg(long, conflicts_with = "difficulty")]
    two_players: bool,
    /// The friend's name [default: Guest]
    #[arg(long, value_name = "NAME", requires = "two_players")]
    opponent: Option<Name>,
    #[arg(long, value_name = "GAME", help = format!("Play on from here, as the side to move. {GAME_HELP}"))]
    from: Option<OsString>,
}

impl Play {
    pub(super) fn run(self) -> Result<()> {
        let from = match &self.new_game.from {
            Some(source) => Some(self.starting_point(source)?),
            None if self.part.game_number.is_none() && self.part.move_number.is_none() => None,
            None => bail!(BadUsage("--game and --move go with --from GAME".to_owned())),
        };
        let settings = self.settings(from.as_ref());
        let input = self.new_game.from.as_deref().map(Path::new);
        let runner = JobRunner::new(self.thinking.threads.count(), self.thinking.net.load()?);
        let mut app = App::new(self.session, runner, input)?;
        let game = if self.resume {
            let latest = setup::resume_latest(&mut app.context);
            app.front_end.show_events(&mut app.context)?;
            latest.context("there is no unfinished game to resume")?
        } else {
            let opponent = match self.new_game.two_players {
                true => Seat::Person(self.new_game.opponent.unwrap_or_else(Name::guest)),
                false => Seat::Computer(settings.level),
            };
            setup::new_game(&mut app.context, &settings, opponent, from)
        };
        app.front_end.run_single_game(game, &mut app.context)
    }

    fn starting_point(&self, source: &OsStr) -> Result<Game> {
        let record = self.part.load(source, self.new_game.size)?.announced();
        if source == "-" {
            reclaim_keyboard();
        }
        match (record.outcome(), record.move_count()) {
            (None, _) => Ok(record.to_game(PieRule::from(self.new_game.pie))),
            (Some(end), 0) => bail!(
                "{} has already won here, and --move has no earlier move to go to",
                end.winner
            ),
            (Some(end), moves) => {
                bail!(
                    "this game is over: {} won. Go back with --move N, where N is under {moves}",
                    end.winner
                )
            }
        }
    }

    fn settings(&self, from: Option<&Game>) -> GameSettings {
        let (usual, flags) = (GameSettings::default(), &self.new_game);
        let blue_to_move = from.is_some_and(|game| game.position().to_move() == Color::Blue);
        GameSettings {
            size: flags.size.unwrap_or(usual.size),
            level: flags.difficulty.unwrap_or(usual.level),
            role: flags.role.unwrap_or(if blue_to_move { Role::Blue } else { usual.role }),
            turn: flags.turn.unwrap_or(usual.turn),
            pie_rule: flags.pie.into(),
            move_time: self.thinking.move_time,
        }
    }
}
