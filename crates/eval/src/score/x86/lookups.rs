//! The lines across a slide, by a look-up each. This serves any weights.

use std::{
    arch::x86_64::*,
    mem::{MaybeUninit, transmute},
    ptr::{read_volatile, write_volatile},
};

use super::run::{Run, Spawn};
use crate::score::tables::LineTable;

/// The cells whose lines are listed in one go.
const CHUNK: usize = 32;

/// Writes the sums of the replies on each cell, of which only those that are asked for are right.
/// The cells of `run` are exponents.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn sums<const TWOS: bool, const FOURS: bool>(
    run: &Run<'_>,
    entries: &LineTable,
    sums: &mut [MaybeUninit<__m256i>],
) {
    let (mut spawns, mut crossing) = (run.spawns(), [MaybeUninit::uninit(); CHUNK]);
    for sums in sums[..spawns.len()].chunks_mut(CHUNK) {
        for ((sums, lines), spawn) in sums.iter_mut().zip(&mut crossing).zip(&mut spawns) {
            sums.write(spawn.along);
            lines.write(crossing_lines(&spawn));
        }
        for (sums, lines) in sums.iter_mut().zip(&crossing) {
            // SAFETY: the loop above wrote both, and a vector is eight sums.
            let (sums, [twos, fours]) =
                unsafe { (&mut *sums.as_mut_ptr().cast(), lines.assume_init_ref()) };
            if TWOS {
                add_entries(entries, twos, [0, 1, 4, 5], sums);
            }
            if FOURS {
                add_entries(entries, fours, [2, 3, 6, 7], sums);
            }
        }
    }
}

/// For the replies to a 2 and to a 4, the first two crossing lines in one word, and the others in a second.
#[target_feature(enable = "avx2")]
#[inline]
fn crossing_lines(spawn: &Spawn<'_>) -> [[[u32; 2]; 4]; 2] {
    let [a, b, c, d] = spawn.lines();
    let pair = |low, high| _mm256_or_si256(low, _mm256_slli_epi16::<4>(high));
    let (low, high) = (pair(a, b), pair(c, d));
    let lines = [
        _mm256_unpacklo_epi8(low, high),
        _mm256_unpackhi_epi8(low, high),
    ];
    // SAFETY: both are 64 bytes of plain integers.
    unsafe { transmute(lines) }
}

/// Scalar look-ups beat gathers.
#[inline(always)]
fn add_entries(
    entries: &LineTable,
    lines: &[[u32; 2]; 4],
    replies: [usize; 4],
    sums: &mut [i32; 8],
) {
    // SAFETY: references are valid to read and write. Volatile accesses keep the compiler from
    // emulating gathers, and from putting off the loads that the look-ups wait for.
    unsafe {
        let words = lines
            .each_ref()
            .map(|[near, far]| [read_volatile(near), read_volatile(far)]);
        for (reply, [near, far]) in replies.into_iter().zip(words) {
            let entry = |line: u32| read_volatile(&entries[line as usize & 0xffff]);
            let sum = sums[reply] + entry(near) + entry(near >> 16) + entry(far) + entry(far >> 16);
            write_volatile(&mut sums[reply], sum);
        }
    }
}
