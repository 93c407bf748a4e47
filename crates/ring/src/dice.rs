//! The throws of the dice, numbered for use as states of a walk with re-rolls.

use std::collections::HashMap;

use crate::markov::Distribution;
use crate::{Dice, DiceError, Roll};

/// Every way for the dice to fall, up to the order of dice that are alike.
#[derive(Debug)]
pub(crate) struct Throws {
    /// Over the indices of `all`.
    pub(crate) chances: Distribution<usize>,
    pub(crate) all: Vec<Throw>,
}

#[derive(Debug)]
pub(crate) struct Throw {
    pub(crate) faces: Vec<i64>,
    /// Its index among the dice's rolls.
    pub(crate) roll: usize,
    /// Each die worth telling apart, and the roll that follows from throwing it again.
    pub(crate) rerolls: Vec<(usize, Distribution<usize>)>,
}

impl Throws {
    pub(crate) fn of(dice: &Dice) -> Result<Self, DiceError> {
        let falls = dice.throws()?;
        let indices: HashMap<&Roll, usize> = dice.rolls().outcomes().zip(0..).collect();
        let throw = |faces: &Vec<i64>| {
            let rerolls = dice.rerolls(faces).into_iter();
            Throw {
                faces: faces.clone(),
                roll: indices[&dice.roll_of(faces).expect("the dice fell so")],
                rerolls: rerolls
                    .map(|(die, rolls)| (die, rolls.map(|roll| indices[roll])))
                    .collect(),
            }
        };
        Ok(Self {
            chances: numbered(&falls),
            all: falls.outcomes().map(throw).collect(),
        })
    }
}

/// The same chances for the outcomes' positions.
pub(crate) fn numbered<T>(distribution: &Distribution<T>) -> Distribution<usize> {
    let mut positions = 0..;
    distribution.map(|_| positions.next().unwrap_or_default())
}
