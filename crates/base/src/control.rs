//! Progress reports and cancellation for any long work: a solve, a search, training, a batch of games.

use std::any::Any;
use std::fmt;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Classify, ErrorKind};

type Condition = dyn Fn() -> bool + Send + Sync;
type Observer = Mutex<dyn FnMut(&Progress<'_>) -> ControlFlow<()> + Send>;

/// Cancels long work and receives its progress reports.
///
/// Every long operation in oddsmith takes one through a method called `with_control`. Clones share
/// one cancellation flag, so keep a clone to cancel the work from another thread.
///
/// ```
/// use std::ops::ControlFlow;
/// use oddsmith_base::{Cancelled, Control, Progress};
///
/// let control = Control::new().on_progress(|progress| {
///     println!("{} {} done", progress.done, progress.unit);
///     ControlFlow::Continue(())
/// });
/// let stop_button = control.clone();
///
/// assert_eq!(control.report(Progress::new("games", 1, 10)), Ok(()));
/// stop_button.cancel();
/// assert_eq!(control.report(Progress::new("games", 2, 10)), Err(Cancelled));
/// ```
#[doc(alias = "Cancel", alias = "CancellationToken")]
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    // A panic in a callback leaves nothing of the control half changed.
    condition: Option<Arc<AssertUnwindSafe<Box<Condition>>>>,
    observer: Option<Arc<Observer>>,
}

impl Control {
    /// A control that is not cancelled, and reports to nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also counts as cancelled while `condition` returns true, for example past a deadline.
    /// Earlier conditions still apply. It is called often, so it should be quick.
    #[must_use]
    pub fn cancel_when(mut self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.condition.take();
        let either = move || earlier.as_ref().is_some_and(|holds| (holds.0)()) || condition();
        self.condition = Some(Arc::new(AssertUnwindSafe(Box::new(either))));
        self
    }

    /// Sends progress reports to `observer`, one at a time, in place of any earlier observer.
    /// Returning [`ControlFlow::Break`] has the same effect as [`cancel`](Self::cancel).
    #[must_use]
    pub fn on_progress(
        mut self,
        observer: impl FnMut(&Progress<'_>) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.observer = Some(Arc::new(Mutex::new(observer)));
        self
    }

    /// A clone that can be cancelled but reports nothing. Give it to an inner step whose counts
    /// would be confused with those of the whole work.
    #[must_use]
    pub fn without_progress(&self) -> Self {
        Self {
            observer: None,
            ..self.clone()
        }
    }

    /// Stops all work that holds this control or a clone of it. This cannot be undone.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the work should stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
            || self.condition.as_ref().is_some_and(|holds| (holds.0)())
    }

    /// [`is_cancelled`](Self::is_cancelled) in the form that `?` needs.
    ///
    /// # Errors
    ///
    /// If the work should stop.
    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    /// Passes `progress` to the observer, if there is one.
    ///
    /// # Errors
    ///
    /// If the work should stop.
    pub fn report(&self, progress: Progress<'_>) -> Result<(), Cancelled> {
        if let Some(observer) = &self.observer {
            let mut observer = observer.lock().unwrap_or_else(PoisonError::into_inner);
            if observer(&progress).is_break() {
                self.cancel();
            }
        }
        self.check()
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("cancelled", &self.cancelled)
            .finish_non_exhaustive()
    }
}

/// How far a piece of work has come. Work with several stages counts each one from zero.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being counted, as a plural that can follow a number: `"games"`, `"states solved"`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are in all, if that is known.
    pub total: Option<u64>,
    detail: Option<&'a dyn Any>,
}

impl<'a> Progress<'a> {
    /// A report that `done` of `total` are finished.
    pub fn new(unit: &'static str, done: u64, total: impl Into<Option<u64>>) -> Self {
        Self {
            unit,
            done,
            total: total.into(),
            detail: None,
        }
    }

    /// Attaches a value for [`detail`](Self::detail).
    #[must_use]
    pub fn with_detail(self, detail: &'a dyn Any) -> Self {
        Self {
            detail: Some(detail),
            ..self
        }
    }

    /// What the work has to say beyond its count, such as the scores of a round of training. The
    /// documentation of each `with_control` method names the type that it attaches, if any.
    pub fn detail<T: Any>(&self) -> Option<&'a T> {
        self.detail?.downcast_ref()
    }
}

/// The work was stopped through its [`Control`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

impl Classify for Cancelled {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Cancelled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_observer_that_breaks_cancels_every_clone() {
        let control = Control::new().on_progress(|progress| match progress.detail::<u8>() {
            Some(7) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        let inner = control.without_progress();
        let seven = Progress::new("games", 1, None).with_detail(&7_u8);
        assert_eq!(inner.report(seven), Ok(()));
        assert_eq!(control.report(seven.with_detail(&7_u16)), Ok(()));
        assert_eq!(control.report(seven), Err(Cancelled));
        assert!(inner.is_cancelled());
    }

    #[test]
    fn conditions_add_up_and_leave_the_original_alone() {
        let original = Control::new();
        let timed = original.clone().cancel_when(|| true).cancel_when(|| false);
        assert!(timed.is_cancelled());
        assert!(!original.is_cancelled());
    }
}
