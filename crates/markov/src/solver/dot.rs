//! The dot product modulo a prime, which is where a dense solve spends its time.

use oddsmith_base::{Simd, dispatch};

use super::prime::{LAZY_TERMS, Prime};

/// The dot product at one vector level.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dot(Simd);

impl Dot {
    pub(super) fn new(simd: Simd) -> Self {
        Self(simd)
    }

    /// The slices are equally long, and hold residues.
    #[inline]
    pub(super) fn of(self, a: &[u32], b: &[u32], prime: Prime) -> u32 {
        dispatch!(self.0, up to Avx512, |_| sum_of_products(a, b, prime))
    }
}

/// The compiler widens this loop to each set of registers.
#[inline(always)]
fn sum_of_products(a: &[u32], b: &[u32], prime: Prime) -> u32 {
    let mut total = 0;
    for (a, b) in a.chunks(LAZY_TERMS).zip(b.chunks(LAZY_TERMS)) {
        let products = a.iter().zip(b).map(|(&a, &b)| u64::from(a) * u64::from(b));
        total += u64::from(prime.reduce(products.fold(0, u64::wrapping_add)));
    }
    prime.reduce(total)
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
