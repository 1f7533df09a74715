use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use super::{bench_net, bench_ratings, bench_solver};
use crate::bench::hard::{self, Timing};
use crate::cli::args::{BadUsage, NetArg};
use crate::gtp::{Peer, PeerSpec};
use crate::rules::Size;
use crate::ui::progress;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  hex bench\n  hex bench --against \"gtp:hex gtp --difficulty hard\""
)]
pub(in crate::cli) struct Bench {
    /// What to measure
    #[arg(default_value = "hard")]
    suite: Suite,
    /// Time this engine on the same positions, and print the ratio
    #[arg(long, value_name = "gtp:COMMAND")]
    against: Option<PeerSpec>,
    #[command(flatten)]
    net: NetArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Hard's time for a move
    Hard,
    /// The solver on the 7x7 openings, with one thread and two
    SolverOpenings,
    /// The solver on solved positions from 4x4 to 11x11
    SolverPositions,
    /// Check the solver against every known result, with one thread and several
    SolverCheck,
    /// Derive the edge templates of the second to the fifth row
    Templates,
    /// The network with each kernel, and Master's search on one thread and two
    Net,
    /// What each board and its first move do to the odds between the ranks
    Boards,
    /// How well --difficulty auto places a newcomer, in games between the ranks
    Auto,
}

impl Bench {
    pub(super) fn run(self) -> Result<()> {
        let net = self.net.load()?;
        let mut peer =
            self.against.as_ref().map(Peer::start).transpose().context("the peer failed")?;
        match self.suite {
            Suite::Hard => time_hard(peer.as_mut()),
            Suite::SolverOpenings => bench_solver::time_openings(&net, peer.as_mut()),
            Suite::SolverPositions => bench_solver::time_positions(&net, peer.as_mut()),
            Suite::SolverCheck => bench_solver::check(&net),
            _ if peer.is_some() => {
                Err(BadUsage("no other engine can be timed on this suite".into()).into())
            }
            Suite::Templates => bench_solver::derive_templates(),
            Suite::Boards => bench_ratings::boards(),
            Suite::Auto => bench_ratings::auto(),
            Suite::Net => bench_net::time(&self.net.weights()?),
        }
    }
}

fn time_hard(mut peer: Option<&mut Peer>) -> Result<()> {
    let mut nodes = 0;
    say!("Hard, in the positions that the original answered:")?;
    for size in hard::SIZES {
        let positions = hard::oracle_positions(size);
        let mut timing = Timing::default();
        for position in progress::bar(positions.len(), "positions").wrap_iter(positions.into_iter())
        {
            timing.add(position, peer.as_deref_mut()).context("the peer failed")?;
        }
        let count = timing.positions.max(1);
        say!(
            "{size:>7}: {count} positions, {:.2?} a move, {:.2?} at most",
            timing.total / count,
            timing.slowest
        )?;
        if peer.is_some() {
            let (mean, ratio) =
                (timing.peer_total / count, timing.peer_total.div_duration_f64(timing.total));
            say!(
                "   peer: {mean:.2?} a move, ratio {ratio:.1}, the same move in {}",
                timing.peer_agreed
            )?;
        }
        nodes += timing.nodes;
    }
    say!("Hard's slowest move in three games at each size:")?;
    let mut entries = Vec::new();
    for size in Size::all() {
        let mut timing = Timing::default();
        hard::game_positions(size)
            .into_iter()
            .try_for_each(|position| timing.add(position, None))?;
        entries.push(format!("{size:>7}: {:>8.2?}", timing.slowest));
        nodes += timing.nodes;
    }
    entries.chunks(3).try_for_each(|row| say!("{}", row.join("  ")))?;
    say!("Nodes: {nodes}")
}
