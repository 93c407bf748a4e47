//! A progress bar on standard error.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use oddsmith::base::{Control, Progress};

use crate::output;

/// Work that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// A control that draws the reports of library work on a terminal. The bar is erased when the last
/// clone of the control is dropped, so drop it before printing the answer.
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

impl Bar {
    pub(crate) fn new() -> Self {
        Self {
            started: Instant::now(),
            drawn: None,
        }
    }

    pub(crate) fn show(&mut self, progress: &Progress<'_>) {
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

fn styled(progress: &Progress<'_>) -> ProgressBar {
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
