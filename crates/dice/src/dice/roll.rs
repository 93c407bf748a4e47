//! The result of a roll, which can leave the player a choice.

use crate::operator::Operator;

/// What a roll lets the player move by.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll(Vec<i64>);

impl Roll {
    pub(crate) fn new(steps: impl IntoIterator<Item = i64>) -> Self {
        let mut steps: Vec<i64> = steps.into_iter().collect();
        steps.sort_unstable();
        steps.dedup();
        Self(steps)
    }

    /// The numbers of steps to choose from, ascending. There is at least one.
    pub fn steps(&self) -> &[i64] {
        &self.0
    }

    pub(crate) fn negated(&self) -> Self {
        Self::new(self.0.iter().map(|steps| -steps))
    }

    /// The choices of both rolls.
    pub(crate) fn or(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    /// What `operator` makes of any choice from each roll.
    pub(crate) fn join(&self, operator: Operator, other: &Self) -> Self {
        Self::new(
            self.0
                .iter()
                .flat_map(|&a| other.0.iter().map(move |&b| operator.apply(a, b))),
        )
    }
}
