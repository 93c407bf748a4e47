//! The probability of reaching a target.

use oddsmith::markov::format::{Action, Dynamics};
use oddsmith::markov::{self, BigRational, Chain, DecisionProcess, Goal, Query};
use serde::Deserialize;

use super::session::{Scope, Session, evaluate};
use super::{Answer, Numbers, Policy, Source, Start, StateValues, Target};
use crate::{Context, Question, Result};

/// The policy for every number of turns left is listed up to this many states times turns.
const MAX_SCHEDULE: usize = 1_000_000;

/// Asks for the probability of reaching a target, ever or within some steps, from each state.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    /// The model.
    pub source: Source,
    /// The states to reach.
    pub target: Target,
    /// Answers for this start alone: a state, or several with their probabilities. The default is to
    /// answer for every state.
    pub from: Option<Start>,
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
            let scope = &session.scope(self.from.as_ref())?;
            match session.dynamics() {
                Dynamics::Chain(chain) => {
                    evaluate!(chain, self.digits, |query| self
                        .of_chain(query, scope, &target))
                }
                Dynamics::Process(process) => {
                    let goal = session.goal(self.goal)?;
                    evaluate!(process, self.digits, |query| self
                        .of_process(query, scope, goal, &target))
                }
            }
        })
    }
}

impl Reach {
    fn of_chain<P, E>(
        &self,
        query: Query<Chain, P, E>,
        scope: &Scope,
        target: &[bool],
    ) -> markov::Result<Chances>
    where
        Vec<P>: Into<Numbers<BigRational>>,
    {
        let query = scope.narrow(query, |query, start| query.only_from(start))?;
        let values = match self.turns {
            None => query.reach(|&state| target[state]),
            Some(turns) => query.reach_within(|&state| target[state], turns),
        };
        Ok(Chances::new(scope.list(&values?), None))
    }

    fn of_process<P, E>(
        &self,
        query: Query<DecisionProcess<usize, Action>, P, E>,
        scope: &Scope,
        goal: Goal,
        target: &[bool],
    ) -> markov::Result<Chances>
    where
        Vec<P>: Into<Numbers<BigRational>>,
    {
        let query = scope.narrow(query, |query, start| query.only_from(start))?;
        let Some(turns) = self.turns else {
            let best = query.reach(goal, |&state| target[state])?;
            let policy = scope
                .acting()
                .and_then(|states| Policy::of(states.map(|state| best.action(&state))));
            return Ok(Chances::new(scope.list(best.values()), policy));
        };
        let plan = &query.reach_within(goal, |&state| target[state], turns)?;
        let policy = scope.acting().and_then(|states| {
            let actions = |left| states.clone().map(move |state| plan.action(&state, left));
            let indices = |left| actions(left).flatten().map(Action::index).collect();
            let is_short = turns.saturating_mul(states.len()) <= MAX_SCHEDULE;
            Some(Policy {
                indices_by_turns_left: is_short.then(|| (1..=turns).map(indices).collect()),
                ..Policy::of(actions(turns))?
            })
        });
        Ok(Chances::new(scope.list(plan.values()), policy))
    }
}
