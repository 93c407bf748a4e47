//! The inner loops: from a board to the places of its weights, and from there to their sum.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
mod footprint;
mod portable;
pub(crate) mod prefetched;

use oddsmith_engine::{Bitboard, Simd};

pub(crate) use self::footprint::{Coherence, Footprint};
pub(crate) use self::portable::Portable;
use crate::layout::Layout;
use crate::memory::SharedFloat;

/// The places of one pattern's weights, one for each symmetry.
pub(crate) type Places = [u32; 8];

/// One way to run the inner loops. All give the same results, bit for bit.
///
/// # Safety
///
/// Every place that [`locate`](Self::locate) writes is below [`Layout::len`], for any board.
/// [`Footprint`] indexes tables with them unchecked.
#[allow(unsafe_code)]
pub(crate) unsafe trait Kernel: Copy {
    /// Runs `work` in a function that is compiled for this kernel's instructions.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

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

/// The AVX2 kernel, if `simd` has it. AVX-512 gains nothing here: a gather takes as long for each lane.
#[inline(always)]
pub(crate) fn vector(simd: Simd) -> Option<impl Kernel> {
    #[cfg(target_arch = "x86_64")]
    return avx2::Avx2::new(simd);
    #[cfg(not(target_arch = "x86_64"))]
    {
        let _ = simd;
        None::<Portable>
    }
}

/// Evaluates `$work` with the best [`Kernel`] of a `Simd` level, in a function compiled for it.
macro_rules! with_kernel {
    ($simd:expr, |$kernel:ident| $work:expr) => {
        match $crate::kernel::vector($simd) {
            Some(kernel) => with_kernel!(@run kernel, $kernel, $work),
            None => with_kernel!(@run $crate::kernel::Portable, $kernel, $work),
        }
    };
    (@run $value:expr, $kernel:ident, $work:expr) => {{
        let $kernel = $value;
        $crate::kernel::Kernel::run(
            $kernel,
            #[inline(always)]
            || $work,
        )
    }};
}
pub(crate) use with_kernel;
