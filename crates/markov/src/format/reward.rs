//! The rewards that a file puts on states and actions.

use std::collections::HashMap;

use num_traits::Zero;

use super::Action;
use super::draft::RowKey;
use crate::BigRational;
use crate::integer::quotient;
use crate::rows::Row;

/// One of a [`Model`](super::Model)'s reward models.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reward {
    /// By state, and by the index of an action or `None` for the state itself. Zeros are left out.
    pub(super) entries: HashMap<(usize, Option<usize>), BigRational>,
    is_averaged: bool,
    /// Whether its title calls it a reward or a cost, if it is a column of an edge list.
    pub(super) is_declared: bool,
}

impl Reward {
    /// What a step from a state of a chain collects.
    pub fn of_step(&self, state: usize) -> BigRational {
        self.entry(state, None) + self.entry(state, Some(0))
    }

    /// What an action of a decision process collects, its state's reward included.
    pub fn of_action(&self, action: &Action) -> BigRational {
        self.entry(action.state, None) + self.entry(action.state, Some(action.index))
    }

    /// Whether the file's reward depends on the state that a step leads to. This one then holds the
    /// expected reward of each step, which gives the right expected totals, but not their variances.
    pub fn is_averaged(&self) -> bool {
        self.is_averaged
    }

    pub(super) fn entry(&self, state: usize, action: Option<usize>) -> BigRational {
        self.entries
            .get(&(state, action))
            .cloned()
            .unwrap_or_default()
    }
}

/// A column of rewards in an edge list.
pub(super) struct EdgeRewards {
    pub(super) name: String,
    pub(super) reward: Reward,
    /// By row and target, the sum of weight times reward, and the sum of the weights.
    sums: HashMap<(RowKey, usize), [BigRational; 2]>,
    /// The first reward in each row.
    firsts: HashMap<RowKey, BigRational>,
}

impl EdgeRewards {
    pub(super) fn new(name: String, is_declared: bool) -> Self {
        let reward = Reward {
            is_declared,
            ..Reward::default()
        };
        Self {
            name,
            reward,
            sums: HashMap::new(),
            firsts: HashMap::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        row: RowKey,
        to: usize,
        weight: &BigRational,
        amount: &BigRational,
    ) {
        if !weight.is_zero() {
            let [total, weights] = self.sums.entry((row, to)).or_default();
            *total += weight * amount;
            *weights += weight;
            self.reward.is_averaged |=
                self.firsts.entry(row).or_insert_with(|| amount.clone()) != amount;
        }
    }

    /// Records the expected reward of the row `key`, which is the action `index` of its state.
    pub(super) fn settle(&mut self, key: RowKey, index: usize, row: Row) {
        let share = |(to, weight)| {
            let [total, weights] = self.sums.get(&(key, to))?;
            Some(quotient(weight, row.total) * total / weights)
        };
        let mean: BigRational = row.entries().filter_map(share).sum();
        self.reward
            .entries
            .extend((!mean.is_zero()).then_some(((key.0, Some(index)), mean)));
    }
}
