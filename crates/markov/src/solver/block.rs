//! One strongly connected component, as a system in integers.

use dashu_int::{IBig, UBig};

use super::gauss;
use crate::Result;
use crate::budget::Budget;
use crate::rows::Rows;

/// The matrix with each row's total on the diagonal and its weights, negated, elsewhere.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) rows: Rows,
}

/// A vector of fractions over one denominator.
#[derive(Debug)]
pub(super) struct Solution {
    pub(super) numerators: Vec<IBig>,
    pub(super) denominator: UBig,
}

impl Block {
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn solve(&self, constants: Vec<IBig>, budget: &mut Budget) -> Result<Solution> {
        gauss::solve(self, constants, budget)
    }
}
