//! Markov decision processes: how they are built and read. The questions are in the submodules.

mod optimum;
mod plan;
mod query;
mod shorthands;

use std::fmt;

pub use self::optimum::Optimum;
pub use self::plan::Plan;
use crate::chain::distribution;
use crate::choices::Choices;
use crate::classes::Partition;
use crate::context::Context;
use crate::graph::Graph;
use crate::integer::UBig;
use crate::rows::Rows;
use crate::states::{Exploration, States};
use crate::{Class, Control, Distribution, Error, Result, Simd, State};

/// A finite Markov decision process: in each state a policy picks an action, and chance picks the
/// next state.
///
/// A question takes its target as a predicate on states, and fails with [`Error::TooLarge`] past the
/// [`limits`](crate::limits). Among equally good actions a policy takes the first, unless that would
/// leave it going round in circles.
///
/// ```
/// use oddsmith_markov::{DecisionProcess, Distribution, Goal, ratio};
///
/// // Turn 2 coins into 5, by even-money bets that are won one time in three.
/// let luck = Distribution::weighted([(1, 1), (-1, 2)])?;
/// let game = DecisionProcess::explore([2], 100, |&coins: &i32| {
///     let stakes = 1..=coins.min(5 - coins);
///     stakes.map(|stake| (stake, luck.map(|sign| coins + sign * stake))).collect::<Vec<_>>()
/// })?;
///
/// let best = game.reach(Goal::Max, |&coins| coins == 5)?;
/// assert_eq!(best.values().start(), ratio(15, 77));
/// assert_eq!(best.action(&2), Some(&2));
/// # Ok::<(), oddsmith_markov::Error>(())
/// ```
#[derive(Clone)]
pub struct DecisionProcess<S, A> {
    pub(crate) states: States<S>,
    /// One for each row; `None` is the loop of a state without actions.
    pub(crate) actions: Vec<Option<A>>,
    pub(crate) choices: Choices,
    pub(crate) context: Context,
}

impl<S: State, A> DecisionProcess<S, A> {
    /// The process of all states that `actions` leads to from the `starts`.
    ///
    /// `actions` is called once for each state, and lists each action with where it leads. A state
    /// without actions stays where it is. The starts come first in [`states`](Self::states).
    ///
    /// # Errors
    ///
    /// If there is no start, or there are more than `max_states` states.
    pub fn explore<I: IntoIterator<Item = (A, Distribution<S>)>>(
        starts: impl IntoIterator<Item = S>,
        max_states: usize,
        mut actions: impl FnMut(&S) -> I,
    ) -> Result<Self> {
        Self::try_explore(starts, max_states, |state| Ok(actions(state)))
    }

    /// [`explore`](Self::explore) with an `actions` that can fail.
    ///
    /// # Errors
    ///
    /// Those of `explore`, and the first that `actions` returns.
    pub fn try_explore<I: IntoIterator<Item = (A, Distribution<S>)>, E: From<Error>>(
        starts: impl IntoIterator<Item = S>,
        max_states: usize,
        mut actions: impl FnMut(&S) -> Result<I, E>,
    ) -> Result<Self, E> {
        let mut search = Exploration::new(starts, max_states)?;
        let (mut labels, mut rows, mut counts) = (Vec::new(), Rows::default(), Vec::new());
        while let Some(index) = search.visit() {
            let before = labels.len();
            for (action, next) in actions(&search.states[index])? {
                rows.push(search.row(next)?)?;
                labels.push(Some(action));
            }
            if labels.len() == before {
                rows.push(vec![(index, UBig::ONE)])?;
                labels.push(None);
            }
            counts.push(labels.len() - before);
        }
        Ok(Self {
            states: search.states,
            actions: labels,
            choices: Choices::grouped(rows, &counts),
            context: Context::default(),
        })
    }

    /// The actions of `state`, each with where it leads; none if the process does not have it.
    pub fn actions(
        &self,
        state: &S,
    ) -> impl Iterator<Item = (&A, Distribution<S>)> + use<'_, S, A> {
        let rows = self
            .states
            .get_index_of(state)
            .map_or(0..0, |index| self.choices.of(index));
        rows.filter_map(|row| {
            let action = self.actions[row].as_ref()?;
            Some((
                action,
                distribution(&self.states, self.choices.rows.row(row)),
            ))
        })
    }

    fn action_in(&self, policy: &[u32], state: &S) -> Option<&A> {
        self.actions[policy[self.states.get_index_of(state)?] as usize].as_ref()
    }
}

impl<S, A> DecisionProcess<S, A> {
    /// Marks the actions that take no time, such as a choice in the middle of a turn.
    ///
    /// They do not count in [`steps`](Self::steps), or against a limit on turns.
    #[must_use]
    pub fn with_instant_actions(mut self, mut instant: impl FnMut(&S, &A) -> bool) -> Self {
        let marks = self
            .labelled()
            .map(|(state, action)| action.is_some_and(|a| instant(state, a)));
        self.choices.instant = marks.collect();
        self
    }

    /// Reports the progress of every question to `control`, and stops with [`Error::Cancelled`]
    /// once it is cancelled.
    #[must_use]
    pub fn with_control(mut self, control: Control) -> Self {
        self.context.control = control;
        self
    }

    /// Solves with these vector instructions, in place of the best that the CPU has. The answers
    /// are the same.
    #[must_use]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.context.simd = simd;
        self
    }

    /// The states, in the order that lists of answers follow.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        self.states.iter()
    }

    /// The communicating classes, in the order of their first states.
    ///
    /// A step counts if any action can take it. So a class is closed if no policy can leave it.
    pub fn classes(&self) -> Vec<Class<'_, S>> {
        let steps = (0..self.choices.states()).map(|state| self.choices.successors(state));
        Partition::new(Graph::new(steps)).describe(&self.states)
    }

    /// The state and action of each row.
    fn labelled(&self) -> impl Iterator<Item = (&S, Option<&A>)> {
        let owners = self
            .choices
            .owners
            .iter()
            .map(|&owner| &self.states[owner as usize]);
        owners.zip(self.actions.iter().map(Option::as_ref))
    }
}

impl<S: State + fmt::Debug, A: fmt::Debug> fmt::Debug for DecisionProcess<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let actions = |state| (state, self.actions(state).collect::<Vec<_>>());
        f.debug_map().entries(self.states().map(actions)).finish()
    }
}
