//! How much work a search may do.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// The bounds on one search. The default is one thread and no bound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The longest it may take.
    pub time: Option<Duration>,
    /// The most positions it may visit.
    pub nodes: Option<u64>,
    /// The most threads it may use.
    pub threads: NonZeroUsize,
    /// Ends it early, from another thread.
    pub stop: StopFlag,
    pub(crate) clock: SearchClock,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: None,
            nodes: None,
            threads: NonZeroUsize::MIN,
            stop: StopFlag::default(),
            clock: SearchClock::System,
        }
    }
}

impl Limits {
    pub(crate) fn of_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// `share` of the time and of the nodes.
    pub(crate) fn scaled(&self, share: f64) -> Self {
        Self {
            time: self.time.map(|time| time.mul_f64(share)),
            nodes: self.nodes.map(|most| (most as f64 * share) as u64),
            ..self.clone()
        }
    }
}

/// What a time limit is measured by.
#[derive(Clone, Debug)]
pub(crate) enum SearchClock {
    System,
    /// It moves on by `tick` each time that it is read, and at no other time.
    #[cfg(test)]
    Ticking {
        now: Arc<std::sync::Mutex<Instant>>,
        tick: Duration,
    },
}

impl SearchClock {
    #[cfg(test)]
    pub(crate) fn ticking(tick: Duration) -> Self {
        Self::Ticking { now: Arc::new(Instant::now().into()), tick }
    }

    pub(crate) fn now(&self) -> Instant {
        match self {
            Self::System => Instant::now(),
            #[cfg(test)]
            Self::Ticking { now, tick } => {
                let mut now = now.lock().unwrap();
                *now += *tick;
                *now
            }
        }
    }
}

/// A request to stop, shared by all of its clones.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    /// Asks every holder to stop.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether any holder has asked to stop.
    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// As many threads as the machine runs at once.
pub(crate) fn all_threads() -> NonZeroUsize {
    // Asking reads several files.
    static COUNT: LazyLock<NonZeroUsize> =
        LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    *COUNT
}

/// A time above zero as flags and files give it: `0.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seconds(pub(crate) Duration);

impl Seconds {
    pub(crate) const ONE: Self = Self(Duration::from_secs(1));
}

impl std::fmt::Display for Seconds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (self.0.as_micros() as f64 / 1e6).fmt(f)
    }
}

impl std::str::FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.trim_end_matches(['s', ' ']).parse::<f64>().ok();
        let seconds = number.filter(|seconds| (0.001..=86_400.0).contains(seconds));
        let seconds = seconds.ok_or("a time is a number of seconds from 0.001 to 86400")?;
        Ok(Self(Duration::from_micros((seconds * 1e6).round() as u64)))
    }
}

/// [`Seconds`], or `0` for no limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeLimit(pub(crate) Option<Duration>);

impl std::str::FromStr for TimeLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(Seconds(time)) => Ok(Self(Some(time))),
            Err(_) if text.parse() == Ok(0.0) => Ok(Self(None)),
            Err(cause) => Err(format!("{cause}, or 0 for no limit")),
        }
    }
}
