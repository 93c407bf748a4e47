//! Shows on a terminal that a long solve is at work.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use oddsmith::markov::format::Model;

use crate::progress::Progress;

/// There is one terminal, so the model's observer and the solve in hand share one spinner.
static SPINNER: Mutex<Option<Progress>> = Mutex::new(None);

fn spinner() -> MutexGuard<'static, Option<Progress>> {
    SPINNER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets the model's questions drive the spinner. It counts work, not states, since most models are
/// one large component whose states are all solved at once.
pub(super) fn attach(model: Model) -> Model {
    model.on_progress(|progress| {
        if let Some(spinner) = &*spinner() {
            spinner.set(progress.operations / 1_000_000);
        }
        ControlFlow::Continue(())
    })
}

/// Shows the spinner while `solve` runs, and erases it before the answer is printed.
pub(super) fn during<T>(solve: impl FnOnce() -> T) -> T {
    *spinner() = Some(Progress::unbounded("million operations"));
    let answer = solve();
    *spinner() = None;
    answer
}
