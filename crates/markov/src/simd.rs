//! The cap on the vector instructions that the solver uses.

use std::sync::atomic::{AtomicU8, Ordering};

/// A tier of vector instructions. Every tier gives the same answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// Only what the compilation target guarantees.
    Portable,
    /// AVX2 on x86-64.
    Avx2,
    /// AVX-512 on x86-64.
    Avx512,
}

static CAP: AtomicU8 = AtomicU8::new(u8::MAX);

/// Keeps the solver at or below `level`, in the whole process.
///
/// Without a call it uses the best level that the CPU has.
pub fn cap_simd(level: SimdLevel) {
    CAP.store(level as u8, Ordering::Relaxed);
}

pub(crate) fn allowed(level: SimdLevel) -> bool {
    level as u8 <= CAP.load(Ordering::Relaxed)
}
