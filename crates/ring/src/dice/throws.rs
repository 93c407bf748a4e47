//! Rolls die by die, as a re-roll needs them.

use std::collections::HashMap;

use super::odds::Calculator;
use super::{Dice, DiceError, Roll};
use crate::markov::Distribution;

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

impl Dice {
    pub(crate) fn throws(&self) -> Result<Throws, DiceError> {
        let mut calculator = Calculator::default();
        let falls = calculator.throws(&self.expression.pools())?;
        let faces: usize = self.dice().map(|(_, die)| die.outcomes().len()).sum();
        let choices = self.rolls.outcomes().map(|roll| roll.steps().len()).max();
        calculator.count((falls.outcomes().len() * faces).saturating_mul(choices.unwrap_or(1)))?;

        let indices: HashMap<&Roll, usize> = self.rolls.outcomes().zip(0..).collect();
        let throw = |faces: &Vec<i64>| {
            let rerolls = self.rerolls(faces).into_iter();
            Throw {
                faces: faces.clone(),
                roll: indices[&self.evaluate(faces)],
                rerolls: rerolls
                    .map(|(die, rolls)| (die, rolls.map(|roll| indices[roll])))
                    .collect(),
            }
        };
        Ok(Throws {
            chances: numbered(&falls),
            all: falls.outcomes().map(throw).collect(),
        })
    }

    /// What throwing each die again leads to. Of dice that are alike and show the same, only the
    /// first is listed.
    pub(crate) fn rerolls(&self, faces: &[i64]) -> Vec<(usize, Distribution<Roll>)> {
        let mut changed = faces.to_vec();
        let dice = self.dice().enumerate();
        let distinct = dice.filter(|&(die, (first, _))| !faces[first..die].contains(&faces[die]));
        let again = |(die, (_, sides)): (usize, (usize, &Distribution<i64>))| {
            let rolls = sides.map(|&face| {
                changed[die] = face;
                self.evaluate(&changed)
            });
            changed[die] = faces[die];
            (die, rolls)
        };
        distinct.map(again).collect()
    }

    /// Whether `faces` holds one face of each die, in order.
    pub(crate) fn can_show(&self, faces: &[i64]) -> bool {
        let mut pairs = self.dice().zip(faces);
        faces.len() == self.count()
            && pairs.all(|((_, die), face)| die.outcomes().any(|f| f == face))
    }

    pub(crate) fn evaluate(&self, mut faces: &[i64]) -> Roll {
        self.expression.evaluate(&mut faces)
    }

    /// For each die, where its pool begins, and its faces.
    pub(super) fn dice(&self) -> impl Iterator<Item = (usize, &Distribution<i64>)> {
        let mut end = 0;
        self.expression.pools().into_iter().flat_map(move |pool| {
            end += pool.count;
            std::iter::repeat_n((end - pool.count, &pool.faces), pool.count)
        })
    }
}

/// The same chances for the outcomes' positions.
pub(crate) fn numbered<T>(distribution: &Distribution<T>) -> Distribution<usize> {
    let mut positions = 0..;
    distribution.map(|_| positions.next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn throwing_each_die_gives_the_same_rolls() {
        for text in [
            "3d4kh2-d3",
            "pick(3d4)+2d3kl1",
            "pick(2d3,-d2,7)",
            "2{1:1/2,5:3}+1",
            "4",
        ] {
            let dice: Dice = text.parse().unwrap();
            let every_order =
                dice.dice()
                    .fold(Distribution::certain(vec![]), |before, (_, die)| {
                        before
                            .and_then(|faces| die.map(|&face| [faces.clone(), vec![face]].concat()))
                    });
            assert_eq!(
                &every_order.map(|faces| dice.evaluate(faces)),
                dice.rolls(),
                "{text}"
            );
            let throws = dice.throws().unwrap();
            let by_throw = throws.chances.map(|&index| throws.all[index].roll);
            assert_eq!(by_throw, numbered(dice.rolls()), "{text}");
        }
    }
}
