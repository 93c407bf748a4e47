//! Tells rounding from other reasons for a wrong sum, and finds the fractions that were rounded.

use num_traits::{Signed, ToPrimitive};

use crate::{BigRational, Distribution};

/// A column and the number there.
pub(super) type Entry = (usize, BigRational);

/// How well some numbers pass for the chances of one step, from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Far,
    /// They sum to 100, but for rounding.
    Percent,
    /// They sum to 1, but for rounding.
    Near,
    Exact,
}

pub(super) fn fit(entries: &[Entry]) -> Fit {
    let values = || entries.iter().map(|(_, value)| value);
    let sum: f64 = values().map(approximate).sum();
    // Each entry may be off by a unit in its last place. Nobody rounds a chance to one place, unless
    // the entries are all alike; and floats of 32 bits are off by more than their digits show.
    let is_even = entries.len() > 2 && values().all(|value| *value == entries[0].1);
    let slack = |shift: u32| {
        let unit = |places: u32| 0.1f64.powi((places + shift).max(2 - u32::from(is_even)) as i32);
        let units: f64 = values()
            .filter_map(decimal)
            .map(|(_, places)| unit(places))
            .sum();
        units.clamp(0.001, 0.1) * 1.000_001
    };
    let are_counts = values().all(BigRational::is_integer);
    if values().any(Signed::is_negative) {
        Fit::Far
    } else if (sum - 1.0).abs() <= slack(0) {
        if is_distribution(entries) {
            Fit::Exact
        } else {
            Fit::Near
        }
    } else if (sum - 100.0).abs() <= if are_counts { 1.0 } else { 100.0 * slack(2) } {
        Fit::Percent
    } else {
        Fit::Far
    }
}

/// Only ever used to choose between readings, never for a value.
pub(super) fn approximate(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

/// The simplest fractions that round to `entries` and sum to 1, if there are any.
pub(super) fn unrounded(entries: &[Entry]) -> Option<Vec<Entry>> {
    /// Summing more unrelated fractions than this is slow, and never gives 1.
    const LONGEST: usize = 100;
    let places = entries
        .iter()
        .filter_map(|(_, value)| decimal(value))
        .map(|(_, places)| places);
    let most = places.max().filter(|_| entries.len() <= LONGEST)?;
    // Rounding to significant digits gives small entries more places, so looser bounds are tried too.
    (2..=most).rev().take(5).find_map(|precision| {
        let guess = |(column, value): &Entry| {
            (
                *column,
                simplest(value, precision).unwrap_or_else(|| value.clone()),
            )
        };
        Some(entries.iter().map(guess).collect::<Vec<_>>()).filter(|guess| is_distribution(guess))
    })
}

/// The fraction that a long decimal plainly stands for, as 0.3333333333 does for 1/3.
pub(super) fn evident(value: &BigRational) -> Option<BigRational> {
    // Past 14 places a float shows the noise of its arithmetic.
    let precision = decimal(value).filter(|&(_, places)| places >= 6)?.1.min(14);
    let guess = simplest(value, precision)?;
    // About one random decimal in 2,000 comes this close to so simple a fraction.
    let below = guess.denom().to_u32().map(u128::from)?;
    (below * below * 1000 <= 10u128.pow(precision) && guess != *value).then_some(guess)
}

pub(super) fn is_distribution(entries: &[Entry]) -> bool {
    Distribution::new(entries.iter().cloned()).is_ok()
}

/// The digits and the number of places of a decimal that is short enough to have been a float.
fn decimal(value: &BigRational) -> Option<(u128, u32)> {
    let (above, below) = (value.numer().to_u128()?, value.denom().to_u128()?);
    let places = (below.trailing_zeros()..=36).find(|&places| 10u128.pow(places) % below == 0)?;
    Some((above.checked_mul(10u128.pow(places) / below)?, places))
}

/// The fraction with the least denominator that is less than `10^-precision` from a decimal of at
/// least that many places, found by continued fractions.
fn simplest(value: &BigRational, precision: u32) -> Option<BigRational> {
    /// Between `a/b` and `c/d`, where `d` may be 0 for infinity.
    fn between([a, b]: [u128; 2], [c, d]: [u128; 2]) -> [u128; 2] {
        let whole = a / b;
        if d == 0 || (c - 1) / d > whole {
            return [whole + 1, 1];
        }
        let [above, below] = between([d, c - whole * d], [b, a % b]);
        [whole * above + below, above]
    }
    let (digits, places) = decimal(value)?;
    let (error, scale) = (
        10u128.pow(places.checked_sub(precision)?),
        10u128.pow(places),
    );
    let [above, below] = between(
        [digits.checked_sub(error)?, scale],
        [digits.checked_add(error)?, scale],
    );
    Some(BigRational::new(above.into(), below.into()))
}
