//! How many steps it takes to be sure enough.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::countdown::Countdown;
use super::forward::{Extent, forward};
use super::hitting::Hitting;
use crate::averager::Averager;
use crate::budget::Budget;
use crate::fraction::Fraction;
use crate::graph::complement;
use crate::horizon::Forecast;
use crate::limits::MAX_TURNS;
use crate::solver::Solver;
use crate::start::StartRow;
use crate::states::mask;
use crate::{BigRational, Chain, Error, Result, Start, State};

/// The significant bits of the first search, which are as many as machine words can provide.
const FIRST_BITS: usize = 31;

/// The digits to which the probability of ever arriving is bounded before fractions are tried.
const LIMIT_DIGITS: usize = 6;

impl<S: State> Chain<S> {
    /// The fewest steps from `start` after which the target has been reached with a probability of
    /// at least `chance`, or `None` if no number is enough.
    ///
    /// The answer is exact. It is found with proved bounds, and with fractions only where those
    /// cannot tell the probability at some step from `chance`.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain, or the answer is more than [`MAX_TURNS`].
    pub fn quantile(
        &self,
        start: &impl Start<S>,
        target: impl FnMut(&S) -> bool,
        chance: &BigRational,
    ) -> Result<Option<usize>> {
        let target = mask(&self.states, target);
        let query = self.bounded(LIMIT_DIGITS)?.only_from(start)?;
        let limit = query
            .reach_mask(
                target.clone(),
                &mut Solver::new(self.rows.len()),
                &mut Budget::new(&self.context),
            )?
            .start();
        let search = Search {
            chain: self,
            start: StartRow::new(&self.states, start)?,
            hitting: Hitting::new(&self.rows, target),
            wanted: Fraction::from(chance),
        };
        let [lower, upper] =
            [limit.lower(), limit.upper()].map(|end| Fraction::from(end).compare(&search.wanted));
        let limit = if lower == upper {
            lower
        } else {
            search.compare_limit()?
        };
        // The limit itself is met only if every way to the target has a bounded length.
        let starts = search.start.mask(self.rows.len());
        let unbounded = || {
            search
                .hitting
                .can_cycle_from(&starts, |state| self.takes_time(state))
        };
        if limit.is_lt() || limit.is_eq() && unbounded() {
            return Ok(None);
        }
        let mut at_least = 0;
        if self.instant.is_empty() {
            for bits in [FIRST_BITS, 128 + 2 * search.wanted.bits()] {
                match search.with_bounds(bits, limit.is_eq())? {
                    ControlFlow::Break(turns) => return Ok(Some(turns)),
                    ControlFlow::Continue(turn) => at_least = turn,
                }
            }
        }
        search.with_fractions(at_least).map(Some)
    }
}

struct Search<'a, S> {
    chain: &'a Chain<S>,
    start: StartRow,
    hitting: Hitting<'a>,
    wanted: Fraction,
}

impl<S> Search<'_, S> {
    /// How the probability of ever arriving compares with the wanted one.
    fn compare_limit(&self) -> Result<Ordering> {
        let chances = self.hitting.chances(
            &mut Solver::new(self.chain.rows.len()),
            &mut Budget::new(&self.chain.context),
        )?;
        Ok(self.start.row().mean(&chances).compare(&self.wanted))
    }

    /// Breaks with the answer, or continues with the first turn that so many `bits` cannot decide.
    /// If `all_must_arrive`, the answer is the last turn at which anything does.
    fn with_bounds(&self, bits: usize, all_must_arrive: bool) -> Result<ControlFlow<usize, usize>> {
        let extent = Extent {
            turns: MAX_TURNS,
            bits,
            depth: self.wanted.bits(),
        };
        let mut run = forward(self.chain, &self.start, extent)?;
        let hopeless = complement(&self.hitting.possible);
        let mut turn = 0;
        loop {
            run.take(&self.hitting.target);
            run.discard(&hopeless);
            let [lower, upper] = run.arrived();
            if run.is_empty() || lower.compare(&self.wanted).is_ge() {
                return Ok(ControlFlow::Break(turn));
            }
            if !all_must_arrive && upper.compare(&self.wanted).is_ge() {
                return Ok(ControlFlow::Continue(turn));
            }
            turn += 1;
            Error::check("turns", turn as u64, MAX_TURNS as u64)?;
            run.advance()?;
        }
    }

    /// The answer is known to be `at_least` so many turns, which lets a long run be refused early.
    fn with_fractions(&self, at_least: usize) -> Result<usize> {
        let Self { chain, start, .. } = self;
        let mut forecast = Forecast::new(at_least, chain.rows.transitions(), &chain.context)?;
        let mut countdown = Countdown::to_reach(chain, &self.hitting.target)?;
        let (mut averager, mut turn) = (Averager::new(&chain.rows), 0);
        while start
            .row()
            .mean(&countdown.values)
            .compare(&self.wanted)
            .is_lt()
        {
            turn += 1;
            Error::check("turns", turn as u64, MAX_TURNS as u64)?;
            countdown.add_turn(&averager)?;
            averager.observe(turn, &countdown.values);
            forecast.record_values(turn, &countdown.values)?;
        }
        Ok(turn)
    }
}
