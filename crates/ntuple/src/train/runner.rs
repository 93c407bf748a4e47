//! Training that reports its progress and can be stopped.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64};

use oddsmith_base::Cancel;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::learner::Learner;
use super::worker::Job;
use super::{Tally, TrainError, Trainer};
use crate::layout::Layout;

const MAX_THREADS: usize = 1024;

/// How far a call of [`Runner::train`] has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of its games that have been played, from 0 to 1.
    pub fraction: f64,
    /// How the latest round went.
    pub round: Tally,
}

/// Trains with a progress callback or a signal to stop. [`Trainer::runner`] makes one.
pub struct Runner<'a> {
    trainer: &'a mut Trainer,
    cancel: Cancel,
    report: Box<dyn FnMut(Progress) -> ControlFlow<()> + Send + 'a>,
}

impl Trainer {
    /// Plays and learns from `games` more games, and tells how they went.
    ///
    /// One thread repeats exactly. Up to 1024 share the weights without locks, so their result
    /// varies from run to run.
    ///
    /// # Errors
    ///
    /// If the threads cannot start, or the weights diverge.
    pub fn train(&mut self, games: u64, threads: NonZeroUsize) -> Result<Tally, TrainError> {
        self.runner().train(games, threads)
    }

    /// For training that reports its progress, or can be stopped.
    pub fn runner(&mut self) -> Runner<'_> {
        Runner {
            trainer: self,
            cancel: Cancel::new(),
            report: Box::new(|_| ControlFlow::Continue(())),
        }
    }
}

impl<'a> Runner<'a> {
    /// Calls `report` after each [round](Trainer::ROUND). [`ControlFlow::Break`] stops the training.
    #[must_use]
    pub fn with_progress(
        self,
        report: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a,
    ) -> Self {
        let report = Box::new(report);
        Self { report, ..self }
    }

    /// Stops after the games in hand once `cancel` is raised.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Like [`Trainer::train`].
    ///
    /// # Errors
    ///
    /// Also [`TrainError::Stopped`], after which the trainer keeps what it has learned and can go on.
    pub fn train(&mut self, games: u64, threads: NonZeroUsize) -> Result<Tally, TrainError> {
        let (trainer, pool) = (&mut *self.trainer, pool(threads)?);
        let layout = Layout::new(&trainer.shape);
        let (mut tally, mut stopped) = (Tally::default(), false);
        while tally.games < games {
            if stopped || self.cancel.is_cancelled() {
                return Err(TrainError::Stopped);
            }
            let job = Job {
                learner: Learner {
                    layout: &layout,
                    objective: trainer.objective,
                    bias: trainer.bias,
                    weights: &trainer.weights,
                    coherence: trainer.coherence.as_deref(),
                    rate: trainer.options.alpha / trainer.shape.weights_per_board() as f32,
                    lambda: trainer.options.lambda,
                    tidiness: trainer.options.tidiness,
                    diverged: &AtomicBool::new(false),
                },
                options: &trainer.options,
                cancel: &self.cancel,
                first_game: trainer.total().games,
                games: (games - tally.games).min(Trainer::ROUND * threads.get() as u64),
                starts: Mutex::new(&mut trainer.starts),
                taken: AtomicU64::new(0),
            };
            let round = job.run(trainer.simd, pool.as_ref())?;
            if round.games > 0 {
                trainer.curve.push(round);
                tally += round;
                let fraction = tally.games as f64 / games as f64;
                stopped = (self.report)(Progress { fraction, round }).is_break();
            }
        }
        Ok(tally)
    }
}

/// `None` for one thread: that is the caller's, since some platforms have no other.
pub(crate) fn pool(threads: NonZeroUsize) -> Result<Option<ThreadPool>, TrainError> {
    let refusal = TrainError::Threads(threads.get());
    match threads.get() {
        1 => Ok(None),
        count @ ..=MAX_THREADS => {
            let pool = ThreadPoolBuilder::new().num_threads(count).build();
            pool.map(Some).map_err(|_| refusal)
        }
        _ => Err(refusal),
    }
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").finish_non_exhaustive()
    }
}
