//! The weights as floats, and one step of backpropagation through them.

use rand::Rng;

use super::dense::{Adam, BATCH, Batch, Dense, add_scaled, dot, leaky};
use super::episode::Sample;
use super::fraction;
use crate::MemoryError;
use crate::neural::inputs::{Inputs, PAIRS, ROWS, orient};
use crate::neural::kernel::UNITS;
use crate::neural::rows::{Rows, WIDTH};
use crate::objective::chance;

/// The length of a step at a learning rate of 1, in the layers and in the rows.
const LAYER_STEP: f32 = 0.0002;
const ROW_STEP: f32 = 0.025;
/// A row that is seldom used steps as if it had seen this many samples lately.
const LEAST_SAMPLES: f32 = 100.0;
/// The samples after which a row's gradients are forgotten.
const MEMORY: f32 = 1.6e6;
/// An error is divided by the spread of an outcome with that chance, so that small risks are learned
/// too. This is added to the variance, to keep the steps bounded.
const LEAST_VARIANCE: f32 = 0.003;

/// The squared gradients of a row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    /// Their fading sum, which slows the row down (RMSProp).
    pub(super) recent: f32,
    /// Their sum since [`Learner::forget`] was last called.
    pub(super) fresh: f32,
    /// Their whole sum, which tells how much an error in the row matters.
    pub(super) total: f32,
}

/// The rows of each sample, added up.
#[derive(Debug)]
#[repr(align(64))]
struct Sums(Batch<WIDTH>);

#[derive(Debug)]
pub(super) struct Learner {
    pub(super) rows: Rows<f32>,
    pub(super) usage: Vec<Usage>,
    pub(super) first: Box<Dense<WIDTH, UNITS>>,
    pub(super) second: Box<Dense<UNITS, UNITS>>,
    pub(super) output: [f32; UNITS],
    pub(super) output_bias: [f32; 1],
    pub(super) output_adams: [Adam; 2],
    /// The running mean of a sample's squared gradient.
    pub(super) usual_square: f32,
    inputs: Vec<Inputs>,
    sums: Box<Sums>,
}

impl Learner {
    pub(super) fn zeroed() -> Result<Self, MemoryError> {
        let mut rows = Rows::zeroed(ROWS)?;
        rows.prefer_huge_pages();
        Ok(Self {
            rows,
            usage: vec![Usage::default(); ROWS],
            first: Dense::new(),
            second: Dense::new(),
            output: [0.0; UNITS],
            output_bias: [0.0],
            output_adams: [Adam::new(UNITS), Adam::new(1)],
            usual_square: 1e-4,
            inputs: vec![Inputs::NONE; BATCH],
            sums: Box::new(Sums([[0.0; WIDTH]; BATCH])),
        })
    }

    /// Gives random weights to the layers and the common rows. A pattern's own row stays at zero, so
    /// that one which never comes up adds nothing.
    pub(super) fn randomise(&mut self, random: &mut impl Rng) {
        let mut fill = |weights: &mut [f32], bound: f32| {
            weights.fill_with(|| (2.0 * fraction(random) - 1.0) * bound);
        };
        let bound = |inputs: usize| (6.0 / inputs as f32).sqrt();
        fill(self.rows[PAIRS..].as_flattened_mut(), 0.15);
        fill(self.first.weights.as_flattened_mut(), bound(WIDTH));
        fill(self.second.weights.as_flattened_mut(), bound(UNITS));
        fill(&mut self.output, 0.3);
        (self.first.biases, self.second.biases) = ([0.1; UNITS], [0.1; UNITS]);
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, samples: &[Sample; BATCH], rate: f32) {
        self.add_rows(samples);
        self.first.forward(&self.sums.0);
        self.second.forward(&self.first.outputs);
        let step = rate * LAYER_STEP;
        let slopes = self.learn_output(samples, step);
        self.second.backward(&self.first.outputs, &slopes, step);
        self.first.backward(&self.sums.0, &self.second.slopes, step);
        self.learn_rows(rate * ROW_STEP);
    }

    #[inline(always)]
    fn add_rows(&mut self, samples: &[Sample; BATCH]) {
        let mut boards = samples.map(|(after, _)| after);
        orient(&mut boards);
        for (inputs, board) in self.inputs.iter_mut().zip(boards) {
            inputs.read(board);
        }
        let rows = &self.rows[..ROWS];
        for (inputs, outputs) in self.inputs.iter().zip(&mut self.sums.0) {
            let mut sums = [0.0; WIDTH];
            inputs.for_each(
                #[inline(always)]
                |row| add_scaled(&mut sums, 1.0, &rows[row]),
            );
            for (output, sum) in outputs.iter_mut().zip(sums) {
                *output = leaky(sum, sum);
            }
        }
    }

    /// Returns the slopes of the loss by the outputs of the second layer.
    #[inline(always)]
    fn learn_output(&mut self, samples: &[Sample; BATCH], step: f32) -> Batch<UNITS> {
        let (mut slopes, mut of_weights, mut of_bias) = ([[0.0; UNITS]; BATCH], [0.0; UNITS], 0.0);
        let hidden = self.second.outputs.iter().zip(&mut slopes);
        for ((hidden, slopes), (_, target)) in hidden.zip(samples) {
            let value = chance(dot(hidden, &self.output) + self.output_bias[0]);
            let spread = (value * (1.0 - value) + LEAST_VARIANCE).sqrt();
            let error = ((value - target) / spread).clamp(-4.0, 4.0);
            of_bias += error;
            add_scaled(&mut of_weights, error, hidden);
            for ((slope, &unit), weight) in slopes.iter_mut().zip(hidden).zip(&self.output) {
                *slope = leaky(unit, error * weight);
            }
        }
        self.output_adams[0].step(&mut self.output, &of_weights, step);
        self.output_adams[1].step(&mut self.output_bias, &[of_bias], step);
        slopes
    }

    #[inline(always)]
    fn learn_rows(&mut self, step: f32) {
        let (rows, usage) = (&mut self.rows[..ROWS], &mut self.usage[..ROWS]);
        for (inputs, &slopes) in self.inputs.iter().zip(&self.first.slopes) {
            let square = dot(&slopes, &slopes) / WIDTH as f32;
            self.usual_square += (square - self.usual_square) * 1e-4;
            let least = LEAST_SAMPLES * self.usual_square + 1e-12;
            inputs.for_each(
                #[inline(always)]
                |row| {
                    let usage = &mut usage[row];
                    usage.fresh += square;
                    let factor = -step / (usage.recent + usage.fresh + least).sqrt();
                    add_scaled(&mut rows[row], factor, &slopes);
                },
            );
        }
    }

    /// Lets the gradients of each row fade, now that `samples` more have been learned from.
    pub(super) fn forget(&mut self, samples: usize) {
        let kept = (1.0 - samples as f32 / MEMORY).max(0.0);
        for usage in &mut self.usage {
            let recent = (usage.recent + usage.fresh) * kept;
            *usage = Usage {
                recent: if recent > 1e-20 { recent } else { 0.0 },
                fresh: 0.0,
                total: usage.total + usage.fresh,
            };
        }
    }
}
