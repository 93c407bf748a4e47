//! The dice of a region, with their rolls and throws numbered for use in the states of a walk.
//!
//! A *throw* is the face of every die, and a *roll* is what the faces come to. Only a player who may
//! throw one die again needs to know the throw.

use std::collections::HashMap;

use oddsmith_dice::is_double;

use crate::markov::Distribution;
use crate::{BigRational, Dice, Error, Result, Roll};

pub(super) struct Cup<'a> {
    pub(super) dice: &'a Dice,
    /// Each roll, and whether it is a double that gives another.
    pub(super) rolls: Vec<(Roll, bool)>,
    /// Over the indices of `rolls`.
    pub(super) roll_chances: Distribution<usize>,
    /// Every way for the dice to fall, up to the order of dice that are alike, if there are tokens.
    pub(super) throws: Vec<Throw>,
    /// Over the indices of `throws`.
    pub(super) throw_chances: Option<Distribution<usize>>,
    counts_doubles: bool,
    indices: HashMap<(Roll, bool), usize>,
}

#[derive(Clone)]
pub(super) struct Throw {
    /// Empty if they are not known, and do not matter.
    pub(super) faces: Vec<i64>,
    /// An index into the cup's rolls.
    pub(super) roll: usize,
    /// Each die worth telling apart, and the rolls that follow from throwing it again.
    pub(super) rerolls: Vec<(usize, Distribution<usize>)>,
}

impl<'a> Cup<'a> {
    pub(super) fn new(dice: &'a Dice, counts_doubles: bool, has_tokens: bool) -> Result<Self> {
        let rolls = match counts_doubles {
            true => dice.doubles()?,
            false => dice.rolls().map(|roll| (roll.clone(), false)),
        };
        let mut cup = Self {
            dice,
            rolls: rolls.outcomes().cloned().collect(),
            roll_chances: numbered(&rolls),
            throws: Vec::new(),
            throw_chances: None,
            counts_doubles,
            indices: rolls.outcomes().cloned().zip(0..).collect(),
        };
        if has_tokens {
            let falls = dice.throws()?;
            cup.throw_chances = Some(numbered(&falls));
            let throws = falls.outcomes().map(|faces| cup.throw(faces));
            cup.throws = throws.collect::<Result<_>>()?;
        }
        Ok(cup)
    }

    /// The throw that a player reports, by its total or by the face of every die.
    pub(super) fn read(&self, rolled: &[i64]) -> Result<Throw> {
        let &[total] = rolled else {
            return self.throw(rolled);
        };
        let has_total = |&roll: &usize| self.rolls[roll].0.steps() == rolled;
        let rolls: Vec<usize> = (0..self.rolls.len()).filter(has_total).collect();
        let throws = self.throws.iter().filter(|throw| has_total(&throw.roll));
        match (&rolls[..], &throws.collect::<Vec<_>>()[..]) {
            ([], _) => Err(self.impossible(rolled)),
            (_, &[only]) => Ok(only.clone()),
            (&[only], []) => Ok(Throw::of_roll(only)),
            (_, []) => Err(Error::MayBeDouble(total)),
            _ => Err(Error::NeedsFaces {
                dice: self.dice.count(),
            }),
        }
    }

    /// All that the player can tell apart on the table, each with its probability.
    pub(super) fn sights(&self) -> Result<Vec<(Throw, BigRational)>> {
        if self.throw_chances.is_none() && !self.counts_doubles {
            let rolls = self.roll_chances.iter();
            return Ok(rolls.map(|(&roll, p)| (Throw::of_roll(roll), p)).collect());
        }
        let falls = self.dice.throws()?;
        let throws = falls.iter().map(|(faces, p)| Ok((self.throw(faces)?, p)));
        throws.collect()
    }

    fn throw(&self, faces: &[i64]) -> Result<Throw> {
        let roll = self.roll_of(faces).ok_or_else(|| self.impossible(faces))?;
        let mut rerolls = Vec::new();
        if self.throw_chances.is_some() {
            let roll_of = |faces: &Vec<i64>| self.roll_of(faces).expect("the dice fell so");
            let again = self.dice.rerolled(faces).into_iter();
            rerolls.extend(again.map(|(die, falls)| (die, falls.map(roll_of))));
        }
        Ok(Throw {
            faces: faces.to_vec(),
            roll,
            rerolls,
        })
    }

    fn roll_of(&self, faces: &[i64]) -> Option<usize> {
        let roll = (
            self.dice.roll_of(faces)?,
            self.counts_doubles && is_double(faces),
        );
        self.indices.get(&roll).copied()
    }

    fn impossible(&self, rolled: &[i64]) -> Error {
        Error::ImpossibleRoll {
            rolled: rolled.to_vec(),
            dice: self.dice.to_string(),
        }
    }
}

impl Throw {
    fn of_roll(roll: usize) -> Self {
        Self {
            faces: Vec::new(),
            roll,
            rerolls: Vec::new(),
        }
    }
}

/// The same probabilities for the outcomes' positions.
fn numbered<T>(distribution: &Distribution<T>) -> Distribution<usize> {
    let mut positions = 0..;
    distribution.map(|_| positions.next().unwrap_or_default())
}
