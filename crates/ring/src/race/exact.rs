//! Sums the series of a race in closed form, as a Hadamard product of rational generating functions.
//!
//! A term is `u(t) · v(t)`, where `v` is the chance that the seat arrives, and `u` that no rival has.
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

use num_traits::{One, Zero};

use super::course::Course;
use super::field::{Field, PRIME_BITS, from_residues};
use crate::limits::MAX_RACE_WORK;
use crate::markov::limits::MAX_DIGITS;
use crate::markov::num_bigint::BigUint;
use crate::markov::{Distribution, Stop};
use crate::{BigRational, Error, Result};

/// What a reduction modulo a prime costs, in multiplications.
const REDUCTION: f64 = 10.0;

/// The series of one race. Entry `t` of each list is over the course's denominator to the `t + 1`.
struct Series<'a> {
    denominator: &'a BigUint,
    players: usize,
    /// The chance of arriving on turn `t + 1`, for as many turns as there are states.
    arrivals: Vec<BigUint>,
    /// The sums of the `t + 1`-th powers of the eigenvalues, as many again.
    traces: Vec<BigUint>,
    /// The degree of `χ`. Eigenvalues of 0 are left out, as they only affect the first terms.
    order: usize,
    /// Whether a player can get stuck, which gives `S` the further eigenvalue 1.
    leaks: bool,
    /// The degree of `Q`.
    rival_order: usize,
}

impl Course {
    /// Each seat's chance of winning.
    pub(crate) fn wins(&self, players: usize, stop: &Stop) -> Result<Vec<BigRational>> {
        let series = Series::new(self, players, stop)?;
        let mut numerators = from_residues(series.bits() as u64, stop, |field| series.sum(field))?;
        let denominator = numerators.pop().unwrap_or_default();
        let nobody = denominator - numerators.iter().sum::<BigUint>();
        // A distribution cancels long fractions far faster than `BigRational` does.
        let winner = Distribution::weighted(numerators.into_iter().chain([nobody]).enumerate())?;
        Ok((0..players).map(|seat| winner.chance_of(&seat)).collect())
    }

    /// The traces of the matrix's powers, and the number of its eigenvalues that are not 0.
    fn spectrum(&self, stop: &Stop) -> Result<(Vec<BigUint>, usize)> {
        let states = self.rows.len();
        // No eigenvalue exceeds the denominator, so this holds a trace, and a coefficient of `χ`.
        let bits = states as u64 * (self.denominator.bits() + 1);
        let per_power = self.steps() as f64 + REDUCTION * states as f64;
        check_work((bits / PRIME_BITS + 1) as f64 * (states as f64).powi(2) * per_power)?;
        let mut traces = from_residues(bits, stop, |field| {
            let mut traces = self.traces(field);
            let coefficients = field.product_from_power_sums(&traces, &field.inverses(states));
            traces.extend(coefficients);
            Some(traces)
        })?;
        let coefficients = traces.split_off(states);
        let order = coefficients.iter().rposition(|c| !c.is_zero()).unwrap_or(0);
        Ok((traces, order))
    }

