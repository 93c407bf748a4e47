//! Arithmetic modulo word-sized primes, and the Chinese remainder theorem to get whole numbers back.

use num_traits::{One, ToPrimitive};

use crate::Result;
use crate::markov::Stop;
use crate::markov::num_bigint::BigUint;

/// Each prime has more than so many bits.
pub(super) const PRIME_BITS: u64 = 55;

/// The integers modulo a prime below 2^56. That leaves room to sum 65,536 products in a `u128`.
#[derive(Clone, Copy)]
pub(super) struct Field(u64);

impl Field {
    /// By Proth's theorem, `k · 2^32 + 1` is prime if some number to the power of half its
    /// predecessor is -1. Trying 3 alone finds about 200,000 primes, more than the limits can use.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let candidates = (1 << 23..1 << 24).map(|k: u64| Self(k << 32 | 1));
        candidates.filter(|field| field.power(3, field.0 / 2) == field.0 - 1)
    }

    pub(super) fn reduce(self, number: &BigUint) -> u64 {
        (number % self.0).to_u64().unwrap_or_default()
    }

    pub(super) fn plus(self, a: u64, b: u64) -> u64 {
        self.minus(a, self.0 - b)
    }

    pub(super) fn minus(self, a: u64, b: u64) -> u64 {
        if a >= b { a - b } else { a + self.0 - b }
    }

    pub(super) fn times(self, a: u64, b: u64) -> u64 {
        self.dot([(&a, &b)])
    }

    /// The sum of the products of the pairs.
    pub(super) fn dot<'a>(self, pairs: impl IntoIterator<Item = (&'a u64, &'a u64)>) -> u64 {
        let products = pairs
            .into_iter()
            .map(|(&a, &b)| u128::from(a) * u128::from(b));
        (products.sum::<u128>() % u128::from(self.0)) as u64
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

    /// The inverse of anything but 0, by Fermat's little theorem.
    pub(super) fn inverse(self, a: u64) -> u64 {
        self.power(a, self.0 - 2)
    }

    /// The inverses of 1 to `last`, each at its own index.
    pub(super) fn inverses(self, last: usize) -> Vec<u64> {
        let mut inverses = vec![0, 1];
        for n in 2..=last as u64 {
            // From p = (p / n) · n + p % n, which is 0 in the field.
            inverses.push(self.times(self.0 - self.0 / n, inverses[(self.0 % n) as usize]));
        }
        inverses
    }
}

/// The whole numbers below `2^bits` that have the given `residues` modulo each prime.
/// A prime for which there are none is passed over.
pub(super) fn from_residues(
    bits: u64,
    stop: &Stop,
    residues: impl Fn(Field) -> Option<Vec<u64>>,
) -> Result<Vec<BigUint>> {
    let (mut numbers, mut modulus) = (Vec::<BigUint>::new(), BigUint::one());
    for field in Field::all() {
        stop.check()?;
        let Some(residues) = residues(field) else {
            continue;
        };
        // Garner's step: add the multiple of the modulus so far that mends the new residue.
        let scale = field.inverse(field.reduce(&modulus));
        numbers.resize(residues.len(), BigUint::default());
        for (number, residue) in numbers.iter_mut().zip(residues) {
            *number += &modulus * field.times(field.minus(residue, field.reduce(number)), scale);
        }
        modulus *= field.0;
        if modulus.bits() > bits {
            break;
        }
    }
    Ok(numbers)
}
