//! The signal that stops long work from outside: a search, a solve, a batch of games.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops work from another thread, or once a condition holds. Clones share one signal, which stays
/// raised after [`cancel`](Self::cancel).
///
/// ```
/// use oddsmith_base::Cancel;
///
/// let button = Cancel::new();
/// let watched = button.clone();
/// let job = Cancel::when(move || watched.is_cancelled());
/// assert!(!job.is_cancelled());
/// button.cancel();
/// assert!(job.is_cancelled());
/// ```
#[doc(alias = "Stop", alias = "CancellationToken")]
#[derive(Clone, Default)]
pub struct Cancel(Arc<Signal>);

type Condition = Box<dyn Fn() -> bool + Send + Sync>;

#[derive(Default)]
struct Signal {
    raised: AtomicBool,
    /// A panic in it leaves nothing of the signal half changed.
    condition: Option<AssertUnwindSafe<Condition>>,
}

impl Cancel {
    /// A signal that is not raised yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A signal that is also raised while `condition` returns true, such as past a deadline. It is
    /// called often, so it should be quick.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(Signal {
            raised: AtomicBool::new(false),
            condition: Some(AssertUnwindSafe(Box::new(condition))),
        }))
    }

    /// Stops all work that holds a clone of this signal.
    pub fn cancel(&self) {
        self.0.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the signal is raised.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        let Signal { raised, condition } = &*self.0;
        raised.load(Ordering::Relaxed) || condition.as_ref().is_some_and(|holds| (holds.0)())
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cancel").field(&self.0.raised).finish()
    }
}
