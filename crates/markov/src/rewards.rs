//! The reward of each row of a model.

use rustc_hash::FxHashMap;

use crate::fraction::Fraction;
use crate::{BigInt, BigRational};

/// A large model has few different rewards, so each is converted and stored once.
pub(crate) struct Rewards {
    different: Vec<Fraction>,
    places: Vec<u32>,
}

impl Rewards {
    pub(crate) fn get(&self, row: usize) -> Fraction {
        self.different[self.places[row] as usize].clone()
    }
}

impl FromIterator<BigRational> for Rewards {
    fn from_iter<I: IntoIterator<Item = BigRational>>(rewards: I) -> Self {
        let mut different = Vec::new();
        // Hashing a `BigRational` itself expands it as a continued fraction.
        let mut known = FxHashMap::<(BigInt, BigInt), u32>::default();
        let place = |reward: BigRational| {
            *known
                .entry(reward.into_raw())
                .or_insert_with_key(|(above, below)| {
                    different.push(Fraction::from(&BigRational::new_raw(
                        above.clone(),
                        below.clone(),
                    )));
                    different.len() as u32 - 1
                })
        };
        let places = rewards.into_iter().map(place).collect();
        Self { different, places }
    }
}
