//! Fixed-point numbers, in which bounds are proved. The integer `n` stands for `n / 2^bits`.

use crate::fraction::{Denominator, Fraction};
use crate::integer::{BitTest, DivEuclid, IBig, Sign, UBig, Word};
use crate::limits::MAX_BOUND_DIGITS;
use crate::rows::Row;
use crate::{Error, Result};

/// Bits beyond those of the digits asked for. They absorb the rounding in every state of the
/// largest model, and leave room for a margin far below the last digit.
const GUARD_BITS: usize = 64;

/// Which of the two bounds is being computed, and so which way to round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Lower,
    Upper,
}

impl Side {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Lower => Self::Upper,
            Self::Upper => Self::Lower,
        }
    }

    /// The sign of a change that loosens the bound.
    pub(crate) fn outwards(self) -> f64 {
        match self {
            Self::Lower => -1.0,
            Self::Upper => 1.0,
        }
    }

    pub(crate) fn divide(self, numerator: IBig, divisor: &UBig) -> IBig {
        if divisor.is_one() {
            return numerator;
        }
        let divisor = IBig::from(divisor.clone());
        match self {
            Self::Lower => numerator.div_euclid(divisor),
            Self::Upper => -(-numerator).div_euclid(divisor),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Precision {
    /// The decimal digits on which the two bounds must agree.
    pub(crate) digits: usize,
    pub(crate) bits: usize,
}

impl Precision {
    pub(crate) fn new(digits: usize) -> Result<Self> {
        Error::check("digits of bounds", digits as u64, MAX_BOUND_DIGITS as u64)?;
        Ok(Self::unchecked(digits))
    }

    /// For the digits that a solver works with, which can be more than a caller may ask for.
    pub(crate) fn unchecked(digits: usize) -> Self {
        let bits = digits * 10 / 3 + GUARD_BITS;
        Self { digits, bits }
    }

    pub(crate) fn one(self) -> IBig {
        IBig::ONE << self.bits
    }

    /// The gap to aim for. It leaves a tenth of the last digit for rounding.
    pub(crate) fn gap(self) -> IBig {
        self.one() * 9 / IBig::from(10).pow(self.digits + 1)
    }

    #[inline]
    pub(crate) fn round(self, value: &Fraction, side: Side) -> IBig {
        self.round_times(value, &UBig::ONE, side)
    }

    /// `value · factor`, rounded once.
    #[inline]
    pub(crate) fn round_times(self, value: &Fraction, factor: &UBig, side: Side) -> IBig {
        if value.is_zero() {
            return IBig::ZERO;
        }
        let scaled = (value.numerator() * factor) << self.bits;
        side.divide(scaled, value.denominator().value())
    }

    pub(crate) fn fraction(self, fixed: &IBig) -> Fraction {
        Fraction::new(fixed.clone(), Denominator::power_of_two(self.bits))
    }
}

/// By how much the mean of `values` under `row` exceeds `own`, times the row's total.
#[inline]
pub(crate) fn drift(row: Row, values: &[IBig], own: &IBig) -> IBig {
    if let Some(next) = row.sure_step().filter(|_| row.total.is_one()) {
        return &values[next] - own;
    }
    short_drift(row, values, own).map_or_else(|| long_drift(row, values, own), IBig::from)
}

fn long_drift(row: Row, values: &[IBig], own: &IBig) -> IBig {
    let terms = row.entries().map(|(next, weight)| &values[next] * weight);
    terms.sum::<IBig>() - own * row.total
}

/// The same without allocating, where 128 bits are enough.
fn short_drift(row: Row, values: &[IBig], own: &IBig) -> Option<i128> {
    let product = |value: &IBig, weight: &UBig| {
        let (sign, words) = value.as_sign_words();
        let size =
            short(words)?.checked_mul(u64::try_from(short(weight.as_words())?).ok()?.into())?;
        let size = i128::try_from(size).ok()?;
        Some(if sign == Sign::Negative { -size } else { size })
    };
    let mut sum = product(own, row.total)?.checked_neg()?;
    for (next, weight) in row.entries() {
        sum = sum.checked_add(product(&values[next], weight)?)?;
    }
    Some(sum)
}

/// The number with these words, if it fits.
#[inline]
fn short(words: &[Word]) -> Option<u128> {
    match *words {
        [] => Some(0),
        [only] => Some(only.into()),
        [low, high] => Some(u128::from(high) << Word::BITS | u128::from(low)),
        _ => None,
    }
}

/// About `numerator / divisor / 2^shift`, however long the parts are. The result is finite.
#[inline]
pub(crate) fn approximate(numerator: &IBig, divisor: &UBig, shift: usize) -> f64 {
    let (sign, words) = numerator.as_sign_words();
    if let (Some(above), Some(below), 0) = (short(words), short(divisor.as_words()), shift) {
        // Converting all 128 bits at once is a slow call.
        let float =
            |value: u128| ((value >> 64) as u64) as f64 * power_of_two(64) + (value as u64) as f64;
        let size = float(above) / float(below);
        return if sign == Sign::Negative { -size } else { size };
    }
    let leading = |value: &IBig| {
        let dropped = value.bit_len().saturating_sub(62);
        let top = i64::try_from(value >> dropped).unwrap_or(0);
        (top as f64, dropped as i64)
    };
    let ((above, up), (below, down)) = (leading(numerator), leading(&divisor.clone().into()));
    above / below * power_of_two(up - down - shift as i64)
}

/// The exponent is kept within what sums and products of floats can bear.
#[inline]
pub(crate) fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent.clamp(-900, 700)) as u64) << 52)
}

/// About `value · 2^shift`, for a finite `value`.
pub(crate) fn from_float(value: f64, shift: usize) -> IBig {
    let exponent = (value.abs().to_bits() >> 52) as i64 - 1023;
    let dropped = (exponent - 120).max(0);
    IBig::from((value * power_of_two(-dropped)) as i128) << (shift + dropped as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rows::Rows;

    #[test]
    fn short_sums_equal_long_ones_up_to_and_past_their_limit() {
        let mut rows = Rows::default();
        rows.push(vec![(0, 3u8.into()), (1, 1000u16.into())])
            .unwrap();
        for bits in 0..140 {
            for signs in [[1, 1, 1], [1, -1, 1], [-1, -1, 1], [1, 1, -1]] {
                let values = signs.map(|sign| ((IBig::ONE << bits) - 1) * sign);
                let (row, own) = (rows.row(0), &values[2]);
                assert_eq!(drift(row, &values, own), long_drift(row, &values, own));
            }
        }
    }

    #[test]
    fn floats_survive_the_way_to_long_integers_and_back() {
        for (value, shift) in [(-12_345.0, 0), (1e100, 0), (-3e30, 2000)] {
            let long = from_float(value, shift) * 1024;
            assert_eq!(approximate(&long, &1024u16.into(), shift), value);
        }
    }
}
