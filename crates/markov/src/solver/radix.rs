//! Long integers to and from signed digits in the base of a prime, by halving.

use super::prime::{BITS, Prime};
use crate::integer::{BitTest, DivRem, IBig};

/// Digits that fit in an `i128`.
const LEAF: usize = 4;

pub(super) struct Radix {
    prime: Prime,
    /// The prime to the power `LEAF << level`.
    powers: Vec<IBig>,
}

impl Radix {
    pub(super) fn new(prime: Prime) -> Self {
        let powers = vec![IBig::from(prime.get()).pow(LEAF)];
        Self { prime, powers }
    }

    pub(super) fn power(&self, exponent: usize) -> IBig {
        IBig::from(self.prime.get()).pow(exponent)
    }

    /// The largest level at which `length` digits, more than a leaf, split in two.
    fn level(&mut self, length: usize) -> usize {
        let level = ((length - 1) / LEAF).ilog2() as usize;
        while self.powers.len() <= level {
            self.powers.push(self.powers[self.powers.len() - 1].pow(2));
        }
        level
    }

    /// The number with these digits, the least significant first.
    pub(super) fn join(&mut self, digits: &[i64]) -> IBig {
        if digits.len() <= LEAF && digits.iter().all(|digit| digit.abs() < 1 << 40) {
            let base = i128::from(self.prime.get());
            return digits
                .iter()
                .rfold(0, |high, &digit| high * base + i128::from(digit))
                .into();
        }
        if digits.len() <= LEAF {
            return digits
                .iter()
                .rfold(IBig::ZERO, |high, &digit| high * self.prime.get() + digit);
        }
        let level = self.level(digits.len());
        let (low, high) = digits.split_at(LEAF << level);
        self.join(high) * &self.powers[level] + self.join(low)
    }

    /// The digits of `value`, which all have its sign.
    pub(super) fn split(&mut self, value: IBig) -> Vec<i32> {
        let mut digits = vec![0; (value.bit_len() + 1).div_ceil(BITS - 1)];
        self.fill(value, &mut digits);
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        digits
    }

    fn fill(&mut self, mut value: IBig, digits: &mut [i32]) {
        if digits.len() <= LEAF {
            for digit in digits {
                (value, *digit) = value.div_rem(self.prime.get() as i32);
            }
            return;
        }
        let level = self.level(digits.len());
        let (quotient, remainder) = value.div_rem(&self.powers[level]);
        let (low, high) = digits.split_at_mut(LEAF << level);
        self.fill(remainder, low);
        self.fill(quotient, high);
    }
}
