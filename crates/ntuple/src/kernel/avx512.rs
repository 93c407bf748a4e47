//! The kernel for AVX-512: two patterns at a time, each in one half of a vector as under AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;
use oddsmith_engine::{Bitboard, Simd, SimdLevel};

use super::avx2::{Avx2, Seen};
use super::{Kernel, Places};
use crate::layout::{Layout, Reader};
use crate::memory::SharedFloat;

/// Proof that the CPU has AVX-512.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    #[inline(always)]
    pub(crate) fn new(simd: Simd) -> Option<Self> {
        Avx2::new(simd)
            .filter(|_| simd.has(SimdLevel::Avx512))
            .map(Self)
    }
}

// SAFETY: each half of a vector goes through the steps of the AVX2 kernel.
unsafe impl Kernel for Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves these features.
        unsafe { run(work) }
    }

    #[inline(always)]
    fn locate(self, layout: &Layout, board: Bitboard, places: &mut [Places]) {
        // SAFETY: `self` proves AVX-512.
        unsafe { locate(layout, board, places) }
    }

    #[inline(always)]
    unsafe fn add(self, total: f32, weights: &[SharedFloat], place: u32) -> f32 {
        // SAFETY: the caller vouches for the place.
        unsafe { self.0.add(total, weights, place) }
    }

    /// A gather takes as long for each lane at either width.
    #[inline(always)]
    fn sum_steps(self, layout: &Layout, steps: &[i16], board: Bitboard) -> i32 {
        self.0.sum_steps(layout, steps, board)
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn locate(layout: &Layout, board: Bitboard, places: &mut [Places]) {
    let seen = Seen::new(layout, board);
    let (pairs, odd) = layout.readers().as_chunks();
    let (places_of_pairs, places_of_odd) = places.as_chunks_mut::<2>();
    for (places, pair) in places_of_pairs.iter_mut().zip(pairs) {
        let both = places_of_pair(&seen, pair);
        *places = cast([
            _mm512_castsi512_si256(both),
            _mm512_extracti64x4_epi64::<1>(both),
        ]);
    }
    if let ([places], [reader]) = (places_of_odd, odd) {
        *places = cast(seen.places(reader));
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn places_of_pair(seen: &Seen, [first, second]: &[Reader; 2]) -> __m512i {
    let join = |low, high| _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high);
    let each = |first: u32, second: u32| {
        _mm512_mask_set1_epi32(_mm512_set1_epi32(first as i32), 0xff00, second as i32)
    };
    let digits = _mm512_broadcast_i64x4(seen.digits);
    let [low, high] = [0, 1].map(|part| {
        let cells = join(cast(first.cells[part]), cast(second.cells[part]));
        _mm512_maddubs_epi16(
            _mm512_shuffle_epi8(digits, cells),
            _mm512_set1_epi16(0x0401),
        )
    });
    let bytes = _mm512_or_si512(low, _mm512_slli_epi16::<8>(high));
    let [lower, upper] = [bytes, _mm512_srli_epi16::<4>(bytes)].map(|bytes| {
        let nibbles = _mm512_and_si512(bytes, _mm512_set1_epi8(15));
        _mm512_madd_epi16(nibbles, _mm512_set1_epi32(0x0010_0001))
    });
    let index = _mm512_add_epi32(
        lower,
        _mm512_sllv_epi32(upper, each(first.half_bits, second.half_bits)),
    );
    let stage_start = _mm512_broadcast_i64x4(seen.stage_start);
    _mm512_add_epi32(
        index,
        _mm512_add_epi32(stage_start, each(first.start, second.start)),
    )
}
