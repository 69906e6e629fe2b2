//! The one way to limit work: a deadline, a time for each puzzle, and a flag that cancels.
//!
//! A limit that has stopped work once stops it for ever. So a search may break off with a partial
//! result, as long as its caller checks the limit before it uses that result.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use web_time::Instant;

/// When to give up. A [`Solver`](crate::Solver), [`Rater`](crate::Rater),
/// [`Setter`](crate::Setter), [`Verifier`](crate::Verifier) or [`Series`](crate::Series) takes one
/// with `limited`.
///
/// ```
/// use std::time::Duration;
/// use nonetto::{CancelFlag, Grid, Limit, Shape, Solver, Stopped};
///
/// let flag = CancelFlag::new();
/// let limit = Limit::none().deadline_in(Duration::from_secs(600)).cancelled_by(&flag);
/// let counting = std::thread::spawn(move || {
///     Solver::new().limited(limit).count(&Grid::new(Shape::CLASSIC).into(), None)
/// });
/// flag.cancel();
/// assert_eq!(counting.join().unwrap(), Err(Stopped::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limit {
    deadline: Option<Instant>,
    per_puzzle: Option<Duration>,
    flag: Option<CancelFlag>,
}

/// Lets any thread stop the work that a [`Limit`] governs. Its clones are the same flag.
#[derive(Clone, Debug, Default)]
pub struct CancelFlag(Arc<AtomicBool>);

/// Why a [`Limit`] ended some work before its answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The deadline passed, or the puzzle's own time ran out.
    #[error("timed out")]
    TimedOut,
    /// The flag was set.
    #[error("cancelled")]
    Cancelled,
}

/// The time limit ran out before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("timed out")]
#[non_exhaustive]
pub struct TimedOut;

impl CancelFlag {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets it, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// For work that always ends soon, or whose caller has set no limit.
pub(crate) static UNLIMITED: Limit = Limit::none();

impl Limit {
    /// No limit. The clock is then never read.
    pub const fn none() -> Self {
        Self { deadline: None, per_puzzle: None, flag: None }
    }

    /// Ends all work so long from now, or at an earlier deadline if it has one.
    #[must_use]
    pub fn deadline_in(self, time: Duration) -> Self {
        let moment = Instant::now().checked_add(time);
        Self { deadline: self.deadline.into_iter().chain(moment).min(), ..self }
    }

    /// Gives up on a puzzle or trace that has taken this long. The next one gets as long again.
    #[must_use]
    pub fn per_puzzle(self, time: Duration) -> Self {
        Self { per_puzzle: Some(time), ..self }
    }

    /// Ends all work once this flag is set.
    #[must_use]
    pub fn cancelled_by(self, flag: &CancelFlag) -> Self {
        Self { flag: Some(flag.clone()), ..self }
    }

    /// Whether work may go on.
    ///
    /// # Errors
    ///
    /// If the flag is set or the deadline has passed.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.flag.as_ref().is_some_and(CancelFlag::is_cancelled) {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::TimedOut)
        } else {
            Ok(())
        }
    }

    /// The limit of a puzzle that is begun now: its time becomes a deadline. Several calls that
    /// take the result share that time.
    #[must_use]
    pub(crate) fn started(&self) -> Self {
        let whole_run = Self { per_puzzle: None, ..self.clone() };
        self.per_puzzle.into_iter().fold(whole_run, Self::deadline_in)
    }

    /// Whether [`check`](Self::check) could ever fail.
    pub(crate) fn can_stop(&self) -> bool {
        self.deadline.is_some() || self.flag.is_some()
    }

    /// For work on several puzzles at once, which must keep each one's time itself.
    pub(crate) fn time_per_puzzle(&self) -> Option<Duration> {
        self.per_puzzle
    }

    /// Runs work that has long stretches in which it cannot check the limit, such as a dependency's.
    /// It gets a thread of its own, which is left to wind down alone if the limit stops it. With no
    /// limit, or no threads, it runs here.
    pub(crate) fn detached<T: Send + 'static>(
        &self,
        work: impl Fn(&Self) -> Result<T, Stopped> + Send + Sync + 'static,
    ) -> Result<T, Stopped> {
        const WAIT: Duration = Duration::from_millis(2);
        if !self.can_stop() {
            return work(self);
        }
        let (work, (sender, receiver)) = (Arc::new(work), mpsc::channel());
        let (own_work, own_limit) = (Arc::clone(&work), self.clone());
        let Ok(helper) =
            thread::Builder::new().spawn(move || drop(sender.send(own_work(&own_limit))))
        else {
            return work(self);
        };
        loop {
            match receiver.recv_timeout(WAIT) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) => self.check()?,
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(helper.join().expect_err("only a panic sends nothing"))
                }
            }
        }
    }

    pub(crate) fn poller(&self) -> Poller<'_> {
        Poller { limit: self, countdown: Cell::new(Poller::PERIOD) }
    }
}

/// Checks a limit from a loop whose turns are too short to read the clock in each.
pub(crate) struct Poller<'a> {
    limit: &'a Limit,
    countdown: Cell<u32>,
}

impl Poller<'_> {
    /// Turns of up to some tens of microseconds still stop within a few milliseconds.
    const PERIOD: u32 = 64;

    /// Once it has failed, it checks on every call.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        match self.countdown.get() {
            0 => self.limit.check().map(|()| self.countdown.set(Self::PERIOD)),
            left => {
                self.countdown.set(left - 1);
                Ok(())
            }
        }
    }
}

pub(crate) fn unstopped<T>(answer: Result<T, Stopped>) -> T {
    answer.expect("work with no limit cannot be stopped")
}
