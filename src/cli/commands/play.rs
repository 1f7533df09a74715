use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::cli::app::App;
use crate::cli::args::{
    BadUsage, DifficultyArg, SessionArgs, ThinkingArgs, difficulty, role, turn,
};
use crate::cli::game_source::{GAME_HELP, PartArgs};
use crate::format::Record;
use crate::rules::clocks::TimeControl;
use crate::rules::handicap::Handicap;
use crate::rules::{Color, Game, PieRule, Size};
use crate::session::JobRunner;
use crate::session::play::setup::Against;
use crate::session::play::{correspondence, setup};
use crate::store::settings::{GameSettings, Role, Turn};
use crate::store::{Difficulty, Name, Pace, Seat};
use crate::ui::NO_ENGINE;
use crate::ui::terminal::reclaim_keyboard;

#[derive(Args)]
#[command(
    after_help = "On a terminal, the size, opponent, colour and turn are those that the menu remembers, unless \
    flags say otherwise.\n\nExamples:\n  hex play --size 7 --difficulty medium --role blue\n  \
    hex play --two-players --pie --name Ada --opponent Ben\n  hex play --from game.sgf --move 12\n  \
    hex play --size 11 --clock 5+3 --handicap 2\n  hex play --remote --size 11 --pie --opponent Ben"
)]
pub(in crate::cli) struct Play {
    #[command(flatten)]
    new_game: NewGame,
    /// Go on with the latest unfinished game
    #[arg(long, conflicts_with_all = ["NewGame", "PartArgs", "move_time"])]
    resume: bool,
    /// The computer's level: beginner, easy, medium, hard, strong or master; rank-1 to rank-20; auto,
    /// for the rank that matches you; gtp:COMMAND for an outside engine, or engine for the one in
    /// the settings [default: hard]
    #[arg(long, value_name = "LEVEL", value_parser = difficulty(), hide_possible_values = true)]
    #[arg(conflicts_with = "friend")]
    difficulty: Option<DifficultyArg>,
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
    /// Your colour: Red joins north to south, Blue west to east [default: red]
    #[arg(long, value_parser = role(), ignore_case = true)]
    role: Option<Role>,
    /// Whether you open [default: first]
    #[arg(long, value_parser = turn(), ignore_case = true, conflicts_with = "from")]
    turn: Option<Turn>,
    /// Let the second player swap the first stone
    #[arg(long)]
    pie: bool,
    /// Play with clocks: minutes each, and seconds added a move, like 5+3
    #[arg(long, value_name = "M+S", conflicts_with = "move_time")]
    clock: Option<TimeControl>,
    /// Start with N stones of your own on the board; the game is unranked
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "pie"])]
    handicap: Option<Handicap>,
    /// Have a coach show each serious mistake, and offer the move back; the game is unranked
    #[arg(long, conflicts_with_all = ["clock", "handicap", "remote"])]
    coach: bool,
    /// Play against a friend at this keyboard
    #[arg(long, group = "friend")]
    two_players: bool,
    /// Play a friend who is elsewhere: start a game, or answer their LINK, and get a link to send
    #[arg(long, value_name = "LINK", group = "friend", conflicts_with_all = ["from", "clock", "handicap"])]
    remote: Option<Option<OsString>>,
    /// The friend's name [default: Guest, or Friend]
    #[arg(long, value_name = "NAME", requires = "friend")]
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
        let link = self.new_game.remote.as_ref().and_then(Option::as_deref);
        let link = link.map(|source| self.load(source)).transpose()?.map(Record::with_later_moves);
        let command = self.difficulty.as_ref().and_then(|given| given.1.clone());
        if self.resume && self.difficulty.as_ref().is_some_and(|it| it.0 != Difficulty::Engine) {
            bail!(BadUsage("with --resume, --difficulty can only give an engine's command".into()));
        }
        let (runner, net) =
            (JobRunner::new(self.thinking.threads.count()), self.thinking.net.load()?);
        let input = self.new_game.from.as_deref().map(Path::new);
        let mut app = App::new(self.session.clone(), runner, input)?.with_net(net);
        app.context.engine = command.or(app.context.engine.take());
        let settings = self.settings(app.remembered, from.as_ref());
        let most = Handicap::most_on(settings.size);
        if settings.handicap > most {
            bail!(BadUsage(format!("the most handicap stones on {} is {most}", settings.size)));
        }
        let game = if self.resume {
            let latest = setup::resume_latest(&mut app.context);
            app.front_end.show_events(&mut app.context)?;
            latest?
        } else if let Some(link) = link {
            correspondence::receive(
                &mut app.context,
                &link,
                settings.pie_rule,
                self.new_game.opponent,
            )
            .context("cannot play on from that link")?
        } else if self.new_game.remote.is_some() {
            correspondence::invite(&mut app.context, &settings, self.new_game.opponent)
        } else {
            let against = match self.new_game.two_players {
                true => {
                    Against::Seat(Seat::Person(self.new_game.opponent.unwrap_or_else(Name::guest)))
                }
                false => Against::Computer(settings.difficulty),
            };
            let game = setup::new_game(&mut app.context, &settings, against, from);
            if self.new_game.coach { game.coached() } else { game }
        };
        ensure!(!game.lacks_engine(&app.context), NO_ENGINE);
        app.front_end.run_single_game(game, &mut app.context)
    }

    fn load(&self, source: &OsStr) -> Result<Record> {
        let record = self.part.load(source, self.new_game.size)?.announced();
        if source == "-" {
            reclaim_keyboard();
        }
        Ok(record)
    }

    fn starting_point(&self, source: &OsStr) -> Result<Game> {
        let record = self.load(source)?;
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

    fn settings(&self, usual: GameSettings, from: Option<&Game>) -> GameSettings {
        let flags = &self.new_game;
        let to_move = from.map(|game| match game.position().to_move() {
            Color::Red => Role::Red,
            Color::Blue => Role::Blue,
        });
        GameSettings {
            size: flags.size.unwrap_or(usual.size),
            difficulty: self.difficulty.as_ref().map_or(usual.difficulty, |given| given.0),
            role: flags.role.or(to_move).unwrap_or(usual.role),
            turn: flags.turn.unwrap_or(if from.is_some() { Turn::First } else { usual.turn }),
            pie_rule: flags.pie.into(),
            pace: Pace { move_time: self.thinking.move_time, clock: flags.clock },
            handicap: flags.handicap.unwrap_or_default(),
        }
    }
}
