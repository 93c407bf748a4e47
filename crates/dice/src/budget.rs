//! Keeps one evaluation within the limit on work, and lets it be watched and cancelled.
//!
//! Work is estimated in floats, in operations on machine words. It decides what is refused and which
//! method is used, and never reaches an answer.

use oddsmith_base::{Control, Progress};

use crate::DiceError;
use crate::limits::MAX_WORK;

/// What a product of big integers costs apart from their words: allocation, and a place in a map.
pub(crate) const OVERHEAD: f64 = 150.0;

/// The work between two progress reports, which takes a few milliseconds.
const REPORT_EVERY: f64 = 4e6;

pub(crate) struct Budget {
    work: f64,
    limit: f64,
    next_report: f64,
    control: Control,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(&Control::new())
    }
}

impl Budget {
    pub(crate) fn new(control: &Control) -> Self {
        Self {
            work: 0.0,
            limit: MAX_WORK as f64,
            next_report: 0.0,
            control: control.clone(),
        }
    }

    /// Allows no more than `work` from now on.
    pub(crate) fn restrict(&mut self, work: f64) {
        self.limit = self.limit.min(self.work + work);
    }

    pub(crate) fn lift_restriction(&mut self) {
        self.limit = MAX_WORK as f64;
    }

    pub(crate) fn spent(&self) -> f64 {
        self.work
    }

    /// Refuses now if `work`, which is still to come, would pass the limit.
    pub(crate) fn afford(&self, work: f64) -> Result<(), DiceError> {
        if self.work + work > self.limit {
            let (what, limit) = ("steps of arithmetic", MAX_WORK);
            return Err(DiceError::TooLarge { what, limit });
        }
        Ok(())
    }

    /// Records work that is about to be done.
    pub(crate) fn spend(&mut self, work: f64) -> Result<(), DiceError> {
        self.afford(work)?;
        self.work += work;
        if self.work >= self.next_report {
            self.next_report = self.work + REPORT_EVERY;
            let progress = Progress::new("steps of arithmetic", self.work as u64, None);
            self.control.report(progress)?;
        }
        Ok(())
    }
}

/// Refuses a loop early if its first rounds show that the rest cannot fit.
pub(crate) struct Pace {
    rounds: usize,
    done: usize,
    spent: f64,
    cheapest: f64,
}

impl Pace {
    /// The first rounds also pay for results that later ones reuse, so they prove nothing.
    const SAMPLE: usize = 3;

    pub(crate) fn new(rounds: usize, budget: &Budget) -> Self {
        Self {
            rounds,
            done: 0,
            spent: budget.spent(),
            cheapest: f64::INFINITY,
        }
    }

    pub(crate) fn end_round(&mut self, budget: &mut Budget) -> Result<(), DiceError> {
        budget.spend(OVERHEAD)?;
        self.cheapest = self.cheapest.min(budget.spent() - self.spent);
        self.spent = budget.spent();
        self.done += 1;
        if self.done < Self::SAMPLE {
            return Ok(());
        }
        budget.afford(self.cheapest * (self.rounds - self.done) as f64)
    }
}

pub(crate) fn check(what: &'static str, amount: f64, limit: usize) -> Result<(), DiceError> {
    DiceError::check(what, amount as usize, limit)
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
