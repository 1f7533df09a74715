//! `hex solve`.

mod checkpoint;
mod connect;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};

use crate::budget::Budget;
use crate::cli::args::{BadUsage, ForceArg, NetArg, OutputFile, ThreadsArg, count_up_to};
use crate::cli::game_source::GameArgs;
use crate::cli::game_source::Help;
use crate::cli::json::{cell_names, color_name};
use crate::draw::diagram::Diagram;
use crate::draw::hues::Ink;
use crate::draw::marks::{Marks, Tint};
use crate::format::Record;
use crate::format::text::counted;
use crate::limits::{Limits, TimeLimit};
use crate::rules::{Cell, CellSet, Position, Size};
use crate::solver::local::Request;
use crate::solver::{Progress, Solution, Solver, SolverOn};
use crate::system::interrupt;
use crate::ui::output::{self, note, paragraph};
use crate::ui::progress;

const MEGABYTE: usize = 1_000_000;
/// The code, the network and the patterns.
const PROGRAM_BYTES: usize = 13 * MEGABYTE;
/// A search that ends sooner gives its results only once, at the end.
const QUIET_TIME: Duration = Duration::from_secs(1);

#[derive(Args)]
#[command(after_help = "With --size and no GAME, the board is empty. The pie rule is not \
    considered. Solving unranks an unfinished game, so such a game must be named, or agreed to.\n\
    \nExamples:\n  hex solve --size 6 --all -o openings.svg\n  \
    hex solve \"d4 c5\" --size 7\n  hex solve game.sgf --move 40 --time 10 --json\n  \
    hex solve game.sgf --move 20 --connect g9 south")]
pub(in crate::cli) struct Solve {
    #[command(flatten)]
    game: GameArgs,
    /// Find every winning move
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    connect: connect::ConnectArgs,
    /// Keep the work in FILE, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Report what is proven after this long; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    time: TimeLimit,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    net: NetArg,
    /// The most memory to take
    #[arg(long, value_name = "MB", default_value = "512", value_parser = count_up_to::<1_000_000>)]
    memory: NonZeroUsize,
    /// Also draw the result in FILE: .svg, .png or .txt
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(super) fn run(self) -> Result<()> {
        self.game.refuse_as_output(self.output.as_deref())?;
        let output = OutputFile::check(self.output.as_deref(), Some("txt"), &self.force)?;
        let net = self.net.load()?;
        let (record, help) = self.game.load_or_empty_board()?;
        let request = self.connect.request(record.position())?;
        if self.checkpoint.is_some() && request.is_some_and(|request| request.within.is_none()) {
            bail!(BadUsage("a checkpoint holds for one region, so give --within too".to_owned()));
        }
        let (threads, table_bytes) = self.share_memory(record.size());
        let limits = Limits {
            time: self.time.0,
            threads,
            stop: interrupt::stop_flag(),
            ..Limits::default()
        };
        let marks = match request {
            Some(request) => self.answer_locally(request, &record, table_bytes, &limits, help)?,
            None => {
                let solver = Solver::with_memory(table_bytes).guided_by(&net);
                let report = self.search(solver, record.position(), &limits, help)?;
                let marks = report.marks(&record);
                match self.json {
                    true => say!("{:#}", report.json())?,
                    false => report.print(&marks)?,
                }
                marks
            }
        };
        if let Some(output) = output {
            output.write(&output.format.render(
                &record,
                &marks,
                &Diagram::default(),
                Ink::Plain,
            )?)?;
        }
        if limits.stop.is_raised() {
            bail!(interrupt::Stopped);
        }
        Ok(())
    }

