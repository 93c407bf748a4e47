//! A plain network as an evaluator.

use std::sync::{Arc, OnceLock};

use oddsmith_base::{Simd, dispatch};
use oddsmith_engine::{Bitboard, Size, Tile};
use oddsmith_eval::{Contract, Evaluator, Replies, Spawning};

use crate::kernel::{Footprint, Kernel, prefetched};
use crate::layout::Layout;
use crate::memory::{SharedFloat, Table};
use crate::{MemoryError, Objective, Shape};

/// A network that ranks large tiles is trained up to the first 32768. Search lowers a later board,
/// which has more ranks than it has met, into one that it knows.
const LARGEST_TRAINED: Tile = Tile::from_exponent(14).unwrap();

#[derive(Clone, Debug)]
pub(crate) struct PlainNetwork {
    pub(crate) model: Arc<Model>,
    pub(crate) fingerprint: Arc<OnceLock<u64>>,
    pub(crate) simd: Simd,
}

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) shape: Shape,
    pub(crate) objective: Objective,
    /// Added to every sum.
    pub(crate) bias: f32,
    pub(crate) layout: Layout,
    pub(crate) weights: Weights,
}

#[derive(Debug)]
pub(crate) enum Weights {
    Floats(Table<SharedFloat>),
    /// Multiples of `step`. A spare entry follows, since the vector path loads two at a time.
    Quantised {
        steps: Table<i16>,
        step: f32,
    },
}

impl Weights {
    /// The table for `count` quantised weights.
    pub(crate) fn zero_steps(count: usize) -> Result<Table<i16>, MemoryError> {
        Table::zeroed_on_small_pages(count + 1)
    }

    pub(crate) fn get(&self, place: usize) -> f32 {
        match self {
            Self::Floats(weights) => weights[place].get(),
            Self::Quantised { steps, step } => f32::from(steps[place]) * step,
        }
    }
}

impl PlainNetwork {
    pub(crate) fn new(shape: Shape, objective: Objective, bias: f32, weights: Weights) -> Self {
        let model = Model {
            layout: Layout::new(&shape),
            shape,
            objective,
            bias,
            weights,
        };
        Self {
            model: Arc::new(model),
            fingerprint: Arc::default(),
            simd: Simd::detect(),
        }
    }

    pub(crate) fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }
}

impl Model {
    /// What a checkpoint records of the network that its run began with. It is a part of the format.
    pub(crate) fn checksum(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&self.bias.to_le_bytes());
        (self.shape.stages().iter()).for_each(|start| checksum.update(&start.to_le_bytes()));
        // A pattern has a multiple of 16 weights. Adding zero turns -0, which files drop, into 0.
        for first in (0..self.layout.len()).step_by(16) {
            let bytes = |place| (self.weights.get(first + place) + 0.0).to_le_bytes();
            checksum.update(std::array::from_fn::<_, 16, _>(bytes).as_flattened());
        }
        checksum.finalize()
    }

    #[inline(always)]
    fn evaluate(&self, kernel: impl Kernel, afterstates: &[Bitboard], values: &mut [f32]) {
        let batch = values.iter_mut().zip(afterstates);
        match &self.weights {
            Weights::Floats(weights) => {
                let (weights, mut footprint) = (&**weights, Footprint::new(&self.layout));
                for (sum, &after) in batch {
                    footprint.locate(kernel, &self.layout, after);
                    *sum = footprint.sum(kernel, weights);
                }
            }
            Weights::Quantised { steps, step } => {
                let steps = &**steps;
                for (sum, &after) in batch {
                    *sum = kernel.sum_steps(&self.layout, steps, after) as f32 * step;
                }
            }
        }
        for value in values.iter_mut().take(afterstates.len()) {
            *value = self.objective.value(self.bias + *value);
        }
    }
}

impl Evaluator for PlainNetwork {
    fn evaluate(&self, after: Bitboard) -> f32 {
        let mut value = [0.0];
        self.evaluate_batch(&[after], &mut value);
        value[0]
    }

    #[inline]
    fn contract(&self) -> Contract {
        let mut contract = self.model.objective.contract();
        if self.model.shape.ranked_from().is_some() {
            contract = contract.with_ceiling(LARGEST_TRAINED);
        }
        contract
            .with_symmetry()
            .only_for(Size::STANDARD)
            .with_simd(self.simd)
    }

    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        dispatch!(self.simd, up to Avx2, |kernel| {
            self.model.evaluate(kernel, afterstates, values);
        });
    }

    #[inline(always)]
    fn replies(
        &self,
        afterstates: &[Bitboard],
        spawning: Spawning,
        replies: &mut [Replies],
    ) -> u64 {
        OnRelatedBoards(self).replies(afterstates, spawning, replies)
    }
}

/// A network with the same values, whose batches are tuned for boards that differ in a few tiles.
struct OnRelatedBoards<'a>(&'a PlainNetwork);

impl Evaluator for OnRelatedBoards<'_> {
    fn evaluate(&self, after: Bitboard) -> f32 {
        self.0.evaluate(after)
    }

    #[inline]
    fn contract(&self) -> Contract {
        self.0.contract()
    }

    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        let model = &*self.0.model;
        let Weights::Quantised { steps, step } = &model.weights else {
            return self.0.evaluate_batch(afterstates, values);
        };
        let count = afterstates.len().min(values.len());
        let (afterstates, values) = (&afterstates[..count], &mut values[..count]);
        dispatch!(self.0.simd, up to Avx2, |kernel| {
            prefetched::sum_steps(kernel, &model.layout, steps, afterstates, values);
            for value in values {
                *value = model.objective.value(model.bias + *value * step);
            }
        });
    }
}
