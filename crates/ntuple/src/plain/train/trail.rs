//! The moves that are waiting to be learned from.
//!
//! Moves are learned from in batches, each backwards, so that a target can draw on the moves after
//! it. One batch is worked off while the next is played, a move at a time: its weights are still in
//! the cache, and the work fills the wait for those of the next choice.

use std::ops::Range;

use super::learner::{Learner, Step};
use crate::kernel::Kernel;

const BATCH: usize = 16;

#[derive(Debug)]
pub(crate) struct Trail {
    /// Move `n` is at `n` modulo the length.
    ring: [Step; 2 * BATCH],
    /// The batch that is being played.
    fresh: Range<usize>,
    /// What is left of the one before, and the target of its last move.
    due: Range<usize>,
    target: f32,
}

impl Trail {
    pub(crate) fn new(learner: &Learner) -> Self {
        Self {
            ring: std::array::from_fn(|_| learner.blank_step()),
            fresh: 0..0,
            due: 0..0,
            target: 0.0,
        }
    }

    /// Appends `step`, and leaves a used one in its place.
    #[inline(always)]
    pub(crate) fn take(&mut self, step: &mut Step) {
        std::mem::swap(step, &mut self.ring[self.fresh.end % (2 * BATCH)]);
        self.fresh.end += 1;
    }

    /// Learns from one move, if one is due. Call it once for each [`take`](Self::take).
    #[inline(always)]
    pub(crate) fn learn_one(&mut self, kernel: impl Kernel, learner: &Learner) {
        if self.fresh.len() == BATCH {
            self.close_batch(kernel, learner);
        }
        self.learn_next(kernel, learner);
    }

    /// Learns from all moves of a game that is lost, or else cut short.
    #[inline(always)]
    pub(crate) fn learn_all(&mut self, kernel: impl Kernel, learner: &Learner, lost: bool) {
        while self.learn_next(kernel, learner) {}
        if lost {
            (self.due, self.target) = (self.fresh.clone(), 0.0);
        } else if !self.fresh.is_empty() {
            self.close_batch(kernel, learner);
        }
        while self.learn_next(kernel, learner) {}
        self.fresh = 0..0;
    }

    /// Makes the batch due. Its targets start from the network's estimate of the latest move, which
    /// itself becomes the first move of the next batch.
    #[inline(always)]
    fn close_batch(&mut self, kernel: impl Kernel, learner: &Learner) {
        let latest = self.fresh.end - 1;
        self.target = learner.foresee(kernel, &self.ring[latest % (2 * BATCH)]);
        self.due = self.fresh.start..latest;
        self.fresh.start = latest;
    }

    #[inline(always)]
    fn learn_next(&mut self, kernel: impl Kernel, learner: &Learner) -> bool {
        let Some(next) = self.due.next_back() else {
            return false;
        };
        self.target = learner.learn(kernel, &self.ring[next % (2 * BATCH)], self.target);
        true
    }
}
