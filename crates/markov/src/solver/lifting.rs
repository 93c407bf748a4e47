//! Dixon's p-adic lifting: the solution of `A x = b`, one digit in base p at a time.
//!
//! After `k` digits, which make the vector `y`, the residual `r` satisfies `A y + pᵏ r = b` in
//! integers, provided that all of `b` has been fed in.

use std::collections::HashMap;

use super::block::Block;
use super::factors::Factors;
use super::radix::Radix;
use super::residual::Residual;
use crate::budget::words;
use crate::integer::{BitTest, IBig, UBig};

/// A factored block, with its weights in the residual's type.
pub(super) struct System<'a, T> {
    block: &'a Block,
    factors: &'a Factors,
    /// Each row's total, followed by its weights.
    coefficients: Vec<T>,
    /// The cost of one digit.
    pub(super) work: u64,
}

impl<'a, T: Residual> System<'a, T> {
    pub(super) fn new(block: &'a Block, factors: &'a Factors) -> Self {
        let mut coefficients = Vec::new();
        let mut work = factors.work();
        for row in block.rows.iter() {
            for weight in [row.total].into_iter().chain(row.entries().map(|(_, w)| w)) {
                coefficients.push(T::from_weight(weight));
                work += T::WORK + 2 * words(weight.bit_len());
            }
        }
        Self {
            block,
            factors,
            coefficients,
            work,
        }
    }

    /// Starts on the right-hand side `scale · constants`.
    pub(super) fn lift(
        &self,
        constants: &[IBig],
        scale: &UBig,
        radix: &mut Radix,
    ) -> Lifting<'_, T> {
        // Splitting a long constant into digits is slow, so rows with the same one share the result.
        let mut seen = HashMap::new();
        let mut feeds = Vec::new();
        let feed_of = |constant| {
            *seen.entry(constant).or_insert_with(|| {
                feeds.push(radix.split(constant * scale));
                feeds.len() - 1
            })
        };
        let feed_of = constants.iter().map(feed_of).collect();
        Lifting {
            system: self,
            unfed_until: feeds.iter().map(Vec::len).max().unwrap_or(0),
            feeds,
            feed_of,
            residual: vec![T::from(0); constants.len()],
            position: 0,
        }
    }
}

pub(super) struct Lifting<'a, T> {
    system: &'a System<'a, T>,
    /// The digits of `b`, fed in one at a time so that the residual stays short.
    feeds: Vec<Vec<i32>>,
    feed_of: Vec<usize>,
    unfed_until: usize,
    residual: Vec<T>,
    position: usize,
}

impl<T: Residual> Lifting<'_, T> {
    /// The next digit of every unknown.
    pub(super) fn step(&mut self) -> Vec<i32> {
        let System {
            block,
            factors,
            coefficients,
            ..
        } = self.system;
        if !self.is_fed() {
            let one = T::from(1);
            for (residual, &feed) in self.residual.iter_mut().zip(&self.feed_of) {
                residual.add_product(&one, *self.feeds[feed].get(self.position).unwrap_or(&0));
            }
        }
        let digits = factors.solve(|row| self.residual[row].residue(factors.prime));
        let mut rest = &coefficients[..];
        for ((row, residual), &own) in block.rows.iter().zip(&mut self.residual).zip(&digits) {
            let mut sum = std::mem::replace(residual, T::from(0));
            sum.add_product(&rest[0], -own);
            for (column, weight) in row.columns().zip(&rest[1..]) {
                sum.add_product(weight, digits[column]);
            }
            sum.divide(factors.prime);
            *residual = sum;
            rest = &rest[1 + row.len()..];
        }
        self.position += 1;
        digits
    }

    pub(super) fn is_fed(&self) -> bool {
        self.position >= self.unfed_until
    }

    /// Whether the digits so far are the whole solution.
    pub(super) fn is_exact(&self) -> bool {
        self.is_fed() && self.residual.iter().all(|value| *value == T::from(0))
    }

    pub(super) fn into_residual(self) -> Vec<IBig> {
        self.residual.into_iter().map(Into::into).collect()
    }
}
