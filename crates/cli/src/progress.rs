//! A progress bar on standard error.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::output;

/// Work that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Drawn only on a terminal, and erased when dropped. Threads may share it.
#[derive(Debug)]
pub(crate) struct Progress {
    bar: ProgressBar,
    started: Instant,
    done: AtomicU64,
}

impl Progress {
    /// A bar over `total` things, whose plural is `unit`.
    pub(crate) fn new(total: u64, unit: &str) -> Self {
        let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
        Self::styled(ProgressBar::new(total), &template)
    }

    /// A count of things whose total is not known.
    pub(crate) fn unbounded(unit: &str) -> Self {
        Self::styled(
            ProgressBar::no_length(),
            &format!("{{spinner}} {{human_pos}} {unit} in {{elapsed}}"),
        )
    }

    fn styled(bar: ProgressBar, template: &str) -> Self {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: bar.with_style(style),
            started: Instant::now(),
            done: AtomicU64::new(0),
        }
    }

    pub(crate) fn set_total(&self, total: u64) {
        if self.bar.length() != Some(total) {
            self.bar.update(|state| state.set_len(total));
        }
    }

    /// Counts one more thing as done.
    pub(crate) fn advance(&self) {
        self.set(self.done.fetch_add(1, Relaxed) + 1);
    }

    pub(crate) fn set(&self, done: u64) {
        if self.started.elapsed() >= PATIENCE {
            self.bar.set_position(done);
        }
    }

    /// Prints a lasting line above the bar, on a terminal or not.
    pub(crate) fn message(&self, text: impl std::fmt::Display) {
        self.bar.suspend(|| output::message(text));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
