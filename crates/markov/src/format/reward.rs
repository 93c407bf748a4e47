//! The rewards that a file puts on states and actions.

use std::collections::HashMap;

use num_traits::Zero;

use super::Action;
use super::draft::RowKey;
use crate::BigRational;
use crate::integer::quotient;
use crate::rows::Row;

/// So many states share one place in the index.
const BLOCK: usize = 8;

/// A state, and the index of one of its actions or `None` for the state itself.
type Key = (u32, Option<u32>);

/// One of a [`Model`](super::Model)'s reward models.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reward {
    /// In the order of their keys. Zeros are left out.
    entries: Vec<(Key, u32)>,
    /// The amounts, to which the entries point.
    amounts: Vec<BigRational>,
    /// The first entry of each [`BLOCK`] of states.
    blocks: Vec<u32>,
    is_averaged: bool,
    /// Whether its title calls it a reward or a cost, if it is a column of an edge list.
    pub(super) is_declared: bool,
}

impl Reward {
    /// What a step from a state of a chain collects.
    pub fn of_step(&self, state: usize) -> BigRational {
        self.total(state, 0)
    }

    /// What an action of a decision process collects, its state's reward included.
    pub fn of_action(&self, action: &Action) -> BigRational {
        self.total(action.state(), action.index())
    }

    /// Whether the file's reward depends on the state that a step leads to. This one then holds the
    /// expected reward of each step, which gives the right expected totals, but not their variances.
    pub fn is_averaged(&self) -> bool {
        self.is_averaged
    }

    pub(super) fn entry(&self, state: usize, action: Option<usize>) -> BigRational {
        self.find(state, action).cloned().unwrap_or_default()
    }

    /// Stores an amount, and returns the index by which any number of entries can refer to it.
    pub(super) fn amount(&mut self, amount: BigRational) -> u32 {
        self.amounts.push(amount);
        self.amounts.len() as u32 - 1
    }

    /// Sets an entry. States must come in order, and each before its actions.
    pub(super) fn push(&mut self, state: usize, action: Option<usize>, amount: u32) {
        let key = (state as u32, action.map(|index| index as u32));
        self.entries.pop_if(|(last, _)| *last == key);
        self.blocks
            .resize(state / BLOCK + 1, self.entries.len() as u32);
        self.entries.push((key, amount));
    }

    fn total(&self, state: usize, action: usize) -> BigRational {
        match (self.find(state, None), self.find(state, Some(action))) {
            (Some(own), Some(action)) => own + action,
            (own, action) => own.or(action).cloned().unwrap_or_default(),
        }
    }

    fn find(&self, state: usize, action: Option<usize>) -> Option<&BigRational> {
        let start = *self.blocks.get(state / BLOCK)? as usize;
        let end = self.blocks.get(state / BLOCK + 1);
        let block = &self.entries[start..end.map_or(self.entries.len(), |&end| end as usize)];
        let key = (state as u32, action.map(|index| index as u32));
        let place = block.binary_search_by_key(&key, |entry| entry.0).ok()?;
        Some(&self.amounts[block[place].1 as usize])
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
        if !mean.is_zero() {
            let amount = self.reward.amount(mean);
            self.reward.push(key.0, Some(index), amount);
        }
    }
}
