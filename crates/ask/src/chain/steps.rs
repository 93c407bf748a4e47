//! The expected number of steps, or the expected reward, until a target.

use oddsmith::markov::format::{Action, Dynamics, Reward};
use oddsmith::markov::{
    self, BigRational, Chain, DecisionProcess, Expectation, Goal, Query, ratio,
};
use serde::Deserialize;

use super::session::{Session, evaluate};
use super::{Answer, Numbers, Policy, Source, StateValues};
use crate::{Context, Error, Question, Result};

/// Asks for the expected number of steps, or the expected reward, until a target, from each state.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Steps {
    /// The model.
    pub source: Source,
    /// The states or labels to reach, separated by commas. It may be left out with a discount.
    pub target: Option<String>,
    /// The name of the reward to add up in place of the steps. With a discount, the default is the
    /// reward column of an edge list.
    pub reward: Option<String>,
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
    let number = text.as_deref().map(markov::parse_number).transpose();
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
                target: session.target(self.target.as_deref())?,
                reward: session.reward(self.reward.as_deref(), self.discount.is_some())?,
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
    target: Vec<bool>,
    reward: Option<&'a Reward>,
}

impl Total<'_> {
    fn of_step(&self, state: usize) -> BigRational {
        self.reward
            .map_or_else(|| ratio(1, 1), |reward| reward.of_step(state))
    }

    fn of_action(&self, action: &Action) -> BigRational {
        self.reward
            .map_or_else(|| ratio(1, 1), |reward| reward.of_action(action))
    }

    fn moments(
        &self,
        chain: &Chain,
        reward: impl Fn(usize) -> BigRational,
    ) -> markov::Result<Means> {
        let moments = chain.reward_moments(|&state| self.target[state], |&state| reward(state))?;
        Ok(Means {
            variances: Some(moments.variance.to_vec().into()),
            ..Means::new(moments.mean.to_vec(), None)
        })
    }

    fn of_chain<P, E>(&self, query: Query<Chain, P, E>) -> markov::Result<Means>
    where
        Vec<E>: Into<Numbers<Expectation>>,
    {
        let target = |&state: &usize| self.target[state];
        let reward = |&state: &usize| self.of_step(state);
        let means = match (&self.request.discount, self.reward) {
            (Some(discount), _) => query.discounted_reward(target, reward, discount),
            (None, Some(_)) => query.reward(target, reward),
            (None, None) => query.steps(target),
        };
        Ok(Means::new(means?.to_vec(), None))
    }

    fn of_process<P, E>(
        &self,
        query: Query<DecisionProcess<usize, Action>, P, E>,
        goal: Goal,
    ) -> markov::Result<Means>
    where
        Vec<E>: Into<Numbers<Expectation>>,
    {
        let target = |&state: &usize| self.target[state];
        let reward = |_: &usize, action: &Action| self.of_action(action);
        let best = match (&self.request.discount, self.reward) {
            (Some(discount), _) => query.discounted_reward(goal, target, reward, discount),
            (None, Some(_)) => query.reward(goal, target, reward),
            (None, None) => query.steps(goal, target),
        }?;
        let policy = Policy::of((0..self.target.len()).map(|state| best.action(&state)));
        if !self.request.variance {
            return Ok(Means::new(best.values().to_vec(), policy));
        }
        let collected = |state| best.action(&state).map(|action| self.of_action(action));
        let moments = self.moments(&best.chain(), |state| collected(state).unwrap_or_default())?;
        Ok(Means { policy, ..moments })
    }
}
