//! The update of the weights from a line of play.

use std::f32::consts::LN_2;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oddsmith_engine::Bitboard;

use crate::Objective;
use crate::kernel::{Coherence, Footprint, Kernel};
use crate::layout::Layout;
use crate::memory::SharedFloat;
use crate::train::disorder::disorder;

/// An error in a chance becomes one in log-odds when it is divided by the slope of the logistic curve.
/// That slope vanishes near 0 and 1, so this is added to it to keep the steps bounded.
const LEAST_SLOPE: f32 = 0.05;

/// One move of a line of play.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) after: Bitboard,
    pub(crate) gain: u32,
    pub(crate) footprint: Footprint,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Learner<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) objective: Objective,
    pub(crate) bias: f32,
    pub(crate) weights: &'a [SharedFloat],
    pub(crate) coherence: Option<&'a [Coherence]>,
    /// Alpha, divided among the weights of a board.
    pub(crate) rate: f32,
    pub(crate) lambda: f32,
    pub(crate) tidiness: f32,
    pub(crate) diverged: &'a AtomicBool,
}

impl Learner<'_> {
    pub(crate) fn blank_step(&self) -> Step {
        Step {
            after: Bitboard::EMPTY,
            gain: 0,
            footprint: Footprint::new(self.layout),
        }
    }

    /// The target for the move before `step`, by the present weights and without changing them.
    #[inline(always)]
    pub(crate) fn foresee(&self, kernel: impl Kernel, step: &Step) -> f32 {
        self.before(step, self.value(kernel, step))
    }

    /// Moves the value of `step` towards `target`, and returns the target of the move before it.
    ///
    /// The value is read afresh: errors from before other updates would add up and diverge.
    #[inline(always)]
    pub(crate) fn learn(&self, kernel: impl Kernel, step: &Step, mut target: f32) -> f32 {
        if self.tidiness > 0.0 {
            target *= 1.0 - self.tidiness * disorder(step.after) as f32;
        }
        let value = self.value(kernel, step);
        let nudge = self.rate * self.error(value, target);
        match self.coherence {
            None => step.footprint.nudge(self.weights, nudge),
            Some(coherence) => (step.footprint).nudge_coherently(self.weights, coherence, nudge),
        }
        self.before(step, value + self.lambda * (target - value))
    }

    #[inline(always)]
    fn value(&self, kernel: impl Kernel, step: &Step) -> f32 {
        let sum = self.bias + step.footprint.sum(kernel, self.weights);
        if !sum.is_finite() {
            self.diverged.store(true, Relaxed);
        }
        self.objective.value(sum)
    }

    /// The worth of making `step`, if its afterstate is worth `value`.
    #[inline(always)]
    fn before(&self, step: &Step, value: f32) -> f32 {
        match self.objective {
            Objective::Points => value + step.gain as f32,
            Objective::Survival { horizon } => value + (1.0 - value) / horizon.get() as f32,
        }
    }

    /// How far the sum of the weights is from giving `target`.
    #[inline(always)]
    fn error(&self, value: f32, target: f32) -> f32 {
        match self.objective {
            Objective::Survival { .. } => {
                (target - value) / (LN_2 * (value * (1.0 - value) + LEAST_SLOPE))
            }
            Objective::Points => target - value,
        }
    }
}