    fn traces(&self, field: Field) -> Vec<u64> {
        let reduce = |(next, weight): &(usize, BigUint)| (*next, field.reduce(weight));
        let rows = self
            .rows
            .iter()
            .map(|row| row.onwards.iter().map(reduce).collect());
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

impl<'a> Series<'a> {
    fn new(course: &'a Course, players: usize, stop: &Stop) -> Result<Self> {
        let (traces, order) = course.spectrum(stop)?;
        let leaks = course.rows.iter().any(|row| !row.gets_stuck.is_zero());
        // The number of ways to choose one eigenvalue for each rival, in any order.
        let roots = (order + usize::from(leaks)) as f64;
        let choices = (1..players).fold(1.0, |ways, i| ways * (roots + i as f64 - 1.0) / i as f64);
        let mut series = Self {
            denominator: &course.denominator,
            players,
            arrivals: Vec::new(),
            traces,
            order,
            leaks,
            rival_order: if order == 0 {
                0
            } else {
                choices.round() as usize
            },
        };
        let (states, long) = (course.rows.len() as f64, series.rival_order as f64);
        let sums = (long + states) * (players as f64).powi(2);
        let per_prime = long * long + REDUCTION * (2.0 * (long + states) * states + sums);
        let primes = series.bits() / PRIME_BITS as f64;
        check_work(primes * (per_prime + REDUCTION * primes * players as f64))?;
        let what = "digits in the fractions of a race";
        Error::check(what, (series.bits() * 0.302) as u64, MAX_DIGITS as u64)?;

        let mut weights = course.start(BigUint::one());
        for _ in &course.rows {
            let turn = course.turn(&weights);
            series.arrivals.push(turn.arrived);
            weights = turn.weights;
        }
        Ok(series)
    }

    /// The turns before the recurrences hold, whose terms are summed one by one.
    fn head(&self) -> usize {
        self.traces.len() - self.order
    }

    /// The resultant of `χ` and `Q`, times the course's denominator to this power, is a whole number
    /// that makes every seat's chance whole too. That is Cramer's rule for the product of the recurrences.
    fn exponent(&self) -> f64 {
        let pairs = self.order as f64 * self.rival_order as f64;
        self.players as f64 * (pairs + self.head() as f64 + 1.0)
    }

    /// A bound on the length of that number. Each factor `1 - λμ` of the resultant is at most 2.
    fn bits(&self) -> f64 {
        // The length of the 16th power gives the logarithm, rounded up to a sixteenth.
        let logarithm = self.denominator.pow(16).bits() as f64 / 16.0;
        self.exponent() * logarithm + self.order as f64 * self.rival_order as f64 + 1.0
    }

    /// Each seat's numerator and then the denominator, modulo a prime.
    fn sum(&self, field: Field) -> Option<Vec<u64>> {
        let denominator = Some(field.reduce(self.denominator)).filter(|&d| d != 0)?;
        let unit = field.inverse(denominator);
        let as_chances = |list: &[BigUint]| -> Vec<u64> {
            let mut scale = 1;
            let chance = |weight| {
                scale = field.times(scale, unit);
                field.times(field.reduce(weight), scale)
            };
            list.iter().map(chance).collect()
        };
        let (mut arrivals, traces) = (as_chances(&self.arrivals), as_chances(&self.traces));
        let inverses = field.inverses(self.rival_order.max(self.order).max(self.players));
        let recurrence = field.product_from_power_sums(&traces[..self.order], &inverses);
        field.extend(&mut arrivals, &recurrence, traces.len() + self.rival_order);

        let rivals = self.rival_denominator(field, traces, &recurrence, &inverses);
        let characteristic: Vec<u64> = recurrence.into_iter().rev().collect();
        let (inverse, resultant) = field.invert(&rivals, &characteristic)?;
        // Only the first terms of `u` go into `P`. So the sum is a finite one after all, in which
        // those terms have other weights than `v`: the weight of `u(t)` is `L(z^t · Q · Q⁻¹)`, with
        // `z^t · Q` cut off below the degree of `Q`.
        let (head, tail) = arrivals.split_at(self.head());
        let after = |list: &[u64], other: &[u64], t: usize| field.dot(list[t..].iter().zip(other));
        let divided: Vec<u64> = (0..self.rival_order)
            .map(|t| after(tail, &inverse, t))
            .collect();
        let tail_weights = (0..self.rival_order).map(|t| after(&divided, &rivals, t));
        let weights = head.iter().copied().chain(tail_weights);

        let (mut wins, mut going) = (vec![0; self.players], 1);
        for (weight, &arrives) in weights.zip(&arrivals) {
            let still_going = field.minus(going, arrives);
            for (seat, win) in (0..).zip(&mut wins) {
                let earlier = field.power(still_going, seat);
                let later = field.power(going, self.players as u64 - 1 - seat);
                *win = field.plus(*win, field.times(weight, field.times(earlier, later)));
            }
            going = still_going;
        }
        let scale = field.times(resultant, field.power(denominator, self.exponent() as u64));
        Some(
            wins.into_iter()
                .chain([1])
                .map(|chance| field.times(chance, scale))
                .collect(),
        )
    }

    /// `Q`, from the power sums of its roots. The `k`-th of those is the sum of all products of one
    /// `k`-th power of an eigenvalue for each rival, which Newton's identities give from the traces.
    fn rival_denominator(
        &self,
        field: Field,
        mut traces: Vec<u64>,
        recurrence: &[u64],
        inverses: &[u64],
    ) -> Vec<u64> {
        let rivals = self.players - 1;
        field.extend(&mut traces, recurrence, rivals * self.rival_order);
        let power_sum = |k: usize| {
            let trace = |i: usize| field.plus(traces[i * k - 1], self.leaks.into());
            let sums: Vec<u64> = (1..=rivals).map(trace).collect();
            field.series_from_power_sums(&sums, inverses)[rivals]
        };
        let sums: Vec<u64> = (1..=self.rival_order).map(power_sum).collect();
        field.product_from_power_sums(&sums, inverses)
    }
}

fn check_work(operations: f64) -> Result<()> {
    let what = "operations to find the chances of a race as fractions";
    Error::check(what, operations as u64, MAX_RACE_WORK)
}
