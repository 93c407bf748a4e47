//! The AVX2 twin of [`Evaluator::replies`](crate::Evaluator::replies) for the 4x4 score heuristic.
//!
//! The plain way slides and evaluates eight boards for each empty cell: two tiles, four moves. But a
//! spawn changes only one row and one column. So this slides the afterstate once, and patches the
//! result for each spawn. Here is the move left, with and without a 2 spawning at `*`:
//!
//! ```text
//!   afterstate   slid left   slid left after the spawn
//!   . . . 4      4 . . .     4 . . .
//!   2 * . 8      2 8 . .     4 8 . .    <- the only row that differs
//!   . . 8 8     16 . . .    16 . . .
//! ```
//!
//! The lines *along* the slide, here the rows, keep their table entries but for one, whose change is
//! a single look-up (`slides`). The lines *across* it, here the columns, may each differ in one cell
//! and are valued afresh: by table (`lookups`), or for rounded weights by `arithmetic`.
//!
//! `run` prepares up to 32 afterstates at a time, so that no loop branches on a board, and `best`
//! keeps the best legal reply to each spawn.

#![allow(unsafe_code)]

mod arithmetic;
mod best;
mod lanes;
mod lookups;
mod run;
mod slides;

use std::{
    mem::MaybeUninit,
    sync::{Arc, OnceLock},
};

use oddsmith_base::Simd;
use oddsmith_engine::{Bitboard, Size, Tile};

use self::{
    arithmetic::Factors,
    best::Scale,
    run::{CELLS, Storage},
    slides::Slides,
};
use super::compiled::Compiled;
use crate::{Replies, Spawned};

/// What one phase needs beyond its tables.
struct Kernel {
    slides: Slides,
    /// `None` where the lines across a slide have to be looked up.
    factors: Option<Factors>,
}

impl Kernel {
    #[cold]
    fn new(score: &Compiled, phase: usize) -> Self {
        let (tables, terms) = (&score.phases[phase], &score.weights.phases[phase].terms);
        let (factors, slides) = Factors::new(&score.weights, terms, tables).unzip();
        let plain = || Slides::new(|line| tables.rows[line.index()], Tile::exponent);
        Self {
            slides: slides.unwrap_or_else(plain),
            factors,
        }
    }
}

/// A kernel for each phase, built on first use, since only expectimax needs them.
#[derive(Clone)]
pub(super) struct Kernels(Arc<[OnceLock<Kernel>]>);

/// The portable code, for an afterstate whose replies differ in phase or in their largest tile.
type Fallback<'a> = &'a dyn Fn(Bitboard, &mut [Replies]) -> u64;

impl Kernels {
    pub(super) fn new(phases: usize) -> Self {
        Self((0..phases).map(|_| OnceLock::new()).collect())
    }

    /// Returns `None`, having done nothing, without AVX2 and on small boards.
    pub(super) fn replies(
        &self,
        simd: Simd,
        score: &Compiled,
        (afterstates, spawned): (&[Bitboard], Spawned),
        replies: &mut [Replies],
        fallback: Fallback<'_>,
    ) -> Option<u64> {
        simd.avx2().filter(|_| score.size == Size::STANDARD)?;
        let in_runs = match spawned {
            Spawned::Twos => in_runs::<true, false>,
            Spawned::Fours => in_runs::<false, true>,
            Spawned::Both => in_runs::<true, true>,
        };
        // SAFETY: the token above proves that the CPU has every feature that `in_runs` is compiled for.
        Some(unsafe { in_runs(&self.0, score, afterstates, replies, fallback) })
    }
}

/// Splits `afterstates` into runs that lie in one phase, and values each run.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn in_runs<const TWOS: bool, const FOURS: bool>(
    kernels: &[OnceLock<Kernel>],
    score: &Compiled,
    afterstates: &[Bitboard],
    replies: &mut [Replies],
    fallback: Fallback<'_>,
) -> u64 {
    let asked = afterstates.len().min(replies.len());
    let (mut storage, mut next, mut evaluations) = (Storage::new(), 0, 0);
    let mut sums = [const { MaybeUninit::uninit() }; CELLS + 3];
    while next < asked {
        let (rest, replies) = (&afterstates[next..asked], &mut replies[next..]);
        let phase = score.phase(|| rest[0].tile_sum() + Tile::TWO.value());
        let tables = &score.phases[phase];
        let Kernel { slides, factors } = kernels[phase].get_or_init(|| Kernel::new(score, phase));
        let run = if score.phases.len() == 1 && tables.max_tile.is_none() {
            storage.run(slides, rest.iter().map(|&after| (after, 0)))
        } else {
            let with_constant = |&after| Some((after, shared_constant(score, phase, after)?));
            storage.run(slides, rest.iter().map_while(with_constant))
        };
        if run.len() == 0 {
            evaluations += fallback(rest[0], replies);
            next += 1;
            continue;
        }

        let cells = run.spawns().len();
        match factors {
            Some(factors) => factors.sums(&run, &mut sums),
            None => lookups::sums::<TWOS, FOURS>(&run, &tables.rows, &mut sums),
        }
        sums[cells..][..3].fill(MaybeUninit::zeroed());
        // SAFETY: both `sums` functions write one entry for each of `run.spawns()`, and the zeros
        // cover the at most three more that make a multiple of four.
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

/// The entry for the largest tile, if all replies to `after` share it and lie in `phase`. They do
/// where the largest tile is alone of its kind, and no spawn can match it.
#[inline(always)]
fn shared_constant(score: &Compiled, phase: usize, after: Bitboard) -> Option<i32> {
    let in_phase = |tile: Tile| score.phase(|| after.tile_sum() + tile.value()) == phase;
    if !(in_phase(Tile::TWO) && in_phase(Tile::FOUR)) {
        return None;
    }
    let Some(entries) = &score.phases[phase].max_tile else {
        return Some(0);
    };
    let (max, size) = (after.max_tile(), Size::STANDARD);
    let without_max = Bitboard::from_bits(
        after.bits() ^ (Bitboard::EMPTY.empty_cells(size).bits() * u64::from(max.exponent())),
    );
    let lasts = max > Tile::FOUR && without_max.empty_cells(size).len() == 1;
    lasts.then(|| entries[usize::from(max.exponent() & 15)])
}
