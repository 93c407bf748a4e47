//! Between two layers: going down, link each spawn to its replies; coming back, take the best of
//! them and average.

use oddsmith_engine::Bitboard;
use oddsmith_eval::Evaluator;

use super::{
    branches::Branch,
    cache::{BURST, Collector, Link},
    lines::Lines,
    odds::SPAWNS,
    solver::Solver,
};

impl<E: Evaluator> Solver<'_, E> {
    /// Adds the replies to the spawns of `branches` to the next layer, and writes one link for each
    /// spawn. `lines` is empty if the replies are leaves. Returns the `links` that are still unused.
    #[inline(always)]
    pub(super) fn link<'a>(
        &self,
        (tile, branches, lines): (usize, &[Branch], &[Lines]),
        mut links: &'a mut [Link],
        collector: &mut Collector<'_>,
    ) -> &'a mut [Link] {
        if branches.is_empty() {
            return links;
        }
        let (size, mut meter, mut next) = (self.odds.size, self.budget.meter(), 0);
        let (mut boards, mut owners) = ([Bitboard::EMPTY; BURST], [0; BURST]);
        let mut replies = [[Bitboard::EMPTY; 4]; BURST];
        while next < branches.len() {
            let mut count = 0;
            while count + 16 <= BURST
                && let Some(&Branch { after, .. }) = branches.get(next)
            {
                for cell in self.odds.empty_cells(after) {
                    boards[count % BURST] = after.with_tile(cell, SPAWNS[tile]);
                    owners[count % BURST] = next as u32;
                    count += 1;
                }
                next += 1;
            }
            Bitboard::legal_slides(&boards[..count], size, self.simd, &mut replies);
            let filled;
            (filled, links) = links.split_at_mut(count);
            collector.place(&replies[..count], filled);
            if !lines.is_empty() {
                collector.reach(filled, owners.iter().map(|&owner| lines[owner as usize]));
            }
            if meter.must_stop_after(4 * count as u32) {
                break;
            }
        }
        links
    }

    /// Values `branches` by the best reply to each of their spawns, taking one of `links` for each.
    #[inline(always)]
    pub(super) fn back_up(
        &self,
        (tile, branches): (usize, &mut [Branch]),
        links: &mut std::slice::Iter<'_, Link>,
        values: &[f32],
    ) {
        let contract = self.evaluator.contract();
        for Branch { after, value, .. } in branches {
            let mut sum = 0.0;
            for (cell, places) in self.odds.empty_cells(*after).zip(&mut *links) {
                let mut replies = places.map(|place| values[place as usize]);
                if contract.adds_gains() {
                    let gains = after.with_tile(cell, SPAWNS[tile]).gains();
                    replies = std::array::from_fn(|way| replies[way] + gains[way] as f32);
                }
                sum += replies.into_iter().fold(contract.loss(), |best, reply| {
                    if reply > best { reply } else { best }
                });
            }
            *value = sum * self.odds.shares(*after)[tile];
        }
    }
}
