//! Bounds on the value of every state, and how they are brought to significant digits.
//!
//! The solvers work in fixed point, which gives a number of decimals. A value of 10⁻²⁰ needs twenty
//! more of those than was asked for, and that shows only once it has been solved for. So
//! [`sharpen`] solves again with more decimals until the bounds are close enough.

use std::sync::Arc;

use crate::Result;
use crate::fixed::{Precision, Side};
use crate::fraction::{Denominator, Fraction};
use crate::integer::{BitTest, IBig, Sign, UBig, UnsignedAbs};
use crate::start::StartRow;

#[derive(Debug, Clone)]
pub(crate) struct Enclosure {
    pub(crate) lower: Vec<IBig>,
    pub(crate) upper: Vec<IBig>,
    pub(crate) precision: Precision,
}

/// How many zeros after the point a value may have and still get its significant digits, in a list
/// of `count` values. All of them are stored to the length that the smallest needs.
pub(crate) fn depth(count: usize) -> usize {
    (10_000_000 / count.max(1)).clamp(300, 5000)
}

/// [`depth`] in binary digits.
pub(crate) fn depth_in_bits(count: usize) -> usize {
    depth(count) * 10 / 3
}

/// How many binary zeros a positive `value` has after the point, give or take one.
fn zero_bits(value: &Fraction) -> usize {
    let below = value.denominator().value().bit_len();
    below.saturating_sub(value.numerator().bit_len())
}

impl Enclosure {
    /// For probabilities that lie between these `ends`.
    pub(crate) fn of_chances(ends: &[[Fraction; 2]], mut precision: Precision) -> Self {
        let zeros = ends.iter().filter(|[_, upper]| !upper.is_zero());
        let zeros = zeros.map(|[_, upper]| zero_bits(upper)).max();
        precision.bits += zeros.unwrap_or(0).min(depth_in_bits(ends.len()));
        let one = precision.one();
        let round = |[lower, upper]: &[Fraction; 2]| {
            let upper = precision.round(upper, Side::Upper).min(one.clone());
            (precision.round(lower, Side::Lower).max(IBig::ZERO), upper)
        };
        let (lower, upper) = ends.iter().map(round).unzip();
        Self {
            lower,
            upper,
            precision,
        }
    }

    pub(crate) fn side(&mut self, side: Side) -> &mut [IBig] {
        match side {
            Side::Lower => &mut self.lower,
            Side::Upper => &mut self.upper,
        }
    }

    /// Removes what a margin has added below 0, or above 1, for values that cannot lie there.
    pub(crate) fn clamp(&mut self, side: Side) {
        let (limit, past) = match side {
            Side::Lower => (IBig::ZERO, std::cmp::Ordering::Less),
            Side::Upper => (self.precision.one(), std::cmp::Ordering::Greater),
        };
        for value in self.side(side) {
            if (*value).cmp(&limit) == past {
                *value = limit.clone();
            }
        }
    }

    /// Whether a state's value may be 0, but is not known to be.
    pub(crate) fn touches_zero(&self, state: usize) -> bool {
        self.lower[state].is_zero() != self.upper[state].is_zero()
    }

    /// About how many more decimals the `states` need for `digits` significant digits, and for
    /// bounds that are `10^-digits` apart. A value whose sign is unknown needs only the latter.
    fn missing_digits(&self, digits: usize, states: impl Iterator<Item = usize>) -> usize {
        // Rounding to decimals adds up to 20% of the allowed gap below 1, and 2% above.
        let hundredths = UBig::from(10u8).pow(digits + 2);
        let one = self.precision.one().unsigned_abs();
        let allowed_from_one = &one * 95u8;
        let least = &one / UBig::from(10u8).pow(depth(self.lower.len()) + digits);
        let missing = |state: usize| {
            let (lower, upper) = (&self.lower[state], &self.upper[state]);
            let gap = (upper - lower).unsigned_abs();
            if gap <= least {
                return 0;
            }
            let spans_zero = lower.sign() == Sign::Negative && *upper > IBig::ZERO;
            let size = lower.unsigned_abs().min(upper.unsigned_abs());
            if size.is_zero() {
                return (3 * (self.precision.digits - digits)).max(16);
            }
            let allowed = if spans_zero || size >= one {
                allowed_from_one.clone()
            } else {
                size * 70u8
            };
            match gap * &hundredths {
                gap if gap <= allowed => 0,
                gap => (gap.bit_len() - allowed.bit_len()) * 31 / 100 + 2,
            }
        };
        states.map(missing).max().unwrap_or(0)
    }
}

