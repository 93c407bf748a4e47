//! Values the lines across a slide with one table look-up each, which works for any weights.

use std::{
    arch::x86_64::*,
    mem::MaybeUninit,
    ptr::{read_volatile, write_volatile},
};

use bytemuck::{cast, cast_mut};

use super::run::{Run, Spawn};
use crate::score::tables::LineTable;

/// The cells whose lines are listed in one go.
const CHUNK: usize = 32;

/// Writes one entry of `sums` for each of `run.spawns()`, which unsafe code relies on. The lanes of a
/// tile that is not asked for are left incomplete. The bytes of `run` must be exponents.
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
            // SAFETY: the loop above wrote both, as `spawns` has an item for each entry of `sums`.
            let (sums, [twos, fours]) =
                unsafe { (sums.assume_init_mut(), lines.assume_init_ref()) };
            let sums = cast_mut(sums);
            if TWOS {
                add_entries(entries, twos, [0, 1, 4, 5], sums);
            }
            if FOURS {
                add_entries(entries, fours, [2, 3, 6, 7], sums);
            }
        }
    }
}

/// The table indices of the lines across the slide, by tile and by reply: four of 16 bits in two words.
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
    cast(lines)
}

/// Adds the entries of their `lines` to the sums of four `replies`. Scalar loads are faster here than
/// gather instructions.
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
