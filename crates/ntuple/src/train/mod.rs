//! Learning from self-play.

pub(crate) mod checkpoint;
mod curve;
mod disorder;
mod error;
mod learner;
mod options;
mod playout;
mod prune;
mod starts;
mod trail;
mod worker;

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64};

use oddsmith_engine::Simd;

use self::curve::Curve;
pub use self::curve::Tally;
pub use self::error::TrainError;
use self::learner::Learner;
pub use self::options::{Method, TrainOptions};
use self::starts::Starts;
use self::worker::Job;
use crate::kernel::Coherence;
use crate::layout::Layout;
use crate::memory::{SharedFloat, Table};
use crate::network::Weights;
use crate::{MemoryError, Network, Objective, Shape};

const MAX_THREADS: usize = 1024;

/// Teaches a network by letting it play without search.
///
/// ```
/// use std::num::NonZeroUsize;
/// use oddsmith_ntuple::{Method, Objective, TrainOptions, Trainer};
///
/// let options = TrainOptions::new(Method::Tc);
/// let mut trainer = Trainer::new("0123,4567".parse()?, Objective::Points, options)?;
/// let first = trainer.train(100, NonZeroUsize::MIN)?;
/// let later = trainer.train(400, NonZeroUsize::MIN)?;
/// assert!(later.mean_score() > first.mean_score());
/// let network = trainer.into_network();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Trainer {
    shape: Shape,
    objective: Objective,
    options: TrainOptions,
    bias: f32,
    weights: Table<SharedFloat>,
    coherence: Option<Table<Coherence>>,
    starts: Starts,
    curve: Curve,
    simd: Simd,
}

impl Trainer {
    /// The games that each thread plays, on average, before all meet. On one thread, calls of
    /// [`train`](Self::train) for multiples of this give the same weights as one call for their sum.
    pub const ROUND: u64 = 1000;

    /// A trainer of a network that knows nothing yet.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or there is no memory for the weights.
    pub fn new(
        shape: Shape,
        objective: Objective,
        options: TrainOptions,
    ) -> Result<Self, TrainError> {
        options.check()?;
        let (count, coherent) = (shape.weight_count(), options.method == Method::Tc);
        let bytes_each = size_of::<SharedFloat>() + usize::from(coherent) * size_of::<Coherence>();
        MemoryError::check(count as u64 * bytes_each as u64)?;
        Ok(Self {
            bias: options.optimism,
            weights: Table::zeroed(count)?,
            coherence: coherent.then(|| Table::zeroed(count)).transpose()?,
            starts: Starts::new(&shape),
            curve: Curve::default(),
            simd: Simd::detect(),
            shape,
            objective,
            options,
        })
    }

    /// Takes over the weights of `network`, whose objective, patterns and ranking must be the same.
    ///
    /// The stages may differ: each begins as a copy of the one in which its start used to lie.
    ///
    /// # Errors
    ///
    /// If one of those differs.
    pub fn starting_from(mut self, network: &Network) -> Result<Self, TrainError> {
        let source = &*network.model;
        if source.objective != self.objective {
            return Err(TrainError::Mismatch("objective"));
        } else if source.shape.patterns() != self.shape.patterns() {
            return Err(TrainError::Mismatch("list of patterns"));
        } else if source.shape.ranked_from() != self.shape.ranked_from() {
            return Err(TrainError::Mismatch("ranking of tiles"));
        }
        let size = self.shape.weights_per_stage();
        let starts = [0].iter().chain(self.shape.stages());
        for (stage, &start) in self.weights.chunks(size).zip(starts) {
            for (place, weight) in (source.shape.stage_at(start) * size..).zip(stage) {
                weight.set(source.weights.get(place));
            }
        }
        self.bias = source.bias + self.options.optimism;
        Ok(self)
    }

    /// This trainer at another vector level, which changes no weight.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Changes the learning rate. A high one learns soonest, and a low one settles the weights.
    ///
    /// # Errors
    ///
    /// If it is not above 0 and at most 4.
    pub fn set_alpha(&mut self, alpha: f32) -> Result<(), TrainError> {
        let options = TrainOptions {
            alpha,
            ..self.options
        };
        options.check()?;
        self.options = options;
        Ok(())
    }

    /// Plays and learns from `games` more games, and tells how they went.
    ///
    /// One thread repeats exactly. Up to 1024 share the weights without locks, so their result
    /// varies from run to run.
    ///
    /// # Errors
    ///
    /// If the threads cannot start, or the weights diverge.
    pub fn train(&mut self, games: u64, threads: NonZeroUsize) -> Result<Tally, TrainError> {
        if threads.get() > MAX_THREADS {
            return Err(TrainError::Threads(threads.get()));
        }
        let layout = Layout::new(&self.shape);
        let mut tally = Tally::default();
        while tally.games < games {
            let job = Job {
                learner: Learner {
                    layout: &layout,
                    objective: self.objective,
                    bias: self.bias,
                    weights: &self.weights,
                    coherence: self.coherence.as_deref(),
                    rate: self.options.alpha / self.shape.weights_per_board() as f32,
                    lambda: self.options.lambda,
                    tidiness: self.options.tidiness,
                    diverged: &AtomicBool::new(false),
                },
                options: &self.options,
                first_game: self.total().games,
                games: (games - tally.games).min(Self::ROUND * threads.get() as u64),
                starts: Mutex::new(&mut self.starts),
                taken: AtomicU64::new(0),
            };
            let round = job.run(self.simd, threads)?;
            self.curve.push(round);
            tally += round;
        }
        Ok(tally)
    }

    /// All that has been played, also before a checkpoint.
    pub fn total(&self) -> Tally {
        curve::total(&self.curve.0)
    }

    /// The learning curve: all that has been played, in up to 200 spans, the earliest first.
    pub fn curve(&self) -> &[Tally] {
        &self.curve.0
    }

    /// The patterns and stages.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// What the network learns.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// How it learns.
    pub fn options(&self) -> &TrainOptions {
        &self.options
    }

    /// The network as it is now.
    pub fn into_network(self) -> Network {
        let weights = Weights::Floats(self.weights);
        Network::new(self.shape, self.objective, self.bias, weights).with_simd(self.simd)
    }

    fn network_of(&self, weights: Weights) -> Network {
        Network::new(self.shape.clone(), self.objective, self.bias, weights).with_simd(self.simd)
    }
}
