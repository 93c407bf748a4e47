//! Solves a block from one factorisation modulo a prime.
//!
//! A first lifting keeps only one random combination of the unknowns, and reconstructs its
//! denominator `d`. A second solves for `d · b`, whose solution is in integers and so needs no
//! reconstruction at all. If the combination happened to hide a small factor of the true
//! denominator, a short residual is left, and the same is done to that.
//!
//! Every denominator divides the determinant, and most are nearly all of it. So a further right-hand
//! side skips the first lifting, and begins with the denominator of the last.

use super::block::{Block, Solution};
use super::factors::Factors;
use super::lifting::System;
use super::prime::BITS;
use super::radix::Radix;
use super::reconstruct::reconstruct;
use super::residual::{Residual, residual_bits};
use crate::Result;
use crate::budget::{Budget, product_work, words};
use crate::integer::{BitTest, IBig, UBig};

/// A block that can be solved for one right-hand side after another.
#[derive(Debug)]
pub(super) struct Factored {
    pub(super) block: Block,
    factors: Factors,
    last: Option<Extent>,
}

/// The size of a solution.
#[derive(Debug)]
struct Extent {
    numerator_bits: usize,
    denominator: UBig,
}

impl Factored {
    pub(super) fn new(block: Block, budget: &mut Budget) -> Result<Self> {
        Ok(Self {
            factors: Factors::new(&block, budget)?,
            block,
            last: None,
        })
    }

    pub(super) fn solve(&mut self, constants: &[IBig], budget: &mut Budget) -> Result<Solution> {
        let (block, factors, guess) = (&self.block, &self.factors, self.last.take());
        let is_guessed = guess.is_some();
        let mut solution = match residual_bits(block) {
            ..=64 => Dixon::<i64>::new(block, factors, budget).solve(constants, guess),
            65..=128 => Dixon::<i128>::new(block, factors, budget).solve(constants, guess),
            _ => Dixon::<IBig>::new(block, factors, budget).solve(constants, guess),
        }?;
        let lengths = solution.numerators.iter().map(BitTest::bit_len);
        self.last = Some(Extent {
            numerator_bits: lengths.max().unwrap_or(0),
            denominator: solution.denominator.clone(),
        });
        if is_guessed {
            budget.spend(4 * words(solution.denominator.bit_len()).pow(2))?;
            solution.reduce();
        }
        Ok(solution)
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

    fn solve(&mut self, constants: &[IBig], mut guess: Option<Extent>) -> Result<Solution> {
        let mut numerators = vec![IBig::ZERO; constants.len()];
        let mut denominator = UBig::ONE;
        // Throughout, A · numerators + place · rest = denominator · constants.
        let (mut place, mut rest) = (IBig::ONE, constants.to_vec());
        while rest.iter().any(|value| !value.is_zero()) {
            let Extent {
                numerator_bits: size,
                denominator: scale,
            } = guess.take().map_or_else(|| self.probe(&rest), Ok)?;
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

    /// The size of a random combination of the unknowns.
    fn probe(&mut self, constants: &[IBig]) -> Result<Extent> {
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
                return Ok(Extent {
                    numerator_bits: above.bit_len(),
                    denominator: below,
                });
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
