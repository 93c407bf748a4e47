//! Means in exact arithmetic.
//!
//! A layer's values are integers over one denominator, which grows by a fixed factor from each layer
//! to the one below. So the only gcd is that of the final answer.

use num_bigint::BigUint;
use num_rational::BigRational;
use oddsmith_engine::FourChance;

use crate::valuation::Valuation;

pub(crate) const MAX_CELLS: usize = 6;
/// Every count of empty cells divides this.
const CELL_MULTIPLE: u64 = 60;

#[derive(Debug)]
pub(crate) struct ExactMean {
    four: FourChance,
    counts_points: bool,
    denominator: BigUint,
}

impl ExactMean {
    pub(crate) fn new(four: FourChance, counts_points: bool) -> Self {
        Self {
            four,
            counts_points,
            denominator: BigUint::from(1u8),
        }
    }

    fn growth(&self) -> u64 {
        CELL_MULTIPLE * u64::from(self.four.denominator())
    }

    /// A value of the current layer, in lowest terms.
    pub(crate) fn fraction(&self, value: BigUint) -> BigRational {
        BigRational::new(value.into(), self.denominator.clone().into())
    }
}

impl Valuation for ExactMean {
    type Value = BigUint;

    fn won(&self) -> BigUint {
        self.denominator.clone()
    }

    fn moved(&self, after: &BigUint, gain: impl FnOnce() -> u32) -> BigUint {
        after + &self.denominator * if self.counts_points { gain() } else { 0 }
    }

    fn add_spawn(total: &mut BigUint, state: &BigUint) {
        *total += state;
    }

    fn spawned(&self, cells: usize, [twos, fours]: [BigUint; 2]) -> BigUint {
        let twos = twos * (self.four.denominator() - self.four.numerator());
        // These lie two layers up, so their denominator is one factor further behind.
        let fours = fours * self.four.numerator() * self.growth();
        (twos + fours) * (CELL_MULTIPLE / cells as u64)
    }

    fn descend(&mut self) {
        self.denominator *= self.growth();
    }
}
