//! The AVX2 and AVX-512 twins of [`table::best`](super::table::best).

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use oddsmith_engine::{Bitboard, Simd, SimdLevel};

use super::table::{Lanes, Table, pairs, sum_pairs};

/// Values as many boards as both slices hold. Returns false, having done nothing, below AVX2.
#[inline(always)]
pub(super) fn best_of_each(
    simd: Simd,
    tables: &[Table],
    floor: f32,
    boards: &[Bitboard],
    values: &mut [f32],
) -> bool {
    if simd.has(SimdLevel::Avx512) && boards.len() > 1 {
        // SAFETY: `simd` proves that the CPU has AVX-512 F and DQ.
        unsafe { each_avx512(tables, floor, boards, values) };
    } else if simd.has(SimdLevel::Avx2) {
        // SAFETY: `simd` proves that the CPU has AVX2.
        unsafe { each_avx2(tables, floor, boards, values) };
    } else {
        return false;
    }
    true
}

#[target_feature(enable = "avx2")]
#[inline]
fn each_avx2(tables: &[Table], floor: f32, boards: &[Bitboard], values: &mut [f32]) {
    for (value, &board) in values.iter_mut().zip(boards) {
        let pairs = pairs(board);
        let mut best = _mm256_set1_ps(floor);
        for table in tables {
            let sums = sum_pairs(
                |k| load(&table[k][usize::from(pairs[k])]),
                |a, b| _mm256_add_ps(a, b),
            );
            best = _mm256_max_ps(best, sums);
        }
        *value = largest_lane(best);
    }
}

/// Two boards at a time, one in each half of a register.
#[target_feature(enable = "avx512f,avx512dq")]
fn each_avx512(tables: &[Table], floor: f32, boards: &[Bitboard], values: &mut [f32]) {
    let count = boards.len().min(values.len());
    let (board_pairs, last_board) = boards[..count].as_chunks::<2>();
    let (value_pairs, last_value) = values[..count].as_chunks_mut::<2>();
    for (values, boards) in value_pairs.iter_mut().zip(board_pairs) {
        let (low, high) = (pairs(boards[0]), pairs(boards[1]));
        let mut best = _mm512_set1_ps(floor);
        for table in tables {
            let entry = |k: usize| {
                let low = _mm512_castps256_ps512(load(&table[k][usize::from(low[k])]));
                _mm512_insertf32x8::<1>(low, load(&table[k][usize::from(high[k])]))
            };
            best = _mm512_max_ps(best, sum_pairs(entry, |a, b| _mm512_add_ps(a, b)));
        }
        let halves = [
            _mm512_castps512_ps256(best),
            _mm512_extractf32x8_ps::<1>(best),
        ];
        *values = [largest_lane(halves[0]), largest_lane(halves[1])];
    }
    each_avx2(tables, floor, last_board, last_value);
}

#[target_feature(enable = "avx2")]
#[inline]
fn load(lanes: &Lanes) -> __m256 {
    bytemuck::cast(lanes.0)
}

#[target_feature(enable = "avx2")]
#[inline]
fn largest_lane(lanes: __m256) -> f32 {
    let four = _mm_max_ps(
        _mm256_castps256_ps128(lanes),
        _mm256_extractf128_ps::<1>(lanes),
    );
    let two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    // Adding zero turns -0 into 0, as the portable twin does.
    _mm_cvtss_f32(_mm_max_ss(two, _mm_movehdup_ps(two))) + 0.0
}
