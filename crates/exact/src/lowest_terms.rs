//! Brings [`Fraction`]s to lowest terms with as few long gcds as possible.

use crate::BigRational;
use crate::fraction::Fraction;
use crate::integer::{BitTest, ConstDivisor, Gcd, UBig, UnsignedAbs, cancel, rational};

/// How many numerators share one gcd. One with a large common factor slows only its own batch.
const BATCH: usize = 32;

/// Below this many bits of support, a gcd for each value is as quick as a shared one.
const BATCH_FROM_BITS: usize = 256;

/// A fraction in lowest terms.
pub fn lowest_terms(value: &Fraction) -> BigRational {
    reduce_by(value, &value.denominator().support)
}

/// Many fractions in lowest terms. Those with the same denominator share the work.
pub fn all_lowest_terms<'a>(values: impl Iterator<Item = &'a Fraction>) -> Vec<BigRational> {
    let values: Vec<&Fraction> = values.collect();
    let support = |index: usize| &values[index].denominator().support;
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| support(index));

    let mut reduced = vec![None; values.len()];
    for group in order.chunk_by(|&a, &b| support(a) == support(b)) {
        for batch in group.chunks(BATCH) {
            let primes = shared_primes(batch.iter().map(|&i| values[i]), support(batch[0]));
            for &index in batch {
                reduced[index] = Some(reduce_by(values[index], &primes));
            }
        }
    }
    reduced.into_iter().flatten().collect()
}

/// A divisor of `support` with every prime that it shares with any of the numerators.
fn shared_primes<'a>(batch: impl ExactSizeIterator<Item = &'a Fraction>, support: &UBig) -> UBig {
    if support.bit_len() < BATCH_FROM_BITS || batch.len() == 1 {
        return support.clone();
    }
    let modulus = ConstDivisor::new(support.clone());
    let mut product = modulus.reduce(1u8);
    for value in batch.filter(|value| !value.is_zero()) {
        product *= modulus.reduce(value.numerator().unsigned_abs());
    }
    support.gcd(product.residue())
}

fn reduce_by(value: &Fraction, primes: &UBig) -> BigRational {
    let (sign, above) = value.numerator().clone().into_parts();
    let below = &value.denominator().value;
    match cancel(&above, below, primes) {
        Some((above, below)) => rational(sign, &above, &below),
        None => rational(sign, &above, below),
    }
}
