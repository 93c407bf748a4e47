//! The probability of reaching a target.

use oddsmith::markov::format::{Action, Dynamics};
use oddsmith::markov::{self, BigRational, Chain, DecisionProcess, Goal, Query};
use serde::Deserialize;

use super::session::{Session, evaluate};
use super::{Answer, Numbers, Policy, Source, StateValues};
use crate::{Context, Question, Result};

/// The policy for every number of turns left is listed up to this many states times turns.
const MAX_SCHEDULE: usize = 1_000_000;

/// Asks for the probability of reaching a target, ever or within some steps, from each state.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    /// The model.
    pub source: Source,
    /// The states or labels to reach, separated by commas.
    pub target: String,
    /// The largest number of steps that counts.
    pub turns: Option<usize>,
    /// In a decision process, whether to minimise or maximise the probability.
    pub goal: Option<Goal>,
    /// Gives proved bounds with this many digits in place of fractions.
    pub digits: Option<usize>,
}

type Chances = StateValues<BigRational>;

impl Question for Reach {
    type Answer = Answer<Chances>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        Session::run(&self.source, context, |session| {
            let target = session.target(Some(&self.target))?;
            match session.dynamics() {
                Dynamics::Chain(chain) => {
                    evaluate!(chain, self.digits, |query| self.of_chain(query, &target))
                }
                Dynamics::Process(process) => {
                    let goal = session.goal(self.goal)?;
                    evaluate!(process, self.digits, |query| self
                        .of_process(query, goal, &target))
                }
            }
        })
    }
}

impl Reach {
    fn of_chain<P, E>(&self, query: Query<Chain, P, E>, target: &[bool]) -> markov::Result<Chances>
    where
        Vec<P>: Into<Numbers<BigRational>>,
    {
        let values = match self.turns {
            None => query.reach(|&state| target[state]),
            Some(turns) => query.reach_within(|&state| target[state], turns),
        };
        Ok(Chances::new(values?.to_vec(), None))
    }

    fn of_process<P, E>(
        &self,
        query: Query<DecisionProcess<usize, Action>, P, E>,
        goal: Goal,
        target: &[bool],
    ) -> markov::Result<Chances>
    where
        Vec<P>: Into<Numbers<BigRational>>,
    {
        let states = 0..target.len();
        let Some(turns) = self.turns else {
            let best = query.reach(goal, |&state| target[state])?;
            let policy = Policy::of(states.map(|state| best.action(&state)));
            return Ok(Chances::new(best.values().to_vec(), policy));
        };
        let plan = &query.reach_within(goal, |&state| target[state], turns)?;
        let actions = |left| states.clone().map(move |state| plan.action(&state, left));
        let mut policy = Policy::of(actions(turns));
        if let Some(policy) = &mut policy
            && turns.saturating_mul(states.len()) <= MAX_SCHEDULE
        {
            let indices = |left| actions(left).flatten().map(Action::index).collect();
            policy.indices_by_turns_left = Some((1..=turns).map(indices).collect());
        }
        Ok(Chances::new(plan.values().to_vec(), policy))
    }
}
