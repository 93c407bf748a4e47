//! The state of a training run.

use oddsmith_engine::Simd;

use super::curve::{self, Curve};
use super::starts::Starts;
use super::{Method, Tally, TrainError, TrainOptions};
use crate::kernel::Coherence;
use crate::memory::{SharedFloat, Table};
use crate::network::Weights;
use crate::{MemoryError, Network, Objective, Shape};

/// The weights that a run began with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The run comes from a checkpoint that does not say.
    Unknown,
    Nothing,
    Network {
        fingerprint: u32,
    },
}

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
#[doc(alias = "TD learning", alias = "temporal difference")]
#[derive(Debug)]
pub struct Trainer {
    pub(crate) shape: Shape,
    pub(crate) objective: Objective,
    pub(crate) options: TrainOptions,
    pub(crate) bias: f32,
    pub(crate) weights: Table<SharedFloat>,
    pub(crate) coherence: Option<Table<Coherence>>,
    pub(crate) starts: Starts,
    pub(crate) curve: Curve,
    pub(crate) simd: Simd,
    pub(crate) origin: Origin,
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
            starts: Starts::new(&shape, options.tidiness > 0.0),
            curve: Curve::default(),
            origin: Origin::Nothing,
            simd: Simd::detect(),
            shape,
            objective,
            options,
        })
    }

    /// Takes over the weights of `network`, whose objective and patterns must be the same.
    ///
    /// The stages may differ: each begins as a copy of the one in which its start used to lie. So
    /// may the ranking, and boards that it shows in a new way then have to be learned anew.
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
        }
        let size = self.shape.weights_per_stage();
        let starts = [0].iter().chain(self.shape.stages());
        for (stage, &start) in self.weights.chunks(size).zip(starts) {
            for (place, weight) in (source.shape.stage_at(start) * size..).zip(stage) {
                weight.set(source.weights.get(place));
            }
        }
        self.bias = source.bias + self.options.optimism;
        self.origin = Origin::Network {
            fingerprint: source.fingerprint(),
        };
        Ok(self)
    }

    /// Whether this run began with the weights of `network`. Ask it of a [resumed](Self::resume)
    /// trainer, so as not to go on from another run's checkpoint.
    ///
    /// `None` after a checkpoint of version 0.1.0, which did not record that.
    pub fn started_from(&self, network: &Network) -> Option<bool> {
        match self.origin {
            Origin::Unknown => None,
            Origin::Nothing => Some(false),
            Origin::Network { fingerprint } => Some(fingerprint == network.model.fingerprint()),
        }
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

    pub(super) fn network_of(&self, weights: Weights) -> Network {
        Network::new(self.shape.clone(), self.objective, self.bias, weights).with_simd(self.simd)
    }
}
