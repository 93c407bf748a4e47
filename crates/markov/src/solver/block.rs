//! One strongly connected component, as a system in integers.

use crate::integer::{EstimatedLog2, IBig, UBig, UnsignedAbs, content};
use crate::rows::Rows;

/// The matrix with each row's total on the diagonal and its weights, negated, elsewhere.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Block {
    pub(super) rows: Rows,
}

/// A vector of fractions over one denominator.
#[derive(Debug)]
pub(super) struct Solution {
    pub(super) numerators: Vec<IBig>,
    pub(super) denominator: UBig,
}

impl Solution {
    /// Makes the denominator as small as it can be.
    pub(super) fn reduce(&mut self) {
        let sizes: Vec<UBig> = self.numerators.iter().map(|n| n.unsigned_abs()).collect();
        let common = content(&self.denominator, &sizes);
        if !common.is_one() {
            self.numerators.iter_mut().for_each(|n| *n /= &common);
            self.denominator /= common;
        }
    }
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
