use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use crate::bench::hard;
use crate::bench::net::{SIZES, SearchedGame};
use crate::bench::ratings::{BoardEffect, PLACING_GAMES, board_effect, placement};
use crate::bench::solver::{Case, Timing, empty_board_case, opening_cases, solved_cases};
use crate::bench::templates;
use crate::cli::args::{BadUsage, NetArg};
use crate::format::text::counted;
use crate::gtp::{Peer, PeerSpec};
use crate::limits::all_threads;
use crate::net::weights::Weights;
use crate::net::{Kernel, Net};
use crate::players::Rank;
use crate::rng::{Rng, Seed};
use crate::rules::Size;
use crate::ui::progress;

const ONE: NonZeroUsize = NonZeroUsize::MIN;
const TWO: NonZeroUsize = ONE.saturating_add(1);
const NEWCOMERS: usize = 10;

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
            Suite::SolverOpenings => time_openings(&net, peer.as_mut()),
            Suite::SolverPositions => time_positions(&net, peer.as_mut()),
            Suite::SolverCheck => check_solver(&net),
            _ if peer.is_some() => {
                Err(BadUsage("no other engine can be timed on this suite".into()).into())
            }
            Suite::Templates => derive_templates(),
            Suite::Boards => rate_boards(),
            Suite::Auto => place_newcomers(),
            Suite::Net => time_net(&self.net.weights()?),
        }
    }
}

fn time_hard(mut peer: Option<&mut Peer>) -> Result<()> {
    let mut nodes = 0;
    say!("Hard, in the positions that the original answered:")?;
    for size in hard::SIZES {
        let positions = hard::oracle_positions(size);
        let mut timing = hard::Timing::default();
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
        let mut timing = hard::Timing::default();
        hard::game_positions(size)
            .into_iter()
            .try_for_each(|position| timing.add(position, None))?;
        entries.push(format!("{size:>7}: {:>8.2?}", timing.slowest));
        nodes += timing.nodes;
    }
    entries.chunks(3).try_for_each(|row| say!("{}", row.join("  ")))?;
    say!("Nodes: {nodes}")
}

fn time_net(weights: &Weights) -> Result<()> {
    let (net, mut nodes) = (Net::of(weights), 0);
    say!("A network of {}.", *net)?;
    for size in SIZES {
        let game = SearchedGame::play(size, &net);
        let products = game.products(weights, &net);
        say!("\n{size}: {:.1} million multiply-adds an evaluation, zeros skipped", products / 1e6)?;
        for kernel in Kernel::available() {
            let rate = game.evaluations_per_second(weights, kernel);
            let billions = rate * products / 1e9;
            say!(
                "  {kernel:<13}{rate:>7.0} evaluations and {billions:.1} billion multiply-adds a second"
            )?;
        }
        let [one, two] =
            [NonZeroUsize::MIN, TWO].map(|threads| game.nodes_per_second(&net, threads));
        say!(
            "  {:<13}{one:>7.0} nodes a second, and {two:.0} on two threads: {:.2} times",
            "search",
            two / one
        )?;
        nodes += game.nodes;
    }
    say!("\nNodes: {nodes}")
}

fn rate_boards() -> Result<()> {
    let rng = &mut Rng::new(Seed(1));
    say!("  board  opening  sharpness")?;
    for size in [5, 6, 7, 9, 11, 13].into_iter().filter_map(Size::new) {
        if let Some(BoardEffect { opening, sharpness }) = board_effect(size, rng) {
            say!("{size:>7} {opening:>8.2} {sharpness:>10.2}")?;
        }
    }
    Ok(())
}

fn place_newcomers() -> Result<()> {
    let rng = &mut Rng::new(Seed(1));
    say!("Each rank plays as {NEWCOMERS} newcomers, who open every game on 11x11.")?;
    say!("true rank  placed after {PLACING_GAMES} games  won of the next {PLACING_GAMES}")?;
    for truth in [1, 4, 7, 10, 13, 16].into_iter().filter_map(Rank::new) {
        let trials = Vec::from_iter((0..NEWCOMERS).map(|_| placement(truth, rng)));
        let placed = || trials.iter().map(|trial| trial.placed.number());
        let range = format!("{} to {}", placed().min().unwrap_or(0), placed().max().unwrap_or(0));
        let wins: usize = trials.iter().map(|trial| trial.later_wins).sum();
        let percent = 100.0 * wins as f64 / (NEWCOMERS * PLACING_GAMES) as f64;
        say!("{:>9} {range:>22} {percent:>18.0}%", truth.number())?;
    }
    Ok(())
}

fn time_openings(net: &Net, peer: Option<&mut Peer>) -> Result<()> {
    let cases = opening_cases(Size::of::<7>());
    say!("The distinct 7x7 openings, each with nothing remembered:")?;
    let alone = time_cases("1 thread", &cases, net, ONE, peer)?;
    let paired = time_cases("2 threads", &cases, net, TWO, None)?;
    let gain = alone.total.div_duration_f64(paired.total);
    say!("Two threads are {gain:.2} times as fast as one.")
}

fn time_positions(net: &Net, mut peer: Option<&mut Peer>) -> Result<()> {
    say!("Solved positions, on one thread, each with nothing remembered:")?;
    for size in Size::all() {
        let cases = solved_cases(size);
        if !cases.is_empty() {
            time_cases(&size.to_string(), &cases, net, ONE, peer.as_deref_mut())?;
        }
    }
    Ok(())
}

fn time_cases(
    label: &str,
    cases: &[Case],
    net: &Net,
    threads: NonZeroUsize,
    mut peer: Option<&mut Peer>,
) -> Result<Timing> {
    let mut timing = Timing::default();
    for case in progress::bar(cases.len(), "positions").wrap_iter(cases.iter()) {
        timing.add(case, net, threads, peer.as_deref_mut())?;
    }
    let (count, nodes) = (cases.len(), timing.nodes);
    let (total, slowest) = (timing.total, timing.slowest);
    say!("{label:>9}: {count} positions in {total:.2?}, {slowest:.2?} at most, {nodes} nodes")?;
    if peer.is_some() {
        let ratio = timing.peer_total.div_duration_f64(total);
        say!("{:>9}: {:.2?}, ratio {ratio:.1}", "peer", timing.peer_total)?;
    }
    Ok(timing)
}

/// Fails at the first disagreement.
fn check_solver(net: &Net) -> Result<()> {
    let mut cases = Vec::new();
    for size in Size::all() {
        cases.extend(solved_cases(size));
        cases.extend(empty_board_case(size).filter(|_| size.side() <= 7));
    }
    for threads in [ONE, all_threads().max(TWO)] {
        let bar = progress::bar(cases.len(), "positions");
        (bar.wrap_iter(cases.iter())).try_for_each(|case| case.check(net, threads))?;
        let threads = counted(threads.get(), "thread");
        say!("All {} known results agree on {threads}.", cases.len())?;
    }
    Ok(())
}

fn derive_templates() -> Result<()> {
    (2..=5).flat_map(templates::derive).try_for_each(|template| say!("{}", template.drawing()))
}
