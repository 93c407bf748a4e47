//! The AVX2 twin of [`Evaluator::replies`](crate::Evaluator::replies) for the 4x4 score heuristic.

#![allow(unsafe_code)]

mod run;

use std::{mem::MaybeUninit, slice};

use oddsmith_engine::{Bitboard, SimdLevel, Size, Tile};

pub(super) use self::run::SlidLines;
use self::run::{RUN_CELLS, Run};
use super::ScoreHeuristic;
use crate::{Replies, Spawned};

/// Returns `None`, having done nothing, below AVX2 and on small boards.
pub(super) fn replies(
    score: &ScoreHeuristic,
    afterstates: &[Bitboard],
    size: Size,
    spawned: Spawned,
    replies: &mut [Replies],
) -> Option<u64> {
    if score.simd.level() < SimdLevel::Avx2 || size != Size::STANDARD || score.size != size {
        return None;
    }
    // SAFETY: `score.simd` proves that the CPU has these features.
    Some(unsafe {
        match spawned {
            Spawned::Twos => in_runs::<1, 1>(score, afterstates, spawned, replies),
            Spawned::Fours => in_runs::<2, 1>(score, afterstates, spawned, replies),
            Spawned::Both => in_runs::<1, 2>(score, afterstates, spawned, replies),
        }
    })
}

/// Takes runs of afterstates of one phase, and spawns `N` exponents from `FIRST` up.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn in_runs<const FIRST: usize, const N: usize>(
    score: &ScoreHeuristic,
    afterstates: &[Bitboard],
    spawned: Spawned,
    replies: &mut [Replies],
) -> u64 {
    let asked = afterstates.len().min(replies.len());
    let (mut next, mut evaluations) = (0, 0);
    let mut storage = [const { MaybeUninit::uninit() }; RUN_CELLS];
    while next < asked {
        let phase = score.phase(|| afterstates[next].tile_sum() + Tile::TWO.value());
        let tables = &score.phases[phase];
        let slid_lines = &**tables.slid.get_or_init(|| run::slid_lines(&tables.rows));

        let is_plain = score.phases.len() == 1 && tables.max_tile.is_none();

        let (first, mut run) = (next, Run::<N>::new(&mut storage));
        while next < asked && run.has_room() {
            let after = afterstates[next];
            let Some(constant) = (if is_plain {
                Some(0)
            } else {
                shared_constant(score, phase, after)
            }) else {
                break;
            };
            run.list::<FIRST>(slid_lines, after, constant, (next - first) as u32);
            replies[next] = Replies::default();
            next += 1;
        }
        evaluations += run.finish::<FIRST>(
            tables,
            [score.floor, score.weights.loss as f32],
            &mut replies[first..next],
        );

        if next == first {
            let (after, reply) = (
                slice::from_ref(&afterstates[next]),
                slice::from_mut(&mut replies[next]),
            );
            evaluations += score.replies_by_batch(after, Size::STANDARD, spawned, reply);
            next += 1;
        }
    }
    evaluations
}

/// The max-tile entry of every reply; `None` if a reply could change it, or lie outside `phase`.
#[inline(always)]
fn shared_constant(score: &ScoreHeuristic, phase: usize, after: Bitboard) -> Option<i32> {
    let in_phase = |tile: Tile| score.phase(|| after.tile_sum() + tile.value()) == phase;
    if !(in_phase(Tile::TWO) && in_phase(Tile::FOUR)) {
        return None;
    }
    let Some(entries) = &score.phases[phase].max_tile else {
        return Some(0);
    };
    let (max, size) = (after.max_tile(), Size::STANDARD);
    let without_max =
        Bitboard::from_bits(after.bits() ^ (size.cells().bits() * u64::from(max.exponent())));
    let lasts = max > Tile::FOUR && without_max.empty_cells(size).len() == 1;
    lasts.then(|| entries[usize::from(max.exponent() & 15)])
}
