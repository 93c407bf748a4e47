//! The last stage: keeps the best legal reply to each spawn, and adds those up for each afterstate.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::run::{BOARDS, Run};
use crate::{Replies, score::tables::GRAIN};

/// How a sum becomes a value.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) unit: f32,
    /// The least value of a live board, and that of a lost one.
    pub(super) floor: f32,
    pub(super) loss: f32,
}

/// Adds up the best replies to each afterstate, and returns the number of legal replies. The `sums`
/// hold a vector for each empty cell, in groups of four that are padded with zeros.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn replies<const TWOS: bool, const FOURS: bool>(
    run: &Run<'_>,
    sums: &[[__m256i; 4]],
    scale: Scale,
    replies: &mut [Replies],
) -> u64 {
    let (mut totals, mut legal) = ([[0.0; 2]; BOARDS], _mm256_setzero_si256());
    let mut owners = run.owners();
    for sums in sums {
        let best = best_sums(sums, &mut legal);
        let sums = _mm256_cvtepi32_ps(_mm256_and_si256(best, _mm256_set1_epi32(-GRAIN)));
        let alive = _mm256_mul_ps(sums, _mm256_set1_ps(scale.unit));
        let values = _mm256_blendv_ps(
            _mm256_max_ps(alive, _mm256_set1_ps(scale.floor)),
            _mm256_set1_ps(scale.loss),
            _mm256_castsi256_ps(_mm256_cmpeq_epi32(best, _mm256_set1_epi32(i32::MIN))),
        );
        let values: [[f32; 2]; 4] = cast(values);
        for (value, owner) in values.into_iter().zip(&mut owners) {
            let total = &mut totals[owner % BOARDS];
            *total = [total[0] + value[0], total[1] + value[1]];
        }
    }
    for (replies, &[twos, fours]) in replies.iter_mut().zip(&totals[..run.len()]) {
        replies.twos = if TWOS { twos } else { 0.0 };
        replies.fours = if FOURS { fours } else { 0.0 };
    }

    let legal: [[[u32; 2]; 2]; 2] = cast(legal);
    let of_tile = |tile: usize| legal.iter().flat_map(move |axis| axis[tile]).sum::<u32>();
    u64::from(u32::from(TWOS) * of_tile(0) + u32::from(FOURS) * of_tile(1))
}

/// For each cell the best sum after a 2 and after a 4, or `i32::MIN` if no reply is legal.
/// Counts the `legal` replies.
#[target_feature(enable = "avx2")]
#[inline]
fn best_sums(cells: &[__m256i; 4], legal: &mut __m256i) -> __m256i {
    let mut of_legal = |sums| {
        let moved = _mm256_and_si256(sums, _mm256_set1_epi32(GRAIN - 1));
        let is_legal = _mm256_cmpgt_epi32(moved, _mm256_setzero_si256());
        *legal = _mm256_sub_epi32(*legal, is_legal);
        _mm256_castsi256_ps(_mm256_blendv_epi8(
            _mm256_set1_epi32(i32::MIN),
            sums,
            is_legal,
        ))
    };
    let by_axis = |first, second| {
        _mm256_max_epi32(
            _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(first, second)),
            _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(first, second)),
        )
    };
    let near = by_axis(of_legal(cells[0]), of_legal(cells[1]));
    let far = by_axis(of_legal(cells[2]), of_legal(cells[3]));
    _mm256_max_epi32(
        _mm256_permute2x128_si256::<0x20>(near, far),
        _mm256_permute2x128_si256::<0x31>(near, far),
    )
}
