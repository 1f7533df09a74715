use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::ArgPredicate;
use serde_json::{Value, json};

use crate::arena::{self, Entrant, Hypothesis, MatchFolder, Side, Sprt, Tally, elo};
use crate::cli::args::{BadUsage, ThinkingArgs, count_up_to, thread_count};
use crate::format::text::{counted, printable};
use crate::gtp::PeerSpec;
use crate::limits::{Limits, Seconds};
use crate::rng::Seed;
use crate::rules::Size;
use crate::system::interrupt;
use crate::ui::output::note;
use crate::ui::progress;

#[derive(Args)]
#[command(after_help = "Examples:\n  hex match hard medium --size 7 --games 100\n  \
    hex match master strong --size 7 --nodes 400 --sprt 0,50\n  \
    hex match hard gtp:mohex --setup-b \"param_mohex max_time 1\" --save results")]
pub(in crate::cli) struct Match {
    /// A level, rank-1 to rank-20, random, or gtp:COMMAND
    a: Entrant,
    /// Its opponent, likewise
    b: Entrant,
    /// The board size
    #[arg(long, value_name = "N", default_value = "11")]
    size: Size,
    /// How many games, or with --sprt the most (10000 unless given); each opening is played twice,
    /// with colours changed
    #[arg(long, value_name = "N", value_parser = count_up_to::<1_000_000>)]
    #[arg(default_value = "100", default_value_if("sprt", ArgPredicate::IsPresent, "10000"))]
    games: NonZeroUsize,
    /// Stop once a sequential test shows whether A leads by ELO0 or by ELO1, such as 0,20
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Let the second player swap the opening stone
    #[arg(long)]
    pie: bool,
    /// End each game as soon as a quick solve proves who wins
    #[arg(long)]
    adjudicate: bool,
    #[command(flatten)]
    thinking: ThinkingArgs,
    /// Give Master N positions for each move in place of a time, and by default one thread
    #[arg(long, value_name = "N", conflicts_with = "move_time")]
    nodes: Option<NonZeroU64>,
    /// How many games to play at once; they share the threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = thread_count)]
    jobs: NonZeroUsize,
    /// Make the openings and our levels' random choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Send engine A this line when it starts (repeatable)
    #[arg(long, value_name = "LINE")]
    setup_a: Vec<String>,
    /// Send engine B this line when it starts (repeatable)
    #[arg(long, value_name = "LINE")]
    setup_b: Vec<String>,
    /// Count an engine as hung after this long [default: 10 s plus 10 move times]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,
    /// Keep the games in DIR, and resume the match that is there
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.starts_with("gtp:") {
            text.parse().map(Self::Engine)
        } else if text.eq_ignore_ascii_case("random") {
            Ok(Self::Random)
        } else {
            text.parse()
                .map(Self::Ours)
                .map_err(|cause| format!("{cause}; or use random or gtp:COMMAND"))
        }
    }
}

impl FromStr for PeerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let command = text.strip_prefix("gtp:").ok_or("write gtp:COMMAND")?.parse()?;
        Ok(Self { command, setup: Vec::new(), patience: Duration::from_secs(60) })
    }
}

impl Match {
    pub(super) fn run(self) -> Result<()> {
        let rules = self.rules()?;
        let folder = self.save.as_deref().map(|path| {
            MatchFolder::open(path, &rules)
                .with_context(|| format!("cannot use {}", path.display()))
        });
        let folder = folder.transpose()?;
        let tally = self.play(&rules, folder.as_ref())?;
        match self.json {
            true => say!("{:#}", report_json(&rules, &tally))?,
            false => print_report(&rules, &tally)?,
        }
        if rules.limits.stop.is_raised() && !tally.is_concluded() {
            bail!(interrupt::Stopped);
        }
        Ok(())
    }

    /// Counts the games that `folder` holds, and plays the others.
    fn play(&self, rules: &arena::Match, folder: Option<&MatchFolder>) -> Result<Tally> {
        let (mut tally, mut wanted) = (Tally::new(self.sprt), Vec::new());
        for number in 0..rules.games {
            match folder.map_or(Ok(None), |folder| folder.load(number, rules))? {
                Some(game) => tally.add(game),
                None => wanted.push(number),
            }
        }
        let played = rules.games - wanted.len();
        if played > 0 {
            note(&format!("Resuming after {}.", counted(played, "game")));
        }
        if tally.is_concluded() {
            return Ok(tally);
        }
        let bar = progress::bar(rules.games, "games").with_position(played as u64);
        bar.reset_eta();
        let early_end = rules.run(&wanted, self.jobs.get(), |game| {
            if let Some(Err(cause)) = folder.map(|folder| folder.save(&game)) {
                return ControlFlow::Break(Err(cause));
            }
            tally.add(game);
            bar.set_message(standing(&tally));
            bar.inc(1);
            if tally.is_concluded() {
                ControlFlow::Break(Ok(()))
            } else {
                ControlFlow::Continue(())
            }
        })?;
        early_end.transpose().context("cannot save a game")?;
        Ok(tally.finish())
    }

    fn rules(&self) -> Result<arena::Match> {
        let usual_patience = Duration::from_secs(10) + 10 * self.thinking.move_time.0;
        let mut entrants = [self.a.clone(), self.b.clone()];
        for (entrant, setup) in entrants.iter_mut().zip([&self.setup_a, &self.setup_b]) {
            if let Entrant::Engine(spec) = entrant {
                let lines = setup.iter().flat_map(|text| text.lines()).map(str::trim);
                spec.setup = lines.filter(|line| !line.is_empty()).map(str::to_owned).collect();
                spec.patience = self.timeout.map_or(usual_patience, |timeout| timeout.0);
            } else if !setup.is_empty() {
                bail!(BadUsage(format!("set-up lines are for a gtp:COMMAND, not for {entrant}")));
            }
        }
        Ok(arena::Match {
            entrants,
            size: self.size,
            games: self.games.get(),
            pie_rule: self.pie.into(),
            adjudicate: self.adjudicate,
            net: self.thinking.net.load()?,
            limits: self.limits(),
            seed: self
                .seed
                .or_else(|| MatchFolder::seed(self.save.as_ref()?))
                .unwrap_or_else(Seed::fresh),
        })
    }

