//! What each command does.

use std::path::Path;
use std::time::Instant;

use super::analysis::{self, Analyzing, StreamOptions};
use super::board::ControllerBoard;
use super::server::Stream;
use super::solving::Solving;
use super::timing::Timing;
use crate::draw::hues::Ink;
use crate::draw::marks::Marks;
use crate::draw::text_board;
use crate::format::event::{Action, Event, parse_color, sgf_letter};
use crate::format::text::{printable, quoted};
use crate::limits::{Limits, StopFlag};
use crate::net::Net;
use crate::players::Player;
use crate::rng::Rng;
use crate::rules::{Color, Move, PieRule, Position, Size};
use crate::search::Analysis;
use crate::system::input::read_file;

/// The text after `=`, or after `?`.
type Reply = Result<String, String>;
type Command = fn(&mut Handler, &[&str]) -> Reply;

const COMMANDS: &[(&str, Command)] = &[
    ("best-line", |handler, arguments| handler.opinion(arguments, analysis::best_line)),
    ("boardsize", Handler::boardsize),
    ("chances", |handler, arguments| handler.opinion(arguments, analysis::chances)),
    ("clear_board", Handler::clear_board),
    ("dfpn-clear-tt", Handler::forget_proofs),
    ("dfpn-solve-state", Handler::solve),
    ("dfpn-solver-find-winning", Handler::find_winning),
    ("final_score", Handler::final_score),
    ("genmove", Handler::genmove),
    ("gogui-gfx-analyze", Handler::stream_drawings),
    ("hexgui-analyze_commands", Handler::greet_hexgui),
    ("kata-analyze", Handler::stream_lines),
    ("known_command", Handler::known_command),
    // Hex has no komi, but controllers that were made for Go send one.
    ("komi", |_, _| Ok(String::new())),
    ("list_commands", Handler::list_commands),
    ("loadsgf", Handler::loadsgf),
    ("name", |_, _| Ok("hex".to_owned())),
    ("param_dfpn", Handler::param_dfpn),
    ("param_game", Handler::param_game),
    ("play", Handler::play),
    ("play-game", Handler::play_game),
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("quit", Handler::quit),
    ("reg_genmove", Handler::reg_genmove),
    ("showboard", Handler::showboard),
    ("stop", |_, _| Ok(String::new())),
    ("time_left", Handler::time_left),
    ("time_settings", Handler::time_settings),
    ("undo", Handler::undo),
    ("vc-build", |handler, arguments| Ok(analysis::inferior_cells(&handler.to_solve(arguments)?))),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
];

const ANALYZE_COMMANDS: &[&str] = &[
    "param/Game settings/param_game",
    "param/Solver settings/param_dfpn",
    "string/Who wins/dfpn-solve-state %m",
    "plist/Winning moves/dfpn-solver-find-winning %m",
    "plist/Suggested move/reg_genmove %m",
    "string/Analyze until stopped/gogui-gfx-analyze %m",
    "pspairs/Chances of the best moves/chances %m",
    "var/Best line/best-line %m",
    "inferior/Moves not worth trying/vc-build %m",
    "string/Show board/showboard",
    "string/Final score/final_score",
];

/// A player behind the protocol. A command that fails changes nothing.
pub(crate) struct Handler {
    player: Box<dyn Player>,
    limits: Limits,
    rng: Rng,
    pie_rule: PieRule,
    board: ControllerBoard,
    pub(super) stream: Stream,
    analyzing: Analyzing,
    solving: Solving,
    timing: Timing,
    has_quit: bool,
}

