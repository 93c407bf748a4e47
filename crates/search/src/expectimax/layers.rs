//! The recursion from one layer to the next: collect the replies, value them, and average back up.

use std::{fmt, sync::atomic::Ordering::Relaxed};

use oddsmith_engine::Bitboard;
use oddsmith_eval::Evaluator;

use super::{
    branches::{Branches, Sorter},
    cache::{Cache, Collector, Layer, Link},
    lines::{Layering, Lines},
    memory::grown,
    solver::Solver,
};

/// The spawns that all layers together may hold. A layer that would take more than a quarter of what
/// is left is searched in parts, which bounds the memory at any depth.
const ROOM: usize = 1 << 22;

/// The spawns that a layer may hold however little room is left.
const LEAST_ROOM: usize = 1 << 12;

/// The buffers of one layer, which are kept from one decision to the next.
#[derive(Clone, Default)]
pub(super) struct Step {
    links: Vec<Link>,
    layer: Layer,
    values: Vec<f32>,
    sorter: Sorter,
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step").finish_non_exhaustive()
    }
}

/// The buffers and the room that are left for the layers below the current one.
struct Below<'a> {
    /// The number of the current layer. The root's is 0.
    layer: usize,
    steps: &'a mut [Step],
    cache: Option<&'a mut Cache>,
    room: usize,
}

impl Below<'_> {
    fn reborrow(&mut self) -> Below<'_> {
        Below {
            steps: self.steps,
            cache: self.cache.as_deref_mut(),
            ..*self
        }
    }
}

impl<E: Evaluator> Solver<'_, E> {
    /// Finds the expected value of up to 64 afterstates, each taken as certain, unless the budget runs out.
    pub(super) fn solve(
        &self,
        afterstates: &[Bitboard],
        values: &mut [f32],
        steps: &mut Vec<Step>,
        cache: Option<&mut Cache>,
    ) {
        let layers = self.horizon.layers();
        if layers == 0 {
            self.can_deepen.store(true, Relaxed);
            return self.value_leaves((afterstates, &[]), values, || ());
        }
        let (root, steps) = grown(steps, 1 + layers).split_at_mut(1);
        let below = Below {
            layer: 0,
            steps,
            cache,
            room: ROOM,
        };
        let nodes = (afterstates, &[Lines::root(); 64][..afterstates.len()]);
        self.value_layer(
            nodes,
            values,
            &mut root[0].sorter,
            Branches::default(),
            below,
        );
    }

    /// Values the `nodes` of a layer. Where layers go by tile sum, a 4 leads two layers down, so the
    /// previous layer hands over its 4s as `skipping`, and their replies join those to this one's 2s.
    fn value_layer(
        &self,
        nodes: (&[Bitboard], &[Lines]),
        values: &mut [f32],
        sorter: &mut Sorter,
        skipping: Branches<'_>,
        below: Below<'_>,
    ) {
        let mut sorted = self.simd.run(
            #[inline(always)]
            || sorter.sort(nodes, below.layer, (&self.odds, self.horizon)),
        );
        if sorted.meets_depth {
            self.can_deepen.store(true, Relaxed);
        }
        let [twos, fours] = sorted.branches.each_mut().map(Branches::reborrow);
        self.value_leaves((nodes.0, sorted.ends), values, || {
            match self.horizon.layering {
                Layering::ByDepth => self.value_branches([twos, fours], skipping, below),
                Layering::BySum => self.value_branches([twos, skipping], fours, below),
            }
        });
        for branches in &sorted.branches {
            branches.add_to(values);
        }
    }

    /// Builds the next layer from the replies to the `next` branches, and values those branches by
    /// it. The `skipping` branches are passed on to the layer after that.
    fn value_branches(
        &self,
        next: [Branches<'_>; 2],
        skipping: Branches<'_>,
        mut below: Below<'_>,
    ) {
        let is_done = next.iter().all(Branches::is_empty) && skipping.is_empty();
        if is_done || self.budget.is_exhausted() {
            return;
        }
        let spawns = self.simd.run(
            #[inline(always)]
            || next[0].spawns(&self.odds) + next[1].spawns(&self.odds),
        );
        if spawns > (below.room / 4).max(LEAST_ROOM) {
            let [[a, b], [c, d]] = next.map(Branches::halves);
            self.value_branches([a, c], skipping, below.reborrow());
            return self.value_branches([b, d], Branches::default(), below);
        }

        let (step, steps) = below.steps.split_at_mut(1);
        let step = &mut step[0];
        let links = grown(&mut step.links, spawns);
        let mut collector = Collector::new(below.cache.as_deref_mut(), &mut step.layer, spawns);
        // Only replies to open branches need their chances. Listing them first keeps those in one
        // short array at the front of the layer.
        let open = next.iter().map(|next| (next.tile, &*next.open, next.lines));
        let last = next.iter().map(|next| (next.tile, &*next.last, &[][..]));
        self.simd.run(
            #[inline(always)]
            || {
                let mut rest = &mut *links;
                for branches in open.chain(last) {
                    rest = self.link(branches, rest, &mut collector);
                }
            },
        );
        if self.budget.is_exhausted() {
            return;
        }

        let nodes = step.layer.nodes();
        let values = grown(&mut step.values, 1 + nodes.0.len());
        // Illegal moves link to index 0, and must never be the best reply.
        values[0] = f32::NEG_INFINITY;
        let below = Below {
            layer: below.layer + 1,
            steps,
            cache: below.cache,
            room: below.room.saturating_sub(spawns),
        };
        self.value_layer(nodes, &mut values[1..], &mut step.sorter, skipping, below);
        if self.budget.is_exhausted() {
            return;
        }

        let ([a, b], mut links) = (next, links.iter());
        self.simd.run(
            #[inline(always)]
            || {
                for branches in [
                    (a.tile, a.open),
                    (b.tile, b.open),
                    (a.tile, a.last),
                    (b.tile, b.last),
                ] {
                    self.back_up(branches, &mut links, values);
                }
            },
        );
    }
}
