//! Expectimax a layer at a time.
//!
//! A layer holds the afterstates of one depth. Going down, the replies to its spawns are collected
//! into the next layer; coming back, their values are averaged. Long flat loops keep the CPU far busier
//! than a recursion over single boards does, and a board's likeliest line is known before it is
//! expanded, so the cutoff does not depend on the order of the search.

use std::{
    fmt,
    hint::select_unpredictable,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use oddsmith_engine::{Bitboard, Simd, Tile};
use oddsmith_eval::Evaluator;
use rayon::{ThreadPool, prelude::*};

use super::{
    cache::{BURST, Cache, Collector, Layer, MOST_SPAWNS},
    leaves::BATCH,
    memory::grown,
    odds::{Nodes, Odds, SPAWNS},
};
use crate::budget::Budget;

/// The spawns that all layers together may hold. A layer that would take more than a quarter of what
/// is left is searched in parts, which bounds the memory at any depth.
pub(super) const ROOM: usize = 4 * MOST_SPAWNS;

/// The spawns that a layer may hold however little room is left.
const LEAST_ROOM: usize = 1 << 12;

/// A layer with fewer nodes is done before other threads have woken.
const PARALLEL_NODES: usize = 4 * BATCH;

/// One tile on every empty cell of one node, with replies that are searched further.
#[derive(Clone, Copy, Default)]
struct Branch {
    node: u32,
    /// The place of the tile in [`SPAWNS`].
    tile: u8,
    empty_cells: u8,
    /// What these spawns add to the value of the node.
    value: f32,
}

/// The buffers between one depth and the next, which are kept from one decision to the next.
#[derive(Clone, Default)]
pub(super) struct Step {
    branches: Vec<Branch>,
    /// For each spawn of each branch, the places of its four replies in `layer`.
    links: Vec<[u32; 4]>,
    layer: Layer,
    values: Vec<f32>,
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step").finish_non_exhaustive()
    }
}

/// What the layers below one layer have to work with.
pub(super) struct Below<'a> {
    /// One for each further depth.
    pub(super) steps: &'a mut [Step],
    pub(super) cache: Option<&'a mut Cache>,
    pub(super) room: usize,
}

pub(super) struct Solver<'a, E> {
    pub(super) evaluator: &'a E,
    pub(super) odds: Odds,
    pub(super) simd: Simd,
    pub(super) budget: &'a Budget<'a>,
    pub(super) pool: Option<&'a ThreadPool>,
    /// Whether the depth ended a line that the cutoff would have let go on.
    pub(super) can_deepen: AtomicBool,
}

