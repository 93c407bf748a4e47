//! The kernel for AVX2: the eight symmetries of a pattern are the eight lanes of a vector.

#![allow(unsafe_code)]

use std::arch::{asm, x86_64::*};

use bytemuck::cast;
use oddsmith_base::fearless_simd::Avx2;
use oddsmith_engine::Bitboard;

use super::{Kernel, Places};
use crate::layout::{Layout, Reader};
use crate::memory::SharedFloat;

// SAFETY: it adds up the same three parts as the portable kernel. Exponents are masked to four bits,
// and a missing cell reads as zero.
unsafe impl Kernel for Avx2 {
    #[inline(always)]
    fn locate(self, layout: &Layout, board: Bitboard, places: &mut [Places]) {
        // SAFETY: `self` proves AVX2.
        unsafe { locate(layout, board, places) }
    }

    /// Left to itself, the compiler packs atomic loads into vectors, at twice the instructions.
    #[inline(always)]
    unsafe fn add(self, mut total: f32, weights: &[SharedFloat], place: u32) -> f32 {
        // SAFETY: `self` proves AVX, and the caller vouches for the place. On x86-64 an aligned load
        // of four bytes is a relaxed atomic load, so other threads may write meanwhile.
        unsafe {
            asm!(
                "vaddss {total}, {total}, [{weights} + 4 * {place}]",
                total = inout(xmm_reg) total,
                weights = in(reg) weights.as_ptr(),
                place = in(reg) place as usize,
                options(readonly, nostack, preserves_flags),
            );
        }
        total
    }

    #[inline(always)]
    fn sum_steps(self, layout: &Layout, steps: &[i16], board: Bitboard) -> i32 {
        // SAFETY: `self` proves AVX2.
        unsafe { sum_steps(layout, steps, board) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn locate(layout: &Layout, board: Bitboard, places: &mut [Places]) {
    let seen = Seen::new(layout, board);
    for (places, reader) in places.iter_mut().zip(layout.readers()) {
        *places = cast(seen.places(reader));
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn sum_steps(layout: &Layout, steps: &[i16], board: Bitboard) -> i32 {
    assert!(steps.len() > layout.len(), "a table has a spare entry");
    let seen = Seen::new(layout, board);
    let mut lanes = _mm256_setzero_si256();
    for reader in layout.readers() {
        let places = seen.places(reader);
        // SAFETY: each load takes the entry at a place and the next, and the table has one more than
        // the layout. The gather reads places as signed numbers, and a layout has none above `i32::MAX`.
        let pairs = unsafe { _mm256_i32gather_epi32::<2>(steps.as_ptr().cast(), places) };
        lanes = _mm256_add_epi32(lanes, _mm256_madd_epi16(pairs, _mm256_set1_epi32(1)));
    }
    let high = _mm256_extracti128_si256::<1>(lanes);
    let pairs = _mm_add_epi32(_mm256_castsi256_si128(lanes), high);
    let fours = _mm_add_epi32(pairs, _mm_unpackhi_epi64(pairs, pairs));
    _mm_cvtsi128_si32(_mm_add_epi32(fours, _mm_srli_epi64::<32>(fours)))
}

/// A board as the network sees it.
struct Seen {
    /// A byte for each cell, in both halves: the low two bits of its exponent in the low nibble,
    /// and the high two in the high nibble.
    digits: __m256i,
    stage_start: __m256i,
}

impl Seen {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new(layout: &Layout, board: Bitboard) -> Self {
        let packed = _mm_cvtsi64_si128(board.bits() as i64);
        let spread = _mm_unpacklo_epi8(packed, _mm_srli_epi64::<4>(packed));
        let (mut exponents, mut stage_start) = (_mm_and_si128(spread, _mm_set1_epi8(15)), 0);
        if let Some(views) = layout.views() {
            // Exponents 8 to 15 each turn into a bit, and the bytes are then folded into one.
            let bit_of_exponent = _mm_set_epi64x(0x8040_2010_0804_0201_u64 as i64, 0);
            let bits = _mm_shuffle_epi8(bit_of_exponent, exponents);
            let large = _mm_cvtsi128_si64(_mm_or_si128(bits, _mm_unpackhi_epi64(bits, bits)));
            let large = [32, 16, 8].iter().fold(large, |set, by| set | set >> by);
            let view = &views[usize::from(large as u8)];
            exponents = _mm_shuffle_epi8(cast(view.exponents), exponents);
            stage_start = view.start;
        }
        let split = _mm_set_epi64x(0x3332_3130_2322_2120, 0x1312_1110_0302_0100);
        Self {
            digits: _mm256_broadcastsi128_si256(_mm_shuffle_epi8(split, exponents)),
            stage_start: _mm256_set1_epi32(stage_start as i32),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn places(&self, reader: &Reader) -> __m256i {
        let [low, high]: [__m256i; 2] = cast(reader.cells);
        let pairs = |cells| {
            let digits = _mm256_shuffle_epi8(self.digits, cells);
            _mm256_maddubs_epi16(digits, _mm256_set1_epi16(0x0401))
        };
        // Each byte is now two cells: their low bits in one nibble, and their high bits in the other.
        let bytes = _mm256_or_si256(pairs(low), _mm256_slli_epi16::<8>(pairs(high)));
        let half = |bytes| {
            let nibbles = _mm256_and_si256(bytes, _mm256_set1_epi8(15));
            _mm256_madd_epi16(nibbles, _mm256_set1_epi32(0x0010_0001))
        };
        let shift = _mm256_set1_epi32(reader.half_bits as i32);
        let upper = _mm256_sllv_epi32(half(_mm256_srli_epi16::<4>(bytes)), shift);
        let start = _mm256_add_epi32(self.stage_start, _mm256_set1_epi32(reader.start as i32));
        _mm256_add_epi32(_mm256_add_epi32(half(bytes), start), upper)
    }
}
