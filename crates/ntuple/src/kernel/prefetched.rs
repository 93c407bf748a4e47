//! Sums of quantised weights for the many related boards at the end of a search.
//!
//! Most of their weights are in the cache already, and waiting for the few others one by one takes
//! most of the time. So this asks for the weights of a whole group of boards before it adds any.
//! For unrelated boards it is slower than [`Kernel::sum_steps`], as they flood the cache.

#![allow(unsafe_code)]

use oddsmith_engine::Bitboard;

use super::footprint::prefetch;
use super::{Kernel, Places};
use crate::Shape;
use crate::layout::Layout;

/// The patterns of all the boards in a group: 32 boards of a `4x6` network.
const GROUP: usize = 4 * Shape::MAX_PATTERNS;

/// Writes what [`Kernel::sum_steps`] gives for each of `boards` to the same place in `sums`.
#[inline(always)]
pub(crate) fn sum_steps(
    kernel: impl Kernel,
    layout: &Layout,
    steps: &[i16],
    boards: &[Bitboard],
    sums: &mut [f32],
) {
    assert!(steps.len() >= layout.len(), "a table covers its layout");
    // SAFETY: every place in `group` is 0 or comes from a `Kernel`, so it is below `layout.len()`.
    let entry = |&place: &u32| unsafe { steps.get_unchecked(place as usize) };
    let mut group: [Places; GROUP] = [[0; 8]; GROUP];
    let patterns = layout.readers().len();
    let size = GROUP / patterns;
    for (boards, sums) in boards.chunks(size).zip(sums.chunks_mut(size)) {
        for (places, &board) in group.chunks_exact_mut(patterns).zip(boards) {
            kernel.locate(layout, board, places);
            for places in places {
                places.iter().map(entry).for_each(prefetch);
            }
        }
        for (places, sum) in group.chunks_exact(patterns).zip(sums) {
            let mut total = 0;
            for places in places {
                // SAFETY: the pointer comes from a reference. A volatile read keeps the compiler
                // from packing the loads into vectors, at twice the instructions.
                let read = |entry| i32::from(unsafe { std::ptr::read_volatile(entry) });
                total += places.iter().map(|place| read(entry(place))).sum::<i32>();
            }
            *sum = total as f32;
        }
    }
}
