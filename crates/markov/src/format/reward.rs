//! The rewards that a DRN file puts on states and actions.

use std::collections::HashMap;

use super::Action;
use crate::BigRational;

/// One of a [`Model`](super::Model)'s reward models.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reward {
    /// By state, and by the index of an action or `None` for the state itself. Zeros are left out.
    pub(super) entries: HashMap<(usize, Option<usize>), BigRational>,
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

    pub(super) fn entry(&self, state: usize, action: Option<usize>) -> BigRational {
        self.entries
            .get(&(state, action))
            .cloned()
            .unwrap_or_default()
    }
}