/// Calls `enclose` with ever more decimals, starting with `spare` more than are `wanted`, until the
/// bounds of the `starts`, or else of all states, are close enough.
pub(crate) fn sharpen(
    wanted: Precision,
    spare: usize,
    starts: Option<&StartRow>,
    mut enclose: impl FnMut(Precision) -> Result<Enclosure>,
) -> Result<Enclosure> {
    let mut digits = wanted.digits + spare;
    loop {
        let mut bounds = enclose(Precision::unchecked(digits))?;
        let missing = match starts {
            Some(starts) => bounds.missing_digits(wanted.digits, starts.row().columns()),
            None => bounds.missing_digits(wanted.digits, 0..bounds.lower.len()),
        };
        if missing == 0 {
            bounds.precision.digits = wanted.digits;
            return Ok(bounds);
        }
        let enough = wanted.digits + depth(bounds.lower.len()) + 1;
        digits = (digits + missing).min(enough.max(digits + 8));
    }
}

/// Keeps the probabilities of a run over many turns short, by rounding them after each turn.
pub(crate) struct Shortener {
    precision: Precision,
    /// The denominators for values with 0, 1, 2, ... times [`STEP`] zero bits after the point. Few
    /// values need a denominator of their own, and a sum over equal denominators is quick.
    units: Vec<Arc<Denominator>>,
    /// Whether a value has been so small that it needed the last unit.
    underflowed: bool,
}

/// Half of the guard bits. The other half absorbs the rounding of all turns.
const STEP: usize = 32;

impl Shortener {
    pub(crate) fn new(precision: Precision, states: usize) -> Self {
        let levels = 0..=depth_in_bits(states).div_ceil(STEP);
        let unit = |level| Denominator::power_of_two(precision.bits + level * STEP);
        Self {
            precision,
            units: levels.map(unit).collect(),
            underflowed: false,
        }
    }

    pub(crate) fn bits(&self) -> usize {
        self.precision.bits
    }

    /// Rounds each value down, except that one too small for the last unit is raised to that unit.
    /// So only an impossible event has the value 0.
    pub(crate) fn shorten(&mut self, values: &mut [Fraction]) {
        for value in values.iter_mut().filter(|value| !value.is_zero()) {
            let level = (zero_bits(value) / STEP).min(self.units.len() - 1);
            self.underflowed |= level == self.units.len() - 1;
            let rounded = self.at(level).round(value, Side::Lower).max(IBig::ONE);
            *value = Fraction::new(rounded, self.units[level].clone());
        }
    }

    /// The bounds on `chances` that have been shortened after each of so many `turns`.
    ///
    /// Each time a value either lost less than `2^(STEP + 2 - bits)` of itself, or changed by less
    /// than the last unit. A weighted mean enlarges neither kind of error.
    pub(crate) fn enclose(&self, chances: &[Fraction], turns: usize) -> Enclosure {
        let roundings = IBig::from(turns + 1);
        let share = self.precision.fraction(&(&roundings << (STEP + 3)));
        let slack = match self.underflowed {
            true => self.at(self.units.len() - 1).fraction(&(roundings * 2)),
            false => Fraction::zero(),
        };
        let ends = |chance: &Fraction| match chance.is_zero()
            || chance.compare(&Fraction::one()).is_eq()
        {
            true => [chance.clone(), chance.clone()],
            false => [
                chance.minus(&slack),
                chance.plus(&chance.times(&share)).plus(&slack),
            ],
        };
        Enclosure::of_chances(&Vec::from_iter(chances.iter().map(ends)), self.precision)
    }

    fn at(&self, level: usize) -> Precision {
        Precision {
            bits: self.precision.bits + level * STEP,
            ..self.precision
        }
    }
}
