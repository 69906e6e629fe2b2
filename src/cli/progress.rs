//! The progress bar of a long batch.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

/// A run that ends sooner than this shows nothing.
const QUIET_TIME: Duration = Duration::from_millis(300);
const WITH_LENGTH: &str = "{bar:30} {percent:>3}%  {msg}, {eta} left";
const WITHOUT_LENGTH: &str = "{spinner} {msg} in {elapsed}";
const SEARCHING: &str = "{spinner} searching: {pos} of {len} found in {elapsed}";
const TICK: Duration = Duration::from_millis(100);

/// The bar is cleared when this is dropped.
pub(super) struct Progress {
    /// `None` if no bar may be shown.
    start: Option<Instant>,
    bar: Option<ProgressBar>,
    puzzles: u64,
}

impl Progress {
    pub(super) fn hidden() -> Self {
        Self { start: None, bar: None, puzzles: 0 }
    }

    /// Shown if standard error is a terminal, unless the results go there too and show progress anyway.
    pub(super) fn on_terminal() -> Self {
        let is_wanted = io::stderr().is_terminal() && !io::stdout().is_terminal();
        Self { start: is_wanted.then(Instant::now), ..Self::hidden() }
    }

    /// For a search, which may find nothing for long. It ticks by itself, if standard error is a terminal.
    pub(super) fn searching(wanted: u64) -> Self {
        let bar = io::stderr().is_terminal().then(|| {
            let bar = styled(Some(wanted), SEARCHING);
            bar.enable_steady_tick(TICK);
            bar
        });
        Self { bar, ..Self::hidden() }
    }

    /// Counts more puzzles. `position` is how much is done and how much there is, in any unit.
    pub(super) fn advance(&mut self, puzzles: usize, position: Option<(u64, u64)>) {
        self.puzzles += puzzles as u64;
        if self.start.is_none_or(|start| start.elapsed() < QUIET_TIME) {
            return self.bar.iter().for_each(|bar| bar.set_position(self.puzzles));
        }
        let (done, length) = position.unzip();
        let bar = match &mut self.bar {
            Some(bar) if bar.length() == length => bar,
            other => {
                let template = if length.is_some() { WITH_LENGTH } else { WITHOUT_LENGTH };
                let bar = styled(length, template).with_elapsed(QUIET_TIME);
                bar.set_position(done.unwrap_or(0));
                // What was done before the bar appeared would count as done in no time.
                bar.reset_eta();
                other.insert(bar)
            }
        };
        bar.set_message(format!("{} puzzles", HumanCount(self.puzzles)));
        bar.set_position(done.unwrap_or(self.puzzles));
    }

    /// Whether the bar is on the screen that the results go to.
    pub(super) fn is_among_results(&self) -> bool {
        self.bar.is_some() && io::stdout().is_terminal()
    }

    /// Takes the bar off the screen while something else writes there.
    pub(super) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

fn styled(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
