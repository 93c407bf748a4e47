//! Finds a quantile of one player's length in fixed-point numbers, where that proves the answer.
//!
//! Exact chances grow by some digits a turn, which is slow for a game of thousands of turns. Here every
//! number is one word, rounded down. The chance of having arrived is then at least its own sum, and at
//! most what the other sums leave of 1.

use num_traits::ToPrimitive;

use super::course::Course;
use crate::limits::MAX_RACE_WORK;
use crate::markov::limits::MAX_TURNS;
use crate::markov::num_bigint::BigUint;
use crate::markov::{BigInt, Control};
use crate::{BigRational, Result};

const BITS: u32 = 63;
const ONE: u64 = 1 << BITS;

impl Course {
    /// The fewest turns, from 1, after which a player has arrived with at least `chance`.
    /// `None` if rounding leaves that open, or it is not found within the limits.
    pub(crate) fn proved_quantile(
        &self,
        chance: &BigRational,
        control: &Control,
    ) -> Result<Option<usize>> {
        let wanted = (chance * BigInt::from(ONE)).ceil().to_integer().to_u64();
        let Some(wanted) = wanted.filter(|wanted| (1..ONE).contains(wanted)) else {
            return Ok(None);
        };
        // Two more states gather those who have arrived, and those who are stuck.
        let (arrived, stuck) = (self.rows.len(), self.rows.len() + 1);
        let mut steps = vec![(arrived, arrived, ONE), (stuck, stuck, ONE)];
        let fixed = |weight: &BigUint| ((weight << BITS) / &self.denominator).to_u64().unwrap_or(0);
        for (state, row) in self.rows.iter().enumerate() {
            let onwards = row.onwards.iter().map(|(next, weight)| (*next, weight));
            let all = onwards.chain([(arrived, &row.arrives), (stuck, &row.gets_stuck)]);
            steps.extend(all.map(|(next, weight)| (state, next, fixed(weight))));
        }

        let mut chances = vec![0; stuck + 1];
        chances[0] = ONE;
        for turn in 1..=MAX_TURNS.min((MAX_RACE_WORK / 4 / steps.len() as u64) as usize) {
            control.check()?;
            let mut later = vec![0; chances.len()];
            for &(state, next, chance) in &steps {
                later[next] += ((u128::from(chances[state]) * u128::from(chance)) >> BITS) as u64;
            }
            chances = later;
            if chances[arrived] >= wanted {
                return Ok(Some(turn));
            }
            let at_most = ONE - chances[..arrived].iter().sum::<u64>() - chances[stuck];
            if at_most >= wanted || ONE - chances[stuck] < wanted {
                break;
            }
        }
        Ok(None)
    }
}
