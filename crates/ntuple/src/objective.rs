//! What the value of a network means.

use std::num::NonZeroU32;

use oddsmith_eval::Contract;

/// What a network estimates about an afterstate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The points still to come, as the plain sum of the weights.
    #[default]
    Points,
    /// The probability of staying alive. The weights add up to the base-2 logarithm of its odds.
    ///
    /// Risks multiply, so what is learned on crowded boards carries over to roomy ones.
    Survival {
        /// The mean number of moves to stay alive for: after each move, the game counts as
        /// survived with probability 1 / `horizon`.
        horizon: NonZeroU32,
    },
}

/// Beyond this many bits of odds, an `f32` could not tell a chance from 1.
const MOST_BITS: f32 = 22.0;

impl Objective {
    pub(crate) const fn contract(self) -> Contract {
        match self {
            Self::Points => Contract::POINTS_TO_COME.with_dips_below_loss(),
            Self::Survival { .. } => Contract::HEURISTIC.with_loss(0.0),
        }
    }

    /// The value of a board whose weights add up to `sum`, above that of a lost one.
    #[inline(always)]
    pub(crate) fn value(self, sum: f32) -> f32 {
        match self {
            Self::Points => sum,
            Self::Survival { .. } => chance(sum),
        }
    }
}

/// The chance whose odds are 2^`bits`.
#[inline(always)]
pub(crate) fn chance(bits: f32) -> f32 {
    1.0 / (1.0 + exp2(-bits.clamp(-MOST_BITS, MOST_BITS)))
}

/// 2^`x` to four digits. Unlike that of the standard library, it is the same on every platform.
#[inline(always)]
fn exp2(x: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that number in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = (x - 0.5) + ROUNDER;
    let rest = x - (rounded - ROUNDER);
    let power = 1.0 + rest * (0.695_424_4 + rest * (0.226_307_7 + rest * 0.078_267_9));
    f32::from_bits(power.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chance_rises_and_matches_the_logistic_function() {
        let mut last = 0.0;
        for step in -3000..=3000 {
            let bits = step as f32 / 100.0;
            let exact = 1.0 / (1.0 + (-f64::from(bits.clamp(-MOST_BITS, MOST_BITS))).exp2());
            assert!(
                (f64::from(chance(bits)) / exact - 1.0).abs() < 2e-4,
                "{bits}"
            );
            assert!(chance(bits) >= last && chance(bits) > 0.0, "{bits}");
            last = chance(bits);
        }
    }
}
