//! Sums the series of a race in closed form, as a Hadamard product of rational generating functions.
//!
//! A term is `u(t) · v(t)`, where `v` is the probability that the seat arrives, and `u` that no rival has.
//!
//! 1. `v` obeys a linear recurrence, whose roots are the eigenvalues of the chain. Let `χ` be the
//!    polynomial with those roots. The linear map `L` that takes `z^t` to `v(t)` is 0 on multiples of `χ`.
//! 2. `u` obeys one too, whose roots are the products of one eigenvalue for each rival. So
//!    `Σ u(t) z^t` is a fraction `P / Q` of polynomials.
//! 3. The sum is `L(Σ u(t) z^t)`, which is `L(P · Q⁻¹ mod χ)`.
//!
//! For two players who arrive on heads, `v(t) = (1/2)^(t+1)` and `χ = z - 1/2`. The first seat has
//! `u(t) = (1/2)^t`, so `P / Q = 1 / (1 - z/2)`. Modulo `χ` that is 4/3, and `L(4/3) = 4/3 · v(0) = 2/3`.
//!
//! All this is done modulo enough primes to give a denominator and the numerators as whole numbers.
//! For two players and `n` states, a prime costs about `n²` operations, where a chain of both
//! positions would have `n²` unknowns.

use super::course::Course;
use super::field::{Field, PRIME_BITS, from_residues};
use super::recurrence::{REDUCTION, Recurrence, check_work};
use crate::budget::{Budget, check_number};
use crate::integer::{BitTest, UBig, quotient};
use crate::{BigRational, Result};

/// The series of one race.
pub(super) struct Series<'a> {
    course: &'a Course,
    /// It gives `χ`. Eigenvalues of 0 are left out, as they only affect the first terms.
    recurrence: Recurrence,
    /// Whether a player can get stuck, which gives `S` the further eigenvalue 1.
    leaks: bool,
    /// The degree of `Q`.
    rival_order: usize,
}

impl<'a> Series<'a> {
    /// Finds the recurrence, and refuses a sum that would be too long.
    pub(super) fn new(course: &'a Course, budget: &mut Budget) -> Result<Self> {
        let recurrence = Recurrence::of(course, budget)?;
        let leaks = course.rows.iter().any(|row| !row.gets_stuck.is_zero());
        // The number of ways to choose one eigenvalue for each rival, in any order.
        let (order, roots) = (recurrence.order(), recurrence.order() + usize::from(leaks));
        let choices =
            (1..course.seats.len()).fold(1.0, |ways, i| ways * (roots + i - 1) as f64 / i as f64);
        let rival_order = if order == 0 {
            0
        } else {
            choices.round() as usize
        };
        let series = Self {
            course,
            recurrence,
            leaks,
            rival_order,
        };
        check_work(series.work())?;
        check_number(series.bits() as u64)?;
        Ok(series)
    }

    /// The estimated operations of [`sum`](Self::sum).
    pub(super) fn work(&self) -> u64 {
        let Course {
            rows,
            starts,
            seats,
            denominator,
        } = self.course;
        let [states, starts, seats, order, long] = [
            rows.len(),
            starts.len(),
            seats.len(),
            self.recurrence.order(),
            self.rival_order,
        ]
        .map(|n| n as f64);
        let reading = starts * states * states * denominator.bit_len() as f64 / 32.0;
        let reductions = 2.0 * (long + order) * order + (long + states) * seats * seats;
        let primes = self.bits() / PRIME_BITS as f64;
        let products = long * long * (starts + 1.0) / 2.0;
        (primes * (products + REDUCTION * (reading + reductions + primes * (seats + 2.0)))) as u64
    }

    /// Each seat's probability of winning.
    pub(super) fn sum(&self, budget: &mut Budget) -> Result<Vec<BigRational>> {
        // For each start, the probability of arriving on turn 1, 2, ..., times the denominator to that power.
        let mut arrivals = vec![Vec::new(); self.course.starts.len()];
        for (&start, list) in self.course.starts.iter().zip(&mut arrivals) {
            let mut weights = self.course.weights(start, &UBig::ONE);
            for _ in &self.course.rows {
                budget.spend(self.course.steps())?;
                let [arrived, _] = self.course.turn(&mut weights);
                list.push(arrived);
            }
        }
        let residues = |field| self.sum_modulo(field, &arrivals);
        let mut numerators = from_residues(self.bits() as usize, self.work(), budget, residues)?;
        let denominator = numerators.pop().unwrap_or(UBig::ONE);
        Ok(numerators
            .iter()
            .map(|numerator| quotient(numerator, &denominator))
            .collect())
    }

    /// The turns before the recurrences hold, whose terms are summed one by one.
    fn head(&self) -> usize {
        self.course.rows.len() - self.recurrence.order()
    }

