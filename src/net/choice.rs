//! Which network an engine uses.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use xxhash_rust::xxh3::xxh3_64;

use super::grid::Facing;
use super::kernel::Kernel;
use super::network::Network;
use super::weights::Weights;
use crate::rules::{Color, Position, Size};

/// A handle on a network. A built-in one is prepared when it is first used.
#[derive(Clone, Default)]
pub(crate) enum Net {
    /// The strongest that is built in.
    #[default]
    Large,
    /// A quicker one, which never changes.
    Small,
    /// The solver's, whose value tells how short a proof will be.
    Solver,
    Given(Arc<Network>),
}

impl Net {
    pub(crate) fn of(weights: &Weights) -> Self {
        Self::Given(Arc::new(Network::new(weights, Kernel::fastest())))
    }

    pub(crate) fn is_given(&self) -> bool {
        matches!(self, Self::Given(_))
    }

    /// Its answer on one board, which tells it from any other network.
    pub(crate) fn fingerprint(&self) -> u64 {
        let probe = Position::empty(Size::of::<5>(), Color::Red);
        xxh3_64(format!("{:?}", self.evaluate(&probe, Facing::ALL[0])).as_bytes())
    }

    /// `built_in`, unless this network was given.
    pub(crate) fn or(&self, built_in: Self) -> Self {
        if self.is_given() { self.clone() } else { built_in }
    }
}

impl Weights {
    pub(crate) fn large() -> Self {
        Self::built_in(include_bytes!("large.net"))
    }

    pub(crate) fn small() -> Self {
        Self::built_in(include_bytes!("small.net"))
    }

    pub(crate) fn solver() -> Self {
        Self::built_in(include_bytes!("solver.net"))
    }

    #[expect(clippy::expect_used, reason = "the files are built in, and the tests read them")]
    fn built_in(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes).expect("a built-in network is damaged")
    }
}

impl Deref for Net {
    type Target = Network;

    fn deref(&self) -> &Network {
        static LARGE: LazyLock<Net> = LazyLock::new(|| Net::of(&Weights::large()));
        static SMALL: LazyLock<Net> = LazyLock::new(|| Net::of(&Weights::small()));
        static SOLVER: LazyLock<Net> = LazyLock::new(|| Net::of(&Weights::solver()));
        match self {
            Self::Large => &LARGE,
            Self::Small => &SMALL,
            Self::Solver => &SOLVER,
            Self::Given(network) => network,
        }
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Large => "Large",
            Self::Small => "Small",
            Self::Solver => "Solver",
            Self::Given(_) => "Given",
        })
    }
}
