//! Finds the fraction behind a residue.
//!
//! In Euclid's algorithm on the modulus and the residue, a fraction much shorter than the modulus
//! shows up as one huge quotient (Monagan's criterion). Lehmer's method takes the ordinary
//! quotients some twenty at a time.

use crate::integer::{BitTest, DivRem, IBig, RemEuclid, UBig, UnsignedAbs};

/// A quotient of this many bits is no accident.
const HUGE_QUOTIENT: usize = 48;

/// The leading bits that Lehmer's method looks at.
const LEADING: usize = 62;

/// A short `(numerator, denominator)` that is congruent to `residue`, if there is one.
pub(super) fn reconstruct(residue: IBig, modulus: IBig) -> Option<(IBig, UBig)> {
    let residue = IBig::from(residue.rem_euclid(&modulus));
    let (mut a, mut b) = (modulus, residue);
    let (mut x, mut y) = (IBig::ZERO, IBig::ONE);
    while a.bit_len() > HUGE_QUOTIENT {
        if a.bit_len() > b.bit_len() + HUGE_QUOTIENT {
            return Some((b * y.sign(), y.unsigned_abs()));
        }
        match leading_quotients(&a, &b) {
            [_, 0, _, _] => {
                let (quotient, remainder) = a.div_rem(&b);
                (a, b) = (b, remainder);
                let next = x - quotient * &y;
                (x, y) = (y, next);
            }
            [p, q, r, s] => {
                (a, b) = (&a * p + &b * q, a * r + b * s);
                (x, y) = (&x * p + &y * q, x * r + y * s);
            }
        }
    }
    None
}

/// The product of the steps on which the leading bits of `a > b` leave no doubt.
fn leading_quotients(a: &IBig, b: &IBig) -> [i64; 4] {
    let shift = a.bit_len().saturating_sub(LEADING);
    let [mut a, mut b] = [a, b].map(|value| i64::try_from(value >> shift).unwrap_or(0));
    let [mut p, mut q, mut r, mut s] = [1, 0, 0, 1];
    while b + r > 0 && b + s > 0 {
        let quotient = (a + p) / (b + r);
        if quotient != (a + q) / (b + s) {
            break;
        }
        (p, r) = (r, p - quotient * r);
        (q, s) = (s, q - quotient * s);
        (a, b) = (b, a - quotient * b);
    }
    [p, q, r, s]
}
