//! Turns each kind of question into a problem, and answers it exactly or within bounds.

use super::analysis::Analysis;
use super::divergence;
use super::enclose::enclose;
use super::exact::{Optimiser, Purpose};
use super::problem::{Components, Constants, Problem, Role};
use crate::answers::{Answers, Method};
use crate::averager::Averager;
use crate::budget::Budget;
use crate::choices::Choices;
use crate::context::Context;
use crate::enclosure::{Enclosure, Shortener, sharpen};
use crate::fixed::{Precision, Side};
use crate::fraction::Fraction;
use crate::horizon::Forecast;
use crate::integer::{IBig, Sign};
use crate::start::StartRow;
use crate::{BigRational, Goal, Result};

/// The answer and the row to take in each state.
pub(crate) struct Solved<V> {
    pub(crate) answers: Answers<V>,
    pub(crate) policy: Vec<u32>,
}

/// A question about reaching a target, apart from what is to be measured.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) choices: &'a Choices,
    pub(crate) goal: Goal,
    pub(crate) target: &'a [bool],
    /// The only states whose bounds need significant digits, if not all do.
    pub(crate) start: Option<&'a StartRow>,
    pub(crate) context: &'a Context,
}

/// The first bounds on probabilities have this many more decimals than were asked for. That gives
/// enough significant digits from about 1% up.
const SPARE_DIGITS: usize = 2;

/// The least or greatest probability of ever reaching the target.
pub(crate) fn reach<V>(task: Task, method: Method<V>) -> Result<Solved<V>> {
    let Task {
        choices,
        goal,
        target,
        ..
    } = task;
    let mut budget = Budget::new(task.context);
    // Certainty can take so long to come about that floats would never see it, but the graph does.
    let mut certain = target.to_vec();
    let (problem, policy) = match method.precision() {
        Some(_) => Analysis::for_uncertain_reach(choices, goal, &mut certain, &mut budget)?,
        None => Analysis::for_reach(choices, goal, target, |_| Role::Linked),
    };
    let question = Question::new(problem, policy, &|_| Fraction::zero(), certain);
    question.answer(
        method,
        vec![true; target.len()],
        &mut budget,
        |question, wanted, policy, budget| {
            sharpen(wanted, SPARE_DIGITS, task.start, |precision| {
                let mut bounds = question.enclose(precision, policy, budget)?;
                bounds.clamp(Side::Upper);
                Ok(bounds)
            })
        },
    )
}

/// The least or greatest expected total of the `rewards` on the way to the target.
pub(crate) fn total<V>(
    task: Task,
    rewards: Constants,
    discount: Option<&BigRational>,
    method: Method<V>,
) -> Result<Solved<V>> {
    let Task {
        choices,
        goal,
        target,
        ..
    } = task;
    if let Some(discount) = discount {
        let (states, target) = (target.len(), &[target, &[true]].concat());
        let choices = &choices.discounted(discount)?;
        let last = choices.rows.len() - 1;
        let rewards = |row| {
            if row == last {
                Fraction::zero()
            } else {
                rewards(row)
            }
        };
        let mut solved = total(
            Task {
                choices,
                target,
                ..task
            },
            &rewards,
            None,
            method,
        )?;
        solved.answers.truncate(states);
        solved.policy.truncate(states);
        return Ok(solved);
    }
    let mut budget = Budget::new(task.context);
    let (problem, policy) = Analysis::for_reward(choices, goal, target, &mut budget)?;
    let finite = problem
        .unknown
        .iter()
        .zip(target)
        .map(|(a, b)| a | b)
        .collect();
    let question = Question::new(problem, policy, rewards, vec![false; target.len()]);
    question.answer(
        method,
        finite,
        &mut budget,
        |question, wanted, policy, budget| {
            sharpen(wanted, 0, task.start, |precision| {
                let mut bounds = question.enclose(precision, policy, budget)?;
                // No number of digits would tell these from 0, but the graph does.
                let unsure = |state| bounds.touches_zero(state);
                let unsure = match task.start {
                    Some(start) => start.row().columns().any(unsure),
                    None => (0..target.len()).any(unsure),
                };
                if unsure && question.is_positive() {
                    let free = |row| rewards(row).is_zero();
                    for (state, row) in
                        Analysis::free_states(&question.problem, goal, target, free, budget)?
                    {
                        bounds.upper[state] = IBig::ZERO;
                        policy[state] = row.unwrap_or(policy[state]);
                    }
                }
                Ok(bounds)
            })
        },
    )
}

/// Bounds on the solution of a chain's transposed equations, where the last state is worth 1. How
/// close they are depends on the chain, so the caller must check that.
pub(crate) fn flows(
    inflows: &Choices,
    unknown: &[bool],
    precision: Precision,
    budget: &mut Budget,
) -> Result<Enclosure> {
    let problem = Problem {
        choices: inflows,
        goals: vec![Goal::Max; unknown.len()],
        roles: vec![Role::Linked; unknown.len()],
        unknown: unknown.to_vec(),
        endless: None,
        leader: Goal::Max,
    };
    let mut ones = vec![false; unknown.len()];
    ones[unknown.len() - 1] = true;
    let mut question = Question::new(problem, inflows.first_rows(), &|_| Fraction::zero(), ones);
    question.averages = false;
    question.enclose(precision, &mut Vec::new(), budget)
}

