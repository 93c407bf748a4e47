//! Fractions for solvers, which are not kept in lowest terms because long gcds are slow.
//!
//! A denominator remembers its *support*: a number, usually tiny, that has all the same primes.
//! After 500 rolls of a die the denominator is 6⁵⁰⁰ and the support is 6. Common factors are then
//! found with a remainder by 6, instead of a gcd of two long numbers.

use std::cmp::Ordering;
use std::sync::{Arc, LazyLock};

use crate::integer::{
    BitTest, DivRem, Gcd, IBig, UBig, UnsignedAbs, cancel, lcm, magnitude, signed,
};
use crate::limits::check_numbers;
pub use crate::lowest_terms::{all_lowest_terms, lowest_terms};
use crate::{BigRational, Result};

/// Supports up to this many bits are cheap enough to cancel with at every step.
const SMALL_SUPPORT: usize = 128;

/// A denominator that many fractions can share.
#[derive(Debug)]
pub struct Denominator {
    pub(crate) value: UBig,
    pub(crate) support: UBig,
}

impl Denominator {
    /// The denominator `value`, which must not be zero.
    pub fn new(value: UBig) -> Arc<Self> {
        let support = value.clone();
        Arc::new(Self { value, support })
    }

    /// Two to the power `exponent`.
    pub fn power_of_two(exponent: usize) -> Arc<Self> {
        let (value, support) = (UBig::ONE << exponent, UBig::from(2u8));
        Arc::new(Self { value, support })
    }

    /// The number itself.
    #[inline]
    pub fn value(&self) -> &UBig {
        &self.value
    }

    /// This denominator multiplied by `factor`.
    pub fn times(self: &Arc<Self>, factor: &UBig) -> Arc<Self> {
        self.grown(factor, factor)
    }

    fn grown(self: &Arc<Self>, factor: &UBig, support: &UBig) -> Arc<Self> {
        if factor.is_one() {
            return Arc::clone(self);
        }
        Arc::new(Self {
            value: &self.value * factor,
            support: lcm(&self.support, support),
        })
    }
}

/// An exact number, not always in lowest terms, that is cheap to clone.
#[derive(Debug, Clone)]
pub struct Fraction {
    numerator: Arc<IBig>,
    denominator: Arc<Denominator>,
}

impl Fraction {
    /// The fraction `numerator / denominator`.
    #[inline]
    pub fn new(numerator: IBig, denominator: Arc<Denominator>) -> Self {
        Self {
            numerator: Arc::new(numerator),
            denominator,
        }
    }

    /// The number 0.
    #[inline]
    pub fn zero() -> Self {
        static ZERO: LazyLock<Fraction> = LazyLock::new(|| Fraction::whole(IBig::ZERO));
        ZERO.clone()
    }

    /// The number 1.
    #[inline]
    pub fn one() -> Self {
        static ONE: LazyLock<Fraction> = LazyLock::new(|| Fraction::whole(IBig::ONE));
        ONE.clone()
    }

    /// 1 if `condition` holds, else 0.
    #[inline]
    pub fn indicator(condition: bool) -> Self {
        if condition { Self::one() } else { Self::zero() }
    }

    /// The [`indicator`](Self::indicator) of each member of a list.
    pub fn indicators(set: &[bool]) -> Vec<Self> {
        set.iter().map(|&member| Self::indicator(member)).collect()
    }

    /// A whole number.
    pub fn whole(value: IBig) -> Self {
        Self::new(value, Denominator::new(UBig::ONE))
    }

    /// The numerator, which carries the sign.
    #[inline]
    pub fn numerator(&self) -> &IBig {
        &self.numerator
    }

    /// The denominator.
    #[inline]
    pub fn denominator(&self) -> &Denominator {
        &self.denominator
    }

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The length of the longer of its two parts.
    #[inline]
    pub fn bits(&self) -> usize {
        let below = self.denominator.value.bit_len();
        self.numerator.bit_len().max(below)
    }

