//! Proved bounds on a race, from the first terms of its series in fixed-point numbers.
//!
//! Every number is rounded down, so each seat's sum is a lower bound, as is the chance that all
//! players are stuck. These chances sum to 1. What the lower bounds fall short of that is therefore
//! the most that any of them can be wrong by.

use num_traits::{One, Zero};

use super::course::Course;
use crate::limits::MAX_RACE_WORK;
use crate::markov::limits::MAX_BOUND_DIGITS;
use crate::markov::num_bigint::BigUint;
use crate::markov::{Bounds, Control};
use crate::{BigRational, Error, Result};

/// Bits beyond those asked for, which are more than rounding can use up within the limit on work.
const GUARD_BITS: usize = 96;

/// What one operation on long numbers costs beyond their words.
const OVERHEAD: u64 = 16;

impl Course {
    /// Bounds on each seat's chance of winning, at most `10^-digits` apart.
    pub(crate) fn win_bounds(
        &self,
        players: usize,
        digits: usize,
        control: &Control,
    ) -> Result<Vec<Bounds>> {
        Error::check("digits in bounds", digits as u64, MAX_BOUND_DIGITS as u64)?;
        let bits = digits * 10 / 3 + GUARD_BITS;
        let one = BigUint::one() << bits;
        let tolerance = &one / BigUint::from(10u8).pow(digits as u32 + 1);
        let times = |a: &BigUint, b: &BigUint| (a * b) >> bits;
        // The powers 0 to `players`.
        let powers = |base: &BigUint| -> Vec<BigUint> {
            let all = std::iter::successors(Some(one.clone()), |power| Some(times(power, base)));
            all.take(players + 1).collect()
        };
        let words = bits as u64 / 64 + 1;
        let per_step = OVERHEAD + words * (self.denominator.bits() / 64 + 1);
        let per_round = self.steps() * per_step + 4 * players as u64 * (OVERHEAD + words * words);

        let (mut weights, mut stuck) = (self.start(one.clone()), BigUint::zero());
        let (mut wins, mut going) = (vec![BigUint::zero(); players], powers(&one));
        let (mut shortfall, mut work) = (one.clone(), 0);
        while shortfall > tolerance {
            control.check()?;
            work += per_round;
            Error::check(
                "operations to bound the chances of a race",
                work,
                MAX_RACE_WORK,
            )?;
            let turn = self.turn(&weights);
            weights = turn
                .weights
                .into_iter()
                .map(|w| w / &self.denominator)
                .collect();
            stuck += turn.stuck / &self.denominator;
            let arrives = turn.arrived / &self.denominator;
            let still_going = powers(&(weights.iter().sum::<BigUint>() + &stuck));
            for (seat, win) in wins.iter_mut().enumerate() {
                *win += times(
                    &arrives,
                    &times(&still_going[seat], &going[players - 1 - seat]),
                );
            }
            going = still_going;
            shortfall = &one - wins.iter().sum::<BigUint>() - &powers(&stuck)[players];
        }
        let fraction = |weight: BigUint| BigRational::new(weight.into(), one.clone().into());
        let bounds = |win: BigUint| {
            Bounds::around(&fraction(win.clone()), &fraction(win + &shortfall), digits)
        };
        Ok(wins.into_iter().map(bounds).collect())
    }
}
