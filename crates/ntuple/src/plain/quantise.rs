//! From floats to 16-bit integers.

use super::network::{PlainNetwork, Weights};
use crate::MemoryError;
use crate::memory::SharedFloat;

const MOST_STEPS: f32 = i16::MAX as f32;

impl PlainNetwork {
    pub(crate) fn quantised(&self) -> Result<Self, MemoryError> {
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
}

/// The least step whose 16-bit multiples reach every weight.
pub(crate) fn finest_step(weights: &[SharedFloat]) -> f32 {
    let largest = weights.iter().map(|w| w.get().abs()).fold(0.0, f32::max);
    (largest / MOST_STEPS).max(f32::MIN_POSITIVE)
}
