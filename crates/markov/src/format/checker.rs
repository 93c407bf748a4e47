//! Turns the rows of a file into distributions, and says exactly what is wrong with those that are not.

use std::fmt;

use num_traits::{Signed, Zero};
use rustc_hash::FxHashMap;

use super::rounding::{Entry, Fit, evident, fit, is_distribution, unrounded};
use super::{FormatError, Warning};
use crate::budget::check_total;
use crate::error::LISTED;
use crate::limits::MAX_TRANSITIONS;
use crate::number::quote;
use crate::rows::Rows;
use crate::{BigRational, Distribution, Error, parse_number};

/// How many entries of one row a message shows.
const SHOWN: usize = 6;

/// How many different numbers of a file are parsed only once.
const REMEMBERED: usize = 256;

/// A change that was made to a row so that it sums to 1. It prints as a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Repair(String);

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Reads the numbers of one file, and holds them all to the limits on size.
#[derive(Default)]
pub(super) struct Numbers {
    count: u64,
    bits: u64,
    /// A large file mostly repeats a few numbers, and reducing them anew would take half its time.
    known: FxHashMap<Box<str>, BigRational>,
}

impl Numbers {
    pub(super) fn read(
        &mut self,
        text: &str,
        line: usize,
        column: Option<usize>,
    ) -> Result<BigRational, FormatError> {
        let value = match self.known.get(text) {
            Some(value) => value.clone(),
            None => {
                let value = parse_number(text).map_err(|cause| FormatError::Number {
                    line,
                    column,
                    cause,
                })?;
                if self.known.len() < REMEMBERED {
                    self.known.insert(text.into(), value.clone());
                }
                value
            }
        };
        if !value.is_zero() {
            self.count += 1;
            self.bits += value.numer().bits().max(value.denom().bits());
            Error::check("numbers in a file", self.count, 2 * MAX_TRANSITIONS as u64)?;
            check_total(self.bits)?;
        }
        Ok(value)
    }
}

#[derive(Default)]
pub(super) struct Checker {
    repair: bool,
    /// Whether whole numbers may be rates, which must not be taken for counts.
    pub(super) may_hold_rates: bool,
    rows: Rows,
    repairs: Vec<Repair>,
    /// The first number that was taken as written though it looks rounded.
    rounded: Option<Warning>,
    faults: Vec<String>,
    unlisted: usize,
    is_beyond_repair: bool,
}

impl Checker {
    pub(super) fn new(repair: bool) -> Self {
        Self {
            repair,
            ..Self::default()
        }
    }

    /// Adds a row of `state`. `place` says where it is in the file, and `grouped` is a number in it
    /// whose mark may part thousands.
    pub(super) fn push(
        &mut self,
        state: usize,
        entries: &[Entry],
        grouped: Option<&str>,
        place: &dyn Fn() -> String,
    ) -> Result<(), Error> {
        let next = match Distribution::new(entries.iter().cloned()) {
            Ok(next) => self
                .restore_row(entries, place)
                .map_or(Ok(next), Distribution::new)?,
            Err(oddsmith_exact::Error::NegativeChance(entry)) => {
                self.fault(false, || {
                    format!("{} has the negative entry {entry}", place())
                });
                Distribution::certain(state)
            }
            Err(oddsmith_exact::Error::BadSum(sum)) => self
                .mend(entries, &sum, grouped, place)?
                .unwrap_or_else(|| Distribution::certain(state)),
            Err(other) => return Err(other.into()),
        };
        self.rows.push(next.into_weights().collect())
    }

    /// A reward, or on repair the fraction that it was plainly rounded from.
    pub(super) fn restore(
        &mut self,
        value: BigRational,
        place: &dyn Fn() -> String,
    ) -> BigRational {
        let guess = self.wants_guesses().then(|| evident(&value)).flatten();
        guess
            .filter(|guess| self.accept(&guess.to_string(), place))
            .unwrap_or(value)
    }

