//! The slides of many boards in one go.

use std::hint::select_unpredictable;

use oddsmith_base::Simd;

use crate::{Bitboard, Size};

impl Bitboard {
    /// Writes the [`slides`](Self::slides) of each board to the same place in `afterstates`, as far as
    /// both go, with [`Bitboard::EMPTY`] for an illegal move.
    ///
    /// ```
    /// use oddsmith_base::Simd;
    /// use oddsmith_engine::{Bitboard, Size};
    ///
    /// let (corner, mut afterstates) = (Bitboard::from_bits(1), [[Bitboard::EMPTY; 4]]);
    /// Bitboard::legal_slides(&[corner], Size::STANDARD, Simd::detect(), &mut afterstates);
    /// assert_eq!(afterstates[0].map(Bitboard::bits), [0, 1 << 48, 0, 1 << 12]);
    /// ```
    #[inline]
    pub fn legal_slides(boards: &[Self], size: Size, simd: Simd, afterstates: &mut [[Self; 4]]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = simd.avx2().filter(|_| size == Size::STANDARD) {
            return avx2::legal_slides(cpu, boards, afterstates);
        }
        let _ = simd;
        for (afterstates, &board) in afterstates.iter_mut().zip(boards) {
            let legal = |after| select_unpredictable(after == board, Self::EMPTY, after);
            *afterstates = board.slides(size).map(legal);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use crate::{Bitboard, Row};

    const CHUNK: usize = 64;

    /// The table gives both slides of a line side by side. This shuffle regroups them into one board
    /// for each direction. For up and down it also does the byte-sized half of transposing back.
    const ORDER: [u8; 32] = [
        0, 8, 4, 12, 1, 9, 5, 13, 2, 10, 6, 14, 3, 11, 7, 15, //
        0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15,
    ];

    oddsmith_base::fearless_simd::kernel!(
        pub(super) fn legal_slides(
            cpu: Avx2,
            boards: &[Bitboard],
            afterstates: &mut [[Bitboard; 4]],
        ) {
            for (boards, afterstates) in boards.chunks(CHUNK).zip(afterstates.chunks_mut(CHUNK)) {
                let mut transposes = [Bitboard::EMPTY; CHUNK];
                for (transpose, board) in transposes.iter_mut().zip(boards) {
                    *transpose = board.transposed();
                }
                for ((board, transpose), afterstates) in
                    boards.iter().zip(&transposes).zip(afterstates)
                {
                    *afterstates = of_one(board, transpose);
                }
            }
        }
    );

    /// Lines are read from memory, one load each, which beats shifting and masking a register. The
    /// reads are volatile so that the compiler keeps them.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn of_one(board: &Bitboard, transpose: &Bitboard) -> [Bitboard; 4] {
        let slid = |lines: &Bitboard| {
            // SAFETY: `Bitboard` is a transparent `u64` and `Row` a transparent `u16`, so the bytes
            // of a board are four rows, aligned and valid. x86-64 stores the top row first.
            let rows = unsafe { &*std::ptr::from_ref(lines).cast::<[Row; 4]>() };
            let entry = |line: usize| {
                // SAFETY: a reference is valid to read.
                let line = unsafe { std::ptr::read_volatile(&rows[line]) };
                cast(line.slides().map(Row::bits))
            };
            _mm_setr_epi32(entry(0), entry(1), entry(2), entry(3))
        };
        let lines = _mm256_setr_m128i(slid(transpose), slid(board));
        let slides = _mm256_shuffle_epi8(lines, cast(ORDER));
        let nibbles = _mm256_and_si256(
            _mm256_xor_si256(slides, _mm256_srli_epi64::<12>(slides)),
            _mm256_setr_m128i(_mm_set1_epi32(0xf0f0), _mm_setzero_si128()),
        );
        let exchange = _mm256_or_si256(nibbles, _mm256_slli_epi64::<12>(nibbles));
        let slides = _mm256_xor_si256(slides, exchange);
        let illegal = _mm256_cmpeq_epi64(slides, _mm256_set1_epi64x(board.bits() as i64));
        let legal = _mm256_andnot_si256(illegal, slides);
        cast::<_, [u64; 4]>(legal).map(Bitboard::from_bits)
    }
}
