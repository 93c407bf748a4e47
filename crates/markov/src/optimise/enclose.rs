//! A lower and an upper bound on every value, carried from one component to the next.
//!
//! A value is a mean of those that follow it, so the gap between the bounds never grows by itself.
//! Only a component with cycles adds to it. The gap that is allowed in the end is shared out among
//! the longest sequence of such components.

use std::cell::LazyCell;

use super::component::Component;
use super::exact::{Optimiser, Purpose};
use super::problem::{Components, Constants, Problem};
use super::proof::{Attempt, Prover};
use super::questions::Question;
use crate::Result;
use crate::budget::{Budget, OVERHEAD, words};
use crate::enclosure::Enclosure;
use crate::fixed::{Precision, Side, drift};
use crate::fraction::Fraction;
use crate::integer::{BitTest, IBig, UBig};

/// The least margin, as a power of two, that stands clear of the rounding.
const LEAST_MARGIN: usize = 8;

/// Neighbours are on one plateau if their values differ by at most the margin over two to this power.
const PLATEAU_BITS: usize = 6;

/// To tell that, the values are first found with the margin over two to this power.
const SURVEY_BITS: usize = 14;

/// Bounds on the unknown states. Each player's part of the returned policy is certain to achieve
/// the bound on their side.
pub(super) fn enclose(
    question: &Question,
    precision: Precision,
    budget: &mut Budget,
) -> Result<(Enclosure, Vec<u32>)> {
    let Question {
        problem,
        components,
        ones,
        ..
    } = question;
    budget.fit(2 * ones.len(), precision.bits)?;
    let known = |&one: &bool| if one { precision.one() } else { IBig::ZERO };
    let lower: Vec<IBig> = ones.iter().map(known).collect();
    let depths = depths(problem, components);
    let mut encloser = Encloser {
        problem,
        components,
        constants: question.constants,
        averages: question.averages,
        share: precision.gap() / depths.iter().copied().fold(1, u32::max),
        bounds: Enclosure {
            upper: lower.clone(),
            lower,
            precision,
        },
        first_policy: &question.policy,
        policy: question.policy.clone(),
        exact: None,
    };
    for (index, depth) in depths.into_iter().enumerate() {
        budget.advance("states solved", components.states_before(index), ones.len());
        match components.only_state(index) {
            Some(state) => encloser.step(state, budget)?,
            None => encloser.component(index, depth, budget)?,
        }
    }
    Ok((encloser.bounds, encloser.policy))
}

/// For each component, the most components of several states on one path from it, itself included.
fn depths(problem: &Problem, components: &Components) -> Vec<u32> {
    let mut tangled = (0..components.len()).filter(|&index| components.only_state(index).is_none());
    if tangled.nth(1).is_none() {
        return vec![1; components.len()];
    }
    let mut by_state = vec![0; problem.unknown.len()];
    let depth = |index| {
        let members = components.members.successors(index);
        let later = members.clone().flat_map(|state| problem.successors(state));
        let own = u32::from(components.only_state(index).is_none());
        let depth = later.map(|next| by_state[next]).fold(0, u32::max) + own;
        members.for_each(|state| by_state[state] = depth);
        depth
    };
    (0..components.len()).map(depth).collect()
}

struct Encloser<'a> {
    problem: &'a Problem<'a>,
    components: &'a Components,
    constants: Constants<'a>,
    averages: bool,
    /// What one component may add to the gap.
    share: IBig,
    bounds: Enclosure,
    first_policy: &'a [u32],
    policy: Vec<u32>,
    /// The exact solver and its values, once floats have failed somewhere.
    exact: Option<(Optimiser<'a>, Vec<Fraction>)>,
}

