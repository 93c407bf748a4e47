//! Solves `x = constant + P x` exactly, one strongly connected component at a time.
//!
//! ```text
//! component ─┬─ one state ──── substitution
//!            └─ block ─ method ─┬─ gauss: Bareiss elimination, for a few unknowns
//!                               └─ dixon ─┬─ factors:     LU modulo a prime p (elimination, dense)
//!                                         ├─ lifting:     the solution's digits in base p
//!                                         └─ reconstruct: the fraction that has those digits
//! ```
//!
//! Take `3 x = 1`, with p = 7. The inverse of 3 modulo 7 is 5, which is the first digit of `x`. That
//! leaves the residual (1 - 3 · 5) / 7 = -2, whose digit is 5 · -2 = 4 modulo 7. So `x` is
//! 5 + 4 · 7 = 33 modulo 49, and 1/3 is the one short fraction of which that is true.

mod block;
mod dense;
mod dixon;
mod dot;
mod factors;
mod gauss;
mod lifting;
mod method;
mod prime;
mod radix;
mod reconstruct;
mod residual;

use self::block::Block;
use self::method::BlockSolver;
use crate::Result;
use crate::budget::{Budget, OVERHEAD, words};
use crate::fraction::Fraction;
use crate::graph::Graph;
use crate::integer::UBig;
use crate::rows::Row;

/// The value of one state: `constant` plus the mean of the values under `row`.
#[derive(Debug, Clone)]
pub(crate) struct Equation<'a> {
    pub(crate) constant: Fraction,
    pub(crate) row: Row<'a>,
}

impl Equation<'_> {
    /// The right-hand side times the row's total, without the states that are `left_out`.
    fn scaled_sum(&self, values: &[Fraction], left_out: impl Fn(usize) -> bool + Copy) -> Fraction {
        let known = self
            .row
            .entries()
            .filter(move |&(state, _)| !left_out(state));
        let terms = known.map(|(state, weight)| (weight, &values[state]));
        Fraction::sum(terms.chain([(self.row.total, &self.constant)]))
    }

    /// The weight of the steps that leave `state`. It multiplies the state's own value once the
    /// step to itself has been moved to the left-hand side.
    fn diagonal(&self, state: usize) -> UBig {
        self.row.total - self.row.weight(state).unwrap_or(&UBig::ZERO)
    }
}

/// Gives the states of one component the indices 0, 1, 2, ... The table is as large as the model,
/// so it is made once and only the entries in use are set and cleared.
#[derive(Debug)]
struct Numbering(Vec<u32>);

impl Numbering {
    const OUTSIDE: u32 = u32::MAX;

    fn new(states: usize) -> Self {
        Self(vec![Self::OUTSIDE; states])
    }

    fn with<T>(&mut self, states: &[usize], f: impl FnOnce(&Self) -> T) -> T {
        for (number, &state) in states.iter().enumerate() {
            self.0[state] = number as u32;
        }
        let result = f(self);
        states
            .iter()
            .for_each(|&state| self.0[state] = Self::OUTSIDE);
        result
    }

    fn get(&self, state: usize) -> Option<usize> {
        (self.0[state] != Self::OUTSIDE).then_some(self.0[state] as usize)
    }
}

#[derive(Debug)]
pub(crate) struct Solver {
    numbering: Numbering,
    blocks: BlockSolver,
    /// Whether its progress is that of the whole question.
    reports: bool,
}

impl Solver {
    pub(crate) fn new(states: usize) -> Self {
        Self {
            numbering: Numbering::new(states),
            blocks: BlockSolver::default(),
            reports: true,
        }
    }

    /// A solver for one round of a larger question.
    pub(crate) fn nested(states: usize) -> Self {
        Self {
            reports: false,
            ..Self::new(states)
        }
    }

    /// Sets `values` at the `unknown` states, reading it at all others.
    ///
    /// From each unknown state there must be a way out of the unknown states. The matrix is then a
    /// non-singular M-matrix, so elimination can take the diagonal pivots in any order.
    pub(crate) fn solve<'a>(
        &mut self,
        unknown: &[usize],
        equation: &dyn Fn(usize) -> Equation<'a>,
        values: &mut [Fraction],
        budget: &mut Budget,
    ) -> Result<()> {
        let equations: Vec<_> = unknown.iter().map(|&state| equation(state)).collect();
        let components = self.numbering.with(unknown, |numbering| {
            let inside = |e: &Equation<'a>| e.row.columns().filter_map(|s| numbering.get(s));
            Graph::new(equations.iter().map(inside)).components()
        });
        let (mut members, mut done) = (Vec::new(), 0);
        for component in 0..components.len() {
            done += members.len();
            if self.reports {
                budget.advance("states solved", done, unknown.len());
            }
            members.clear();
            members.extend(
                components
                    .successors(component)
                    .map(|i| (unknown[i], &equations[i])),
            );
            match members[..] {
                [(state, equation)] => {
                    values[state] = Self::single(state, equation, values, budget)?
                }
                _ => self.block(&members, values, budget)?,
            }
        }
        Ok(())
    }

    fn single(
        state: usize,
        equation: &Equation,
        values: &[Fraction],
        budget: &mut Budget,
    ) -> Result<Fraction> {
        let Equation { constant, row } = equation;
        if constant.is_zero() && row.len() == 1 && row.weight(state).is_none() {
            return Ok(row.mean(values));
        }
        let diagonal = equation.diagonal(state);
        let sum = equation.scaled_sum(values, |other| other == state);
        let value = sum.over(&diagonal).trimmed(&diagonal);
        budget.spend(row.len() as u64 * (OVERHEAD + 4 * words(value.bits())))?;
        budget.hold(1, value.bits())?;
        Ok(value)
    }

    fn block(
        &mut self,
        members: &[(usize, &Equation)],
        values: &mut [Fraction],
        budget: &mut Budget,
    ) -> Result<()> {
        let states: Vec<usize> = members.iter().map(|&(state, _)| state).collect();
        let mut block = Block::default();
        let mut constants = Vec::with_capacity(members.len());
        self.numbering.with(&states, |numbering| {
            for &(state, equation) in members {
                let others = equation.row.entries().filter(|&(other, _)| other != state);
                let inside =
                    others.filter_map(|(s, weight)| Some((numbering.get(s)?, weight.clone())));
                block
                    .rows
                    .push_over(inside.collect(), equation.diagonal(state))?;
                constants.push(equation.scaled_sum(values, |s| numbering.get(s).is_some()));
            }
            Result::<()>::Ok(())
        })?;
        let (constants, scale) = Fraction::align(&constants)?;
        let solution = self.blocks.solve(block, &constants, budget)?;
        let denominator = scale.times(&solution.denominator);
        for (state, numerator) in states.into_iter().zip(solution.numerators) {
            values[state] = Fraction::new(numerator, denominator.clone()).trimmed(&UBig::ONE);
            budget.hold(1, values[state].bits())?;
        }
        Ok(())
    }
}
