//! The AVX2 twin of [`Evaluator::replies`](crate::Evaluator::replies) for the 4x4 score heuristic.
//!
//! A spawn changes one row and one column. So a reply differs from the same slide of the afterstate in
//! one line along the slide, whose new value is one look-up, and in one cell of each line across it.
//! Afterstates are taken in runs, through flat loops that never branch on a board.

#![allow(unsafe_code)]

mod arithmetic;
mod best;
mod lanes;
mod lookups;
mod run;
mod slides;

use std::mem::MaybeUninit;

use oddsmith_engine::{Bitboard, SimdLevel, Size, Tile};

use self::{
    arithmetic::Factors,
    best::Scale,
    run::{CELLS, Storage},
    slides::Slides,
};
use super::ScoreHeuristic;
use crate::{Replies, Spawned};

/// What one phase needs beyond its tables.
pub(super) struct Kernel {
    slides: Slides,
    /// `None` where the lines across a slide have to be looked up.
    factors: Option<Factors>,
}

impl Kernel {
    #[cold]
    fn new(score: &ScoreHeuristic, phase: usize) -> Self {
        let (tables, terms) = (&score.phases[phase], &score.weights.phases[phase].terms);
        let (factors, slides) = Factors::new(&score.weights, terms, tables).unzip();
        let plain = || Slides::new(|line| tables.rows[line.index()], Tile::exponent);
        Self {
            slides: slides.unwrap_or_else(plain),
            factors,
        }
    }
}

/// Returns `None`, having done nothing, below AVX2 and on small boards.
pub(super) fn replies(
    score: &ScoreHeuristic,
    afterstates: &[Bitboard],
    size: Size,
    spawned: Spawned,
    replies: &mut [Replies],
) -> Option<u64> {
    if !score.simd.has(SimdLevel::Avx2) || size != Size::STANDARD || score.size != size {
        return None;
    }
    // SAFETY: `score.simd` proves that the CPU has these features.
    Some(unsafe {
        match spawned {
            Spawned::Twos => in_runs::<true, false>(score, afterstates, spawned, replies),
            Spawned::Fours => in_runs::<false, true>(score, afterstates, spawned, replies),
            Spawned::Both => in_runs::<true, true>(score, afterstates, spawned, replies),
        }
    })
}

/// Takes runs of afterstates of one phase.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn in_runs<const TWOS: bool, const FOURS: bool>(
    score: &ScoreHeuristic,
    afterstates: &[Bitboard],
    spawned: Spawned,
    replies: &mut [Replies],
) -> u64 {
    let asked = afterstates.len().min(replies.len());
    let (mut storage, mut next, mut evaluations) = (Storage::new(), 0, 0);
    let mut sums = [const { MaybeUninit::uninit() }; CELLS + 3];
    while next < asked {
        let (rest, replies) = (&afterstates[next..asked], &mut replies[next..]);
        let phase = score.phase(|| rest[0].tile_sum() + Tile::TWO.value());
        let tables = &score.phases[phase];
        let Kernel { slides, factors } = tables.kernel.get_or_init(|| Kernel::new(score, phase));
        let run = if score.phases.len() == 1 && tables.max_tile.is_none() {
            storage.run(slides, rest.iter().map(|&after| (after, 0)))
        } else {
            let with_constant = |&after| Some((after, shared_constant(score, phase, after)?));
            storage.run(slides, rest.iter().map_while(with_constant))
        };
        if run.len() == 0 {
            evaluations += score.replies_by_batch(&rest[..1], Size::STANDARD, spawned, replies);
            next += 1;
            continue;
        }

        match factors {
            Some(factors) => factors.sums(&run, &mut sums),
            None => lookups::sums::<TWOS, FOURS>(&run, &tables.rows, &mut sums),
        }
        let cells = run.spawns().len();
        sums[cells..][..3].fill(MaybeUninit::zeroed());
        // SAFETY: there is a sum for each cell, and then those zeros.
        let sums = unsafe { sums[..cells.next_multiple_of(4)].assume_init_ref() };
        let scale = Scale {
            unit: tables.unit,
            floor: score.floor,
            loss: score.weights.loss as f32,
        };
        evaluations += best::replies::<TWOS, FOURS>(&run, sums.as_chunks().0, scale, replies);
        next += run.len();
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
