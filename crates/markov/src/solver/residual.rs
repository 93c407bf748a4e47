//! What is left of the right-hand side while a solution is lifted, kept exactly.

use super::block::Block;
use super::prime::Prime;
use crate::integer::{BitTest, IBig, RemEuclid, UBig};

/// An integer type wide enough for a row of the block times a vector of digits.
pub(super) trait Residual: Clone + PartialEq + From<i32> + Into<IBig> {
    /// The cost of one [`add_product`](Self::add_product), for weights of one word.
    const WORK: u64;

    fn from_weight(weight: &UBig) -> Self;
    fn add_product(&mut self, weight: &Self, digit: i32);
    fn residue(&self, prime: Prime) -> u32;
    /// The prime is known to divide it.
    fn divide(&mut self, prime: Prime);
}

/// Whether `i64` will do: digits have 27 bits and a sign, which leaves 34 for a row's weights.
pub(super) fn fits_a_word(block: &Block) -> bool {
    block.rows.iter().all(|row| {
        let weights: UBig = row.entries().map(|(_, weight)| weight).sum();
        (weights + row.total).bit_len() <= 34
    })
}

impl Residual for i64 {
    const WORK: u64 = 1;

    fn from_weight(weight: &UBig) -> Self {
        Self::try_from(weight).expect("the block fits a word")
    }

    fn add_product(&mut self, weight: &Self, digit: i32) {
        *self += weight * Self::from(digit);
    }

    fn residue(&self, prime: Prime) -> u32 {
        i64::rem_euclid(*self, prime.get().into()) as u32
    }

    fn divide(&mut self, prime: Prime) {
        *self /= Self::from(prime.get());
    }
}

impl Residual for IBig {
    const WORK: u64 = 40;

    fn from_weight(weight: &UBig) -> Self {
        weight.clone().into()
    }

    fn add_product(&mut self, weight: &Self, digit: i32) {
        *self += weight * digit;
    }

    fn residue(&self, prime: Prime) -> u32 {
        RemEuclid::rem_euclid(self, Self::from(prime.get())) % prime.get()
    }

    fn divide(&mut self, prime: Prime) {
        *self /= prime.get();
    }
}
