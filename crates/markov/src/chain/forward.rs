//! Where the probability is after each turn, rounded down to a fixed number of significant bits.
//!
//! This is floating-point arithmetic done in integers, so every rounding goes one way and the
//! exponent cannot underflow. Only sums and products of positive numbers occur. Each loses less than
//! `2^(1 - bits)` of its result, and three of those losses add up in a turn. That gives the upper bounds.

use std::ops::{AddAssign, Mul, Shr};

use crate::budget::{Budget, OVERHEAD, words};
use crate::fraction::{Denominator, Fraction};
use crate::integer::{BitTest, IBig, UBig};
use crate::limits::MAX_TURNS;
use crate::rows::Tabulated;
use crate::start::StartRow;
use crate::{Chain, Error, Result};

/// A product of two mantissas of this length, summed over the most states, fits in 128 bits.
const SHORT_BITS: usize = 52;

/// The probability of each state, turn by turn.
pub(super) trait Forward {
    /// Takes one step.
    fn advance(&mut self) -> Result<()>;
    /// Removes the probability of these states, adds it to what has [`arrived`](Self::arrived),
    /// and gives bounds on it.
    fn take(&mut self, states: &[bool]) -> [Fraction; 2];
    /// Removes the probability of these states.
    fn discard(&mut self, states: &[bool]);
    /// Bounds on all that was taken.
    fn arrived(&self) -> [Fraction; 2];
    /// Bounds on the probability of each state that is still possible.
    fn chances(&self) -> Vec<(usize, [Fraction; 2])>;
    /// Whether no state is possible any more.
    fn is_empty(&self) -> bool;
}

/// The size of a [`Forward`] run.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The most turns that will be taken.
    pub(super) turns: usize,
    /// The significant bits that the bounds must share.
    pub(super) bits: usize,
    /// A probability with more zero bits than this is only bounded by 0 from below.
    pub(super) depth: usize,
}

pub(super) fn forward<'a, S>(
    chain: &'a Chain<S>,
    start: &StartRow,
    extent: Extent,
) -> Result<Box<dyn Forward + 'a>> {
    Error::check("turns", extent.turns as u64, MAX_TURNS as u64)?;
    Ok(
        match extent.bits + (extent.turns + 2).ilog2() as usize + 5 {
            ..=SHORT_BITS => Box::new(Run::<u128>::new(chain, start, SHORT_BITS, extent)),
            bits => Box::new(Run::<UBig>::new(chain, start, bits, extent)),
        },
    )
}

trait Mantissa:
    Clone + Default + AddAssign + Mul<Output = Self> + Shr<usize, Output = Self> + Into<UBig>
{
    /// The estimated operations on machine words for a product and a sum.
    fn work(bits: usize) -> u64;
    fn from_long(value: UBig) -> Self;
    fn length(&self) -> usize;
}

impl Mantissa for u128 {
    fn work(_: usize) -> u64 {
        6
    }
    fn from_long(value: UBig) -> Self {
        value.try_into().expect("a short mantissa fits")
    }
    fn length(&self) -> usize {
        (Self::BITS - self.leading_zeros()) as usize
    }
}

impl Mantissa for UBig {
    fn work(bits: usize) -> u64 {
        OVERHEAD + words(bits).pow(2)
    }
    fn from_long(value: UBig) -> Self {
        value
    }
    fn length(&self) -> usize {
        self.bit_len()
    }
}

/// The number `mantissa / 2^scale`. Unless it is 0, the mantissa has `bits` bits once it is rounded,
/// and about twice as many as a sum of products.
#[derive(Clone, Default)]
struct Float<M> {
    mantissa: M,
    scale: u64,
}

impl<M: Mantissa> Float<M> {
    fn quotient(weight: &UBig, total: &UBig, bits: usize) -> Self {
        let scale = bits + total.bit_len() - weight.bit_len();
        let (mantissa, scale) = (M::from_long((weight << scale) / total), scale as u64);
        Self { mantissa, scale }.rounded(bits)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.scale == 0
    }

