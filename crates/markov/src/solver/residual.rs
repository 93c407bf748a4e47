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

/// The width of an integer that is sure to do: a digit has 27 bits, and there are signs and carries.
pub(super) fn residual_bits(block: &Block) -> usize {
    let lengths = block.rows.iter().map(|row| {
        let weights: UBig = row.entries().map(|(_, weight)| weight).sum();
        (weights + row.total).bit_len()
    });
    lengths.max().unwrap_or(0) + 30
}

macro_rules! machine_residuals {
    ($($integer:ty: $work:literal),*) => {$(
        impl Residual for $integer {
            const WORK: u64 = $work;

            fn from_weight(weight: &UBig) -> Self {
                Self::try_from(weight).expect("the type was chosen to fit the block")
            }

            fn add_product(&mut self, weight: &Self, digit: i32) {
                *self += weight * Self::from(digit);
            }

            fn residue(&self, prime: Prime) -> u32 {
                Self::rem_euclid(*self, prime.get().into()) as u32
            }

            fn divide(&mut self, prime: Prime) {
                *self /= Self::from(prime.get());
            }
        }
    )*};
}

machine_residuals!(i64: 1, i128: 4);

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