/// The mean payoff of a game, in which an empty row ends play. Also gives the player against whom
/// an infinite payoff counts.
pub(crate) fn game<V>(
    choices: &Choices,
    goals: Vec<Goal>,
    rewards: Constants,
    endless: Fraction,
    method: Method<V>,
    context: &Context,
) -> Result<(Solved<V>, Goal)> {
    let mut budget = Budget::new(context);
    let mut policy = choices.first_rows();
    let mut problem = Problem {
        choices,
        goals,
        roles: vec![Role::Linked; choices.rows.len()],
        unknown: vec![true; choices.states()],
        endless: Some(endless),
        leader: Goal::Min,
    };
    divergence::settle(&mut problem, rewards, &mut policy, &mut budget)?;
    let leader = problem.leader;
    let (finite, ones) = (problem.unknown.clone(), vec![false; choices.states()]);
    let question = Question::new(problem, policy, rewards, ones);
    Ok((
        question.answer(method, finite, &mut budget, Question::enclose)?,
        leader,
    ))
}

/// A problem with all that its solvers need.
pub(super) struct Question<'a> {
    pub(super) problem: Problem<'a>,
    pub(super) components: Components,
    /// A policy that avoids forbidden endless play.
    pub(super) policy: Vec<u32>,
    pub(super) constants: Constants<'a>,
    /// The known states that are worth 1. The other known states are worth 0.
    pub(super) ones: Vec<bool>,
    /// Whether the weights of each row sum to at most its total, so that no row enlarges a gap.
    pub(super) averages: bool,
}

impl<'a> Question<'a> {
    fn new(
        problem: Problem<'a>,
        policy: Vec<u32>,
        constants: Constants<'a>,
        ones: Vec<bool>,
    ) -> Self {
        Self {
            components: problem.components(),
            problem,
            policy,
            constants,
            ones,
            averages: true,
        }
    }

    /// Solves exactly, or else lets `bound` find the bounds and their policy.
    fn answer<V>(
        self,
        method: Method<V>,
        finite: Vec<bool>,
        budget: &mut Budget,
        bound: impl FnOnce(&Self, Precision, &mut Vec<u32>, &mut Budget) -> Result<Enclosure>,
    ) -> Result<Solved<V>> {
        match method {
            Method::Exact(finish) => {
                let mut optimiser = Optimiser::new(
                    &self.problem,
                    &self.components,
                    self.policy,
                    Purpose::Answer,
                );
                let mut values = Fraction::indicators(&self.ones);
                optimiser.run(self.constants, &mut values, budget)?;
                let answers = Answers::exact(values, finite, finish);
                Ok(Solved {
                    answers,
                    policy: optimiser.policy,
                })
            }
            Method::Bounded(precision, finish) => {
                let mut policy = Vec::new();
                let bounds = bound(&self, precision, &mut policy, budget)?;
                let answers = Answers::bounded(bounds, finite, finish);
                Ok(Solved { answers, policy })
            }
        }
    }

    /// Bounds with this `precision`. Sets `policy` to one that achieves them.
    fn enclose(
        &self,
        precision: Precision,
        policy: &mut Vec<u32>,
        budget: &mut Budget,
    ) -> Result<Enclosure> {
        let mut bounds;
        (bounds, *policy) = enclose(self, precision, budget)?;
        if bounds
            .lower
            .iter()
            .any(|lower| lower.sign() == Sign::Negative)
            && self.is_positive()
        {
            bounds.clamp(Side::Lower);
        }
        Ok(bounds)
    }

    /// Whether nothing that can be collected is below 0.
    fn is_positive(&self) -> bool {
        let terms = (0..self.problem.roles.len()).map(self.constants);
        terms
            .chain(self.problem.endless.clone())
            .all(|term| term.numerator().sign() == Sign::Positive)
    }
}

/// Called after each turn with the turns left, the values and the policy.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(usize, &[Fraction], &[u32]) -> Result<()>;

/// The least or greatest chance of reaching the `target` within so many `turns`, by backward
/// induction.
///
/// An action that takes a turn has a known value, from the round with one turn fewer. Only the
/// instant actions leave something to solve in each round.
pub(crate) fn reach_within<V>(
    task: Task,
    turns: usize,
    method: Method<V>,
    observe: Observer,
) -> Result<Answers<V>> {
    let Task {
        choices,
        goal,
        target,
        context,
        ..
    } = task;
    let mut shortener = method
        .precision()
        .map(|precision| Shortener::new(precision, target.len()));
    let mut forecast = Forecast::new(turns, choices.rows.transitions(), context)?;
    let role = |row: usize| {
        if choices.instant[row] {
            Role::Linked
        } else {
            Role::Exit
        }
    };
    let (problem, policy) = Analysis::for_reach(choices, goal, target, role);
    let components = problem.components();
    let mut optimiser = Optimiser::new(&problem, &components, policy, Purpose::Passing);
    let mut budget = Budget::new(&context.without_progress());
    let mut averager = Averager::new(&choices.rows);
    let mut later = vec![Fraction::zero(); target.len()];
    for turn in 0..=turns {
        let mut values = Fraction::indicators(target);
        let constants = |row: usize| match role(row) {
            Role::Exit => averager.mean(row, &later),
            _ => Fraction::zero(),
        };
        budget.release_to(0);
        optimiser.run(&constants, &mut values, &mut budget)?;
        if shortener.is_none() {
            averager.observe(turn, &values);
        }
        forecast.end_turn(turn, &mut values, shortener.as_mut())?;
        observe(turn, &values, &optimiser.policy)?;
        later = values;
    }
    Ok(method.of_chances(later, shortener.as_ref().map(|rounded| (rounded, turns))))
}
