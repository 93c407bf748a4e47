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
use super::recurrence::{REDUCTION, Recurrence, check_work};
use crate::markov::limits::MAX_DIGITS;
use crate::markov::num_bigint::BigUint;
use crate::markov::{Control, Distribution};
use crate::{BigRational, Error, Result};

/// The series of one race.
struct Series<'a> {
    denominator: &'a BigUint,
    players: usize,
    states: usize,
    /// The chance of arriving on turn 1, 2, ..., `states`, each times the denominator to that power.
    arrivals: Vec<BigUint>,
    /// It gives `χ`. Eigenvalues of 0 are left out, as they only affect the first terms.
    recurrence: Recurrence,
    /// Whether a player can get stuck, which gives `S` the further eigenvalue 1.
    leaks: bool,
    /// The degree of `Q`.
    rival_order: usize,
}

impl Course {
    /// Each seat's chance of winning.
    pub(crate) fn wins(&self, players: usize, control: &Control) -> Result<Vec<BigRational>> {
        let series = Series::new(self, players, control)?;
        let mut numerators =
            from_residues(series.bits() as u64, control, |field| series.sum(field))?;
        let denominator = numerators.pop().unwrap_or_default();
        let nobody = denominator - numerators.iter().sum::<BigUint>();
        // A distribution cancels long fractions far faster than `BigRational` does.
        let winner = Distribution::weighted(numerators.into_iter().chain([nobody]).enumerate())?;
        Ok((0..players).map(|seat| winner.chance_of(&seat)).collect())
    }
}

impl<'a> Series<'a> {
    fn new(course: &'a Course, players: usize, control: &Control) -> Result<Self> {
        let recurrence = Recurrence::of(course, control)?;
        let leaks = course.rows.iter().any(|row| !row.gets_stuck.is_zero());
        // The number of ways to choose one eigenvalue for each rival, in any order.
        let (order, roots) = (recurrence.order(), recurrence.order() + usize::from(leaks));
        let choices = (1..players).fold(1.0, |ways, i| ways * (roots + i - 1) as f64 / i as f64);
        let mut series = Self {
            denominator: &course.denominator,
            players,
            states: course.rows.len(),
            arrivals: Vec::new(),
            recurrence,
            leaks,
            rival_order: if order == 0 {
                0
            } else {
                choices.round() as usize
            },
        };
        let (states, long, seats) = (
            series.states as f64,
            series.rival_order as f64,
            players as f64,
        );
        let reading = states * states * course.denominator.bits() as f64 / 32.0;
        let reductions =
            2.0 * (long + order as f64) * order as f64 + (long + states) * seats * seats;
        let primes = series.bits() / PRIME_BITS as f64;
        check_work(
            primes * (long * long + REDUCTION * (reading + reductions + primes * (seats + 2.0))),
        )?;
        let what = "digits in the fractions of a race";
        Error::check(what, (series.bits() * 0.302) as u64, MAX_DIGITS as u64)?;

        let mut weights = course.start(BigUint::one());
        for _ in &course.rows {
            control.check()?;
            let turn = course.turn(&weights);
            series.arrivals.push(turn.arrived);
            weights = turn.weights;
        }
        Ok(series)
    }

    /// The turns before the recurrences hold, whose terms are summed one by one.
    fn head(&self) -> usize {
        self.states - self.recurrence.order()
    }

    /// Numbers with their exponents. Their product with the resultant of `χ` and `Q` is a whole number,
    /// and a common denominator of all seats' chances.
    ///
    /// That is Cramer's rule for the Sylvester matrix of `χ` and `Q`, once both are made whole. The
    /// recurrence's scale does that for `χ`. For `Q` it is needed as often as one eigenvalue is a factor
    /// in its roots. The course's denominator makes the first terms of `u` and `v` whole.
    fn factors(&self) -> [(&BigUint, f64); 2] {
        let (order, long) = (self.recurrence.order() as f64, self.rival_order as f64);
        let (rivals, roots) = (
            self.players as f64 - 1.0,
            order + f64::from(u8::from(self.leaks)),
        );
        let uses_of_a_root = (rivals * long / roots.max(1.0)).round();
        [
            (&self.recurrence.scale, long + 1.0 + order * uses_of_a_root),
            (
                self.denominator,
                self.states as f64 + rivals * (self.head() as f64 + long),
            ),
        ]
    }

    /// A bound on the length of that denominator. Each factor `1 - λμ` of the resultant is at most 2.
    fn bits(&self) -> f64 {
        let factors = self
            .factors()
            .map(|(base, exponent)| base.bits() as f64 * exponent);
        factors[0] + factors[1] + self.recurrence.order() as f64 * self.rival_order as f64 + 1.0
    }

    /// Each seat's numerator and then the denominator, modulo a prime.
    fn sum(&self, field: Field) -> Option<Vec<u64>> {
        let unit = field.inverse(Some(field.reduce(self.denominator)).filter(|&d| d != 0)?);
        let recurrence = self.recurrence.modulo(field, unit);
        let arrivals = self.arrivals.iter().zip(field.powers(unit).skip(1));
        let mut arrivals: Vec<u64> = arrivals
            .map(|(weight, scale)| field.times(field.reduce(weight), scale))
            .collect();
        field.extend(&mut arrivals, &recurrence, self.states + self.rival_order);

        let rivals = self.rival_denominator(field, &recurrence);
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
        let (rivals, inverses) = (
            self.players - 1,
            field.inverses(self.rival_order.max(self.players)),
        );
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
