//! Solves a block from one factorisation modulo a prime.
//!
//! A first lifting keeps only one random combination of the unknowns, and reconstructs its
//! denominator `d`. A second solves for `d · b`, whose solution is in integers and so needs no
//! reconstruction at all. If the combination happened to hide a small factor of the true
//! denominator, a short residual is left, and the same is done to that.

use super::block::{Block, Solution};
use super::factors::Factors;
use super::lifting::System;
use super::prime::BITS;
use super::radix::Radix;
use super::reconstruct::reconstruct;
use super::residual::{Residual, fits_a_word};
use crate::Result;
use crate::budget::{Budget, product_work, words};
use crate::integer::{BitTest, IBig, UBig};

pub(super) fn solve(block: &Block, constants: &[IBig], budget: &mut Budget) -> Result<Solution> {
    let factors = Factors::new(block, budget)?;
    if fits_a_word(block) {
        Dixon::<i64>::new(block, &factors, budget).solve(constants)
    } else {
        Dixon::<IBig>::new(block, &factors, budget).solve(constants)
    }
}

struct Dixon<'a, T> {
    system: System<'a, T>,
    radix: Radix,
    determinant_bits: usize,
    budget: &'a mut Budget,
    /// Only the running time depends on what is drawn.
    random: u64,
}

impl<'a, T: Residual> Dixon<'a, T> {
    fn new(block: &'a Block, factors: &'a Factors, budget: &'a mut Budget) -> Self {
        Self {
            system: System::new(block, factors),
            radix: Radix::new(factors.prime),
            determinant_bits: block.determinant_bits(),
            budget,
            random: 0,
        }
    }

    fn solve(&mut self, constants: &[IBig]) -> Result<Solution> {
        let mut numerators = vec![IBig::ZERO; constants.len()];
        let mut denominator = UBig::ONE;
        // Throughout, A · numerators + place · rest = denominator · constants.
        let (mut place, mut rest) = (IBig::ONE, constants.to_vec());
        while rest.iter().any(|value| !value.is_zero()) {
            let (size, scale) = self.probe(&rest)?;
            let mut lifting = self.system.lift(&rest, &scale, &mut self.radix);
            let mut columns = Vec::new();
            while !lifting.is_exact() && (!lifting.is_fed() || columns.len() <= size / BITS + 1) {
                self.budget.spend(self.system.work)?;
                columns.push(lifting.step());
            }
            self.budget
                .spend(2 * numerators.len() as u64 * product_work(size))?;
            let mut digits = Vec::new();
            for (row, numerator) in numerators.iter_mut().enumerate() {
                digits.clear();
                digits.extend(columns.iter().map(|column| i64::from(column[row])));
                *numerator = &*numerator * &scale + self.radix.join(&digits) * &place;
            }
            place *= self.radix.power(columns.len());
            rest = lifting.into_residual();
            denominator *= scale;
        }
        Ok(Solution {
            numerators,
            denominator,
        })
    }

    /// The bits in the numerator, and the denominator, of a random combination of the unknowns.
    fn probe(&mut self, constants: &[IBig]) -> Result<(usize, UBig)> {
        let mixture: Vec<i32> = constants.iter().map(|_| self.draw()).collect();
        let mut lifting = self.system.lift(constants, &UBig::ONE, &mut self.radix);
        let mut digits = Vec::new();
        loop {
            let bits = digits.len() * BITS;
            let more = digits.len() / 8 + 4;
            self.look_ahead(constants.len(), bits)?;
            self.budget
                .spend(more as u64 * self.system.work + 8 * words(bits).pow(2))?;
            for _ in 0..more {
                let terms = lifting.step().into_iter().zip(&mixture);
                digits.push(
                    terms
                        .map(|(digit, &m)| i64::from(digit) * i64::from(m))
                        .sum(),
                );
            }
            if !lifting.is_fed() {
                continue;
            }
            let modulus = self.radix.power(digits.len());
            if let Some((above, below)) = reconstruct(self.radix.join(&digits), modulus) {
                return Ok((above.bit_len(), below));
            }
        }
    }

    /// Refuses early a lifting that has found `bits` bits so far and is likely to pass a limit.
    ///
    /// The determinant's length predicts the answers', but they can be far shorter. So the
    /// prediction is used only once the lifting has taken a good part of a limit.
    fn look_ahead(&self, unknowns: usize, bits: usize) -> Result<()> {
        if bits > 16 * BITS && self.budget.is_strained(unknowns, bits / 2) {
            self.budget.fit(unknowns, self.determinant_bits)?;
            let bits_to_go = (3 * self.determinant_bits as u64).saturating_sub(bits as u64);
            self.budget
                .afford(self.system.work.saturating_mul(bits_to_go / BITS as u64))?;
        }
        self.budget.fit(unknowns, bits / 2)
    }

    /// A pseudo-random coefficient of 14 bits: few enough that the combination of the digits of
    /// the largest model fits an `i64`.
    fn draw(&mut self) -> i32 {
        self.random = self
            .random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1 << 55 | 1);
        (self.random >> 50) as i32
    }
}
