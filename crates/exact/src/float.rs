//! Floats as the fractions that they stand for.

use num_traits::float::FloatCore;

use crate::integer::{DivRem, UBig, lcm, magnitude, public};
use crate::{BigRational, Distribution, Error, Result};

/// The error that a few operations leave in a probability, in units of the float's epsilon.
const NOISE: f64 = 4.0;

/// Noise is never more than this share of a probability, so a tiny one is not mistaken for it.
const NOISE_SHARE: f64 = 1.0 / (1 << 16) as f64;

/// A number from another program: a fraction, or a finite float that stands for one.
///
/// A float means the simplest fraction that rounds to it.
///
/// ```
/// use oddsmith_exact::{Number, ratio};
///
/// assert_eq!(Number::try_from(0.1)?.to_fraction(), ratio(1, 10));
/// assert_eq!(Number::try_from(1.0_f32 / 3.0)?.to_fraction(), ratio(1, 3));
/// assert!(Number::try_from(f64::NAN).is_err());
/// # Ok::<(), oddsmith_exact::NumberError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number(Form);

/// Floats are kept as their bits, which can be hashed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Exact(BigRational),
    Double(u64),
    Single(u32),
}

impl From<BigRational> for Number {
    fn from(value: BigRational) -> Self {
        Self(Form::Exact(value))
    }
}

macro_rules! from_float {
    ($($float:ty => $form:ident),*) => {$(
        impl TryFrom<$float> for Number {
            type Error = crate::NumberError;

            fn try_from(value: $float) -> Result<Self, Self::Error> {
                if value.is_finite() {
                    Ok(Self(Form::$form(value.to_bits())))
                } else {
                    Err(crate::NumberError::Malformed(value.to_string()))
                }
            }
        }
    )*};
}

from_float!(f64 => Double, f32 => Single);

impl Number {
    /// The fraction itself, or the one with the least denominator that rounds to the float.
    pub fn to_fraction(&self) -> BigRational {
        self.read(Float::simplest)
    }

    fn read(&self, read: impl Fn(Float) -> BigRational) -> BigRational {
        match self.0 {
            Form::Exact(ref value) => value.clone(),
            Form::Double(bits) => read(Float::double(f64::from_bits(bits))),
            Form::Single(bits) => read(Float::single(f32::from_bits(bits))),
        }
    }
}

impl Distribution<usize> {
    /// The distribution in which outcome `i` has the probability `numbers[i]`.
    ///
    /// Floats that were computed carry the rounding errors of that computation. So if the simplest
    /// fractions do not sum to 1, those within four times the float's epsilon are tried too.
    ///
    /// ```
    /// use oddsmith_exact::{Distribution, Number, ratio};
    ///
    /// let computed = [Number::try_from(0.9)?, Number::try_from(1.0 - 0.9)?];
    /// assert_eq!(Distribution::from_numbers(&computed)?.chance_of(&1), ratio(1, 10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a probability is negative, or their sum is not 1.
    pub fn from_numbers(numbers: &[Number]) -> Result<Self> {
        let read = |read: fn(Float) -> BigRational| {
            Self::new(numbers.iter().map(|number| number.read(read)).enumerate())
        };
        match read(Float::simplest) {
            Err(error @ Error::BadSum(_)) => read(Float::denoised).map_err(|_| error),
            result => result,
        }
    }

    /// The distribution in which the probability of outcome `i` is in proportion to `numbers[i]`.
    ///
    /// Floats that come from measurements have no simple fractions, and the common denominator of the
    /// simplest ones grows with their number. If it passes 2^32, floats count as their binary values.
    ///
    /// # Errors
    ///
    /// If a number is negative, or none is above zero.
    pub fn scaled_from_numbers(numbers: &[Number]) -> Result<Self> {
        let simple = |read: fn(Float) -> BigRational| {
            let mut common = UBig::ONE;
            let checked = |number: &Number| {
                let value = number.read(read);
                if !matches!(number.0, Form::Exact(_)) {
                    common = lcm(&common, &magnitude(value.denom()));
                }
                u32::try_from(&common).is_ok().then_some(value)
            };
            numbers.iter().map(checked).collect::<Option<Vec<_>>>()
        };
        let denoised = || {
            let values = simple(Float::denoised)?;
            Self::new(values.into_iter().enumerate()).ok()
        };
        if let Some(distribution) = denoised() {
            return Ok(distribution);
        }
        let binary = || Vec::from_iter(numbers.iter().map(|number| number.read(Float::binary)));
        let values = simple(Float::simplest).unwrap_or_else(binary);
        Self::proportional(values.into_iter().enumerate())
    }
}

/// A finite float of either width.
#[derive(Clone, Copy)]
struct Float {
    value: f64,
    /// The distances to the next floats towards zero and away from it.
    gaps: [f64; 2],
    epsilon: f64,
}

impl Float {
    fn double(value: f64) -> Self {
        let size = value.abs();
        Self {
            value,
            gaps: [size - size.next_down(), size.next_up() - size],
            epsilon: f64::EPSILON,
        }
    }

    fn single(value: f32) -> Self {
        let size = value.abs();
        Self {
            value: value.into(),
            gaps: [size - size.next_down(), size.next_up() - size].map(f64::from),
            epsilon: f32::EPSILON.into(),
        }
    }

    fn binary(self) -> BigRational {
        let (digits, exponent) = odd_times_power(self.value);
        let power = UBig::ONE << exponent.unsigned_abs();
        self.signed(match exponent {
            0.. => [digits * power, UBig::ONE],
            _ => [digits, power],
        })
    }

