//! Keeps one expression within the limits on work.
//!
//! Work is estimated in floats, in operations on machine words. It decides what is refused and which
//! method is used, and never reaches an answer.

use std::f64::consts::LOG10_2;

use crate::DiceError;
use crate::limits::{MAX_COMBINATIONS, MAX_LISTED_DIGITS, MAX_WORK};

/// What a product of big integers costs apart from their words: allocation, and a place in a map.
pub(crate) const OVERHEAD: f64 = 150.0;

#[derive(Default)]
pub(crate) struct Budget {
    work: f64,
    combinations: f64,
}

impl Budget {
    pub(crate) fn spend(&mut self, work: f64) -> Result<(), DiceError> {
        self.work += work;
        check("steps of arithmetic", self.work, MAX_WORK)
    }

    /// Records pairs of partial results that are about to be listed.
    pub(crate) fn combine(&mut self, combinations: f64) -> Result<(), DiceError> {
        self.combinations += combinations;
        check("combinations of faces", self.combinations, MAX_COMBINATIONS)
    }
}

pub(crate) fn check(what: &'static str, amount: f64, limit: usize) -> Result<(), DiceError> {
    DiceError::check(what, amount as usize, limit)
}

/// Listing counts combinations and not their length, so the length has a limit of its own.
pub(crate) fn check_listed_bits(bits: f64) -> Result<(), DiceError> {
    check(
        "digits in the chance of a roll",
        bits * LOG10_2,
        MAX_LISTED_DIGITS,
    )
}

pub(crate) fn words(bits: f64) -> f64 {
    bits / 64.0 + 1.0
}

/// The work of multiplying numbers of these lengths, and adding the product to another.
pub(crate) fn product_work(a_bits: f64, b_bits: f64) -> f64 {
    OVERHEAD + (words(a_bits) + 1.0) * (words(b_bits) + 1.0)
}

/// The ways to draw `drawn` times from `kinds`, where order does not count.
pub(crate) fn multisets(kinds: f64, drawn: usize) -> f64 {
    let (drawn, others) = (drawn as f64, kinds - 1.0);
    let (few, many) = (drawn.min(others), drawn.max(others));
    // Past 60 factors the result is beyond every limit.
    (1..=(few as u32).min(60)).fold(1.0, |ways, i| ways * (many + f64::from(i)) / f64::from(i))
}
