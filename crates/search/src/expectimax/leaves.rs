//! The lines that end one move after a layer.

use oddsmith_engine::Bitboard;
use oddsmith_eval::{Evaluator, Replies, Spawned};

use super::{layers::Solver, odds::Nodes};

/// The nodes valued between two looks at the budget, and the unit of work for a thread.
pub(super) const BATCH: usize = u64::BITS as usize;

impl<E: Evaluator> Solver<'_, E> {
    /// Sets each value to the part that comes from spawns whose replies are not searched further.
    #[inline(always)]
    pub(super) fn value_leaves(&self, nodes: Nodes<'_>, is_last: bool, values: &mut [f32]) {
        let mut meter = self.budget.meter();
        if meter.must_stop() {
            return;
        }
        let (odds, mut replies) = (self.odds, [Replies::default(); BATCH]);
        let mean =
            |replies: &Replies, [two, four]: [f32; 2]| replies.twos * two + replies.fours * four;
        if is_last {
            meter.count(self.evaluator.replies(
                nodes.afterstates,
                odds.size,
                odds.spawned,
                &mut replies,
            ));
            for ((value, replies), &after) in values.iter_mut().zip(&replies).zip(nodes.afterstates)
            {
                *value = mean(replies, odds.shares(after));
            }
            return;
        }

        // The nodes where the 2s end, and where the 4s do, a bit each.
        let (mut shares, mut ending) = ([[0.0; 2]; BATCH], [0u64; 2]);
        for ((place, (after, chance)), shares) in nodes.iter().enumerate().zip(&mut shares) {
            *shares = odds.shares(after);
            for ((ending, expands), share) in ending
                .iter_mut()
                .zip(odds.expands(chance, *shares))
                .zip(*shares)
            {
                *ending |= u64::from(!expands & (share > 0.0)) << place;
            }
        }
        values.fill(0.0);
        let ([twos, fours], mut afterstates) = (ending, [Bitboard::EMPTY; BATCH]);
        for (group, spawned) in [
            (twos & fours, Spawned::Both),
            (fours & !twos, Spawned::Fours),
            (twos & !fours, Spawned::Twos),
        ] {
            if group == 0 {
                continue;
            }
            for (after, place) in afterstates.iter_mut().zip(members(group)) {
                *after = nodes.afterstates[place];
            }
            let afterstates = &afterstates[..group.count_ones() as usize];
            meter.count(
                self.evaluator
                    .replies(afterstates, odds.size, spawned, &mut replies),
            );
            for (replies, place) in replies.iter().zip(members(group)) {
                values[place] = mean(replies, shares[place]);
            }
        }
    }
}

#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        place
    })
}