    /// Prints the answer, and returns the marks for its picture.
    fn answer_locally(
        &self,
        request: Request,
        record: &Record,
        table_bytes: usize,
        limits: &Limits,
        help: Help,
    ) -> Result<Marks> {
        let (budget, spinner) = (Budget::new(limits), progress::spinner());
        spinner.enable_steady_tick(QUIET_TIME / 4);
        let answer = match request.within {
            // Two regions are in hand at a time.
            None => help.give().map(|()| request.answer(table_bytes / 2, &budget)),
            Some(region) => {
                let solver = &mut *request.question.solver(region, table_bytes);
                checkpoint::run(
                    self.checkpoint.as_deref(),
                    solver,
                    &budget,
                    help,
                    |solver, limits| {
                        let turn = Budget::new(limits);
                        let answer = request.answer_by(region, solver, &turn);
                        budget.count(turn.nodes());
                        (answer, !turn.is_spent())
                    },
                )
            }
        };
        spinner.finish_and_clear();
        let answer = answer?;
        let marks = answer.draw(Marks::of_record(record));
        match self.json {
            true => say!("{:#}", connect::json(&answer, &budget))?,
            false => connect::print(&answer, &marks)?,
        }
        Ok(answer.with_replies(marks))
    }

    fn search(
        &self,
        mut solver: Solver,
        position: Position,
        limits: &Limits,
        help: Help,
    ) -> Result<Report> {
        let (spinner, all) = (progress::spinner(), self.all);
        let shown = spinner.clone();
        let mut announced = CellSet::EMPTY;
        solver.on_progress(move |progress| {
            if all && progress.elapsed >= QUIET_TIME {
                shown.suspend(|| announce(progress, &mut announced));
            }
            shown.set_message(status(&position, progress, all));
            shown.tick();
        });
        let (mut work, budget) = (SolverOn(solver, position.size()), Budget::new(limits));
        let file = self.checkpoint.as_deref();
        let solution =
            checkpoint::run(file, &mut work, &budget, help, |SolverOn(solver, _), limits| {
                let solution = match all {
                    true => solver.solve_every_move(&position, limits),
                    false => solver.solve(&position, limits),
                };
                budget.count(solution.nodes);
                let is_sorted =
                    (position.free() - solution.winning_moves - solution.losing_moves).is_empty();
                let is_done =
                    solution.winner.is_some() && (!all || is_sorted || position.winner().is_some());
                (Solution { nodes: budget.nodes(), ..solution }, is_done)
            })?;
        let elapsed = budget.elapsed();
        let time_left =
            Limits { time: limits.time.map(|time| time.saturating_sub(elapsed)), ..limits.clone() };
        // The line must begin with the move that is reported, so it is sought from after that.
        let mut line = Vec::from_iter(solution.best_move);
        if let Some(after) = solution.best_move.and_then(|cell| position.play(cell).ok()) {
            line.extend(work.0.main_line(&after, &time_left));
        }
        spinner.finish_and_clear();
        Ok(Report { position, solution, line, elapsed, all })
    }

    /// The threads, and the bytes left for the table. The limit is for the whole process, so the
    /// program and each thread's working space come first, and those may take half.
    fn share_memory(&self, size: Size) -> (NonZeroUsize, usize) {
        let limit = self.memory.get().saturating_mul(MEGABYTE);
        let each_thread = 250 * size.area().pow(2);
        let most = NonZeroUsize::new(limit / 2 / each_thread).unwrap_or(NonZeroUsize::MIN);
        if self.threads.given.is_some_and(|given| given > most) {
            let threads = counted(most.get(), "thread");
            note(&format!("note: {} MB is enough for {threads} on {size}", self.memory));
        }
        let threads = self.threads.count().min(most);
        let rest = PROGRAM_BYTES + threads.get() * each_thread;
        (threads, limit.saturating_sub(rest).max(limit / 16))
    }
}

/// Names the moves that have been proven since the last call, on stderr.
fn announce(Progress { elapsed, so_far }: &Progress, announced: &mut CellSet) {
    for (verdict, moves) in [("Winning", so_far.winning_moves), ("Losing", so_far.losing_moves)] {
        let new = moves - *announced;
        if !new.is_empty() {
            note(&format!("{:>5} s  {verdict}: {}", elapsed.as_secs(), cell_names(new).join(" ")));
        }
        *announced = *announced | new;
    }
}