    /// `Σ weight · value`.
    pub fn sum<'a>(terms: impl Iterator<Item = (&'a UBig, &'a Self)> + Clone) -> Self {
        let terms = terms.filter(|(_, value)| !value.is_zero());
        // The longest denominator is nearly always a multiple of the others.
        let denominators = terms.clone().map(|(_, value)| &value.denominator);
        let Some(longest) = denominators.max_by_key(|d| d.value.bit_len()) else {
            return Self::zero();
        };
        let mut common = Arc::clone(longest);
        let mut sum = IBig::ZERO;
        for (weight, value) in terms {
            let own = &value.denominator;
            if Arc::ptr_eq(own, &common) || own.value == common.value {
                sum += value.numerator() * weight;
                continue;
            }
            let (growth, scale) = meet(&common.value, &own.value);
            if !growth.is_one() {
                sum *= &growth;
                common = common.grown(&growth, &own.support);
            }
            sum += value.numerator() * (scale * weight);
        }
        Self::new(sum, common)
    }

    /// The numerators of `values` over one denominator.
    ///
    /// # Errors
    ///
    /// If they would pass the limits on digits.
    pub fn align(values: &[Self]) -> Result<(Vec<IBig>, Arc<Denominator>)> {
        let mut common = Denominator::new(UBig::ONE);
        for own in values.iter().map(Self::denominator) {
            common = common.grown(&meet(&common.value, &own.value).0, &own.support);
            check_numbers(values.len(), common.value.bit_len())?;
        }
        let scaled = |v: &Self| v.numerator() * (&common.value / &v.denominator.value);
        Ok((values.iter().map(scaled).collect(), common))
    }

    /// Compares the values of two fractions.
    pub fn compare(&self, other: &Self) -> Ordering {
        let (own, others) = (&self.denominator.value, &other.denominator.value);
        if self.is_zero() || other.is_zero() || own == others {
            return self.numerator.cmp(&other.numerator);
        }
        self.minus(other).numerator().cmp(&IBig::ZERO)
    }

    /// The sum.
    pub fn plus(&self, other: &Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self }.clone();
        }
        Self::sum([(&UBig::ONE, self), (&UBig::ONE, other)].into_iter())
    }

    /// The difference.
    pub fn minus(&self, other: &Self) -> Self {
        let negated = Self::new(-other.numerator(), Arc::clone(&other.denominator));
        self.plus(&negated)
    }

    /// The product.
    pub fn times(&self, other: &Self) -> Self {
        let Denominator { value, support } = other.denominator();
        Self::new(
            self.numerator() * other.numerator(),
            self.denominator.grown(value, support),
        )
    }

    /// This fraction divided by `divisor`, which must not be zero.
    pub fn over(mut self, divisor: &UBig) -> Self {
        if !self.is_zero() {
            self.denominator = self.denominator.times(divisor);
        }
        self
    }

    /// Cancels what is cheap to cancel: the primes of the support, or else those of `hint`.
    pub fn trimmed(self, hint: &UBig) -> Self {
        let Denominator { value, support } = self.denominator();
        let primes = if support.bit_len() <= SMALL_SUPPORT {
            support
        } else {
            hint
        };
        let Some((above, value)) = cancel(&self.numerator().unsigned_abs(), value, primes) else {
            return self;
        };
        let support = support.min(&value).clone();
        Self::new(
            IBig::from_parts(self.numerator.sign(), above),
            Arc::new(Denominator { value, support }),
        )
    }
}

/// A multiple of several divisors, with which their quotients keep one denominator.
#[derive(Debug)]
pub struct CommonMultiple {
    value: UBig,
    /// The denominator of the last dividend, and that of its quotient.
    last: [Arc<Denominator>; 2],
}

impl CommonMultiple {
    /// The multiple `value`, which must not be zero.
    pub fn new(value: UBig) -> Self {
        let last = [UBig::ONE, value.clone()].map(Denominator::new);
        Self { value, last }
    }

    /// [`Fraction::over`] for a `divisor` of this multiple.
    pub fn divide(&mut self, mut dividend: Fraction, divisor: &UBig) -> Fraction {
        if dividend.is_zero() {
            return dividend;
        }
        let own = dividend.denominator;
        if !Arc::ptr_eq(&own, &self.last[0]) && own.value != self.last[0].value {
            self.last = [Arc::clone(&own), own.times(&self.value)];
        }
        if *divisor != self.value {
            *Arc::make_mut(&mut dividend.numerator) *= &self.value / divisor;
        }
        dividend.denominator = Arc::clone(&self.last[1]);
        dividend
    }
}

/// The least `(x, y)` with `a · x = b · y`.
fn meet(a: &UBig, b: &UBig) -> (UBig, UBig) {
    if b.is_one() {
        return (UBig::ONE, a.clone());
    }
    let (quotient, remainder) = a.div_rem(b);
    if remainder.is_zero() {
        return (UBig::ONE, quotient);
    }
    let common = b.gcd(remainder);
    (b / &common, a / common)
}

impl From<&BigRational> for Fraction {
    fn from(value: &BigRational) -> Self {
        let sign = signed(value.denom()).sign();
        let denominator = Denominator::new(magnitude(value.denom()));
        Self::new(signed(value.numer()) * sign, denominator)
    }
}
