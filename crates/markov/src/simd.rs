//! The cap on the vector instructions that the solver uses.

use std::sync::{Mutex, PoisonError};

use oddsmith_base::{Simd, SimdLevel};

static CAP: Mutex<Option<SimdLevel>> = Mutex::new(None);

/// Keeps the solver at or below `level`, in the whole process.
///
/// Without a call it uses the best level that the CPU has.
pub fn cap_simd(level: SimdLevel) {
    *CAP.lock().unwrap_or_else(PoisonError::into_inner) = Some(level);
}

/// The best level that this CPU has and the cap allows.
pub(crate) fn allowed() -> Simd {
    let cap = *CAP.lock().unwrap_or_else(PoisonError::into_inner);
    cap.map_or(Simd::detect(), |cap| Simd::detect().capped(cap))
}
