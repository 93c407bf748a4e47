//! Prints exact fractions as decimals, with no float in between.

use std::fmt;

use num_traits::Signed;

use crate::BigRational;
use crate::integer::{BitTest, DivRem, UBig, magnitude};

/// Places after the point where the format asks for no precision.
const DEFAULT_PLACES: usize = 6;

/// Prints a fraction as a decimal in which every digit is right.
///
/// It rounds to the format's precision, or to six places, and a tie goes to the even digit, as for
/// floats. Width, sign and `{:e}` work as they do for floats too.
///
/// ```
/// use oddsmith_exact::{Decimal, ratio};
///
/// let chance = ratio(91, 216);
/// assert_eq!(format!("{:.4}", Decimal(&chance)), "0.4213");
/// assert_eq!(format!("{:.20}", Decimal(&chance)), "0.42129629629629629630");
/// assert_eq!(format!("{:.2e}", Decimal(&chance)), "4.21e-1");
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Decimal<'a>(pub &'a BigRational);

impl Decimal<'_> {
    /// The size of the fraction times `10^shift`, as a numerator and a denominator.
    fn shifted(self, shift: isize) -> (UBig, UBig) {
        let (above, below) = (magnitude(self.0.numer()), magnitude(self.0.denom()));
        let power = UBig::from(10u8).pow(shift.unsigned_abs());
        if shift < 0 {
            (above, below * power)
        } else {
            (above * power, below)
        }
    }

    /// The digits of the whole number nearest to [`shifted`](Self::shifted).
    fn digits(self, shift: isize) -> String {
        let (above, below) = self.shifted(shift);
        let (whole, rest) = above.div_rem(&below);
        let twice = rest << 1;
        let rounds_up = twice > below || (twice == below && whole.bit(0));
        (whole + u8::from(rounds_up)).to_string()
    }

    /// The power of ten of the first digit that is not zero.
    fn exponent(self) -> isize {
        let (above, below) = self.shifted(0);
        if above.is_zero() {
            return 0;
        }
        // The lengths in bits give a start that is a little too high.
        let bits = above.bit_len() as f64 - below.bit_len() as f64;
        let mut exponent = (bits * std::f64::consts::LOG10_2) as isize + 2;
        loop {
            let (above, below) = self.shifted(-exponent);
            if above >= below {
                return exponent;
            }
            exponent -= 1;
        }
    }
}

/// `digits` with a point before the last `places` of them.
fn with_point(digits: &str, places: usize) -> String {
    let mut text = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    text
}

impl fmt::Display for Decimal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(DEFAULT_PLACES);
        let text = with_point(&self.digits(places as isize), places);
        f.pad_integral(!self.0.is_negative(), "", &text)
    }
}

impl fmt::LowerExp for Decimal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(DEFAULT_PLACES);
        let mut exponent = self.exponent();
        let mut digits = self.digits(places as isize - exponent);
        // Rounding 9.99 up gives one digit too many.
        if digits.len() > places + 1 {
            digits.pop();
            exponent += 1;
        }
        let text = format!("{}e{exponent}", with_point(&digits, places));
        f.pad_integral(!self.0.is_negative(), "", &text)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{BigInt, Expectation, ratio};

    proptest! {
        /// A float holds these fractions exactly, and prints them correctly rounded.
        #[test]
        fn prints_as_an_exact_float_does(above in -3000..3000i64, halvings in 0..14, places in 0..8usize) {
            let (exact, float) = (ratio(above, 2i64.pow(halvings as u32)), above as f64 / 2f64.powi(halvings));
            let decimal = Decimal(&exact);
            prop_assert_eq!(format!("{decimal:9.places$}"), format!("{float:9.places$}"));
            prop_assert_eq!(format!("{decimal:+09.places$}"), format!("{float:+09.places$}"));
            prop_assert_eq!(format!("{decimal:<12.places$e}"), format!("{float:<12.places$e}"));
        }
    }

    #[test]
    fn is_right_where_a_float_is_not() {
        let huge = BigRational::from(BigInt::from(10).pow(400));
        let past_a_tie = ratio(1, 8) + huge.recip();
        assert_eq!(format!("{:.2}", Decimal(&past_a_tie)), "0.13");
        assert_eq!(format!("{:.2}", Expectation::from(past_a_tie)), "0.13");
        assert_eq!(format!("{:.1e}", Decimal(&huge)), "1.0e400");
        assert_eq!(
            format!("{:.1e}", Decimal(&(ratio(999, 1) / huge))),
            "1.0e-397"
        );
        assert_eq!(Decimal(&ratio(2, 3)).to_string(), "0.666667");
    }
}
