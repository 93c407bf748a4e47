//! Ending a long question from outside.

use std::fmt;

use crate::{Cancel, Error, Result};

/// A [`Cancel`] signal as this crate's questions see it: once it is raised, they fail with
/// [`Error::Stopped`]. The default is never raised.
///
/// ```
/// use oddsmith_markov::{Cancel, Chain, Distribution, Error};
///
/// let coin = Distribution::uniform([0, 1])?;
/// let cancel = Cancel::new();
/// let chain = Chain::explore([0], 2, |_| coin.clone())?.with_stop(cancel.clone().into());
/// cancel.cancel();
/// assert_eq!(chain.steps(|&side| side == 1).unwrap_err(), Error::Stopped);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Stop(Option<Cancel>);

impl Stop {
    /// Stops once `condition` returns true, such as past a deadline. It is called often, so it
    /// should be quick.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Cancel::when(condition).into()
    }

    /// Looks at the signal now, as a closure for [`try_explore`](crate::Chain::try_explore) may.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if it is raised.
    pub fn check(&self) -> Result<()> {
        match &self.0 {
            Some(cancel) if cancel.is_cancelled() => Err(Error::Stopped),
            _ => Ok(()),
        }
    }
}

impl From<Cancel> for Stop {
    fn from(cancel: Cancel) -> Self {
        Self(Some(cancel))
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stop").finish_non_exhaustive()
    }
}
