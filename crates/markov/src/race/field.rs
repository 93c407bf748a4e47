//! Arithmetic modulo word-sized primes, and the Chinese remainder theorem to get whole numbers back.

use crate::Result;
use crate::budget::Budget;
use crate::integer::{BitTest, UBig};

/// Each prime has more than so many bits.
pub(super) const PRIME_BITS: usize = 55;

/// The integers modulo a prime below 2^56. That leaves room to sum 65,536 products in a `u128`.
#[derive(Clone, Copy)]
pub(super) struct Field {
    prime: u64,
    /// `2^119 / prime`, for Barrett reduction.
    reciprocal: u64,
}

impl Field {
    /// By Proth's theorem, `k · 2^32 + 1` is prime if some number to the power of half its
    /// predecessor is -1. Trying 3 alone finds about 200,000 primes, more than the limits can use.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let candidates = (1 << 23..1 << 24).map(|k: u64| {
            let prime = k << 32 | 1;
            let reciprocal = ((1u128 << (PRIME_BITS + 64)) / u128::from(prime)) as u64;
            Self { prime, reciprocal }
        });
        candidates.filter(|field| field.power(3, field.prime / 2) == field.prime - 1)
    }

    pub(super) fn reduce(self, number: &UBig) -> u64 {
        number % self.prime
    }

    /// Barrett reduction, which is several times as fast as a division.
    fn remainder(self, number: u128) -> u64 {
        let Ok(top) = u64::try_from(number >> PRIME_BITS) else {
            return (number % u128::from(self.prime)) as u64;
        };
        // This is at most 2 less than the true quotient.
        let quotient = ((u128::from(top) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = (number as u64).wrapping_sub(quotient.wrapping_mul(self.prime));
        let lower = |rest: u64| rest.min(rest.wrapping_sub(self.prime));
        lower(lower(rest))
    }

    pub(super) fn plus(self, a: u64, b: u64) -> u64 {
        self.minus(a, self.prime - b)
    }

    pub(super) fn minus(self, a: u64, b: u64) -> u64 {
        if a >= b { a - b } else { a + self.prime - b }
    }

    pub(super) fn times(self, a: u64, b: u64) -> u64 {
        self.dot([(&a, &b)])
    }

    /// The sum of the products of the pairs.
    pub(super) fn dot<'a>(self, pairs: impl IntoIterator<Item = (&'a u64, &'a u64)>) -> u64 {
        let products = pairs
            .into_iter()
            .map(|(&a, &b)| u128::from(a) * u128::from(b));
        self.remainder(products.sum())
    }

    pub(super) fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rfold(1, |power, bit| {
            let square = self.times(power, power);
            if exponent >> bit & 1 == 1 {
                self.times(square, base)
            } else {
                square
            }
        })
    }

    /// 1, `base`, its square, and so on.
    pub(super) fn powers(self, base: u64) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(1), move |&power| Some(self.times(power, base)))
    }

    /// The inverse of anything but 0, by Fermat's little theorem.
    pub(super) fn inverse(self, a: u64) -> u64 {
        self.power(a, self.prime - 2)
    }

    /// The inverses of 1 to `last`, each at its own index.
    pub(super) fn inverses(self, last: usize) -> Vec<u64> {
        let mut inverses = vec![0, 1];
        for n in 2..=last as u64 {
            // From p = (p / n) · n + p % n, which is 0 in the field.
            inverses.push(self.times(
                self.prime - self.prime / n,
                inverses[(self.prime % n) as usize],
            ));
        }
        inverses
    }
}

/// The whole numbers below `2^bits` that have the given `residues` modulo each prime.
/// A prime for which there are none is skipped. The `work` is that of all primes.
pub(super) fn from_residues(
    bits: usize,
    work: u64,
    budget: &mut Budget,
    residues: impl Fn(Field) -> Option<Vec<u64>>,
) -> Result<Vec<UBig>> {
    let (mut numbers, mut modulus) = (Vec::<UBig>::new(), UBig::ONE);
    let primes = bits / PRIME_BITS + 1;
    for (done, field) in Field::all().enumerate() {
        budget.advance("primes", done.min(primes), primes);
        budget.spend(work / primes as u64)?;
        let Some(residues) = residues(field) else {
            continue;
        };
        // Garner's step: add the multiple of the modulus so far that fixes the new residue.
        let scale = field.inverse(field.reduce(&modulus));
        numbers.resize(residues.len(), UBig::ZERO);
        for (number, residue) in numbers.iter_mut().zip(residues) {
            *number += &modulus * field.times(field.minus(residue, field.reduce(number)), scale);
        }
        modulus *= field.prime;
        if modulus.bit_len() > bits {
            break;
        }
    }
    Ok(numbers)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn barrett_reduction_equals_division(number: u128, shift in 0..20u32, index in 0..5usize) {
            let (field, number) = (Field::all().nth(index).unwrap(), number >> shift);
            let expected = (number % u128::from(field.prime)) as u64;
            prop_assert_eq!(field.remainder(number), expected);
        }
    }
}
