//! Slides in the 4x4 frame, put together from the table of rows.

#![allow(unsafe_code)]

mod batch;

use crate::Bitboard;

/// The board with its rows slid left, and with them slid right.
#[inline(always)]
pub(crate) fn rows(board: Bitboard) -> [Bitboard; 2] {
    let [a, b, c, d] = board.rows();
    let [a, b, c, d] = [a.slides(), b.slides(), c.slides(), d.slides()];
    [
        Bitboard::from_rows([a[0], b[0], c[0], d[0]]),
        Bitboard::from_rows([a[1], b[1], c[1], d[1]]),
    ]
}

/// Up, down, left and right.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[inline(always)]
pub(crate) fn in_frame(board: Bitboard) -> [Bitboard; 4] {
    let ([up, down], [left, right]) = (rows(board.transposed()), rows(board));
    [up.transposed(), down.transposed(), left, right]
}

/// Up, down, left and right, with both ways of an axis in one register.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
pub(crate) fn in_frame(board: Bitboard) -> [Bitboard; 4] {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use crate::Row;

    // SAFETY: the `cfg` on this function ensures SSE2, and none of these instructions touches memory.
    unsafe {
        let entry = |line: Row| _mm_cvtsi32_si128(cast(line.slides().map(Row::bits)));
        let slid = |[a, b, c, d]: [Row; 4]| {
            _mm_unpacklo_epi32(
                _mm_unpacklo_epi16(entry(a), entry(b)),
                _mm_unpacklo_epi16(entry(c), entry(d)),
            )
        };
        // Columns were slid as rows. Transpose both results back, as `Bitboard::transposed` does.
        let mut vertical = slid(board.columns());
        let nibbles = _mm_and_si128(
            _mm_xor_si128(vertical, _mm_srli_epi64::<12>(vertical)),
            _mm_set1_epi32(0xf0f0),
        );
        vertical = _mm_xor_si128(
            _mm_xor_si128(vertical, nibbles),
            _mm_slli_epi64::<12>(nibbles),
        );
        let bytes = _mm_and_si128(
            _mm_xor_si128(vertical, _mm_srli_epi64::<24>(vertical)),
            _mm_set1_epi64x(0xff00_ff00),
        );
        vertical = _mm_xor_si128(_mm_xor_si128(vertical, bytes), _mm_slli_epi64::<24>(bytes));
        cast::<_, [u64; 4]>([vertical, slid(board.rows())]).map(Bitboard::from_bits)
    }
}
