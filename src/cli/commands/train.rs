use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::args::{BadUsage, NetArg, ThreadsArg, count_up_to};
use crate::format::text::decode;
use crate::net::shape::Shape;
use crate::rng::{Rng, Seed};
use crate::rules::Size;
use crate::train::{LARGEST_WINDOW, Origin, Round, Schedule, Settings, Teacher, Trainer};
use crate::ui::output::shown_path;

const MOST_BLOCKS: usize = Shape::LARGEST.blocks();

#[derive(Args)]
#[command(after_help = "Ctrl+C stops it, and the same command resumes.\n\n\
    Examples:\n  hex train ~/hex-training\n  hex train ~/hex-anew --from-scratch --learning-rate 0.008")]
pub(in crate::cli) struct Train {
    /// Where the games and networks are kept
    folder: PathBuf,
    /// Begin a new folder with random weights, not the built-in network
    #[arg(long, conflicts_with = "net")]
    from_scratch: bool,
    #[command(flatten)]
    net: NetArg,
    /// Stop after this many rounds [default: never]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Self-play games in a round
    #[arg(long, value_name = "N", default_value = "64", value_parser = count_up_to::<10_000>)]
    games: NonZeroUsize,
    /// Simulations for each self-play move, roughly
    #[arg(long, value_name = "N", default_value = "32", value_parser = count_up_to::<10_000>)]
    simulations: NonZeroUsize,
    /// How often each position is learnt from, on average
    #[arg(long, value_name = "N", default_value = "8", value_parser = count_up_to::<100>)]
    reuse: NonZeroUsize,
    /// The most games that are learnt from, the latest first
    #[arg(long, value_name = "N", default_value = "12000", value_parser = count_up_to::<LARGEST_WINDOW>)]
    window: NonZeroUsize,
    /// Also learn from this file of positions, with a stronger engine's chances and priors
    #[arg(long, value_name = "FILE")]
    teacher: Option<PathBuf>,
    /// The percentage of each batch that comes from that file
    #[arg(long, value_name = "N", default_value = "50", requires = "teacher", value_parser = count_up_to::<90>)]
    teacher_share: NonZeroUsize,
    /// The size of each step of learning
    #[arg(long, value_name = "RATE", default_value = "0.002", value_parser = learning_rate)]
    learning_rate: f32,
    /// Lower the learning rate steadily, to reach this in the last round
    #[arg(long, value_name = "RATE", requires = "rounds", value_parser = learning_rate)]
    final_rate: Option<f32>,
    /// Grow the network to this many residual blocks
    #[arg(long, value_name = "N", default_value = "8", value_parser = count_up_to::<MOST_BLOCKS>)]
    blocks: NonZeroUsize,
    /// Grow the network to this many channels, a multiple of 32
    #[arg(long, value_name = "N", default_value = "32")]
    width: usize,
    /// Play only on this board [default: a mix that grows with the network's age]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Rounds between matches against the best network so far
    #[arg(long, value_name = "N", default_value = "50")]
    gate_every: NonZeroUsize,
    /// Openings in such a match, each played with both colours
    #[arg(long, value_name = "N", default_value = "200", value_parser = count_up_to::<10_000>)]
    gate_openings: NonZeroUsize,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Train {
    pub(super) fn run(self) -> Result<()> {
        let failed = || format!("cannot train in {}", shown_path(&self.folder));
        let least_shape = Shape::new(self.width, self.blocks.get()).ok_or_else(|| {
            BadUsage(format!("--width is a multiple of 32, up to {}", Shape::LARGEST.width()))
        })?;
        let rounds = self.rounds.unwrap_or(usize::MAX);
        let settings = Settings {
            threads: self.threads.count(),
            origin: match self.from_scratch {
                true => Origin::RandomWeights,
                false => Origin::Trained(self.net.weights()?),
            },
            least_shape,
            size: self.size,
            games_per_round: self.games.get(),
            simulations: self.simulations.get(),
            reuse: self.reuse.get(),
            window: self.window.get(),
            teacher: self.teacher.as_deref().map(read_teacher).transpose()?,
            teacher_share: self.teacher_share.get() as f64 / 100.0,
            schedule: Schedule {
                first_rate: self.learning_rate,
                final_rate: self.final_rate.unwrap_or(self.learning_rate),
                rounds,
            },
            rounds_per_gate: self.gate_every.get(),
            gate_openings: self.gate_openings.get(),
        };
        let rng = Rng::new(Seed::fresh());
        let mut trainer = Trainer::open(&self.folder, settings, rng).with_context(failed)?;
        say!("    games  positions  policy loss  value loss  active  seconds")?;
        for _ in 0..rounds {
            let started = Instant::now();
            let round = trainer.round().with_context(failed)?;
            report(&round, started.elapsed().as_secs_f64())?;
        }
        Ok(())
    }
}

fn read_teacher(path: &Path) -> Result<Teacher> {
    let failed = || format!("cannot learn from {}", shown_path(path));
    let bytes = fs::read(path).with_context(failed)?;
    decode(&bytes).text.parse().with_context(failed)
}

fn report(round: &Round, seconds: f64) -> Result<()> {
    let Round { games, positions, loss, gate } = round;
    say!(
        "{games:>9} {positions:>10} {:>12.3} {:>11.3} {:>6.0}% {seconds:>8.1}",
        loss.policy,
        loss.value,
        100.0 * loss.density
    )?;
    let Some(gate) = gate else {
        return Ok(());
    };
    let verdict = if gate.is_passed() { "is the new" } else { "does not replace" };
    say!(
        "Gate: the latest network won {} of {} games, and {verdict} best.net.",
        gate.wins,
        gate.games
    )
}

fn learning_rate(text: &str) -> Result<f32, &'static str> {
    let rate = text.parse().ok().filter(|&rate| rate > 0.0 && rate <= 0.1);
    rate.ok_or("use a number above 0 and up to 0.1")
}