impl Encloser<'_> {
    /// Bounds a state that leads only to itself and to states that are bounded already.
    fn step(&mut self, state: usize, budget: &mut Budget) -> Result<()> {
        let (problem, precision) = (self.problem, self.bounds.precision);
        let goal = problem.goals[state];
        let mut best: [Option<IBig>; 2] = [None, None];
        for index in problem.options(state) {
            let (row, constant) = (problem.row(index), (self.constants)(index));
            budget.spend(2 * OVERHEAD + 16 * row.len() as u64 * words(precision.bits))?;
            let onwards = row.sure_step().filter(|&next| next != state);
            let leaving = LazyCell::new(|| row.total - row.weight(state).unwrap_or(&UBig::ZERO));
            for (side, best) in [Side::Lower, Side::Upper].into_iter().zip(&mut best) {
                let values = self.bounds.side(side);
                let value = if let Some(next) = onwards {
                    &values[next] + precision.round(&constant, side)
                } else if !leaving.is_zero() {
                    // The state's own value is still 0, so the sum leaves out its loop.
                    let sum = drift(row, values, &IBig::ZERO);
                    side.divide(
                        sum + precision.round_times(&constant, row.total, side),
                        &leaving,
                    )
                } else if let Some(endless) =
                    problem.endless.as_ref().filter(|_| constant.is_zero())
                {
                    precision.round(endless, side)
                } else {
                    continue;
                };
                if best
                    .as_ref()
                    .is_none_or(|best| value.cmp(best) == goal.better())
                {
                    *best = Some(value);
                    if side == goal.guarantee() {
                        self.policy[state] = index as u32;
                    }
                }
            }
        }
        if let [Some(lower), Some(upper)] = best {
            (self.bounds.lower[state], self.bounds.upper[state]) = (lower, upper);
        }
        Ok(())
    }

    fn component(&mut self, index: usize, depth: u32, budget: &mut Budget) -> Result<()> {
        let component = Component::new(self.problem, self.components, index);
        if !self.by_floats(&component, depth, budget)? {
            self.by_fractions(&component, index, budget)?;
        }
        Ok(())
    }

    /// Says whether it found bounds that are close enough.
    ///
    /// The gap grows by the margin for each step that play stays in the component. How many steps
    /// that is shows only afterwards, so the first margin rests on a guess.
    fn by_floats(
        &mut self,
        component: &Component,
        depth: u32,
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut prover = Prover::new(component, self.constants, self.bounds.precision, budget)?;
        let guessed_steps = 16 * component.len().isqrt();
        let mut margin = (&self.share / guessed_steps).bit_len().saturating_sub(1);
        // A margin against the player shortens play, so that bound is the easier one. It goes first,
        // and the other starts from it.
        let easy = component.goal(0).guarantee();
        let mut cold = true;
        while margin >= LEAST_MARGIN {
            let started = budget.spent();
            if !self.prove(&prover, Attempt::new(easy, margin, cold), budget)? {
                break;
            }
            let mut hard = Attempt::new(easy.opposite(), margin, false);
            if std::mem::take(&mut cold) && prover.can_merge_plateaus() {
                hard.deadline = 2 * budget.spent() - started + 20 * component.work();
            }
            self.copy(component, easy);
            if !self.prove(&prover, hard, budget)? {
                let is_proved = prover.can_merge_plateaus()
                    && self.by_plateaus(&mut prover, easy, margin, budget)?;
                return Ok(is_proved && self.added_gap(component, depth) <= self.share);
            }
            let added = self.added_gap(component, depth);
            if added <= self.share || !self.averages {
                return Ok(true);
            }
            margin = margin.saturating_sub(added.bit_len() - self.share.bit_len() + 3);
        }
        Ok(false)
    }

    /// Proves both bounds of a component in which the player can stall, given the `easy` one.
    fn by_plateaus(
        &mut self,
        prover: &mut Prover,
        easy: Side,
        margin: usize,
        budget: &mut Budget,
    ) -> Result<bool> {
        let survey = margin.saturating_sub(SURVEY_BITS).max(LEAST_MARGIN);
        let tolerance = UBig::ONE << (margin - PLATEAU_BITS);
        if !self.prove(prover, Attempt::new(easy, survey, false), budget)?
            || !prover.merge_plateaus(self.bounds.side(easy), &tolerance, budget)?
        {
            return Ok(false);
        }
        self.copy(prover.component, easy);
        self.prove(
            prover,
            Attempt::new(easy.opposite(), LEAST_MARGIN, false),
            budget,
        )
    }

    fn prove(&mut self, prover: &Prover, attempt: Attempt, budget: &mut Budget) -> Result<bool> {
        prover.prove(
            attempt,
            self.bounds.side(attempt.side),
            &mut self.policy,
            budget,
        )
    }

    /// Sets the other bound of each of the component's states to the one on this `side`.
    fn copy(&mut self, component: &Component, side: Side) {
        for &state in &component.states {
            self.bounds.side(side.opposite())[state] = self.bounds.side(side)[state].clone();
        }
    }

    /// The component's widest gap, less what the later components may have added to it.
    fn added_gap(&self, component: &Component, depth: u32) -> IBig {
        let Enclosure { lower, upper, .. } = &self.bounds;
        let gaps = component
            .states
            .iter()
            .map(|&state| &upper[state] - &lower[state]);
        gaps.max().unwrap_or_default() - &self.share * (depth - 1)
    }

    /// Solves the component exactly, from the lower bounds of its exits and, if those differ, from the upper.
    fn by_fractions(
        &mut self,
        component: &Component,
        index: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        let (optimiser, exact) = self.exact.get_or_insert_with(|| {
            let policy = self.first_policy.to_vec();
            let optimiser = Optimiser::new(self.problem, self.components, policy, Purpose::Answer);
            (optimiser, vec![Fraction::zero(); self.policy.len()])
        });
        let (precision, held) = (self.bounds.precision, budget.held());
        let Enclosure { lower, upper, .. } = &self.bounds;
        let exits_differ = component.exits().any(|exit| lower[exit] != upper[exit]);
        for side in [Side::Lower, Side::Upper] {
            let values = self.bounds.side(side);
            if side == Side::Lower || exits_differ {
                component
                    .exits()
                    .for_each(|exit| exact[exit] = precision.fraction(&values[exit]));
                optimiser.iterate(index, self.constants, exact, budget)?;
            }
            for &state in &component.states {
                values[state] = precision.round(&exact[state], side);
                if side == self.problem.goals[state].guarantee() {
                    self.policy[state] = optimiser.policy[state];
                }
            }
            budget.release_to(held);
        }
        component
            .states
            .iter()
            .for_each(|&state| exact[state] = Fraction::zero());
        Ok(())
    }
}
