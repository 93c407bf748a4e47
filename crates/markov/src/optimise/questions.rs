//! Turns each kind of question into a problem, and answers it exactly or within bounds.

use super::analysis::Analysis;
use super::divergence;
use super::enclose::enclose;
use super::exact::{Optimiser, Purpose};
use super::problem::{Constants, Problem, Role};
use crate::answers::{Answers, Method};
use crate::budget::Budget;
use crate::choices::Choices;
use crate::context::Context;
use crate::fraction::Fraction;
use crate::graph::members;
use crate::horizon::Forecast;
use crate::integer::{IBig, Sign};
use crate::{BigRational, Goal, Result};

/// The answer and the row to take in each state.
pub(crate) struct Solved<V> {
    pub(crate) answers: Answers<V>,
    pub(crate) policy: Vec<u32>,
}

/// The least or greatest chance of ever reaching the `target`.
pub(crate) fn reach<V>(
    choices: &Choices,
    goal: Goal,
    target: &[bool],
    method: Method<V>,
    context: &Context,
) -> Result<Solved<V>> {
    let mut budget = Budget::new(context);
    // Certainty can take so long to come about that floats would never see it, but the graph does.
    let (certain, sure_policy) = match method.precision() {
        Some(_) => Analysis::certainties(choices, goal, target, &mut budget)?,
        None => (target.to_vec(), choices.first_rows()),
    };
    let (problem, mut policy) = Analysis::for_reach(choices, goal, &certain, |_| Role::Linked);
    for state in members(&certain) {
        policy[state] = sure_policy[state];
    }
    let question = Question {
        problem,
        policy,
        constants: &|_| Fraction::zero(),
        target: Some(&certain),
        finite: vec![true; target.len()],
    };
    question.answer(method, &mut budget)
}

/// The least or greatest mean total of the `rewards` on the way to the `target`.
pub(crate) fn total<V>(
    choices: &Choices,
    goal: Goal,
    target: &[bool],
    rewards: Constants,
    discount: Option<&BigRational>,
    method: Method<V>,
    context: &Context,
) -> Result<Solved<V>> {
    if let Some(discount) = discount {
        let (states, target) = (target.len(), [target, &[true]].concat());
        let choices = choices.discounted(discount)?;
        let last = choices.rows.len() - 1;
        let rewards = |row| {
            if row == last {
                Fraction::zero()
            } else {
                rewards(row)
            }
        };
        let mut solved = total(&choices, goal, &target, &rewards, None, method, context)?;
        solved.answers.truncate(states);
        solved.policy.truncate(states);
        return Ok(solved);
    }
    let mut budget = Budget::new(context);
    let (problem, policy) = Analysis::for_reward(choices, goal, target, &mut budget)?;
    let question = Question {
        finite: problem
            .unknown
            .iter()
            .zip(target)
            .map(|(a, b)| a | b)
            .collect(),
        problem,
        policy,
        constants: rewards,
        target: None,
    };
    question.answer(method, &mut budget)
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
    let question = Question {
        finite: problem.unknown.clone(),
        problem,
        policy,
        constants: rewards,
        target: None,
    };
    Ok((question.answer(method, &mut budget)?, leader))
}

struct Question<'a> {
    problem: Problem<'a>,
    policy: Vec<u32>,
    constants: Constants<'a>,
    /// If the values are chances, the states that are worth 1.
    target: Option<&'a [bool]>,
    finite: Vec<bool>,
}

impl Question<'_> {
    fn answer<V>(self, method: Method<V>, budget: &mut Budget) -> Result<Solved<V>> {
        let Self {
            problem,
            policy,
            constants,
            target,
            finite,
        } = self;
        let ones = target.map_or_else(|| vec![false; finite.len()], <[bool]>::to_vec);
        match method {
            Method::Exact(finish) => {
                let components = problem.components();
                let mut optimiser = Optimiser::new(&problem, &components, policy, Purpose::Answer);
                let mut values = Fraction::indicators(&ones);
                optimiser.run(constants, &mut values, budget)?;
                let answers = Answers::exact(values, finite, finish);
                Ok(Solved {
                    answers,
                    policy: optimiser.policy,
                })
            }
            Method::Bounded(precision, finish) => {
                let (mut bounds, policy) =
                    enclose(&problem, constants, &ones, policy, precision, budget)?;
                // A margin can push a bound past what the answer could ever be.
                let mut terms = (0..problem.roles.len())
                    .map(constants)
                    .chain(problem.endless.clone());
                let is_negative = |value: &IBig| value.sign() == Sign::Negative;
                if bounds.lower.iter().any(is_negative)
                    && !terms.any(|term| is_negative(term.numerator()))
                {
                    bounds
                        .lower
                        .iter_mut()
                        .filter(|lower| is_negative(lower))
                        .for_each(|lower| *lower = IBig::ZERO);
                }
                if target.is_some() {
                    let one = precision.one();
                    bounds
                        .upper
                        .iter_mut()
                        .filter(|upper| **upper > one)
                        .for_each(|upper| *upper = one.clone());
                }
                let answers = Answers::bounded(bounds, finite, finish);
                Ok(Solved { answers, policy })
            }
        }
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
    choices: &Choices,
    goal: Goal,
    target: &[bool],
    turns: usize,
    method: Method<V>,
    context: &Context,
    observe: Observer,
) -> Result<Answers<V>> {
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
    let mut later = vec![Fraction::zero(); target.len()];
    for turn in 0..=turns {
        let mut values = Fraction::indicators(target);
        let constants = |row: usize| match role(row) {
            Role::Exit => choices.rows.row(row).mean(&later),
            _ => Fraction::zero(),
        };
        budget.release_to(0);
        optimiser.run(&constants, &mut values, &mut budget)?;
        forecast.end_turn(turn, &mut values, method.precision())?;
        observe(turn, &values, &optimiser.policy)?;
        later = values;
    }
    Ok(method.after_turns(later, turns))
}
