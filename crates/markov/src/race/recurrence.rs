//! The linear recurrence that a player's probabilities obey from turn to turn.

use super::course::Course;
use super::field::{Field, PRIME_BITS, from_residues};
use crate::budget::{Budget, product_work};
use crate::error::WORK;
use crate::integer::{BitTest, Gcd, IBig, Sign, UBig, UnsignedAbs};
use crate::limits::MAX_RACE_WORK;
use crate::{Error, Result};

/// What a reduction modulo a prime costs, in multiplications.
pub(super) const REDUCTION: f64 = 5.0;

/// `Π (1 - λ·z)` over the eigenvalues `λ` of a course: its characteristic polynomial, reversed.
pub(super) struct Recurrence {
    /// That of `z^k` is over the course's denominator to the `k`. The last is not 0.
    coefficients: Vec<IBig>,
    /// The least number that makes every coefficient whole.
    pub(super) scale: UBig,
}

impl Recurrence {
    /// The estimated operations of [`of`](Self::of).
    pub(super) fn work(course: &Course) -> u64 {
        // Multiplying the classes together, and the first terms of the sequence, take long numbers.
        let states = course.rows.len() as f64;
        let words = states * course.denominator.bit_len() as f64 / 64.0 + 30.0;
        let long_work = course.starts.len() as f64 * states * course.steps() as f64 * words;
        (course
            .classes()
            .iter()
            .map(|class| course.class_work(class))
            .sum::<f64>()
            + long_work) as u64
    }

    /// The eigenvalues of a chain are those of its classes, which are far cheaper one at a time.
    pub(super) fn of(course: &Course, budget: &mut Budget) -> Result<Self> {
        check_work(Self::work(course))?;
        let mut coefficients = vec![IBig::ONE];
        for class in &course.classes() {
            let factor = course.class_polynomial(class, budget)?;
            let mut product = vec![IBig::ZERO; coefficients.len() + factor.len() - 1];
            for (shift, factor) in factor.iter().enumerate() {
                for (sum, coefficient) in product[shift..].iter_mut().zip(&coefficients) {
                    *sum += factor * coefficient;
                }
            }
            coefficients = product;
        }
        let (mut scale, mut power) = (UBig::ONE, UBig::ONE);
        for coefficient in &coefficients {
            // Grows the scale by whatever it lacks to make this coefficient whole.
            let rest = &scale * coefficient.unsigned_abs() % &power;
            if !rest.is_zero() {
                budget.spend(product_work(power.bit_len()))?;
                scale *= &power / rest.gcd(&power);
            }
            power *= &course.denominator;
        }
        Ok(Self {
            coefficients,
            scale,
        })
    }

    /// The number of eigenvalues that are not 0.
    pub(super) fn order(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// The coefficients modulo a prime, in which `unit` is 1 over the course's denominator.
    pub(super) fn modulo(&self, field: Field, unit: u64) -> Vec<u64> {
        let reduce = |(coefficient, scale): (&IBig, u64)| {
            let size = field.times(field.reduce(&coefficient.unsigned_abs()), scale);
            if coefficient.sign() == Sign::Negative {
                field.minus(0, size)
            } else {
                size
            }
        };
        self.coefficients
            .iter()
            .zip(field.powers(unit))
            .map(reduce)
            .collect()
    }
}

impl Course {
    /// No eigenvalue of the weights exceeds the denominator, which bounds the coefficients.
    fn coefficient_bits(&self, class: &[usize]) -> usize {
        class.len() * (self.denominator.bit_len() + 1)
    }

    fn class_work(&self, class: &[usize]) -> f64 {
        let steps: usize = class
            .iter()
            .map(|&state| self.rows[state].onwards.len())
            .sum();
        let (states, primes) = (
            class.len() as f64,
            self.coefficient_bits(class) / PRIME_BITS + 1,
        );
        primes as f64 * states * states * (steps as f64 + REDUCTION * states)
    }

    /// Le Verrier's method: the power sums of the eigenvalues are the traces of the matrix's powers.
    fn class_polynomial(&self, class: &[usize], budget: &mut Budget) -> Result<Vec<IBig>> {
        let bits = self.coefficient_bits(class);
        // Residues give numbers from 0 up, so the signed coefficients are found with this added.
        let offset = UBig::ONE << bits;
        let raised = from_residues(bits + 1, self.class_work(class) as u64, budget, |field| {
            let traces = self.traces(class, field);
            let coefficients = field.product_from_power_sums(&traces, &field.inverses(class.len()));
            let offset = field.reduce(&offset);
            Some(
                coefficients
                    .into_iter()
                    .map(|c| field.plus(c, offset))
                    .collect(),
            )
        })?;
        let offset = IBig::from(offset);
        let mut coefficients: Vec<_> = raised
            .into_iter()
            .map(|c| IBig::from(c) - &offset)
            .collect();
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Ok(coefficients)
    }

    fn traces(&self, class: &[usize], field: Field) -> Vec<u64> {
        let inside = |(next, weight): &(usize, UBig)| {
            Some((class.binary_search(next).ok()?, field.reduce(weight)))
        };
        let rows = class
            .iter()
            .map(|&s| self.rows[s].onwards.iter().filter_map(inside).collect());
        let rows: Vec<Vec<(usize, u64)>> = rows.collect();
        let mut traces = vec![0; rows.len()];
        for state in 0..rows.len() {
            let mut column: Vec<u64> = (0..rows.len()).map(|s| (s == state).into()).collect();
            for trace in &mut traces {
                let entry =
                    |row: &Vec<(usize, u64)>| field.dot(row.iter().map(|(s, w)| (w, &column[*s])));
                column = rows.iter().map(entry).collect();
                *trace = field.plus(*trace, column[state]);
            }
        }
        traces
    }
}

pub(super) fn check_work(operations: u64) -> Result<()> {
    Error::check(WORK, operations, MAX_RACE_WORK)
}