fn status(position: &Position, Progress { so_far, .. }: &Progress, all: bool) -> String {
    let mut text = format!("{} positions", so_far.nodes);
    if all {
        let (wins, losses) = (so_far.winning_moves.len(), so_far.losing_moves.len());
        let open = position.free().len() - wins - losses;
        text += &format!("; moves: {wins} win, {losses} lose, {open} to go");
    }
    text
}

struct Report {
    position: Position,
    solution: Solution,
    line: Vec<Cell>,
    elapsed: Duration,
    all: bool,
}

impl Report {
    fn winning_move(&self) -> Option<Cell> {
        let mover_wins = self.solution.winner == Some(self.position.to_move());
        self.solution.best_move.filter(|_| mover_wins)
    }

    fn unproven(&self) -> CellSet {
        match self.position.winner() {
            Some(_) => CellSet::EMPTY,
            None => self.position.free() - self.solution.winning_moves - self.solution.losing_moves,
        }
    }

    fn headline(&self) -> String {
        let mover = self.position.to_move();
        match (self.position.winner(), self.solution.winner) {
            (Some(winner), _) => format!("{winner} has won"),
            (None, None) => format!("{mover} to move: not proven"),
            (None, Some(winner)) if winner == mover => format!("{mover} to move wins"),
            (None, Some(winner)) => format!("{mover} to move loses: {winner} wins"),
        }
    }

    fn marks(&self, record: &Record) -> Marks {
        let mut marks = Marks::of_record(record);
        marks.heading.caption = self.headline();
        if !self.all {
            let best = self.winning_move().into_iter().collect();
            return marks.with_area(best, Tint::Good, "a winning move");
        }
        (marks.with_area(self.solution.winning_moves, Tint::Good, "wins")).with_area(
            self.unproven(),
            Tint::Unknown,
            "not proven",
        )
    }

    fn print(&self, marks: &Marks) -> Result<()> {
        output::board(&self.position, marks)?;
        say!("\n{}.", self.headline())?;
        if self.position.winner().is_some() {
            return Ok(());
        }
        match (self.winning_move(), self.solution.best_move) {
            (Some(cell), _) => say!("Winning move: {cell}")?,
            (None, Some(cell)) => say!("Longest resistance: {cell}")?,
            (None, None) => {}
        }
        if self.all {
            list("Winning moves", self.solution.winning_moves)?;
            list("Not proven", self.unproven())?;
        }
        list("Main line", self.line.iter().copied())?;
        let nodes = counted(self.solution.nodes as usize, "position");
        say!("Examined {nodes} in {:.2?}.", self.elapsed)?;
        if self.solution.winner.is_none() || (self.all && !self.unproven().is_empty()) {
            say!("The search was cut short. To let it finish, use --time 0.")?;
        }
        Ok(())
    }

    fn json(&self) -> Value {
        let mut json = json!({
            "to_move": color_name(self.position.to_move()),
            "winner": self.solution.winner.map(color_name),
            "best_move": self.winning_move().map(|cell| cell.to_string()),
            "main_line": cell_names(self.line.iter().copied()),
            "nodes": self.solution.nodes,
            "seconds": self.elapsed.as_secs_f64(),
        });
        if self.all {
            json["winning_moves"] = cell_names(self.solution.winning_moves).into();
            json["unproven_moves"] = cell_names(self.unproven()).into();
        }
        json
    }
}

/// Prints nothing if there are no cells.
fn list(title: &str, cells: impl IntoIterator<Item = Cell>) -> Result<()> {
    match cell_names(cells).join(" ") {
        names if names.is_empty() => Ok(()),
        names => paragraph(&format!("{title}: {names}")),
    }
}
