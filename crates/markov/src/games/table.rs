//! Lists the states and moves of a game, by asking its rules about each state that is found.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::budget::{Budget, OVERHEAD};
use crate::fraction::Fraction;
use crate::integer::{IBig, UBig};
use crate::rows::Rows;
use crate::states::States;
use crate::{Error, Goal, Result, State};

/// One thing that can come of a move.
#[derive(Debug, Clone)]
pub struct Outcome<S> {
    state: S,
    weight: u32,
    reward: i64,
}

impl<S> Outcome<S> {
    /// Its chance is its `weight` over the sum of the weights of the move's outcomes.
    pub fn new(state: S, weight: u32) -> Self {
        Self {
            state,
            weight,
            reward: 0,
        }
    }

    /// Adds `reward` to the payoff when it happens.
    #[must_use]
    pub fn with_reward(self, reward: i64) -> Self {
        Self { reward, ..self }
    }
}

/// Where the rules say what happens in one state. If they say nothing, play is stuck there.
#[derive(Debug)]
pub struct Position<'a, S, A>(&'a mut Table<S, A>);

impl<'a, S: State, A> Position<'a, S, A> {
    /// The game has ended with this result.
    ///
    /// # Errors
    ///
    /// If the game is too large.
    pub fn over(self, result: i64) -> Result<()> {
        self.0.end(None, result.into())
    }

    /// The game has ended with the result `numerator / denominator`.
    ///
    /// # Errors
    ///
    /// If the game is too large.
    ///
    /// # Panics
    ///
    /// If `denominator` is 0.
    pub fn over_with_fraction(self, numerator: i64, denominator: u32) -> Result<()> {
        assert!(denominator > 0, "a result has the denominator 0");
        self.0.steps.clear();
        self.0.push(None, numerator.into(), denominator.into())
    }

    /// The player with this goal picks one of the moves. Where chance alone acts, give one move.
    pub fn choice(self, goal: Goal) -> Moves<'a, S, A> {
        self.0.goals.pop();
        self.0.goals.push(goal);
        Moves(self.0)
    }
}

/// The moves of one state.
#[derive(Debug)]
pub struct Moves<'a, S, A>(&'a mut Table<S, A>);

impl<S: State, A> Moves<'_, S, A> {
    /// Adds a move that pays `reward`, and that a policy will name as `action`. If it has no outcome
    /// with a weight above zero, play is stuck after it.
    ///
    /// # Errors
    ///
    /// If the game is too large.
    pub fn add(
        &mut self,
        action: Option<A>,
        reward: i64,
        outcomes: impl IntoIterator<Item = Outcome<S>>,
    ) -> Result<()> {
        let table = &mut *self.0;
        table.steps.clear();
        let (mut total, mut rewards) = (0, 0);
        for outcome in outcomes.into_iter().filter(|outcome| outcome.weight > 0) {
            let (next, _) = table.states.insert_full(outcome.state);
            Error::check("states", table.states.len() as u64, table.max_states as u64)?;
            table.steps.push((next as u32, outcome.weight.into()));
            total += u64::from(outcome.weight);
            rewards +=
                (i128::from(reward) + i128::from(outcome.reward)) * i128::from(outcome.weight);
        }
        if total == 0 {
            return table.end(action, i128::from(reward) + i128::from(table.endless));
        }
        table.push(action, rewards, total)
    }
}

#[derive(Debug)]
pub(super) struct Table<S, A> {
    pub(super) states: States<S>,
    pub(super) goals: Vec<Goal>,
    /// How many rows each state has.
    pub(super) counts: Vec<usize>,
    /// A row without entries ends the game.
    pub(super) rows: Rows,
    pub(super) actions: Vec<Option<A>>,
    /// For each row, the index of its mean reward among the `rewards`.
    pub(super) reward_indices: Vec<u32>,
    /// The different rewards, as numerators and denominators.
    rewards: IndexSet<(i128, u64), FxBuildHasher>,
    /// The successors and weights of the row in hand.
    steps: Vec<(u32, u64)>,
    endless: i64,
    max_states: usize,
}

impl<S: State, A> Table<S, A> {
    pub(super) fn explore(
        start: S,
        mut rules: impl FnMut(&S, Position<'_, S, A>) -> Result<()>,
        endless: i64,
        max_states: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut table = Self {
            states: States::from_iter([start]),
            goals: Vec::new(),
            counts: Vec::new(),
            rows: Rows::default(),
            actions: Vec::new(),
            reward_indices: Vec::new(),
            rewards: IndexSet::from_iter([(0, 1)]),
            steps: Vec::new(),
            endless,
            max_states,
        };
        while let Some(state) = table.states.get_index(table.goals.len()).cloned() {
            budget.advance("states explored", table.goals.len(), table.states.len());
            budget.spend(4 * OVERHEAD)?;
            let before = table.rows.len();
            table.goals.push(Goal::Max);
            rules(&state, Position(&mut table))?;
            if table.rows.len() == before {
                table.end(None, endless.into())?;
            }
            table.counts.push(table.rows.len() - before);
        }
        Ok(table)
    }

    pub(super) fn rewards(&self) -> Vec<Fraction> {
        let fraction = |&(above, below): &(i128, u64)| {
            let below = UBig::from(below);
            Fraction::whole(IBig::from(above))
                .over(&below)
                .trimmed(&below)
        };
        self.rewards.iter().map(fraction).collect()
    }

    fn end(&mut self, action: Option<A>, payoff: i128) -> Result<()> {
        self.steps.clear();
        self.push(action, payoff, 1)
    }

    /// Adds the row in hand, with the mean reward `rewards / total`.
    fn push(&mut self, action: Option<A>, rewards: i128, total: u64) -> Result<()> {
        self.rows.push_short(&mut self.steps)?;
        self.actions.push(action);
        let index = match rewards {
            0 => 0,
            _ => self.rewards.insert_full((rewards, total)).0,
        };
        self.reward_indices.push(index as u32);
        Ok(())
    }
}