impl<E: Evaluator> Solver<'_, E> {
    /// Finds the expected value of each node, unless the budget runs out.
    pub(super) fn solve(&self, nodes: Nodes<'_>, values: &mut [f32], below: Below<'_>) {
        let is_last = below.steps.is_empty();
        let batch = |(batch, values): (usize, &mut [f32])| {
            let nodes = nodes.part(batch * BATCH, values.len());
            self.simd.run(
                #[inline(always)]
                || self.value_leaves(nodes, is_last, values),
            );
        };
        let branches = match self.pool.filter(|_| nodes.len() >= PARALLEL_NODES) {
            Some(pool) => {
                let batches = values.par_chunks_mut(BATCH).enumerate();
                pool.join(
                    || self.value_branches(nodes, below),
                    || batches.for_each(batch),
                )
                .0
            }
            None => {
                values.chunks_mut(BATCH).enumerate().for_each(batch);
                self.value_branches(nodes, below)
            }
        };
        for branch in branches {
            values[branch.node as usize] += branch.value;
        }
    }

    fn value_branches<'a>(&self, nodes: Nodes<'_>, below: Below<'a>) -> &'a [Branch] {
        let Below {
            steps,
            mut cache,
            room,
        } = below;
        let Some((step, steps)) = steps.split_first_mut() else {
            if !self.can_deepen.load(Relaxed)
                && nodes.iter().any(|(after, chance)| {
                    self.odds
                        .expands(chance, self.odds.shares(after))
                        .contains(&true)
                })
            {
                self.can_deepen.store(true, Relaxed);
            }
            return &[];
        };
        let branches = self.simd.run(
            #[inline(always)]
            || self.list_branches(nodes, &mut step.branches),
        );

        let mut rest = &mut *branches;
        while !rest.is_empty() {
            let (count, spawns) = first_part(rest, (room / 4).max(LEAST_ROOM));
            let part;
            (part, rest) = rest.split_at_mut(count);

            let links = grown(&mut step.links, spawns);
            let mut collector = Collector::new(cache.as_deref_mut(), &mut step.layer, spawns);
            self.simd.run(
                #[inline(always)]
                || self.link(nodes, part, links, &mut collector),
            );

            let values = grown(&mut step.values, 1 + step.layer.nodes().len());
            values[0] = f32::NEG_INFINITY;
            let below = Below {
                steps,
                cache: cache.as_deref_mut(),
                room: room.saturating_sub(spawns),
            };
            if !self.budget.is_exhausted() {
                self.solve(step.layer.nodes(), &mut values[1..], below);
            }
            if self.budget.is_exhausted() {
                return &[];
            }
            self.simd.run(
                #[inline(always)]
                || self.back_up(nodes, part, links, values),
            );
        }
        branches
    }

    #[inline(always)]
    fn list_branches<'a>(&self, nodes: Nodes<'_>, buffer: &'a mut Vec<Branch>) -> &'a mut [Branch] {
        let (odds, branches, mut count) = (self.odds, grown(buffer, 2 * nodes.len()), 0);
        for (node, (after, chance)) in (0..).zip(nodes.iter()) {
            let empty_cells = after.empty_cells(odds.size).len() as u8;
            for (tile, expands) in (0..).zip(odds.expands(chance, odds.shares(after))) {
                branches[count] = Branch {
                    node,
                    tile,
                    empty_cells,
                    value: 0.0,
                };
                count += usize::from(expands);
            }
        }
        &mut branches[..count]
    }

    /// Collects the replies to the spawns of `branches`, and notes their places in `links`.
    #[inline(always)]
    fn link(
        &self,
        nodes: Nodes<'_>,
        branches: &[Branch],
        mut links: &mut [[u32; 4]],
        collector: &mut Collector<'_>,
    ) {
        let (size, mut meter) = (self.odds.size, self.budget.meter());
        let (mut boards, mut chances) = ([Bitboard::EMPTY; BURST], [0.0; BURST]);
        let mut replies = [[Bitboard::EMPTY; 4]; BURST];
        let mut branches = branches.iter();
        while !links.is_empty() {
            let mut count = 0;
            while count + 16 <= BURST
                && let Some(&branch) = branches.next()
            {
                let (after, tile, share) = self.open(nodes, branch);
                let chance = nodes.chances[branch.node as usize] * share;
                for cell in after.empty_cells(size) {
                    (boards[count % BURST], chances[count % BURST]) =
                        (after.with_tile(cell, tile), chance);
                    count += 1;
                }
            }
            for (replies, &board) in replies.iter_mut().zip(&boards[..count]) {
                *replies = board
                    .slides(size)
                    .map(|reply| select_unpredictable(reply == board, Bitboard::EMPTY, reply));
            }
            let filled;
            (filled, links) = links.split_at_mut(count);
            collector.place(&replies[..count], &chances, filled);
            if meter.must_stop_after(4 * count as u32) {
                return;
            }
        }
    }

    /// Values `branches` by the best reply to each of their spawns.
    #[inline(always)]
    fn back_up(
        &self,
        nodes: Nodes<'_>,
        branches: &mut [Branch],
        links: &[[u32; 4]],
        values: &[f32],
    ) {
        let (contract, size, mut links) = (self.evaluator.contract(), self.odds.size, links.iter());
        for branch in branches {
            let ((after, tile, share), mut sum) = (self.open(nodes, *branch), 0.0);
            for (cell, places) in after.empty_cells(size).zip(&mut links) {
                let mut replies = places.map(|place| values[place as usize]);
                if contract.adds_gains() {
                    let gains = after.with_tile(cell, tile).gains();
                    replies = std::array::from_fn(|way| replies[way] + gains[way] as f32);
                }
                sum += replies.into_iter().fold(contract.loss(), |best, reply| {
                    if reply > best { reply } else { best }
                });
            }
            branch.value = sum * share;
        }
    }

    /// The afterstate and the tile of a branch, and the chance of each of its spawns.
    #[inline(always)]
    fn open(&self, nodes: Nodes<'_>, branch: Branch) -> (Bitboard, Tile, f32) {
        let (after, tile) = (
            nodes.afterstates[branch.node as usize],
            usize::from(branch.tile & 1),
        );
        (
            after,
            SPAWNS[tile],
            self.odds.shares_of(branch.empty_cells.into())[tile],
        )
    }
}

/// How many branches from the start have at most `room` spawns together, and how many spawns.
fn first_part(branches: &[Branch], room: usize) -> (usize, usize) {
    let mut spawns = 0;
    for (count, branch) in branches.iter().enumerate() {
        if spawns + usize::from(branch.empty_cells) > room {
            return (count, spawns);
        }
        spawns += usize::from(branch.empty_cells);
    }
    (branches.len(), spawns)
}
