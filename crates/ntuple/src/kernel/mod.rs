//! The inner loops: from a board to the places of its weights, and from there to their sum.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod footprint;
mod portable;
pub(crate) mod prefetched;

use oddsmith_engine::Bitboard;

pub(crate) use self::footprint::{Coherence, Footprint};
use crate::layout::Layout;
use crate::memory::SharedFloat;

/// The places of one pattern's weights, one for each symmetry.
pub(crate) type Places = [u32; 8];

/// The inner loops for one set of instructions. All give the same results, bit for bit. There are none
/// for AVX-512, where a gather takes as long for each lane as in AVX2.
///
/// # Safety
///
/// Every place that [`locate`](Self::locate) writes is below [`Layout::len`], for any board.
/// [`Footprint`] indexes tables with them unchecked.
#[allow(unsafe_code)]
pub(crate) unsafe trait Kernel: Copy {
    /// Writes the places of the weights of `board`, pattern by pattern.
    fn locate(self, layout: &Layout, board: Bitboard, places: &mut [Places]);

    /// `total` plus the weight at `place`.
    ///
    /// # Safety
    ///
    /// `place` is below the length of `weights`.
    unsafe fn add(self, total: f32, weights: &[SharedFloat], place: u32) -> f32;

    /// Adds up the quantised weights of `board`. The table ends with one spare entry.
    fn sum_steps(self, layout: &Layout, steps: &[i16], board: Bitboard) -> i32;
}
