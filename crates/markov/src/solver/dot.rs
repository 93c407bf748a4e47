//! The dot product modulo a prime, which is where a dense solve spends its time.

#![allow(unsafe_code)]

use oddsmith_base::Simd;

use super::prime::{LAZY_TERMS, Prime};

type Kernel = fn(&[u32], &[u32], Prime) -> u32;

/// A kernel that this CPU can run.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dot(Kernel);

impl Dot {
    #[cfg(target_arch = "x86_64")]
    pub(super) fn new(simd: Simd) -> Self {
        if simd.has(oddsmith_base::SimdLevel::Avx512) {
            // SAFETY: `simd` proves that the CPU has AVX-512 F, and all that it implies.
            Self(|a, b, prime| unsafe { x86::avx512(a, b, prime) })
        } else if simd.has(oddsmith_base::SimdLevel::Avx2) {
            // SAFETY: `simd` proves that the CPU has AVX2.
            Self(|a, b, prime| unsafe { x86::avx2(a, b, prime) })
        } else {
            Self(portable)
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub(super) fn new(_: Simd) -> Self {
        Self(portable)
    }

    /// The slices are equally long, and hold residues.
    #[inline]
    pub(super) fn of(self, a: &[u32], b: &[u32], prime: Prime) -> u32 {
        (self.0)(a, b, prime)
    }
}

#[inline(always)]
fn portable(a: &[u32], b: &[u32], prime: Prime) -> u32 {
    let mut total = 0;
    for (a, b) in a.chunks(LAZY_TERMS).zip(b.chunks(LAZY_TERMS)) {
        let products = a.iter().zip(b).map(|(&a, &b)| u64::from(a) * u64::from(b));
        total += u64::from(prime.reduce(products.fold(0, u64::wrapping_add)));
    }
    prime.reduce(total)
}

/// The portable loop, which the compiler widens to each set of registers.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Prime, portable};

    #[target_feature(enable = "avx2")]
    pub(super) fn avx2(a: &[u32], b: &[u32], prime: Prime) -> u32 {
        portable(a, b, prime)
    }

    #[target_feature(enable = "avx512f")]
    pub(super) fn avx512(a: &[u32], b: &[u32], prime: Prime) -> u32 {
        portable(a, b, prime)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_equals_wide_arithmetic() {
        let prime = Prime::LARGEST;
        let scattered = (0..1100).map(|i: u64| prime.reduce(i.wrapping_mul(0x9E37_79B9_7F4A_7C15)));
        for values in [scattered.collect(), vec![prime.get() - 1; 1100]] {
            for length in (0..70).chain([255, 256, 257, 1000]) {
                let (a, b) = (&values[..length], &values[99..99 + length]);
                let wide: u128 = a.iter().zip(b).map(|(&a, &b)| a as u128 * b as u128).sum();
                for dot in Simd::available().map(Dot::new) {
                    assert_eq!(dot.of(a, b, prime) as u128, wide % prime.get() as u128);
                }
            }
        }
    }
}
