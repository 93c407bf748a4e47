//! The last move of a line: the evaluator values the replies to a spawn, and none of them is stored.
//!
//! Most of the time goes here, and this is the part that threads share.

use oddsmith_engine::Bitboard;
use oddsmith_eval::{Evaluator, Replies, Spawned, Spawning};
use rayon::prelude::*;

use super::solver::Solver;

/// The afterstates valued between two looks at the budget.
pub(super) const BATCH: usize = u64::BITS as usize;
/// The fewest batches that are worth handing to another thread.
const SHARED_BATCHES: usize = 4;

/// Two bit sets over a batch: the afterstates on which the 2s go to the leaves, and those on which
/// the 4s do. A 4 is rarer, so the cutoff often drops it where it keeps the 2.
pub(super) type Ends = [u64; 2];

impl<E: Evaluator> Solver<'_, E> {
    /// Sets each afterstate's value to the share of its leaves; its branches are added later. With a
    /// pool, other threads do this while one goes on with `other_work`, the deeper layers.
    pub(super) fn value_leaves(
        &self,
        (afterstates, ends): (&[Bitboard], &[Ends]),
        values: &mut [f32],
        other_work: impl FnOnce() + Send,
    ) {
        let batch = |(batch, values): (usize, &mut [f32])| {
            let afterstates = &afterstates[batch * BATCH..][..values.len()];
            self.simd.run(
                #[inline(always)]
                || self.value_batch(afterstates, ends.get(batch), values),
            );
        };
        match self.pool.filter(|_| values.len() >= SHARED_BATCHES * BATCH) {
            Some(pool) => {
                let batches = values.par_chunks_mut(BATCH).enumerate();
                pool.join(other_work, || batches.with_max_len(16).for_each(batch));
            }
            None => {
                values.chunks_mut(BATCH).enumerate().for_each(batch);
                other_work();
            }
        }
    }

    #[inline(always)]
    fn value_batch(&self, afterstates: &[Bitboard], ends: Option<&Ends>, values: &mut [f32]) {
        let mut meter = self.budget.meter();
        if meter.must_stop() {
            return;
        }
        let (odds, mut replies) = (&self.odds, [Replies::default(); BATCH]);
        let mean = |replies: &Replies, after| {
            let [two, four] = odds.shares(after);
            replies.twos * two + replies.fours * four
        };
        let Some(ends) = ends else {
            let spawning = Spawning::new(odds.size, odds.spawned);
            meter.count(self.evaluator.replies(afterstates, spawning, &mut replies));
            for ((value, replies), &after) in values.iter_mut().zip(&replies).zip(afterstates) {
                *value = mean(replies, after);
            }
            return;
        };

        values.fill(0.0);
        let all = u64::MAX >> (BATCH - afterstates.len());
        let [twos, fours] = ends.map(|ending| ending & all);
        let mut chosen = [Bitboard::EMPTY; BATCH];
        for (group, spawned) in [
            (twos & fours, Spawned::Both),
            (fours & !twos, Spawned::Fours),
            (twos & !fours, Spawned::Twos),
        ] {
            if group == 0 {
                continue;
            }
            for (after, place) in chosen.iter_mut().zip(members(group)) {
                *after = afterstates[place];
            }
            let chosen = &chosen[..group.count_ones() as usize];
            let spawning = Spawning::new(odds.size, spawned);
            meter.count(self.evaluator.replies(chosen, spawning, &mut replies));
            for (replies, place) in replies.iter().zip(members(group)) {
                values[place] = mean(replies, afterstates[place]);
            }
        }
    }
}

/// The positions of the set bits of `set`, lowest first.
#[inline(always)]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    // From a range, so that a `Vec` knows how many to expect.
    (0..set.count_ones()).map(move |_| {
        let place = set.trailing_zeros() as usize % BATCH;
        set &= set - 1;
        place
    })
}
