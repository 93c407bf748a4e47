//! Questions with a limit on turns, answered backwards: the values with `t` turns left follow
//! from those with `t - 1`.

use crate::budget::{Budget, OVERHEAD, check_number, check_total, digits, words};
use crate::context::Context;
use crate::enclosure::Shortener;
use crate::fraction::Fraction;
use crate::fraction::lowest_terms;
use crate::limits::{MAX_ESTIMATE_WORK, MAX_LISTED_DIGITS, MAX_TURNS};
use crate::{BigRational, Error, Result};

/// Growth is extrapolated from no fewer turns than this, as the first few are not typical.
const WARM_UP: usize = 16;

/// Refuses a run that is too long near its start, not at its end. The numbers grow by about as many
/// digits each turn, so the first turns predict the last.
pub(crate) struct Forecast {
    turns: usize,
    transitions: u64,
    budget: Budget,
}

impl Forecast {
    pub(crate) fn new(turns: usize, transitions: usize, context: &Context) -> Result<Self> {
        Error::check("turns", turns as u64, MAX_TURNS as u64)?;
        let (transitions, budget) = (transitions as u64, Budget::new(context));
        budget.afford(turns as u64 * transitions * OVERHEAD / 4)?;
        Ok(Self {
            turns,
            transitions,
            budget,
        })
    }

    /// Records that after `turn` there are `count` numbers of `bits` bits in all.
    pub(crate) fn record(&mut self, turn: usize, count: usize, bits: u64) -> Result<()> {
        let work = |bits: u64| {
            let each = words((bits / count.max(1) as u64) as usize);
            self.transitions.saturating_mul(OVERHEAD + 4 * each)
        };
        let last = self.at_end(turn, bits);
        check_total(last)?;
        let remaining =
            work((bits + last) / 2).saturating_mul(self.turns.saturating_sub(turn) as u64);
        let spent = work(bits);
        self.budget.advance("turns", turn, self.turns.max(turn));
        self.budget.spend(spent)?;
        self.budget
            .afford(if turn < WARM_UP { 0 } else { remaining })
    }

    pub(crate) fn record_values(&mut self, turn: usize, values: &[Fraction]) -> Result<()> {
        let lengths = values.iter().map(|value| value.bits() as u64);
        check_number(self.at_end(turn, lengths.clone().max().unwrap_or(0)))?;
        self.record(turn, values.len(), lengths.sum())
    }

    /// Records the `values` after `turn`. Given a `shortener` it rounds them, so they do not grow.
    pub(crate) fn end_turn(
        &mut self,
        turn: usize,
        values: &mut [Fraction],
        shortener: Option<&mut Shortener>,
    ) -> Result<()> {
        let Some(shortener) = shortener else {
            return self.record_values(turn, values);
        };
        self.budget.fit(values.len(), shortener.bits())?;
        shortener.shorten(values);
        let work = self.transitions * (OVERHEAD + 4 * words(shortener.bits()));
        self.budget.advance("turns", turn, self.turns);
        self.budget.spend(work)?;
        self.budget.afford(work * (self.turns - turn) as u64)
    }

    fn at_end(&self, turn: usize, bits: u64) -> u64 {
        if turn < WARM_UP {
            return bits;
        }
        bits.saturating_mul(self.turns.max(turn) as u64) / turn as u64
    }
}

/// The values of some states at every turn.
pub(crate) struct History {
    starts: Vec<usize>,
    lists: Vec<Vec<Fraction>>,
    turns: usize,
}

impl History {
    pub(crate) fn new(starts: Vec<usize>, turns: usize) -> Result<Self> {
        Error::check("turns", turns as u64, MAX_TURNS as u64)?;
        // Even a zero takes as much room as a hundred digits.
        check_listed(starts.len() as u64 * (turns as u64 + 1) * 100)?;
        let lists = vec![Vec::new(); starts.len()];
        Ok(Self {
            starts,
            lists,
            turns,
        })
    }

    pub(crate) fn record(&mut self, turn: usize, values: &[Fraction]) -> Result<()> {
        let mut bits = 0;
        for (list, &start) in self.lists.iter_mut().zip(&self.starts) {
            bits += values[start].bits() as u64;
            list.push(values[start].clone());
        }
        let turns = self.turns as u64;
        match turn {
            ..WARM_UP => Ok(()),
            _ => check_listed((bits * turns / turn as u64).saturating_mul(turns / 2)),
        }
    }

    /// The values so far of the start with this index.
    pub(crate) fn list(&self, index: usize) -> &[Fraction] {
        &self.lists[index]
    }

    /// Replaces each chance `p` by `1 - Π (1 - p)` over the turns so far.
    pub(crate) fn compound(&mut self) -> Result<()> {
        let (mut listed, mut work) = (0, 0u64);
        for list in &self.lists {
            let mut bits = 0;
            for chance in list {
                bits += chance.bits() as u64 - 1;
                listed += bits;
                work = work.saturating_add(words(bits as usize).saturating_pow(2));
            }
            check_number(bits)?;
        }
        let what =
            "operations to write out the estimate, whose digits grow with the square of the turns";
        Error::check(what, work, MAX_ESTIMATE_WORK)?;
        check_listed(listed)?;
        let one = Fraction::one();
        for list in &mut self.lists {
            let mut missed = one.clone();
            for chance in list {
                missed = missed.times(&one.minus(chance));
                *chance = one.minus(&missed);
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Vec<Vec<BigRational>> {
        let reduce = |list: Vec<Fraction>| list.iter().map(lowest_terms).collect();
        self.lists.into_iter().map(reduce).collect()
    }
}

fn check_listed(bits: u64) -> Result<()> {
    let what = "digits in the list of answers";
    Error::check(what, digits(bits), MAX_LISTED_DIGITS as u64)
}
