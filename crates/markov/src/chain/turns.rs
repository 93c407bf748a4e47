//! Reaching a target within a number of steps.

use super::countdown::Countdown;
use crate::averager::Averager;
use crate::enclosure::Shortener;
use crate::fraction::Fraction;
use crate::horizon::{Forecast, History};
use crate::integer::UnsignedAbs;
use crate::start::StartRow;
use crate::states::{indices, mask};
use crate::{BigRational, Chain, Distribution, Result, Start, State};

impl<S: State> Chain<S> {
    /// For each of the `starts`, the chance of having reached the target by step 0, 1, ..., `turns`.
    ///
    /// # Errors
    ///
    /// If a start is not a state of the chain.
    pub fn reach_by_turn(
        &self,
        starts: &[S],
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Vec<Vec<BigRational>>> {
        let target = mask(&self.states, target);
        let countdown = Countdown::to_reach(self, &target)?;
        Ok(self.history(starts, countdown, turns)?.finish())
    }

    /// The distribution of a game's length: the step at which the target is first reached, in
    /// ascending order up to `turns`. The outcome `None` stands for later or never.
    ///
    /// ```
    /// use oddsmith_markov::{Chain, Distribution, ratio};
    ///
    /// // Roll until a six shows.
    /// let die = Distribution::uniform(1..=6)?;
    /// let chain = Chain::explore([1], 6, |_| die.clone())?;
    /// let length = chain.length(&Distribution::certain(1), |&face| face == 6, 2)?;
    /// assert_eq!(length.chance_of(&Some(2)), ratio(5, 36));
    /// assert_eq!(length.chance_of(&None), ratio(25, 36));
    /// # Ok::<(), oddsmith_markov::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain.
    #[doc(alias = "first_passage_time", alias = "hitting_time")]
    pub fn length(
        &self,
        start: &impl Start<S>,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Distribution<Option<usize>>> {
        let (weights, _) = Fraction::align(&self.length_chances(start, target, turns)?)?;
        let weights = weights.into_iter().map(UnsignedAbs::unsigned_abs);
        let lengths = (0..=turns).map(Some).chain([None]);
        Ok(Distribution::from_weights(lengths.zip(weights))?)
    }

    /// The probability of each length from 0 to `turns`, and last that of a greater one.
    pub(super) fn length_chances(
        &self,
        start: &impl Start<S>,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Vec<Fraction>> {
        let (start, target) = (
            StartRow::new(&self.states, start)?,
            mask(&self.states, target),
        );
        let mut history = History::new(vec![0], turns)?;
        self.sweep(
            Countdown::to_reach(self, &target)?,
            turns,
            None,
            &mut |turn, values| history.record(turn, &[start.row().mean(values)]),
        )?;
        let (never, surely) = (Fraction::zero(), Fraction::one());
        let by_now = history.list(0).iter().chain([&surely]);
        let before = std::iter::once(&never).chain(history.list(0));
        Ok(by_now
            .zip(before)
            .map(|(now, before)| now.minus(before))
            .collect())
    }

    /// What [`reach_by_turn`](Self::reach_by_turn) would be if the steps were independent:
    /// `1 - Π (1 - P(on the target at step t))`, with the chain running on past the target.
    ///
    /// Steps are not independent, so this is for comparison with figures computed that way.
    /// Its digits grow with the square of `turns`.
    ///
    /// # Errors
    ///
    /// If a start is not a state of the chain.
    pub fn independent_estimate(
        &self,
        starts: &[S],
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Vec<Vec<BigRational>>> {
        let target = mask(&self.states, target);
        let never_halts = vec![false; target.len()];
        let countdown = Countdown::new(self, &target, &never_halts, &[])?;
        let mut history = self.history(starts, countdown, turns)?;
        history.compound()?;
        Ok(history.finish())
    }

    fn history(&self, starts: &[S], countdown: Countdown, turns: usize) -> Result<History> {
        let mut history = History::new(indices(&self.states, starts)?, turns)?;
        self.sweep(countdown, turns, None, &mut |turn, values| {
            history.record(turn, values)
        })?;
        Ok(history)
    }
}

impl<S> Chain<S> {
    /// Runs the `countdown` up to `turns`, and shows `observe` the values at each number of turns.
    pub(super) fn sweep(
        &self,
        mut countdown: Countdown,
        turns: usize,
        mut shortener: Option<&mut Shortener>,
        observe: &mut dyn FnMut(usize, &[Fraction]) -> Result<()>,
    ) -> Result<Vec<Fraction>> {
        let mut forecast = Forecast::new(turns, self.rows.transitions(), &self.context)?;
        let mut averager = Averager::new(&self.rows);
        observe(0, &countdown.values)?;
        for turn in 1..=turns {
            countdown.add_turn(&averager)?;
            if shortener.is_none() {
                averager.observe(turn, &countdown.values);
            }
            forecast.end_turn(turn, &mut countdown.values, shortener.as_deref_mut())?;
            observe(turn, &countdown.values)?;
        }
        Ok(countdown.values)
    }
}
