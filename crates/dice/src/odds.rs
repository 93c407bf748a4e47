//! The exact distribution of an expression, built up one die at a time.

use super::expression::{Expression, Join, Keep, Pool};
use super::{DiceError, Roll};
use crate::limits::{MAX_COMBINATIONS, MAX_OUTCOMES};
use crate::markov::Distribution;

type Odds<T> = Result<Distribution<T>, DiceError>;

/// Counts the work done on one expression, to keep it under the limit.
#[derive(Default)]
pub(super) struct Calculator {
    combinations: usize,
}

impl Calculator {
    pub(super) fn rolls(&mut self, expression: &Expression) -> Odds<Roll> {
        match expression {
            Expression::Constant(value) => Ok(Distribution::certain(Roll::new([*value]))),
            Expression::Negated(inner) => Ok(self.rolls(inner)?.map(Roll::negated)),
            Expression::Joined(join, parts) => {
                let first = self.rolls(&parts[0])?;
                parts[1..].iter().try_fold(first, |all, part| {
                    let part = self.rolls(part)?;
                    self.join(*join, &all, &part)
                })
            }
            Expression::Pool(
                pool @ Pool {
                    keep: Keep::All(join),
                    ..
                },
            ) => {
                let die = pool.faces.map(|&face| Roll::new([face]));
                (1..pool.count).try_fold(die.clone(), |all, _| self.join(*join, &all, &die))
            }
            Expression::Pool(pool) => Ok(self
                .hands(pool, pool.keep)?
                .map(|hand| pool.keep.roll(hand))),
        }
    }

    /// The faces of every die, ascending within each pool.
    pub(super) fn throws(&mut self, pools: &[&Pool]) -> Odds<Vec<i64>> {
        pools
            .iter()
            .try_fold(Distribution::certain(Vec::new()), |before, pool| {
                let hands = self.hands(pool, Keep::All(Join::Sum))?;
                self.combine(&before, &hands, |before, hand| [&before[..], hand].concat())
            })
    }

    /// The ascending faces that count under `keep`.
    fn hands(&mut self, pool: &Pool, keep: Keep) -> Odds<Vec<i64>> {
        (0..pool.count).try_fold(Distribution::certain(Vec::new()), |hands, _| {
            self.combine(&hands, &pool.faces, |hand: &Vec<i64>, &face| {
                let mut hand = hand.clone();
                hand.insert(hand.partition_point(|&held| held < face), face);
                keep.kept(&hand).to_vec()
            })
        })
    }

    fn join(&mut self, join: Join, a: &Distribution<Roll>, b: &Distribution<Roll>) -> Odds<Roll> {
        let steps =
            |rolls: &Distribution<Roll>| rolls.outcomes().map(|r| r.steps().len()).sum::<usize>();
        self.count(steps(a).saturating_mul(steps(b)))?;
        few(a.and_then(|a| b.map(|b| join.apply(a, b))))
    }

    fn combine<A, B>(
        &mut self,
        a: &Distribution<A>,
        b: &Distribution<B>,
        f: impl Fn(&A, &B) -> Vec<i64>,
    ) -> Odds<Vec<i64>> {
        self.count(a.outcomes().len() * b.outcomes().len())?;
        few(a.and_then(|a| b.map(|b| f(a, b))))
    }

    pub(super) fn count(&mut self, combinations: usize) -> Result<(), DiceError> {
        self.combinations = self.combinations.saturating_add(combinations);
        DiceError::check("combinations of faces", self.combinations, MAX_COMBINATIONS)
    }
}

fn few<T>(odds: Distribution<T>) -> Odds<T> {
    DiceError::check("different results", odds.outcomes().len(), MAX_OUTCOMES)?;
    Ok(odds)
}
