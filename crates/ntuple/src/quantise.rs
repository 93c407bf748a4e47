//! From floats to 16-bit integers.

use crate::memory::SharedFloat;
use crate::network::Weights;
use crate::{MemoryError, Network};

const MOST_STEPS: f32 = i16::MAX as f32;

impl Network {
    /// This network with its weights rounded to 16 bits, which halves its memory.
    ///
    /// [`Trainer::pruned`](crate::Trainer::pruned) makes a much smaller file.
    ///
    /// # Errors
    ///
    /// If there is no memory for the copy.
    pub fn quantised(&self) -> Result<Self, MemoryError> {
        let model = &*self.model;
        let Weights::Floats(weights) = &model.weights else {
            return Ok(self.clone());
        };
        let step = finest_step(weights);
        let mut steps = Weights::zero_steps(weights.len())?;
        for (steps, weight) in steps.iter_mut().zip(weights.iter()) {
            if weight.get() != 0.0 {
                *steps = (weight.get() / step).round() as i16;
            }
        }
        let weights = Weights::Quantised { steps, step };
        Ok(
            Self::new(model.shape.clone(), model.objective, model.bias, weights)
                .with_simd(self.simd),
        )
    }

    /// Whether the weights are 16-bit integers instead of floats.
    pub fn is_quantised(&self) -> bool {
        matches!(self.model.weights, Weights::Quantised { .. })
    }
}

/// The least step whose 16-bit multiples reach every weight.
pub(crate) fn finest_step(weights: &[SharedFloat]) -> f32 {
    let largest = weights.iter().map(|w| w.get().abs()).fold(0.0, f32::max);
    (largest / MOST_STEPS).max(f32::MIN_POSITIVE)
}
