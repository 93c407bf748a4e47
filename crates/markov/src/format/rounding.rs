//! Guesses the fractions that a row of rounded decimals stood for.

use num_traits::{One, Zero};

use crate::{BigInt, BigRational};

/// Decimals with more places than this did not come from a float.
const MOST_PLACES: u32 = 40;

/// The simplest fractions that round to `entries` and sum to 1, if there are any.
pub(super) fn unrounded(entries: &[&BigRational]) -> Option<Vec<BigRational>> {
    let places: Vec<u32> = entries
        .iter()
        .map(|entry| decimal_places(entry).unwrap_or(0))
        .collect();
    let most = *places.iter().max()?;
    // Rounding to significant digits gives small entries more places, so looser bounds are tried too.
    (2..=most).rev().take(5).find_map(|precision| {
        let error = BigRational::new(1.into(), BigInt::from(10).pow(precision));
        let guess = |(&entry, &own): (&&BigRational, &u32)| match own < precision || *entry < error
        {
            true => entry.clone(),
            false => simplest_between(entry - &error, Some(entry + &error)),
        };
        let guesses: Vec<_> = entries.iter().zip(&places).map(guess).collect();
        is_distribution(&guesses).then_some(guesses)
    })
}

fn is_distribution(chances: &[BigRational]) -> bool {
    crate::Distribution::new(chances.iter().cloned().enumerate()).is_ok()
}

fn decimal_places(value: &BigRational) -> Option<u32> {
    let divides = |places: &u32| (BigInt::from(10).pow(*places) % value.denom()).is_zero();
    (0..=MOST_PLACES).find(divides)
}

/// The fraction with the least denominator strictly between `low`, which is not negative, and
/// `high`, or infinity.
fn simplest_between(low: BigRational, high: Option<BigRational>) -> BigRational {
    let whole = low.floor();
    let next = &whole + BigRational::one();
    let Some(high) = high.filter(|high| *high <= next) else {
        return next;
    };
    let rest = low - &whole;
    let inverse = simplest_between(
        (high - &whole).recip(),
        (!rest.is_zero()).then(|| rest.recip()),
    );
    whole + inverse.recip()
}