    /// Numbers with their exponents. Their product with the resultant of `χ` and `Q` is a whole number,
    /// and a common denominator of all seats' probabilities.
    ///
    /// That is Cramer's rule for the Sylvester matrix of `χ` and `Q`, once both are made whole. The
    /// recurrence's scale does that for `χ`. For `Q` it is needed as often as one eigenvalue is a factor
    /// in its roots. The course's denominator makes the first terms of `u` and `v` whole.
    fn factors(&self) -> [(&UBig, f64); 2] {
        let (order, long) = (self.recurrence.order() as f64, self.rival_order as f64);
        let (rivals, roots) = (
            self.course.seats.len() as f64 - 1.0,
            order + f64::from(u8::from(self.leaks)),
        );
        let uses_of_a_root = (rivals * long / roots.max(1.0)).round();
        [
            (&self.recurrence.scale, long + 1.0 + order * uses_of_a_root),
            (
                &self.course.denominator,
                self.course.rows.len() as f64 + rivals * (self.head() as f64 + long),
            ),
        ]
    }

    /// A bound on the length of that denominator. Each factor `1 - λμ` of the resultant is at most 2.
    fn bits(&self) -> f64 {
        let factors = self
            .factors()
            .map(|(base, exponent)| base.bit_len() as f64 * exponent);
        factors[0] + factors[1] + self.recurrence.order() as f64 * self.rival_order as f64 + 1.0
    }

    /// Each seat's numerator and then the denominator, modulo a prime.
    fn sum_modulo(&self, field: Field, arrivals: &[Vec<UBig>]) -> Option<Vec<u64>> {
        let unit = field.inverse(Some(field.reduce(&self.course.denominator)).filter(|&d| d != 0)?);
        let recurrence = self.recurrence.modulo(field, unit);
        let extended = |list: &Vec<UBig>| {
            let scaled = list.iter().zip(field.powers(unit).skip(1));
            let mut terms = scaled
                .map(|(weight, scale)| field.times(field.reduce(weight), scale))
                .collect();
            field.extend(&mut terms, &recurrence, list.len() + self.rival_order);
            terms
        };
        let arrivals: Vec<Vec<u64>> = arrivals.iter().map(extended).collect();

        let rivals = self.rival_denominator(field, &recurrence);
        let characteristic: Vec<u64> = recurrence.into_iter().rev().collect();
        let (inverse, resultant) = field.invert(&rivals, &characteristic)?;
        // Only the first terms of `u` go into `P`. So the sum is a finite one after all, in which
        // those terms have other weights than `v`: the weight of `u(t)` is `L(z^t · Q · Q⁻¹)`, with
        // `z^t · Q` cut off below the degree of `Q`.
        let after = |list: &[u64], other: &[u64], t: usize| field.dot(list[t..].iter().zip(other));
        let weigh = |arrivals: &Vec<u64>| {
            let (head, tail) = arrivals.split_at(self.head());
            let divided: Vec<u64> = (0..self.rival_order)
                .map(|t| after(tail, &inverse, t))
                .collect();
            let tail_weights = (0..self.rival_order).map(|t| after(&divided, &rivals, t));
            head.iter().copied().chain(tail_weights).collect()
        };
        let weights: Vec<Vec<u64>> = arrivals.iter().map(weigh).collect();

        let (mut wins, mut going) = (vec![0; self.course.seats.len()], vec![1; arrivals.len()]);
        for t in 0..self.head() + self.rival_order {
            let weights: Vec<u64> = weights.iter().map(|list| list[t]).collect();
            let still_going: Vec<u64> = going
                .iter()
                .zip(&arrivals)
                .map(|(&going, list)| field.minus(going, list[t]))
                .collect();
            let terms = self
                .course
                .terms([&weights, &going, &still_going], &1, |&a, &b| {
                    field.times(a, b)
                });
            wins.iter_mut()
                .zip(terms)
                .for_each(|(win, term)| *win = field.plus(*win, term));
            going = still_going;
        }
        let scale = self
            .factors()
            .into_iter()
            .fold(resultant, |scale, (base, exponent)| {
                field.times(scale, field.power(field.reduce(base), exponent as u64))
            });
        Some(
            wins.into_iter()
                .chain([1])
                .map(|chance| field.times(chance, scale))
                .collect(),
        )
    }

    /// `Q`, from the power sums of its roots. The `k`-th of those is the sum of all products of one
    /// `k`-th power of an eigenvalue for each rival, which Newton's identities give from the traces.
    fn rival_denominator(&self, field: Field, recurrence: &[u64]) -> Vec<u64> {
        let rivals = self.course.seats.len() - 1;
        let inverses = field.inverses(self.rival_order.max(rivals + 1));
        let traces = field.power_sums(recurrence, rivals * self.rival_order);
        let power_sum = |k: usize| {
            let trace = |i: usize| field.plus(traces[i * k - 1], self.leaks.into());
            let sums: Vec<u64> = (1..=rivals).map(trace).collect();
            field.series_from_power_sums(&sums, &inverses)[rivals]
        };
        let sums: Vec<u64> = (1..=self.rival_order).map(power_sum).collect();
        field.product_from_power_sums(&sums, &inverses)
    }
}
