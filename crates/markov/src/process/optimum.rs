//! The best that a policy can do when there is no limit on turns.

use std::fmt;

use crate::{BigRational, Chain, DecisionProcess, State, Values};

/// The optimal value of every state, and a policy that achieves them all.
///
/// If the values are [`Bounds`](crate::Bounds), then what the policy achieves is within them too.
#[derive(Clone)]
pub struct Optimum<'a, S, A, V = BigRational> {
    pub(super) process: &'a DecisionProcess<S, A>,
    pub(super) values: Values<'a, S, V>,
    pub(super) policy: Vec<u32>,
}

impl<'a, S: State, A, V> Optimum<'a, S, A, V> {
    /// The optimal values.
    pub fn values(&self) -> &Values<'a, S, V> {
        &self.values
    }

    /// The policy's action in `state`; `None` if it has no actions, or is not in the process.
    pub fn action(&self, state: &S) -> Option<&'a A> {
        self.process.action_in(&self.policy, state)
    }

    /// The chain that the process becomes under the policy.
    ///
    /// A state whose action is instant is an [instant state](Chain::with_instant_states), so means,
    /// variances and quantiles count turns as the optimum does.
    pub fn chain(&self) -> Chain<S> {
        let DecisionProcess {
            states,
            choices,
            context,
            ..
        } = self.process;
        let chosen = self.policy.iter().map(|&row| row as usize);
        let mut instant = chosen.clone().map(|row| choices.instant[row]);
        Chain::new(states.clone(), choices.rows.select(chosen))
            .with_instant_states(|_| instant.next() == Some(true))
            .with_context(context)
    }
}

impl<S: fmt::Debug, A, V: fmt::Debug> fmt::Debug for Optimum<'_, S, A, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Optimum")
            .field("values", &self.values)
            .finish_non_exhaustive()
    }
}