    #[inline]
    fn rounded(self, bits: usize) -> Self {
        let dropped = self.mantissa.length().saturating_sub(bits);
        Self {
            mantissa: self.mantissa >> dropped,
            scale: self.scale - dropped as u64,
        }
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self, bits: usize) {
        let (product, scale) = (a.mantissa.clone() * b.mantissa.clone(), a.scale + b.scale);
        // A shift past the length of any sum leaves nothing, and `u128` cannot shift further.
        let shift = |by: u64| by.min(2 * bits as u64 + 23) as usize;
        if self.is_zero() {
            *self = Self {
                mantissa: product,
                scale,
            };
        } else if scale >= self.scale {
            self.mantissa += product >> shift(scale - self.scale);
        } else {
            self.mantissa = std::mem::take(&mut self.mantissa) >> shift(self.scale - scale);
            self.mantissa += product;
            self.scale = scale;
        }
    }
}

struct Run<'a, M> {
    chances: Tabulated<'a, Float<M>>,
    /// The states that are possible, with their probabilities.
    masses: Vec<(usize, Float<M>)>,
    /// The next turn's probabilities while they are summed, and otherwise 0.
    sums: Vec<Float<M>>,
    arrived: Float<M>,
    one: Float<M>,
    bits: usize,
    turn: usize,
    extent: Extent,
    budget: Budget,
}

impl<'a, M: Mantissa> Run<'a, M> {
    fn new<S>(chain: &'a Chain<S>, start: &StartRow, bits: usize, extent: Extent) -> Self {
        let float = |weight: &UBig, total: &UBig| Float::quotient(weight, total, bits);
        let start = start.row();
        Self {
            chances: chain.rows.tabulate(float),
            masses: start
                .entries()
                .map(|(state, weight)| (state, float(weight, start.total)))
                .collect(),
            sums: vec![Float::default(); chain.rows.len()],
            arrived: Float::default(),
            one: float(&UBig::ONE, &UBig::ONE),
            bits,
            turn: 0,
            extent,
            budget: Budget::new(&chain.context),
        }
    }

    fn ends(&self, value: Float<M>) -> [Fraction; 2] {
        let Float { mantissa, scale } = value.rounded(self.bits);
        let over =
            |numerator, exponent| Fraction::new(numerator, Denominator::power_of_two(exponent));
        if scale > (self.extent.depth + 2 * self.bits) as u64 {
            return [
                Fraction::zero(),
                over(IBig::ONE, self.extent.depth + self.bits - 1),
            ];
        }
        let lower = IBig::from(mantissa.into());
        let lost = if lower.is_zero() {
            0
        } else {
            16 * (self.turn + 2)
        };
        [lower.clone(), lower + lost].map(|end| over(end, scale as usize))
    }
}

impl<M: Mantissa> Forward for Run<'_, M> {
    fn advance(&mut self) -> Result<()> {
        let (mut touched, mut steps) = (Vec::with_capacity(self.masses.len()), 0);
        for (state, mass) in self.masses.drain(..) {
            let row = self.chances.row(state);
            steps += row.len() as u64 + 1;
            for (next, chance) in row {
                if self.sums[next].is_zero() {
                    touched.push(next);
                }
                self.sums[next].add_product(&mass, chance, self.bits);
            }
        }
        let finish = |next: usize| {
            (
                next,
                std::mem::take(&mut self.sums[next]).rounded(self.bits),
            )
        };
        self.masses.extend(touched.into_iter().map(finish));
        self.turn += 1;
        self.budget.advance("turns", self.turn, self.extent.turns);
        self.budget.spend(steps * M::work(self.bits))
    }

    fn take(&mut self, states: &[bool]) -> [Fraction; 2] {
        let mut sum = Float::default();
        for (_, mass) in self.masses.extract_if(.., |(state, _)| states[*state]) {
            sum.add_product(&mass, &self.one, self.bits);
        }
        let sum = sum.rounded(self.bits);
        if !sum.is_zero() {
            self.arrived.add_product(&sum, &self.one, self.bits);
        }
        self.ends(sum)
    }

    fn discard(&mut self, states: &[bool]) {
        self.masses.retain(|&(state, _)| !states[state]);
    }

    fn arrived(&self) -> [Fraction; 2] {
        self.ends(self.arrived.clone())
    }

    fn chances(&self) -> Vec<(usize, [Fraction; 2])> {
        let ends = |(state, mass): &(usize, Float<M>)| (*state, self.ends(mass.clone()));
        self.masses.iter().map(ends).collect()
    }

    fn is_empty(&self) -> bool {
        self.masses.is_empty()
    }
}