    pub(super) fn finish(self) -> Result<(Rows, Vec<Repair>, Option<Warning>), FormatError> {
        if self.faults.is_empty() {
            return Ok((self.rows, self.repairs, self.rounded));
        }
        Err(FormatError::NotStochastic {
            rows: self.faults,
            more: self.unlisted,
            columns_sum_to_one: false,
            repairable: !self.is_beyond_repair,
        })
    }

    /// Rounding errors can cancel, as in 0.6666666667 + 0.3333333333.
    fn restore_row(&mut self, entries: &[Entry], place: &dyn Fn() -> String) -> Option<Vec<Entry>> {
        if !self.wants_guesses() || entries.iter().all(|(_, value)| evident(value).is_none()) {
            return None;
        }
        let guess =
            |(column, value): &Entry| (*column, evident(value).unwrap_or_else(|| value.clone()));
        let guess: Vec<Entry> = entries.iter().map(guess).collect();
        (is_distribution(&guess) && self.accept(&show(&guess), place)).then_some(guess)
    }

    fn wants_guesses(&self) -> bool {
        self.repair || self.rounded.is_none()
    }

    /// Records a guess as a repair if one was asked for, and as a warning if not.
    fn accept(&mut self, guess: &str, place: &dyn Fn() -> String) -> bool {
        if self.repair {
            self.repairs.push(Repair(format!(
                "{} was rounded: read it as {guess}",
                place()
            )));
        } else {
            let warning = format!(
                "{} is taken as written, but looks rounded from {guess}",
                place()
            );
            self.rounded = Some(Warning::Rounded(warning));
        }
        self.repair
    }

    /// The mended row, or `None` for one that stays put or is at fault.
    fn mend(
        &mut self,
        entries: &[Entry],
        sum: &BigRational,
        grouped: Option<&str>,
        place: &dyn Fn() -> String,
    ) -> Result<Option<Distribution<usize>>, Error> {
        let fit = fit(entries);
        let are_counts = entries.iter().all(|(_, value)| value.is_integer());
        let doubt = match (fit, grouped) {
            (Fit::Near, _) => None,
            _ if sum.is_zero() => None,
            _ if self.may_hold_rates => {
                Some("if these are rates, the model is continuous-time".to_owned())
            }
            (Fit::Far, Some(text)) => Some(format!(
                "if `{}` is a count, write it without the mark",
                quote(text)
            )),
            (Fit::Far, None) if !are_counts => {
                Some("neither rounding nor counts explain that".to_owned())
            }
            _ => None,
        };
        let guess = || (fit == Fit::Near).then(|| unrounded(entries)).flatten();
        if doubt.is_some() || !self.repair {
            let is_told = self.repair || self.may_hold_rates || grouped.is_some();
            self.fault(doubt.is_none(), || {
                let remark = doubt
                    .filter(|_| is_told)
                    .or_else(|| Some(format!("rounded from {}?", show(&guess()?))));
                let remark = remark
                    .map(|remark| format!(" ({remark})"))
                    .unwrap_or_default();
                format!("{} sums to {sum}{remark}", place())
            });
            return Ok(None);
        }
        let (change, next) = match guess() {
            _ if sum.is_zero() => ("the state now stays put".to_owned(), None),
            Some(guess) => (
                format!("read it as {}", show(&guess)),
                Some(Distribution::new(guess)?),
            ),
            None => (
                "divided it by that".to_owned(),
                Some(Distribution::proportional(entries.iter().cloned())?),
            ),
        };
        self.repairs
            .push(Repair(format!("{} summed to {sum}: {change}", place())));
        Ok(next)
    }

    fn fault(&mut self, is_repairable: bool, describe: impl FnOnce() -> String) {
        self.is_beyond_repair |= !is_repairable;
        if self.faults.len() < LISTED {
            self.faults.push(describe());
        } else {
            self.unlisted += 1;
        }
    }
}

fn show(entries: &[Entry]) -> String {
    let positive = entries
        .iter()
        .map(|(_, chance)| chance)
        .filter(|chance| chance.is_positive());
    let mut parts: Vec<String> = positive.take(SHOWN + 1).map(ToString::to_string).collect();
    if let Some(last) = parts.get_mut(SHOWN) {
        *last = "…".to_owned();
    }
    parts.join(", ")
}
