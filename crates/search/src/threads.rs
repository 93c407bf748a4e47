//! Several threads on one decision.

use std::{error::Error, io, sync::Arc};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::SearchError;

/// The threads that share the work of one decision. Clones share them; the default is the caller's own.
///
/// To play many games, one game a thread is faster.
#[doc(alias = "parallel", alias = "thread pool")]
#[derive(Clone, Debug, Default)]
pub struct Threads(Option<Arc<ThreadPool>>);

impl Threads {
    /// The most threads there may be.
    pub const MAX: usize = 1024;

    /// Starts `count` threads, or none if `count` is 1.
    ///
    /// On a platform without threads, such as `wasm32-unknown-unknown`, the caller's own does all the
    /// work and finds the same values.
    ///
    /// # Errors
    ///
    /// If `count` is 0 or above [`Threads::MAX`], or the system refuses a thread.
    pub fn new(count: usize) -> Result<Self, SearchError> {
        let refused = |reason| SearchError::Threads { count, reason };
        match count {
            1 => Ok(Self(None)),
            2..=Self::MAX => match ThreadPoolBuilder::new().num_threads(count).build() {
                Ok(pool) => Ok(Self(Some(Arc::new(pool)))),
                Err(error) if is_unsupported(&error) => Ok(Self(None)),
                Err(error) => Err(refused(error.to_string())),
            },
            _ => Err(refused(format!("there must be 1 to {}", Self::MAX))),
        }
    }

    /// The number of threads.
    pub fn count(&self) -> usize {
        self.pool().map_or(1, ThreadPool::current_num_threads)
    }

    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        self.0.as_deref()
    }
}

fn is_unsupported(error: &ThreadPoolBuildError) -> bool {
    let cause = error
        .source()
        .and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::Unsupported)
}