impl Handler {
    pub(crate) fn new(
        player: Box<dyn Player>,
        net: &Net,
        limits: Limits,
        pie_rule: PieRule,
        rng: Rng,
        stream: Stream,
    ) -> Self {
        let board = ControllerBoard::new(Size::STANDARD);
        Self {
            player,
            limits,
            rng,
            pie_rule,
            board,
            stream,
            analyzing: Analyzing::new(net),
            solving: Solving::new(net),
            timing: Timing::default(),
            has_quit: false,
        }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(super) fn answer(&mut self, words: &[&str], stop: StopFlag) -> Reply {
        let (name, arguments) = words.split_first().ok_or("unknown command")?;
        self.limits.stop = stop;
        command(name).ok_or("unknown command")?(self, arguments)
    }

    fn known_command(&mut self, arguments: &[&str]) -> Reply {
        let [name] = exactly(arguments, "known_command NAME")?;
        Ok(command(name).is_some().to_string())
    }

    fn list_commands(&mut self, _: &[&str]) -> Reply {
        Ok(COMMANDS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("\n"))
    }

    fn quit(&mut self, _: &[&str]) -> Reply {
        self.has_quit = true;
        Ok(String::new())
    }

    fn boardsize(&mut self, arguments: &[&str]) -> Reply {
        let size = arguments.join("x").parse();
        self.board =
            ControllerBoard::new(size.map_err(|cause| format!("unacceptable size: {cause}"))?);
        self.timing.restart();
        Ok(String::new())
    }

    fn clear_board(&mut self, arguments: &[&str]) -> Reply {
        let [] = exactly(arguments, "clear_board")?;
        self.board = ControllerBoard::new(self.board.position().size());
        self.timing.restart();
        Ok(String::new())
    }

    fn param_game(&mut self, arguments: &[&str]) -> Reply {
        self.pie_rule = match arguments {
            [] => {
                return Ok(format!(
                    "\n[bool] allow_swap {}",
                    u8::from(self.pie_rule == PieRule::On)
                ));
            }
            ["allow_swap", "0"] => PieRule::Off,
            ["allow_swap", "1"] => PieRule::On,
            _ => return Err("usage: param_game allow_swap 0|1".to_owned()),
        };
        Ok(String::new())
    }

    fn time_settings(&mut self, arguments: &[&str]) -> Reply {
        self.timing.set(exactly(arguments, "time_settings MAIN BYOYOMI STONES")?)?;
        Ok(String::new())
    }

    fn time_left(&mut self, arguments: &[&str]) -> Reply {
        match arguments {
            [side, time] => self.timing.set_left(color(side)?, time, "0")?,
            [side, time, stones] => self.timing.set_left(color(side)?, time, stones)?,
            _ => return Err("usage: time_left COLOR SECONDS [STONES]".to_owned()),
        }
        Ok(String::new())
    }

    fn play(&mut self, arguments: &[&str]) -> Reply {
        let [side, text] = exactly(arguments, "play COLOR MOVE")?;
        let action = Action::parse(text).ok_or_else(|| format!("invalid move {}", quoted(text)))?;
        self.make(Event { color: color(side)?, action })?;
        Ok(String::new())
    }

    /// Clears the board, and plays the moves in turn from Black.
    fn play_game(&mut self, arguments: &[&str]) -> Reply {
        let mut board = ControllerBoard::new(self.board.position().size());
        for text in arguments {
            let action =
                Action::parse(text).ok_or_else(|| format!("invalid move {}", quoted(text)))?;
            let event = Event { color: board.position().to_move(), action };
            board.play(event).map_err(|cause| format!("illegal move: {cause}"))?;
        }
        self.board = board;
        Ok(String::new())
    }

    fn make(&mut self, event: Event) -> Result<(), String> {
        self.board.play(event).map_err(|cause| format!("illegal move: {cause}"))
    }

    fn genmove(&mut self, arguments: &[&str]) -> Reply {
        let started = Instant::now();
        let event = self.think(arguments)?;
        self.timing.charge(event.color, started.elapsed());
        self.make(event)?;
        Ok(format!("{:#}", event.action))
    }

    fn reg_genmove(&mut self, arguments: &[&str]) -> Reply {
        Ok(format!("{:#}", self.think(arguments)?.action))
    }

    fn think(&mut self, arguments: &[&str]) -> Result<Event, String> {
        let [side] = exactly(arguments, "genmove COLOR")?;
        let color = color(side)?;
        let game = self.board.game(color, self.pie_rule);
        let time = self.timing.plan(game.position()).or(self.limits.time);
        let limits = Limits { time, ..self.limits.clone() };
        let action = match game.position().winner() {
            None => self.player.choose(&game, &limits, &mut self.rng).chosen.into(),
            Some(winner) if winner != color => Move::Resign.into(),
            // Tournament scripts end a game only when the loser resigns.
            Some(_) => game.position().free().first().map_or(Action::Pass, Action::Place),
        };
        Ok(Event { color, action })
    }

    fn solve(&mut self, arguments: &[&str]) -> Reply {
        let position = self.to_solve(arguments)?;
        Ok(self
            .analyzing
            .beside(&position, &self.stream, || self.solving.winner(&position, &self.limits)))
    }

    fn find_winning(&mut self, arguments: &[&str]) -> Reply {
        let position = self.to_solve(arguments)?;
        Ok(self.analyzing.beside(&position, &self.stream, || {
            self.solving.winning_moves(&position, &self.limits)
        }))
    }

    /// Only HexGui asks this, so from now on searches are drawn.
    fn greet_hexgui(&mut self, _: &[&str]) -> Reply {
        self.stream.set_drawing(true);
        Ok(ANALYZE_COMMANDS.join("\n"))
    }

    fn param_dfpn(&mut self, arguments: &[&str]) -> Reply {
        let ["use_guifx", switch @ ("0" | "1")] = arguments else {
            return self.solving.param(arguments);
        };
        self.stream.set_drawing(*switch == "1");
        Ok(String::new())
    }

    fn opinion(&mut self, arguments: &[&str], words: fn(&Analysis) -> String) -> Reply {
        let position = self.to_solve(arguments)?;
        Ok(words(
            &self
                .analyzing
                .search(&position, &self.limits, |so_far| self.stream.draw_if_wanted(so_far)),
        ))
    }

    fn stream_drawings(&mut self, arguments: &[&str]) -> Reply {
        let position = self.to_solve(arguments)?;
        let draw = |analysis: &Analysis| self.stream.draw(analysis);
        let options = StreamOptions::every_snapshot(&position);
        Ok(analysis::chances(&self.analyzing.stream(&position, &self.limits, options, draw)))
    }

    fn stream_lines(&mut self, arguments: &[&str]) -> Reply {
        let (side, rest) = arguments.split_at(usize::from(
            arguments.first().is_some_and(|word| parse_color(word).is_some()),
        ));
        let position = self.to_solve(side)?;
        let options = StreamOptions::parse(rest, &position)
            .ok_or("usage: kata-analyze [COLOR] [CENTISECONDS] [KEY VALUE]...")?;
        self.stream.begin_reply().map_err(|cause| cause.to_string())?;
        self.analyzing
            .stream(&position, &self.limits, options, |analysis| self.stream.write_info(analysis));
        Ok(String::new())
    }

    fn to_solve(&self, arguments: &[&str]) -> Result<Position, String> {
        let mover = match arguments {
            [] => self.board.position().to_move(),
            [side] => color(side)?,
            _ => return Err("name only the color to move".to_owned()),
        };
        Ok(*self.board.game(mover, PieRule::Off).position())
    }

    fn forget_proofs(&mut self, _: &[&str]) -> Reply {
        self.solving.forget();
        Ok(String::new())
    }

    fn undo(&mut self, arguments: &[&str]) -> Reply {
        let [] = exactly(arguments, "undo")?;
        self.board.undo().ok_or("cannot undo")?;
        Ok(String::new())
    }

    fn showboard(&mut self, _: &[&str]) -> Reply {
        let board = text_board::draw(self.board.position(), &Marks::default(), Ink::Plain);
        Ok(format!("\n{board}"))
    }

    fn final_score(&mut self, _: &[&str]) -> Reply {
        let winner = self.board.winner().ok_or("cannot score: nobody has won")?;
        Ok(format!("{}+", sgf_letter(winner)))
    }

    /// As in Go, a move number means the position before that move.
    fn loadsgf(&mut self, arguments: &[&str]) -> Reply {
        let number = arguments
            .split_last()
            .and_then(|(last, rest)| last.parse::<usize>().ok().filter(|_| !rest.is_empty()));
        let name = arguments[..arguments.len() - usize::from(number.is_some())].join(" ");
        let failed = |cause: String| format!("cannot load file: {}", printable(&cause));
        let bytes = read_file(Path::new(name.trim_matches('"')))
            .map_err(|cause| failed(cause.to_string()))?;
        let first = crate::format::read(&bytes, self.board.position().size()).next();
        let record = first.ok_or("cannot load file")?.map_err(|cause| failed(cause.to_string()))?;
        self.board = match number {
            Some(number) => ControllerBoard::of_record(
                &record.with_later_moves().truncated(number.saturating_sub(1)),
            ),
            None => ControllerBoard::of_record(&record),
        };
        Ok(String::new())
    }
}

fn command(name: &str) -> Option<Command> {
    let (_, command) = COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(*command)
}

fn exactly<'a, const N: usize>(arguments: &[&'a str], usage: &str) -> Result<[&'a str; N], String> {
    arguments.try_into().map_err(|_| format!("usage: {usage}"))
}

fn color(text: &str) -> Result<Color, String> {
    parse_color(text).ok_or_else(|| format!("invalid color {}: use black or white", quoted(text)))
}
