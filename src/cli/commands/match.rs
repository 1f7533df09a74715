use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::{Value, json};

use crate::arena::{self, Entrant, Folder, MatchError, Side, Tally, elo};
use crate::cli::args::{BadUsage, ThinkingArgs, count_up_to, thread_count};
use crate::format::text::{counted, printable};
use crate::gtp::PeerSpec;
use crate::limits::{Limits, Seconds, all_threads};
use crate::rng::Seed;
use crate::rules::Size;
use crate::system::interrupt;
use crate::ui::output::note;
use crate::ui::progress;

#[derive(Args)]
#[command(after_help = "Examples:\n  hex match hard medium --size 7 --games 100\n  \
    hex match hard gtp:mohex --setup-b \"param_mohex max_time 1\" --save results")]
pub(in crate::cli) struct Match {
    /// A level, random, or gtp:COMMAND
    a: Entrant,
    /// Its opponent, likewise
    b: Entrant,
    /// The board size
    #[arg(long, value_name = "N", default_value = "11")]
    size: Size,
    /// How many games; each opening is played twice, with colours changed
    #[arg(long, value_name = "N", default_value = "100", value_parser = count_up_to::<1_000_000>)]
    games: NonZeroUsize,
    /// Let the second player swap the opening stone
    #[arg(long)]
    pie: bool,
    /// End each game as soon as a quick solve proves who wins
    #[arg(long)]
    adjudicate: bool,
    #[command(flatten)]
    thinking: ThinkingArgs,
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
                .map(Self::Level)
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
            Folder::open(path, &rules).with_context(|| format!("cannot use {}", path.display()))
        });
        let folder = folder.transpose()?;
        let (mut tally, mut wanted) = (Tally::default(), Vec::new());
        for number in 0..rules.games {
            match folder.as_ref().map_or(Ok(None), |folder| folder.load(number, &rules))? {
                Some(game) => tally.add(game),
                None => wanted.push(number),
            }
        }
        let played = rules.games - wanted.len();
        if played > 0 {
            note(&format!("Resuming after {}.", counted(played, "game")));
        }
        let bar = progress::bar(rules.games, "games").with_position(played as u64);
        bar.reset_eta();
        let result = rules.run(&wanted, self.jobs.get(), |game| {
            folder
                .as_ref()
                .map_or(Ok(()), |folder| folder.save(&game))
                .context("cannot save a game")?;
            tally.add(game);
            bar.set_message(format!("A {}, B {}", tally.wins(Side::A), tally.wins(Side::B)));
            bar.inc(1);
            anyhow::Ok(())
        });
        drop(bar);
        match result {
            Err(MatchError::Engine { side, fault }) => bail!("engine {} {fault}", side.letter()),
            Err(MatchError::Report(error)) => return Err(error),
            Ok(()) if self.json => say!("{:#}", report_json(&rules, &tally))?,
            Ok(()) => print_report(&rules, &tally)?,
        }
        if rules.limits.stop.is_raised() {
            bail!(interrupt::Stopped);
        }
        Ok(())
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
        let share = NonZeroUsize::new(all_threads().get() / self.jobs).unwrap_or(NonZeroUsize::MIN);
        let threads = self.thinking.threads.given.unwrap_or(share);
        Ok(arena::Match {
            entrants,
            size: self.size,
            games: self.games.get(),
            pie_rule: self.pie.into(),
            adjudicate: self.adjudicate,
            limits: Limits { threads, stop: interrupt::stop_flag(), ..self.thinking.limits() },
            seed: self
                .seed
                .or_else(|| Folder::seed(self.save.as_ref()?))
                .unwrap_or_else(Seed::fresh),
        })
    }
}

fn print_report(rules: &arena::Match, tally: &Tally) -> Result<()> {
    let played = tally.decided() + tally.faults.len();
    say!("{played} of {} on {}, seed {}", counted(rules.games, "game"), rules.size, rules.seed)?;
    for (side, entrant) in Side::BOTH.into_iter().zip(&rules.entrants) {
        let (wins, time) = (counted(tally.wins(side), "win"), tally.time_per_move(side));
        say!("{}: {}, {wins}, {time:.2?} a move", side.letter(), printable(&entrant.to_string()))?;
    }
    if let Some((share, [low, high])) = tally.score() {
        say!(
            "A's score: {:.1}% (95% interval {:.1}% to {:.1}%)",
            100.0 * share,
            100.0 * low,
            100.0 * high
        )?;
        say!(
            "Elo difference: {:+.0} (95% interval {:+.0} to {:+.0})",
            elo(share),
            elo(low),
            elo(high)
        )?;
    }
    if !tally.faults.is_empty() {
        say!("Not counted: {}", counted(tally.faults.len(), "game"))?;
    }
    for (number, side, cause) in &tally.faults {
        say!("  game {}: {} {}", number + 1, side.letter(), printable(cause))?;
    }
    Ok(())
}

/// An infinite Elo difference becomes `null`.
fn report_json(rules: &arena::Match, tally: &Tally) -> Value {
    let [a, b] = Side::BOTH.map(|side| {
        json!({
            "name": rules.entrants[side as usize].to_string(),
            "wins": tally.wins(side),
            "seconds_per_move": tally.time_per_move(side).as_secs_f64(),
        })
    });
    let faults = tally.faults.iter().map(|(number, side, cause)| {
        json!({ "game": number + 1, "side": side.letter().to_lowercase(), "cause": cause })
    });
    let score = tally.score();
    json!({
        "a": a,
        "b": b,
        "size": rules.size.side(),
        "seed": rules.seed.0,
        "games": tally.decided() + tally.faults.len(),
        "score": score.map(|(share, _)| share),
        "score_interval": score.map(|(_, interval)| interval),
        "elo": score.map(|(share, _)| elo(share)),
        "elo_interval": score.map(|(_, interval)| interval.map(elo)),
        "faults": faults.collect::<Value>(),
    })
}
