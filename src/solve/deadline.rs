//! Time limits.

use std::time::{Duration, Instant};

/// The time limit ran out before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("timed out")]
#[non_exhaustive]
pub struct TimedOut;

/// A moment to give up at. Without one, the clock is never read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    pub(crate) fn remaining(self) -> Option<Duration> {
        self.0.map(|moment| moment.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn check(self) -> Result<(), TimedOut> {
        if self.remaining() == Some(Duration::ZERO) { Err(TimedOut) } else { Ok(()) }
    }
}
