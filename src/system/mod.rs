//! Files, locks, child processes and streams, in forms that survive faults and Ctrl+C.

pub(crate) mod atomic;
pub(crate) mod child;
pub(crate) mod clock;
pub(crate) mod exit;
pub(crate) mod input;
pub(crate) mod interrupt;
pub(crate) mod lock;
pub(crate) mod parallel;
pub(crate) mod watch;
