//! The weights of a plain network while it learns.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64};

use oddsmith_base::{Control, Simd};
use rayon::ThreadPool;

use super::learner::Learner;
use super::starts::Starts;
use super::worker::Job;
use super::{Method, TrainOptions};
use crate::kernel::Coherence;
use crate::layout::Layout;
use crate::memory::{SharedFloat, Table};
use crate::plain::network::{PlainNetwork, Weights};
use crate::{MemoryError, Objective, Shape, Tally, TrainError};

#[derive(Debug)]
pub(crate) struct PlainTrainer {
    pub(crate) shape: Shape,
    pub(crate) objective: Objective,
    pub(crate) options: TrainOptions,
    pub(super) bias: f32,
    pub(super) weights: Table<SharedFloat>,
    pub(super) coherence: Option<Table<Coherence>>,
    pub(super) starts: Starts,
}

impl PlainTrainer {
    /// The games that each thread plays, on average, before all meet.
    pub(crate) const ROUND: u64 = 1000;

    pub(crate) fn new(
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
            shape,
            objective,
            options,
        })
    }

    pub(crate) fn start_from(&mut self, network: &PlainNetwork) -> Result<(), TrainError> {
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
        Ok(())
    }

    /// Plays and learns from the games with these numbers, or fewer if `control` is cancelled.
    pub(crate) fn play(
        &mut self,
        games: Range<u64>,
        simd: Simd,
        pool: Option<&ThreadPool>,
        control: &Control,
    ) -> Result<Tally, TrainError> {
        let job = Job {
            learner: Learner {
                layout: &Layout::new(&self.shape),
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
            control,
            first_game: games.start,
            games: games.end - games.start,
            starts: Mutex::new(&mut self.starts),
            taken: AtomicU64::new(0),
        };
        job.run(simd, pool)
    }

    pub(crate) fn into_network(self) -> PlainNetwork {
        PlainNetwork::new(
            self.shape,
            self.objective,
            self.bias,
            Weights::Floats(self.weights),
        )
    }
}
