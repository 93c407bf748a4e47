//! Proved bounds on a race, from the first terms of its series in fixed-point numbers.
//!
//! Every number is rounded down, so each seat's sum is a lower bound, as is the probability that
//! all players are stuck. The true values sum to 1. The amount by which the lower bounds fall short
//! of 1 is therefore the most that any of them can be wrong by.
//!
//! Many digits of a slow game take very many terms, while the cost of the fractions does not depend
//! on either. So the series gets only a share of the work that the fractions would take. If that is
//! not enough, the fractions are computed and rounded.

use super::course::Course;
use super::exact::Series;
use super::recurrence::Recurrence;
use crate::budget::{Budget, words};
use crate::fraction::Fraction;
use crate::integer::{BitTest, UBig};
use crate::limits::MAX_RACE_WORK;
use crate::{Bounds, Error, Result};

/// Bits beyond those asked for, which are more than rounding can use up within the limit on work.
const GUARD_BITS: usize = 96;

/// What one operation on long numbers costs beyond their words.
const OVERHEAD: u64 = 16;

/// The series may take the work of the fractions divided by this.
const SHARE: u64 = 4;

/// Bounds on each seat's probability of winning, at most `10^-digits` apart.
pub(super) fn enclose(course: &Course, digits: usize, budget: &mut Budget) -> Result<Vec<Bounds>> {
    let mut sum = PartialSum::new(course, digits);
    // The cost of the fractions is known only from the recurrence, which has a cost of its own.
    if !sum.extend(Recurrence::work(course) / SHARE, budget)? {
        match Series::new(course, budget) {
            Ok(series) if !sum.extend(series.work() / SHARE, budget)? => {
                let wins = series.sum(budget)?;
                return Ok(wins
                    .iter()
                    .map(|win| Bounds::around(win, win, digits))
                    .collect());
            }
            Ok(_) | Err(Error::TooLarge { .. }) => {}
            Err(other) => return Err(other),
        }
    }
    if !sum.extend(MAX_RACE_WORK, budget)? {
        let (what, limit) = ("operations to bound the result of a race", MAX_RACE_WORK);
        return Err(Error::TooLarge { what, limit });
    }
    let fraction = |weight: UBig| Fraction::whole(weight.into()).over(&sum.one);
    let bounds = |win: &UBig| {
        Bounds::between(
            &fraction(win.clone()),
            &fraction(win + &sum.shortfall),
            digits,
        )
    };
    Ok(sum.wins.iter().map(bounds).collect())
}

struct PartialSum<'a> {
    course: &'a Course,
    one: UBig,
    tolerance: UBig,
    /// For each start, the probability of being on each state.
    weights: Vec<Vec<UBig>>,
    /// For each start, the probabilities of being stuck, and of not having arrived.
    stuck: Vec<UBig>,
    going: Vec<UBig>,
    wins: Vec<UBig>,
    shortfall: UBig,
    work: u64,
}

impl<'a> PartialSum<'a> {
    fn new(course: &'a Course, digits: usize) -> Self {
        let one = UBig::ONE << (digits * 10 / 3 + GUARD_BITS);
        Self {
            course,
            tolerance: &one / UBig::from(10u8).pow(digits + 1),
            weights: course
                .starts
                .iter()
                .map(|&start| course.weights(start, &one))
                .collect(),
            stuck: vec![UBig::ZERO; course.starts.len()],
            going: vec![one.clone(); course.starts.len()],
            wins: vec![UBig::ZERO; course.seats.len()],
            shortfall: one.clone(),
            work: 0,
            one,
        }
    }

    /// Adds terms until the bounds are close enough, or the work in all passes `limit`. Says which.
    fn extend(&mut self, limit: u64, budget: &mut Budget) -> Result<bool> {
        let (course, length) = (self.course, words(self.one.bit_len()));
        let per_step = OVERHEAD + length * words(course.denominator.bit_len());
        let per_round = course.starts.len() as u64 * course.steps() * per_step
            + 5 * course.seats.len() as u64 * (OVERHEAD + length * length);
        while self.shortfall > self.tolerance && self.work < limit.min(MAX_RACE_WORK) {
            self.work += per_round;
            budget.spend(per_round)?;
            self.add_round();
        }
        Ok(self.shortfall <= self.tolerance)
    }

    fn add_round(&mut self) {
        let (course, bits) = (self.course, self.one.bit_len() - 1);
        let times = |a: &UBig, b: &UBig| (a * b) >> bits;
        let (mut arrives, mut going) = (Vec::new(), Vec::new());
        for (weights, stuck) in self.weights.iter_mut().zip(&mut self.stuck) {
            let [arrived, got_stuck] = course.turn(weights);
            weights
                .iter_mut()
                .for_each(|weight| *weight /= &course.denominator);
            *stuck += got_stuck / &course.denominator;
            arrives.push(arrived / &course.denominator);
            going.push(weights.iter().sum::<UBig>() + &*stuck);
        }
        let terms = course.terms([&arrives, &self.going, &going], &self.one, times);
        self.wins
            .iter_mut()
            .zip(terms)
            .for_each(|(win, term)| *win += term);
        self.going = going;
        let seats = course.seats.iter();
        let all_stuck = seats.fold(self.one.clone(), |all, seat| {
            times(&all, &self.stuck[seat.start])
        });
        self.shortfall = &self.one - self.wins.iter().sum::<UBig>() - all_stuck;
    }
}
