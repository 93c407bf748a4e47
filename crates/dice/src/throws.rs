//! Rolls die by die, as a re-roll needs them.

use std::hash::Hash;

use super::odds::Calculator;
use super::{Dice, DiceError, Roll};
use crate::markov::Distribution;

/// Whether there are two or more dice, and all show the same face.
pub fn is_double(faces: &[i64]) -> bool {
    faces.len() > 1 && faces.iter().all(|&face| face == faces[0])
}

impl Dice {
    /// Every way for the dice to fall: the face of each die, ascending among dice that are alike.
    ///
    /// # Errors
    ///
    /// If there are too many ways to list, each with its re-rolls.
    pub fn throws(&self) -> Result<Distribution<Vec<i64>>, DiceError> {
        let mut calculator = Calculator::default();
        let throws = calculator.throws(&self.expression.pools())?;
        let faces: usize = self.dice().map(|(_, die)| die.outcomes().len()).sum();
        let choices = self.rolls().outcomes().map(|roll| roll.steps().len()).max();
        calculator.count((throws.outcomes().len() * faces).saturating_mul(choices.unwrap_or(1)))?;
        Ok(throws)
    }

    /// Each roll, and whether it is [a double](is_double).
    ///
    /// # Errors
    ///
    /// As for [`throws`](Self::throws).
    pub fn doubles(&self) -> Result<Distribution<(Roll, bool)>, DiceError> {
        Ok(self
            .throws()?
            .map(|faces| (self.evaluate(faces), is_double(faces))))
    }

    /// The roll that `faces` make; `None` unless they are one face of each die, in order.
    pub fn roll_of(&self, faces: &[i64]) -> Option<Roll> {
        self.can_show(faces).then(|| self.evaluate(faces))
    }

    /// For each die, its index and the roll after throwing it again while the others stay.
    ///
    /// Of dice that are alike and show the same, only the first is listed. The list is empty if the
    /// dice cannot show `faces`.
    pub fn rerolls(&self, faces: &[i64]) -> Vec<(usize, Distribution<Roll>)> {
        self.throw_again(faces, |faces| self.evaluate(faces))
    }

    /// Like [`rerolls`](Self::rerolls), but with the faces of all dice in place of the roll.
    pub fn rerolled(&self, faces: &[i64]) -> Vec<(usize, Distribution<Vec<i64>>)> {
        self.throw_again(faces, <[i64]>::to_vec)
    }

    fn throw_again<T: Eq + Hash>(
        &self,
        faces: &[i64],
        read: impl Fn(&[i64]) -> T,
    ) -> Vec<(usize, Distribution<T>)> {
        if !self.can_show(faces) {
            return Vec::new();
        }
        let mut changed = faces.to_vec();
        let dice = self.dice().enumerate();
        let distinct = dice.filter(|&(die, (first, _))| !faces[first..die].contains(&faces[die]));
        let again = |(die, (_, sides)): (usize, (usize, &Distribution<i64>))| {
            let results = sides.map(|&face| {
                changed[die] = face;
                read(&changed)
            });
            changed[die] = faces[die];
            (die, results)
        };
        distinct.map(again).collect()
    }

    fn can_show(&self, faces: &[i64]) -> bool {
        let mut pairs = self.dice().zip(faces);
        faces.len() == self.count() && pairs.all(|((_, die), face)| die.is_possible(face))
    }

    fn evaluate(&self, mut faces: &[i64]) -> Roll {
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
            let by_throw = throws.map(|faces| dice.evaluate(faces));
            assert_eq!(&by_throw, dice.rolls(), "{text}");
        }
    }
}
