//! The linear recurrence that a player's chances obey from turn to turn.

use num_integer::Integer;
use num_traits::{One, Zero};

use super::course::Course;
use super::field::{Field, PRIME_BITS, from_residues};
use crate::limits::MAX_RACE_WORK;
use crate::markov::num_bigint::{BigUint, Sign};
use crate::markov::{BigInt, Control};
use crate::{Error, Result};

/// What a reduction modulo a prime costs, in multiplications.
pub(super) const REDUCTION: f64 = 5.0;

/// `Π (1 - λ·z)` over the eigenvalues `λ` of a course: its characteristic polynomial, reversed.
pub(super) struct Recurrence {
    /// That of `z^k` is over the course's denominator to the `k`. The last is not 0.
    coefficients: Vec<BigInt>,
    /// The least number that makes every coefficient whole.
    pub(super) scale: BigUint,
}

impl Recurrence {
    /// The eigenvalues of a chain are those of its classes, which are far cheaper one at a time.
    pub(super) fn of(course: &Course, control: &Control) -> Result<Self> {
        let class_work = |class: &Vec<usize>| {
            let steps: usize = class.iter().map(|&s| course.rows[s].onwards.len()).sum();
            let (states, primes) = (
                class.len() as f64,
                course.coefficient_bits(class) / PRIME_BITS + 1,
            );
            primes as f64 * states * states * (steps as f64 + REDUCTION * states)
        };
        // Multiplying the classes together, and the first terms of the sequence, take long numbers.
        let states = course.rows.len() as f64;
        let words = states * course.denominator.bits() as f64 / 64.0 + 30.0;
        let long_work = states * course.steps() as f64 * words;
        check_work(course.classes.iter().map(class_work).sum::<f64>() + long_work)?;

        let mut coefficients = vec![BigInt::one()];
        for class in &course.classes {
            let factor = course.class_polynomial(class, control)?;
            let mut product = vec![BigInt::zero(); coefficients.len() + factor.len() - 1];
            for (shift, factor) in factor.iter().enumerate() {
                for (sum, coefficient) in product[shift..].iter_mut().zip(&coefficients) {
                    *sum += factor * coefficient;
                }
            }
            coefficients = product;
        }
        let (mut scale, mut power) = (BigUint::one(), BigUint::one());
        for coefficient in &coefficients {
            // Grows the scale by whatever it lacks to make this coefficient whole.
            let rest = &scale * coefficient.magnitude() % &power;
            if !rest.is_zero() {
                control.check()?;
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
        let reduce = |(coefficient, scale): (&BigInt, u64)| {
            let size = field.times(field.reduce(coefficient.magnitude()), scale);
            if coefficient.sign() == Sign::Minus {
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
    fn coefficient_bits(&self, class: &[usize]) -> u64 {
        class.len() as u64 * (self.denominator.bits() + 1)
    }

    /// Le Verrier's method: the power sums of the eigenvalues are the traces of the matrix's powers.
    fn class_polynomial(&self, class: &[usize], control: &Control) -> Result<Vec<BigInt>> {
        let bits = self.coefficient_bits(class);
        // Residues give numbers from 0 up, so the signed coefficients are found with this added.
        let offset = BigUint::one() << bits;
        let raised = from_residues(bits + 1, control, |field| {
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
        let offset = BigInt::from(offset);
        let mut coefficients: Vec<_> = raised
            .into_iter()
            .map(|c| BigInt::from(c) - &offset)
            .collect();
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Ok(coefficients)
    }

    fn traces(&self, class: &[usize], field: Field) -> Vec<u64> {
        let inside = |(next, weight): &(usize, BigUint)| {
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

pub(super) fn check_work(operations: f64) -> Result<()> {
    let what = "operations to find the chances of a race as fractions";
    Error::check(what, operations as u64, MAX_RACE_WORK)
}
