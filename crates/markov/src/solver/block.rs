//! One strongly connected component, as a system in integers.

use crate::integer::{EstimatedLog2, IBig, UBig};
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

    /// About the most bits that the determinant can have. In an M-matrix it is at most the product
    /// of the diagonal.
    pub(super) fn determinant_bits(&self) -> usize {
        let logarithms = self.rows.iter().map(|row| f64::from(row.total.log2_est()));
        logarithms.sum::<f64>() as usize
    }
}
