//! Watching a long question: how far it has come, and whether it should go on.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Error, Result, Stop};

/// How far a question has come. One that takes several solves, as a variance does, counts each
/// from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What `done` and `total` count.
    pub stage: Stage,
    /// How many are done. States that can all reach one another are done at the same moment.
    pub done: usize,
    /// How many there are, as far as that is known.
    pub total: usize,
    /// The estimated operations on machine words so far. They grow even while `done` does not, up
    /// to [`MAX_WORK`](crate::limits::MAX_WORK).
    pub operations: u64,
}

/// What a [`Progress`] counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The states of a game whose moves have been listed, out of those found so far.
    Exploring,
    /// The states whose values are known.
    #[default]
    Solving,
    /// The turns of a question with a limit on turns.
    Turns,
}

type Observer = Arc<Mutex<dyn FnMut(Progress) -> ControlFlow<()> + Send>>;

/// Whoever may stop a model's questions, or wants to hear of their progress.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    pub(crate) stop: Stop,
    observer: Option<Observer>,
}

impl Watch {
    pub(crate) fn observe(
        &mut self,
        observer: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) {
        self.observer = Some(Arc::new(Mutex::new(observer)));
    }

    /// For an inner solve, whose counts would confuse those of the question.
    pub(crate) fn unobserved(&self) -> Self {
        Self {
            stop: self.stop.clone(),
            observer: None,
        }
    }

    pub(crate) fn report(&self, progress: Progress) -> Result<()> {
        self.stop.check()?;
        let Some(observer) = &self.observer else {
            return Ok(());
        };
        match observer.lock().unwrap_or_else(PoisonError::into_inner)(progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Stopped),
        }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}
