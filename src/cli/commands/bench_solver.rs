//! The solver's suites of `hex bench`.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::bench::solver::{Case, Timing, empty_board_case, opening_cases, solved_cases};
use crate::bench::templates;
use crate::format::text::counted;
use crate::gtp::Peer;
use crate::limits::all_threads;
use crate::net::Net;
use crate::rules::Size;
use crate::ui::progress;

const ONE: NonZeroUsize = NonZeroUsize::MIN;
const TWO: NonZeroUsize = ONE.saturating_add(1);

pub(super) fn time_openings(net: &Net, peer: Option<&mut Peer>) -> Result<()> {
    let cases = opening_cases(Size::of::<7>());
    say!("The distinct 7x7 openings, each with nothing remembered:")?;
    let alone = time("1 thread", &cases, net, ONE, peer)?;
    let paired = time("2 threads", &cases, net, TWO, None)?;
    let gain = alone.total.div_duration_f64(paired.total);
    say!("Two threads are {gain:.2} times as fast as one.")
}

pub(super) fn time_positions(net: &Net, mut peer: Option<&mut Peer>) -> Result<()> {
    say!("Solved positions, on one thread, each with nothing remembered:")?;
    for size in Size::all() {
        let cases = solved_cases(size);
        if !cases.is_empty() {
            time(&size.to_string(), &cases, net, ONE, peer.as_deref_mut())?;
        }
    }
    Ok(())
}

fn time(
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
pub(super) fn check(net: &Net) -> Result<()> {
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

pub(super) fn derive_templates() -> Result<()> {
    (2..=5).flat_map(templates::derive).try_for_each(|template| say!("{}", template.drawing()))
}