    fn limits(&self) -> Limits {
        let limits = self.thinking.limits(self.nodes);
        let share =
            NonZeroUsize::new(limits.threads.get() / self.jobs).unwrap_or(NonZeroUsize::MIN);
        let threads = self.thinking.threads.given.unwrap_or(share);
        Limits { threads, stop: interrupt::stop_flag(), ..limits }
    }
}

/// What the progress bar shows.
fn standing(tally: &Tally) -> String {
    let wins = format!("A {}, B {}", tally.wins(Side::A), tally.wins(Side::B));
    match tally.sprt_status() {
        Some(status) => format!("{wins}, LLR {:.2}", status.log_likelihood_ratio),
        None => wins,
    }
}

fn print_report(rules: &arena::Match, tally: &Tally) -> Result<()> {
    let planned = counted(rules.games, "game");
    say!("{} of {planned} on {}, seed {}", tally.games(), rules.size, rules.seed)?;
    for (side, entrant) in Side::BOTH.into_iter().zip(&rules.entrants) {
        let (wins, time) = (counted(tally.wins(side), "win"), tally.time_per_move(side));
        say!("{}: {}, {wins}, {time:.2?} a move", side.letter(), printable(&entrant.to_string()))?;
    }
    if let Some(score) = tally.score() {
        let [low, high] = score.interval.map(percent);
        say!("A's score: {} (95% interval {low} to {high})", percent(score.share))?;
        let [low, high] = score.interval.map(elo);
        say!("Elo difference: {:+.0} (95% interval {low:+.0} to {high:+.0})", elo(score.share))?;
    }
    if tally.repeats() > 0 {
        let (repeats, samples) = (counted(tally.repeats(), "game"), tally.samples());
        say!(
            "Repeated: {repeats}, so the intervals rest on {}",
            counted(samples, "independent sample")
        )?;
    }
    if let Some(status) = tally.sprt_status() {
        let (Sprt { elo0, elo1 }, [lower, upper]) = (status.sprt, Sprt::bounds());
        let ratio = status.log_likelihood_ratio;
        say!("SPRT of {elo0:+} against {elo1:+} Elo: LLR {ratio:.2} ({lower:.2}, {upper:.2})")?;
        match status.accepted {
            Some(Hypothesis::H0) => say!("H0 is accepted: A's lead is less than {elo1:+} Elo")?,
            Some(Hypothesis::H1) => say!("H1 is accepted: A's lead is more than {elo0:+} Elo")?,
            None => say!("Neither is accepted yet")?,
        }
    }
    print_faults(tally)
}

fn print_faults(tally: &Tally) -> Result<()> {
    let (proven, unproven): (Vec<_>, Vec<_>) =
        tally.faults().iter().partition(|game| game.proven_winner.is_some());
    for (heading, games) in [("Counted by proof", proven), ("Not counted", unproven)] {
        if !games.is_empty() {
            say!("{heading}: {}", counted(games.len(), "game"))?;
        }
        for game in games {
            let proof = game.proven_winner.map(|winner| format!(", won by {}", winner.letter()));
            let (culprit, cause) = (game.blame.side.letter(), printable(&game.blame.cause));
            say!("  game {}{}: {culprit} {cause}", game.number + 1, proof.unwrap_or_default())?;
        }
    }
    if let Some(range) = tally.score_range().filter(|_| tally.undecided() > 0) {
        let [low, high] = range.map(percent);
        say!("With the games not counted, A's score could be from {low} to {high}")?;
    }
    Ok(())
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// An infinite Elo difference becomes `null`.
fn report_json(rules: &arena::Match, tally: &Tally) -> Value {
    let key = |side: Side| side.letter().to_lowercase();
    let [a, b] = Side::BOTH.map(|side| {
        json!({
            "name": rules.entrants[side as usize].to_string(),
            "wins": tally.wins(side),
            "seconds_per_move": tally.time_per_move(side).as_secs_f64(),
        })
    });
    let faults = tally.faults().iter().map(|game| {
        json!({
            "game": game.number + 1,
            "side": key(game.blame.side),
            "cause": game.blame.cause,
            "winner": game.proven_winner.map(key),
        })
    });
    let sprt = tally.sprt_status().map(|status| {
        json!({
            "elo0": status.sprt.elo0,
            "elo1": status.sprt.elo1,
            "llr": status.log_likelihood_ratio,
            "bounds": Sprt::bounds(),
            "accepted": status.accepted.map(|hypothesis| match hypothesis {
                Hypothesis::H0 => "h0",
                Hypothesis::H1 => "h1",
            }),
        })
    });
    let score = tally.score();
    json!({
        "a": a,
        "b": b,
        "size": rules.size.side(),
        "seed": rules.seed.0,
        "games": tally.games(),
        "repeats": tally.repeats(),
        "samples": tally.samples(),
        "score": score.map(|score| score.share),
        "score_interval": score.map(|score| score.interval),
        "score_range": tally.score_range(),
        "elo": score.map(|score| elo(score.share)),
        "elo_interval": score.map(|score| score.interval.map(elo)),
        "sprt": sprt,
        "faults": faults.collect::<Value>(),
    })
}
