//! Tells rounding from other reasons for a wrong sum, and finds the fractions that were rounded.

use num_traits::{Signed, ToPrimitive};

use crate::{BigRational, Distribution};

/// How well some numbers pass for the probabilities of one step, from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Far,
    /// They sum to 100, but for rounding.
    Percent,
    /// They sum to 1, but for rounding.
    Near,
    Exact,
}

pub(super) fn fit(entries: &[BigRational]) -> Fit {
    let values = || entries.iter();
    let sum: f64 = values().map(approximate).sum();
    // Each entry may be off by a unit in its last place. Nobody rounds a probability to one place, unless
    // the entries are all alike; and floats of 32 bits are off by more than their digits show.
    let is_even = entries.len() > 2 && values().all(|value| *value == entries[0]);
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

/// `entries` with the fractions that `restore` finds for some of them, if those sum to 1.
pub(super) fn restored(
    entries: &[BigRational],
    restore: impl Fn(&BigRational) -> Option<BigRational>,
) -> Option<Vec<BigRational>> {
    entries.iter().find_map(&restore)?;
    let exact = Vec::from_iter(
        entries
            .iter()
            .map(|value| restore(value).unwrap_or_else(|| value.clone())),
    );
    is_distribution(&exact).then_some(exact)
}

/// The simplest fractions that round to `entries` and sum to 1, if there are any.
pub(super) fn unrounded(entries: &[BigRational]) -> Option<Vec<BigRational>> {
    /// Summing more unrelated fractions than this is slow, and never gives 1.
    const LONGEST: usize = 100;
    let places = entries.iter().filter_map(decimal).map(|(_, places)| places);
    let most = places.max().filter(|_| entries.len() <= LONGEST)?;
    // Rounding to significant digits gives small entries more places, so looser bounds are tried too.
    (2..=most).rev().take(5).find_map(|precision| {
        let is_long =
            |value: &BigRational| decimal(value).is_some_and(|(_, places)| places >= precision);
        restored(entries, |value| {
            simplest(value, precision, 2).filter(|_| is_long(value))
        })
    })
}

/// Whether a decimal has so many places that few people would type it.
pub(super) fn is_long(value: &BigRational) -> bool {
    decimal(value).is_some_and(|(_, places)| places >= 6)
}

/// The fraction that a long decimal plainly stands for, as 0.3333333 does for 1/3.
pub(super) fn evident(value: &BigRational) -> Option<BigRational> {
    // Past 14 places a float shows the noise of its arithmetic.
    let precision = decimal(value).filter(|_| is_long(value))?.1.min(14);
    let guess = simplest(value, precision, 2)?;
    // About one random decimal in 2,000 comes this close to so simple a fraction.
    let below = guess.denom().to_u32().map(u128::from)?;
    (below * below * 1000 <= 10u128.pow(precision)).then_some(guess)
}

/// The simplest fraction that rounds to a float as Storm prints it, with ten significant digits and
/// no trailing zeros. A longer float is replaced only if its fraction is [`evident`].
pub(super) fn from_float(value: &BigRational) -> Option<BigRational> {
    let (digits, places) = decimal(value)?;
    match digits.checked_ilog10()? + 1 {
        ..8 => None,
        significant @ ..=10 => simplest(value, places + 10 - significant, 1),
        _ => evident(value),
    }
}

fn is_distribution(entries: &[BigRational]) -> bool {
    Distribution::new(entries.iter().cloned().enumerate()).is_ok()
}

/// The digits and the number of places of a decimal that is short enough to have been a float.
fn decimal(value: &BigRational) -> Option<(u128, u32)> {
    let (above, below) = (value.numer().to_u128()?, value.denom().to_u128()?);
    let places = (below.trailing_zeros()..=36).find(|&places| 10u128.pow(places) % below == 0)?;
    Some((above.checked_mul(10u128.pow(places) / below)?, places))
}

/// The fraction with the least denominator that is less than `halves / 2 * 10^-precision` from a
/// decimal, unless that is the decimal itself. It is found by continued fractions.
fn simplest(value: &BigRational, precision: u32, halves: u128) -> Option<BigRational> {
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
    let finest = places.max(precision);
    let scale = 10u128.checked_pow(finest)?.checked_mul(2)?;
    let middle = digits.checked_mul(2 * 10u128.pow(finest - places))?;
    let error = halves * 10u128.pow(finest - precision);
    let [above, below] = between(
        [middle.checked_sub(error)?, scale],
        [middle.checked_add(error)?, scale],
    );
    Some(BigRational::new(above.into(), below.into())).filter(|guess| guess != value)
}
