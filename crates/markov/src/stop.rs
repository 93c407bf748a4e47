//! Ending a long question from outside.

use std::fmt;
use std::sync::Arc;

use crate::{Error, Result};

/// A condition that long questions look at as they go. Once it holds, they fail with
/// [`Error::Stopped`]. The default never holds.
///
/// ```
/// use std::time::Instant;
/// use oddsmith_markov::{Chain, Distribution, Error, Stop};
///
/// let coin = Distribution::uniform([0, 1])?;
/// let deadline = Instant::now();
/// let chain = Chain::explore([0], 2, |_| coin.clone())?
///     .with_stop(Stop::when(move || Instant::now() >= deadline));
/// assert_eq!(chain.steps(|&side| side == 1).unwrap_err(), Error::Stopped);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Stop(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Stop {
    /// Stops once `condition` returns true. It is called often, so it should be quick.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(condition)))
    }

    /// Looks at the condition now, as a closure for [`try_explore`](crate::Chain::try_explore) may.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if it holds.
    pub fn check(&self) -> Result<()> {
        match &self.0 {
            Some(condition) if condition() => Err(Error::Stopped),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stop").finish_non_exhaustive()
    }
}
