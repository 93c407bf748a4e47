//! Values the lines across a slide by byte arithmetic, 32 at a time and with no table. Only
//! [rounded](crate::ScoreWeights::rounded) weights are small enough for that.

use std::{arch::x86_64::*, mem::MaybeUninit};

use oddsmith_engine::{Row, Tile};

use super::{run::Run, slides::Slides};
use crate::{
    ScoreWeights, Term, TermWeights,
    score::tables::{GRAIN, Tables},
};

/// The whole-number weights of the terms that depend on the order of the tiles in a line.
#[derive(Clone, Copy)]
pub(super) struct Factors {
    monotonicity: i16,
    merges: i16,
    gains: i16,
    /// Shifting a weighted sum left by this brings it to the fixed-point scale of the tables.
    shift: i32,
}

impl Factors {
    /// The factors of a phase and the slides that go with them. `None` unless arithmetic gives exactly
    /// the entries of its tables.
    pub(super) fn new(
        weights: &ScoreWeights,
        terms: &TermWeights,
        tables: &Tables,
    ) -> Option<(Self, Slides)> {
        let (tiles, per_unit) = (&weights.tiles, 1.0 / f64::from(tables.unit));
        // `empty` and `clutter` count in halves, so half a unit must be an entry without rounding.
        if !weights.is_rounded() || per_unit < f64::from(2 * GRAIN) || per_unit > f64::from(1 << 30)
        {
            return None;
        }
        let factors = Self {
            monotonicity: terms[Term::Monotonicity] as i16,
            merges: terms[Term::Merges] as i16,
            gains: terms[Term::Gains] as i16,
            shift: (per_unit as u32).ilog2() as i32,
        };
        // `empty` and `clutter` only count cells, so they are the same over columns as over rows.
        // Adding them once more to the lines along the slide spares the arithmetic both terms.
        let entry = |line: Row| {
            let of = |term: Term| terms[term] * term.on_line(&line.tiles(), tiles);
            tables.rows[line.index()] + ((of(Term::Empty) + of(Term::Clutter)) * per_unit) as i32
        };
        Some((
            factors,
            Slides::new(entry, |tile: Tile| tiles.get(tile) as u8),
        ))
    }

    /// Writes one entry of `sums` for each of `run.spawns()`, which unsafe code relies on. The bytes of
    /// `run` must be tile weights.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn sums(self, run: &Run<'_>, sums: &mut [MaybeUninit<__m256i>]) {
        let (one, shift) = (_mm256_set1_epi8(1), _mm256_set1_epi32(self.shift));
        let times = |bytes, factor| {
            _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, one), _mm256_set1_epi16(factor))
        };
        for (sums, spawn) in sums.iter_mut().zip(run.spawns()) {
            let cells = spawn.lines();
            let [first, second] = merging(cells);
            let merges = _mm256_add_epi8(_mm256_min_epu8(first, one), _mm256_min_epu8(second, one));
            let rewards = _mm256_add_epi32(
                times(merges, self.merges),
                times(_mm256_add_epi8(first, second), self.gains),
            );
            let across = _mm256_sub_epi32(rewards, times(unevenness(cells), self.monotonicity));
            let across = _mm256_sllv_epi32(across, shift);
            sums.write(_mm256_add_epi32(spawn.along, across));
        }
    }
}

/// The rises or the falls along each line, whichever are less.
#[target_feature(enable = "avx2")]
#[inline]
fn unevenness([a, b, c, d]: [__m256i; 4]) -> __m256i {
    let rise = |from, to| _mm256_subs_epu8(to, from);
    let rises = _mm256_add_epi8(_mm256_add_epi8(rise(a, b), rise(b, c)), rise(c, d));
    // Rises and falls differ by `d - a`, so taking that off, if it is positive, leaves the lesser.
    _mm256_sub_epi8(rises, rise(a, d))
}

/// The weights of the two pairs that a slide along each line may merge, or 0.
#[target_feature(enable = "avx2")]
#[inline]
fn merging([a, b, c, d]: [__m256i; 4]) -> [__m256i; 2] {
    // The pair that `next` completes, and the tile that then waits for a partner.
    let step = |waiting, next| {
        let pair = _mm256_and_si256(_mm256_cmpeq_epi8(waiting, next), next);
        let passed_on = _mm256_and_si256(_mm256_cmpeq_epi8(next, _mm256_setzero_si256()), waiting);
        (
            pair,
            _mm256_or_si256(passed_on, _mm256_xor_si256(next, pair)),
        )
    };
    let (first, waiting) = step(a, b);
    let (middle, waiting) = step(waiting, c);
    [_mm256_or_si256(first, middle), step(waiting, d).0]
}
