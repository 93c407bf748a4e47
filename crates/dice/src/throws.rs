//! Rolls die by die, as re-roll tokens and doubles need them.

use std::hash::Hash;

use crate::budget::Budget;
use crate::hands::hands;
use crate::limits::MAX_OUTCOMES;
use crate::rolls::check_results;
use crate::term::{Form, Term};
use crate::{Dice, DiceError, Distribution, Roll};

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
        let budget = &mut Budget::default();
        let mut throws = Distribution::certain(Vec::new());
        for pool in self.term.pools() {
            let hands = hands(
                &pool.die,
                pool.count,
                &(0..pool.count),
                MAX_OUTCOMES,
                budget,
            )?;
            let pairs = throws.outcomes().len() * hands.outcomes().len();
            check_results(pairs)?;
            throws = throws.pair_with(&hands, |before, hand| [&before[..], hand].concat());
        }
        let faces: usize = self.dice().map(|(_, die)| die.outcomes().len()).sum();
        let choices = self.rolls().outcomes().map(|roll| roll.steps().len()).max();
        budget
            .combine(throws.outcomes().len() as f64 * faces as f64 * choices.unwrap_or(1) as f64)?;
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
        evaluate(&self.term, &mut faces)
    }

    /// For each die, where its pool begins, and its faces.
    pub(crate) fn dice(&self) -> impl Iterator<Item = (usize, &Distribution<i64>)> {
        let mut end = 0;
        self.term.pools().into_iter().flat_map(move |pool| {
            end += pool.count;
            std::iter::repeat_n((end - pool.count, &pool.die), pool.count)
        })
    }
}

/// The result when the dice show the first of `faces`, which are then taken off.
fn evaluate(term: &Term, faces: &mut &[i64]) -> Roll {
    let mut hand = |count: usize| {
        let (own, rest) = faces.split_at(count);
        *faces = rest;
        let mut hand = own.to_vec();
        hand.sort_unstable();
        hand
    };
    match &term.form {
        Form::Constant(value) => Roll::new([*value]),
        Form::Sum(pool) => Roll::new([pool.score.total(&hand(pool.count)[pool.ranks.clone()])]),
        Form::PickDie(pool) => Roll::new(hand(pool.count)),
        Form::Negated(inner) => evaluate(inner, faces).negated(),
        Form::Folded(operator, parts) => {
            let first = evaluate(&parts[0], faces);
            parts[1..].iter().fold(first, |all, part| {
                all.join(*operator, &evaluate(part, faces))
            })
        }
        Form::Pick(parts) => {
            let first = evaluate(&parts[0], faces);
            parts[1..]
                .iter()
                .fold(first, |all, part| all.or(&evaluate(part, faces)))
        }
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
            "pick(2d2!)+3d3k2ro1",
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
