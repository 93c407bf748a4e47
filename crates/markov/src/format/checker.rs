//! Turns the rows of a file into distributions, and says exactly what is wrong with those that are not.

use std::collections::HashMap;
use std::fmt;

use num_traits::{Signed, ToPrimitive, Zero};

use super::FormatError;
use super::rounding::unrounded;
use crate::error::LISTED;
use crate::rows::Rows;
use crate::{BigRational, Distribution, Error};

/// How many entries of one row a message shows.
const SHOWN: usize = 6;

/// A change that was made to a row so that it sums to 1. It prints as a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Repair(String);

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A column and the number there.
pub(super) type Entry = (usize, BigRational);

#[derive(Default)]
pub(super) struct Checker {
    rows: Rows,
    repair: bool,
    repairs: Vec<Repair>,
    faults: Vec<String>,
    unlisted: usize,
    has_negative: bool,
    /// Exported models repeat a few rounded rows many times, and guessing is slow.
    guesses: HashMap<Vec<(crate::BigInt, crate::BigInt)>, Option<Vec<BigRational>>>,
}

impl Checker {
    pub(super) fn new(repair: bool) -> Self {
        Self {
            repair,
            ..Self::default()
        }
    }

    /// Adds a row of `state`. `place` says where it is in the file.
    pub(super) fn push(
        &mut self,
        state: usize,
        entries: &[Entry],
        place: &dyn Fn() -> String,
    ) -> Result<(), Error> {
        let next = match Distribution::new(entries.iter().cloned()) {
            Ok(next) => next,
            Err(Error::NegativeChance(entry)) => {
                self.has_negative = true;
                self.fault(|_| format!("{} has the negative entry {entry}", place()));
                Distribution::certain(state)
            }
            Err(Error::BadSum(sum)) if self.repair => {
                let (next, change) = self.mend(state, entries, &sum)?;
                self.repairs
                    .push(Repair(format!("{} summed to {sum}: {change}", place())));
                next
            }
            Err(Error::BadSum(sum)) => {
                self.fault(|checker| match checker.guess(entries, &sum) {
                    Some(guess) => {
                        format!("{} sums to {sum} (rounded from {}?)", place(), show(&guess))
                    }
                    None => format!("{} sums to {sum}", place()),
                });
                Distribution::certain(state)
            }
            Err(other) => return Err(other),
        };
        self.rows.push(next.into_weights().collect())
    }

    pub(super) fn finish(self) -> Result<(Rows, Vec<Repair>), FormatError> {
        if self.faults.is_empty() {
            return Ok((self.rows, self.repairs));
        }
        Err(FormatError::NotStochastic {
            rows: self.faults,
            more: self.unlisted,
            columns_sum_to_one: false,
            repairable: !self.has_negative,
        })
    }

    fn fault(&mut self, describe: impl FnOnce(&mut Self) -> String) {
        if self.faults.len() < LISTED {
            let fault = describe(self);
            self.faults.push(fault);
        } else {
            self.unlisted += 1;
        }
    }

    fn mend(
        &mut self,
        state: usize,
        entries: &[Entry],
        sum: &BigRational,
    ) -> Result<(Distribution<usize>, String), Error> {
        if sum.is_zero() {
            return Ok((
                Distribution::certain(state),
                "the state now stays put".to_owned(),
            ));
        }
        let Some(guess) = self.guess(entries, sum) else {
            let scaled = Distribution::proportional(entries.iter().cloned())?;
            return Ok((scaled, "divided it by that".to_owned()));
        };
        let change = format!("read it as {}", show(&guess));
        let columns = entries.iter().map(|&(column, _)| column);
        Ok((Distribution::new(columns.zip(guess))?, change))
    }

    fn guess(&mut self, entries: &[Entry], sum: &BigRational) -> Option<Vec<BigRational>> {
        /// Rows beyond this many kinds are scaled instead.
        const MOST_KINDS: usize = 2_000;
        /// So are rows with more entries.
        const LONGEST: usize = 100;
        let near = (sum.to_f64()? - 1.0).abs() <= 0.01 * entries.len() as f64;
        if !near
            || entries.len() > LONGEST
            || entries.iter().any(|(_, entry)| entry.denom().bits() > 256)
        {
            return None;
        }
        let values: Vec<&BigRational> = entries.iter().map(|(_, entry)| entry).collect();
        let key: Vec<_> = values
            .iter()
            .map(|&value| value.clone().into_raw())
            .collect();
        if self.guesses.len() >= MOST_KINDS && !self.guesses.contains_key(&key) {
            return None;
        }
        self.guesses
            .entry(key)
            .or_insert_with(|| unrounded(&values))
            .clone()
    }
}

fn show(chances: &[BigRational]) -> String {
    let positive = chances.iter().filter(|chance| chance.is_positive());
    let mut parts: Vec<String> = positive.take(SHOWN + 1).map(ToString::to_string).collect();
    if let Some(last) = parts.get_mut(SHOWN) {
        *last = "…".to_owned();
    }
    parts.join(", ")
}
