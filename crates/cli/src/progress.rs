//! A progress bar on standard error.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use oddsmith::base::{self, Control};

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

#[allow(dead_code)]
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

/// A control that draws the reports of library work on a terminal. The bar is erased when the last
/// clone of the control is dropped, so drop it before printing the answer.
#[allow(dead_code)]
pub(crate) fn control() -> Control {
    let mut bar = Bar::new();
    Control::new().on_progress(move |progress| {
        bar.show(progress);
        ControlFlow::Continue(())
    })
}

/// Draws the reports of a [`Control`] on standard error, if that is a terminal.
#[derive(Debug)]
pub(crate) struct Bar {
    started: Instant,
    /// The bar of the present stage, with the unit that it counts.
    drawn: Option<(&'static str, ProgressBar)>,
}

#[allow(dead_code)]
impl Bar {
    pub(crate) fn new() -> Self {
        Self {
            started: Instant::now(),
            drawn: None,
        }
    }

    pub(crate) fn show(&mut self, progress: &base::Progress<'_>) {
        if self.started.elapsed() < PATIENCE {
            return;
        }
        self.drawn.take_if(|(unit, _)| *unit != progress.unit);
        let (_, bar) = self
            .drawn
            .get_or_insert_with(|| (progress.unit, styled(progress)));
        if let Some(total) = progress.total.filter(|&total| bar.length() != Some(total)) {
            bar.set_length(total);
        }
        bar.set_position(progress.done);
    }

    /// Prints a lasting line above the bar, on a terminal or not.
    pub(crate) fn message(&self, text: impl std::fmt::Display) {
        match &self.drawn {
            Some((_, bar)) => bar.suspend(|| output::message(text)),
            None => output::message(text),
        }
    }
}

fn styled(progress: &base::Progress<'_>) -> ProgressBar {
    let template = match progress.total {
        Some(_) => "{bar:30} {human_pos}/{human_len} {msg}, {eta} left",
        None => "{spinner} {human_pos} {msg} in {elapsed}",
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    ProgressBar::no_length()
        .with_style(style)
        .with_message(progress.unit)
        .with_finish(ProgressFinish::AndClear)
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
