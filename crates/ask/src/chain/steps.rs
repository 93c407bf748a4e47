//! The expected number of steps, or the expected reward, until a target.

use oddsmith::markov::format::{Action, Dynamics};
use oddsmith::markov::{
    self, BigRational, Chain, DecisionProcess, Expectation, Goal, Query, ratio,
};
use serde::Deserialize;

use super::session::{Reward, Scope, Session, evaluate};
use super::{Answer, Numbers, Policy, Rewards, Source, Start, StateValues, Target};
use crate::{Context, Error, Question, Result};

/// Asks for the expected number of steps, or the expected reward, until a target, from each state.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Steps {
    /// The model.
    pub source: Source,
    /// The states to reach. It may be left out with a discount.
    pub target: Option<Target>,
    /// Answers for this start alone: a state, or several with their probabilities. The default is to
    /// answer for every state.
    pub from: Option<Start>,
    /// The reward to add up in place of the steps. With a discount, the default is the
    /// reward column of an edge list.
    pub reward: Option<Rewards>,
    /// Whether to add the variances. In a decision process they are those under the policy found.
    #[serde(default)]
    pub variance: bool,
    /// In a decision process, whether to minimise or maximise the expected value.
    pub goal: Option<Goal>,
    /// Multiplies what step `t` collects by this to the power `t`. It is from 0 to 1.
    #[serde(default, deserialize_with = "optional_number")]
    pub discount: Option<BigRational>,
    /// Gives proved bounds with this many digits in place of fractions.
    pub digits: Option<usize>,
}

fn optional_number<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<BigRational>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    let number = text
        .as_deref()
        .map(oddsmith::exact::parse_number)
        .transpose();
    number.map_err(serde::de::Error::custom)
}

type Means = StateValues<Expectation>;

impl Question for Steps {
    type Answer = Answer<Means>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        if self.target.is_none() && self.discount.is_none() {
            return Err(Error::bad_input("give a --target, or a --discount"));
        }
        if self.variance && (self.digits.is_some() || self.discount.is_some()) {
            return Err(Error::bad_input(
                "--variance cannot be combined with --digits or --discount",
            ));
        }
        Session::run(&self.source, context, |session| {
            let total = Total {
                request: self,
                scope: session.scope(self.from.as_ref())?,
                target: session.target(self.target.as_ref())?,
                reward: session.reward(self.reward.as_ref(), self.discount.is_some())?,
            };
            if self.variance && total.reward.is_some_and(Reward::is_averaged) {
                return Err(Error::bad_input(
                    "--variance needs one reward for each state and action, but this one also depends on the next state",
                ));
            }
            match session.dynamics() {
                Dynamics::Chain(chain) if self.variance => {
                    Ok(total.moments(chain, |state| total.of_step(state))?)
                }
                Dynamics::Chain(chain) => {
                    evaluate!(chain, self.digits, |query| total.of_chain(query))
                }
                Dynamics::Process(process) => {
                    let goal = session.goal(self.goal)?;
                    evaluate!(process, self.digits, |query| total.of_process(query, goal))
                }
            }
        })
    }
}

/// A request whose names have been looked up.
struct Total<'a> {
    request: &'a Steps,
    scope: Scope,
    target: Vec<bool>,
    reward: Option<Reward<'a>>,
}

impl Total<'_> {
    fn of_step(&self, state: usize) -> BigRational {
        self.reward
            .map_or_else(|| ratio(1, 1), |reward| reward.of_step(state))
    }

    fn of_action(&self, state: usize, action: &Action) -> BigRational {
        self.reward
            .map_or_else(|| ratio(1, 1), |reward| reward.of_action(state, action))
    }

    fn moments(
        &self,
        chain: &Chain,
        reward: impl Fn(usize) -> BigRational,
    ) -> markov::Result<Means> {
        let moments = chain.reward_moments(|&state| self.target[state], |&state| reward(state))?;
        let (means, variances) = match &self.scope {
            Scope::All(_) => (moments.mean.to_vec(), moments.variance.to_vec()),
            Scope::From(start) => [moments.starting_from(start)?].into_iter().unzip(),
        };
        Ok(Means {
            variances: Some(variances.into()),
            ..Means::new(means, None)
        })
    }

    fn of_chain<P, E>(&self, query: Query<Chain, P, E>) -> markov::Result<Means>
    where
        Vec<E>: Into<Numbers<Expectation>>,
    {
        let query = self
            .scope
            .narrow(query, |query, start| query.only_from(start))?;
        let target = |&state: &usize| self.target[state];
        let reward = |&state: &usize| self.of_step(state);
        let means = match (&self.request.discount, self.reward) {
            (Some(discount), _) => query.discounted_reward(target, reward, discount),
            (None, Some(_)) => query.reward(target, reward),
            (None, None) => query.steps(target),
        };
        Ok(Means::new(self.scope.list(&means?), None))
    }

    fn of_process<P, E>(
        &self,
        query: Query<DecisionProcess<usize, Action>, P, E>,
        goal: Goal,
    ) -> markov::Result<Means>
    where
        Vec<E>: Into<Numbers<Expectation>>,
    {
        let query = self
            .scope
            .narrow(query, |query, start| query.only_from(start))?;
        let target = |&state: &usize| self.target[state];
        let reward = |&state: &usize, action: &Action| self.of_action(state, action);
        let best = match (&self.request.discount, self.reward) {
            (Some(discount), _) => query.discounted_reward(goal, target, reward, discount),
            (None, Some(_)) => query.reward(goal, target, reward),
            (None, None) => query.steps(goal, target),
        }?;
        let policy = self
            .scope
            .acting()
            .and_then(|states| Policy::of(states.map(|state| best.action(&state))));
        if !self.request.variance {
            return Ok(Means::new(self.scope.list(best.values()), policy));
        }
        let collected = |state| {
            best.action(&state)
                .map(|action| self.of_action(state, action))
        };
        let moments = self.moments(&best.chain(), |state| collected(state).unwrap_or_default())?;
        Ok(Means { policy, ..moments })
    }
}