    fn simplest(self) -> BigRational {
        self.simplest_within(self.gaps)
    }

    fn denoised(self) -> BigRational {
        let noise = (NOISE * self.epsilon).min(NOISE_SHARE * self.value.abs());
        self.simplest_within(self.gaps.map(|gap| gap.max(2.0 * noise)))
    }

    /// The simplest fraction that is less than half of the `gaps` from the value.
    fn simplest_within(self, gaps: [f64; 2]) -> BigRational {
        if self.value.fract() == 0.0 {
            return self.binary();
        }
        let parts = [self.value, gaps[0], gaps[1]].map(odd_times_power);
        let least = parts.iter().fold(0, |least, part| least.min(part.1));
        let [value, below, above] =
            parts.map(|(digits, exponent)| digits << exponent.abs_diff(least));
        let (twice, unit) = (value << 1, UBig::ONE << (least.unsigned_abs() + 1));
        self.signed(between(
            [&twice - below, unit.clone()],
            [twice + above, unit],
        ))
    }

    fn signed(self, [numerator, denominator]: [UBig; 2]) -> BigRational {
        let size = BigRational::new_raw(public(&numerator), public(&denominator));
        if self.value < 0.0 { -size } else { size }
    }
}

/// The absolute value as `digits * 2^exponent`, where `digits` is odd or zero.
fn odd_times_power(value: f64) -> (UBig, isize) {
    match value.integer_decode() {
        (0, ..) => (UBig::ZERO, 0),
        (digits, exponent, _) => {
            let zeros = digits.trailing_zeros();
            let exponent = isize::from(exponent) + zeros as isize;
            ((digits >> zeros).into(), exponent)
        }
    }
}

/// The simplest fraction strictly between `a/b` and `c/d`, in lowest terms. Its continued fraction is
/// the part that those two share, followed by the least term that separates them.
fn between([mut a, mut b]: [UBig; 2], [mut c, mut d]: [UBig; 2]) -> [UBig; 2] {
    let (mut earlier, mut last) = ([UBig::ZERO, UBig::ONE], [UBig::ONE, UBig::ZERO]);
    loop {
        let (whole, rest) = a.div_rem(&b);
        let upper_rest = c - &whole * &d;
        let separates = upper_rest > d;
        let term = whole + u8::from(separates);
        let next = [0, 1].map(|part| &term * &last[part] + &earlier[part]);
        if separates {
            return next;
        }
        (earlier, last) = (last, next);
        (a, b, c, d) = (d, upper_rest, b, rest);
    }
}

#[cfg(test)]
mod tests {
    use num_traits::ToPrimitive;

    use super::*;
    use crate::ratio;

    fn numbers(values: &[f64]) -> Vec<Number> {
        Vec::from_iter(values.iter().map(|&value| value.try_into().unwrap()))
    }

    #[test]
    fn a_quotient_of_small_numbers_is_recovered_at_either_width() {
        for (above, below) in (-40..120).flat_map(|above| (1..60).map(move |below| (above, below)))
        {
            let double = Number::try_from(above as f64 / below as f64).unwrap();
            let single = Number::try_from(above as f32 / below as f32).unwrap();
            assert_eq!(double.to_fraction(), ratio(above, below));
            assert_eq!(single.to_fraction(), ratio(above, below));
        }
    }

    #[test]
    fn no_smaller_denominator_rounds_to_the_float() {
        for value in (1..200).map(|step| (step as f32).sqrt().fract()) {
            let rounds = |&below: &i64| {
                let above = (f64::from(value) * below as f64).round();
                (above / below as f64) as f32 == value
            };
            let found = Number::try_from(value).unwrap().to_fraction();
            assert_eq!(found.denom().to_i64(), (1..).find(rounds));
        }
    }

    #[test]
    fn extreme_floats_round_back() {
        let near_one = [1.0_f64.next_down(), 1.0_f64.next_up()];
        let extremes = [5e-324, f64::MIN_POSITIVE, 1e-300, 1e300, f64::MAX, -0.0];
        for value in extremes.into_iter().chain(near_one) {
            let fraction = Number::try_from(value).unwrap().to_fraction();
            assert_eq!(fraction.to_f64(), Some(value));
        }
    }

    #[test]
    fn only_the_noise_of_arithmetic_is_removed() {
        let slip = (1.0 - 1.0 / 3.0) / 2.0;
        let thirds = Distribution::from_numbers(&numbers(&[slip, 1.0 / 3.0, slip]));
        assert_eq!(thirds, Distribution::uniform(0..3));
        let rounded = Distribution::from_numbers(&numbers(&[0.333; 3]));
        assert_eq!(rounded, Err(Error::BadSum(Box::new(ratio(999, 1000)))));
        assert!(Distribution::from_numbers(&numbers(&[1e-20, 1.0])).is_err());
    }

    #[test]
    fn scaling_keeps_simple_ratios_and_short_weights() {
        let scaled = |values| Distribution::scaled_from_numbers(&numbers(values)).unwrap();
        assert_eq!(scaled(&[0.1, 0.2]).chance_of(&0), ratio(1, 3));
        assert_eq!(scaled(&[0.9, 1.0 - 0.9]).chance_of(&1), ratio(1, 10));
        let roots = Vec::from_iter((2..200).map(|step| f64::from(step).sqrt()));
        let measured = scaled(&roots);
        assert!(
            measured
                .whole_weights()
                .all(|(_, weight)| weight.bits() < 64)
        );
    }
}
