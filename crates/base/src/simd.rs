//! The vector instructions (SIMD) that this CPU has, detected once and held in a value as proof.

#![allow(unsafe_code)]

use std::{fmt, str::FromStr};

use crate::{Classify, ErrorKind};

/// A tier of vector instructions. Every tier gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// Only what the compilation target guarantees.
    Portable,
    /// x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// [`SimdLevel::Avx2`] with AVX-512 F, BW, DQ and VL.
    Avx512,
}

/// The text names no [`SimdLevel`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no vector level: write off, avx2 or avx512")]
pub struct ParseSimdLevelError(String);

impl Classify for ParseSimdLevelError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}

impl SimdLevel {
    const ALL: [Self; 3] = [Self::Portable, Self::Avx2, Self::Avx512];

    /// Whether every CPU at this level can run code for `other`. The order of the variants cannot
    /// tell: a level of another architecture would come after AVX2 without having it.
    const fn includes(self, other: Self) -> bool {
        matches!(
            (self, other),
            (_, Self::Portable)
                | (Self::Avx2 | Self::Avx512, Self::Avx2)
                | (Self::Avx512, Self::Avx512)
        )
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Portable => "off",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SimdLevel {
    type Err = ParseSimdLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL
            .into_iter()
            .find(named)
            .ok_or_else(|| ParseSimdLevelError(text.into()))
    }
}

/// A [`SimdLevel`] that this CPU is known to support.
///
/// A value can only come from detection, so unsafe code may rely on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simd(SimdLevel);

impl Simd {
    /// The level that runs everywhere.
    pub const PORTABLE: Self = Self(SimdLevel::Portable);

    /// The best level of this CPU.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
                // The compiler takes AVX-512 F to imply FMA and F16C.
                let implied = has!("fma") && has!("f16c");
                let wide =
                    has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
                return Self(if wide && implied {
                    SimdLevel::Avx512
                } else {
                    SimdLevel::Avx2
                });
            }
        }
        Self::PORTABLE
    }

    /// Every level of this CPU, the portable one first.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Self::detect().0;
        SimdLevel::ALL
            .into_iter()
            .filter(move |&level| best.includes(level))
            .map(Self)
    }

    /// This level or `cap`, whichever is lower.
    #[must_use]
    pub fn capped(self, cap: SimdLevel) -> Self {
        if cap.includes(self.0) {
            self
        } else if self.has(cap) {
            Self(cap)
        } else {
            Self::PORTABLE
        }
    }

    /// Whether code that is compiled for `level` may run. Guard unsafe code with this, and never by
    /// comparing levels.
    #[inline]
    pub const fn has(self, level: SimdLevel) -> bool {
        self.0.includes(level)
    }

    /// The level that this value vouches for.
    #[inline]
    pub const fn level(self) -> SimdLevel {
        self.0
    }

    /// Runs `work` in a function that is compiled for AVX2 and the BMI instructions, if this level
    /// has them.
    ///
    /// Only code that is inlined into that function benefits. Mark the closure `#[inline(always)]`,
    /// and in a recursive function call this on every level of the recursion.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.has(SimdLevel::Avx2) {
            // SAFETY: a `Simd` at this level exists only if `detect` found these features.
            return unsafe { run_with_avx2(work) };
        }
        run_portably(work)
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::detect()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn run_with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Out of line, so that the choice in [`Simd::run`] needs no stack frame of its own.
#[inline(never)]
fn run_portably<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_never_adds_instructions() {
        for (own, cap) in SimdLevel::ALL
            .map(|own| SimdLevel::ALL.map(|cap| (own, cap)))
            .concat()
        {
            let capped = Simd(own).capped(cap);
            assert_eq!(capped.level(), own.min(cap));
            assert!(Simd(own).has(capped.level()));
            assert_eq!(capped.has(cap), own >= cap);
        }
    }
}
