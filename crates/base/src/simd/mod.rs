//! The vector instructions (SIMD) that this CPU has, detected once and held in a value as proof.

mod dispatch;

use std::{fmt, str::FromStr};

pub use self::dispatch::{Baseline, Instructions};
use crate::{Classify, ErrorKind};

/// A tier of vector instructions. Every tier gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// Only what the compilation target guarantees, which is the [`Baseline`]: SSE2, NEON or
    /// WebAssembly's vectors.
    Portable,
    /// x86-64-v3, which adds AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// AVX-512 as it is in Intel's Ice Lake, AMD's Zen 4 and later CPUs.
    Avx512,
}

/// The text names no [`SimdLevel`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a vector level; use off, avx2 or avx512")]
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
    #[inline]
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            let level = fearless_simd::Level::new();
            if level.as_avx512().is_some() {
                return Self(SimdLevel::Avx512);
            } else if level.as_avx2().is_some() {
                return Self(SimdLevel::Avx2);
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

    /// Whether code that is compiled for `level` may run.
    #[inline]
    pub const fn has(self, level: SimdLevel) -> bool {
        self.0.includes(level)
    }

    /// The level that this value vouches for.
    #[inline]
    pub const fn level(self) -> SimdLevel {
        self.0
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::detect()
    }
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
