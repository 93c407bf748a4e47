//! Fitting a network into a small file.
//!
//! A few weights are read all the time and most hardly ever. Each is rounded finely, coarsely or to
//! zero, by what its error would cost in play against what its digits cost in the file.

use super::PlainTrainer;
use crate::TrainError;
use crate::plain::network::{PlainNetwork, Weights};
use crate::plain::quantise::finest_step;

/// The multiples of a step that a weight may be rounded to, and about how many bits each takes.
const ROUNDINGS: [(f32, f32); 3] = [(1.0, 10.0), (4.0, 8.0), (16.0, 6.0)];
/// A typical weight is this many steps, so that nearly all fit a byte.
const TYPICAL_STEPS: f64 = 40.0;
const SEARCH_STEPS: u32 = 9;

/// A weight that training has touched.
struct Candidate {
    place: u32,
    steps: f32,
    /// The sum of the sizes of its corrections: large if it is often read where much is at stake.
    importance: f32,
}

impl Candidate {
    /// The rounding with the least cost, when a bit costs as much as `price` of weighted error.
    fn rounded(&self, price: f32) -> i16 {
        let cost = |steps: f32, bits| self.importance * (self.steps - steps).powi(2) + price * bits;
        let mut best = (0.0, cost(0.0, 0.0));
        for (multiple, bits) in ROUNDINGS {
            let steps = (self.steps / multiple).round() * multiple;
            if cost(steps, bits) < best.1 {
                best = (steps, cost(steps, bits));
            }
        }
        best.0 as i16
    }
}

impl PlainTrainer {
    pub(crate) fn pruned(&self, bytes: u64) -> Result<PlainNetwork, TrainError> {
        let (candidates, step) = self.candidates().ok_or(TrainError::NothingToPruneBy)?;
        let attempt = |price: f32| -> Result<_, TrainError> {
            let mut steps = Weights::zero_steps(self.weights.len())?;
            for candidate in &candidates {
                steps[candidate.place as usize] = candidate.rounded(price);
            }
            let weights = Weights::Quantised { steps, step };
            let network = PlainNetwork::new(self.shape.clone(), self.objective, self.bias, weights);
            let mut file = Vec::new();
            let fits = network.write(&mut file).is_ok() && file.len() as u64 <= bytes;
            Ok(fits.then_some(network))
        };

        // Positive floats are in the order of their bits, so this bisects the logarithm of the price.
        let (mut low, mut high) = (0, f32::INFINITY.to_bits());
        let mut best = None;
        while high - low > 1 << (31 - SEARCH_STEPS - 5) {
            let middle = low + (high - low) / 2;
            match attempt(f32::from_bits(middle))? {
                Some(network) => (high, best) = (middle, Some(network)),
                None => low = middle,
            }
        }
        best.ok_or(TrainError::TooSmall(bytes))
    }

    /// The weights that have been corrected, and the step that suits them.
    fn candidates(&self) -> Option<(Vec<Candidate>, f32)> {
        let records = self.weights.iter().zip(self.coherence.as_deref()?);
        let mut candidates: Vec<_> = (0..)
            .zip(records)
            .map(|(place, (weight, [_, absolute]))| Candidate {
                place,
                steps: weight.get(),
                importance: absolute.get(),
            })
            .filter(|candidate| candidate.importance > 0.0)
            .collect();
        let total =
            |of: fn(&Candidate) -> f32| candidates.iter().map(|c| f64::from(of(c))).sum::<f64>();
        let typical = total(|c| c.importance * c.steps.abs()) / total(|c| c.importance);
        let step = finest_step(&self.weights).max((typical / TYPICAL_STEPS) as f32);
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.steps /= step);
        (!candidates.is_empty()).then_some((candidates, step))
    }
}
