//! Rolls die by die, as re-roll tokens and doubles need them.

use std::hash::Hash;

use super::cups::Cup;
use super::rolls::{check_combinations, check_results, options};
use crate::budget::{Budget, multisets};
use crate::evaluate::Run;
use crate::evaluator::FIRST_PRECISION;
use crate::{Dice, DiceError, Distribution, ExpressionError, Roll};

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
        let throws = self.list_throws()?;
        let faces: usize = self.dice().map(|(_, die)| die.outcomes().len()).sum();
        let choices = self.rolls().outcomes().map(|roll| roll.steps().len()).max();
        check_combinations(
            throws.outcomes().len() as f64 * faces as f64 * choices.unwrap_or(1) as f64,
        )?;
        Ok(throws)
    }

    pub(super) fn list_throws(&self) -> Result<Distribution<Vec<i64>>, DiceError> {
        let hands = |cup: &Cup| multisets(cup.die.outcomes().len() as f64, cup.count);
        check_results(self.cups.iter().map(hands).product())?;
        let mut throws = Distribution::certain(Vec::new());
        for (index, (first, die)) in self.dice().enumerate() {
            throws = throws.pair_with(die, |before: &Vec<i64>, &face| {
                let mut faces = [&before[..], &[face]].concat();
                faces[first..=index].sort_unstable();
                faces
            });
        }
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

    fn evaluate(&self, faces: &[i64]) -> Roll {
        self.try_evaluate(faces)
            .expect("every throw was allowed for when the rolls were counted")
    }

    pub(super) fn try_evaluate(&self, mut faces: &[i64]) -> Result<Roll, ExpressionError> {
        let budget = &mut Budget::default();
        let mut run = Run::new(&self.values, FIRST_PRECISION, budget);
        for cup in &self.cups {
            let mut hand = faces.split_off(..cup.count).unwrap_or_default().to_vec();
            hand.sort_unstable_by(|a, b| b.cmp(a));
            run.set_hand(cup.slot, hand);
        }
        options(&self.reading, &mut run)
    }

    /// For each die, where its pool begins, and its faces.
    pub(super) fn dice(&self) -> impl Iterator<Item = (usize, &Distribution<i64>)> {
        let mut end = 0;
        self.cups.iter().flat_map(move |cup| {
            end += cup.count;
            std::iter::repeat_n((end - cup.count, &cup.die), cup.count)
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
            "4d3dl1dh1*max(d2,dF)",
            "count(3d4r1k2>=3) > d2",
            "pick(explode(2d2,3))+3d3k2ro1",
            "let a = d3; let b = d3; if a == b then 2*(a+b) else a+b",
            "let p = 3d3; if matches(p) == 3 then 2*p else pick(p)",
            "{d2,d3,2d2}kh2 + (d2)d2 + draw(2,{1..3:2})",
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
