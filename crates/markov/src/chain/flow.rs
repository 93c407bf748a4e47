//! Questions about where the probability flows to, which solve the transposed equations.
//!
//! The unknown of a state is its mass divided by its row's total, so all weights stay whole.

use super::hitting::Hitting;
use crate::budget::Budget;
use crate::context::Context;
use crate::fraction::Fraction;
use crate::fraction::all_lowest_terms;
use crate::graph::{Graph, members};
use crate::integer::UnsignedAbs;
use crate::rows::{Row, Rows};
use crate::solver::{Equation, Solver};
use crate::start::StartRow;
use crate::states::mask;
use crate::{BigRational, Chain, Distribution, Expectation, Result, Start, State, Values};

impl<S: State> Chain<S> {
    /// The stationary distribution of each closed class, in the order of [`classes`](Self::classes).
    ///
    /// Every stationary distribution of the chain is a mixture of these.
    pub fn stationary(&self) -> Result<Vec<Distribution<S>>> {
        let closed = self.partition().closed();
        let mut flows = vec![Fraction::zero(); self.rows.len()];
        closed
            .iter()
            .for_each(|class| flows[class[0]] = Fraction::one());
        let unknown: Vec<usize> = closed
            .iter()
            .flat_map(|class| &class[1..])
            .copied()
            .collect();
        balance(
            &self.rows.transposed()?,
            &unknown,
            &|_| Fraction::zero(),
            &mut flows,
            &self.context,
        )?;

        let distribution = |class: &Vec<usize>| {
            let own: Vec<_> = class.iter().map(|&state| flows[state].clone()).collect();
            let masses = class
                .iter()
                .zip(Fraction::align(&own)?.0)
                .map(|(&state, flow)| {
                    let mass = flow.unsigned_abs() * self.rows.row(state).total;
                    (self.states[state].clone(), mass)
                });
            Ok(Distribution::from_weights(masses)?)
        };
        closed.iter().map(distribution).collect()
    }

    /// The mean number of visits to each state, the start included. For one start, this is its row
    /// of the fundamental matrix.
    ///
    /// It is infinite in each closed class that can be reached.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain.
    #[doc(alias = "fundamental_matrix", alias = "occupancy")]
    pub fn visits(&self, start: &impl Start<S>) -> Result<Values<'_, S, Expectation>> {
        self.exact().visits(start)
    }

    /// The states of the target that can be the first one reached from `from`, with their chances.
    ///
    /// These sum to the chance of reaching the target at all.
    ///
    /// # Errors
    ///
    /// If `from` is not a state of the chain.
    pub fn first_hit(
        &self,
        from: &S,
        target: impl FnMut(&S) -> bool,
    ) -> Result<Vec<(&S, BigRational)>> {
        let (from, target) = (self.index(from)?, mask(&self.states, target));
        if target[from] {
            return Ok(vec![(&self.states[from], crate::ratio(1, 1))]);
        }
        let ends = members(&target);
        let on_the_way = Hitting::new(&self.rows, target).on_the_way();
        let inflows = self.rows.transposed()?;
        let mut flows = vec![Fraction::zero(); self.rows.len()];
        let source = |state| Fraction::indicator(state == from);
        balance(&inflows, &on_the_way, &source, &mut flows, &self.context)?;

        let arrivals = ends
            .into_iter()
            .map(|end| (end, inflows.row(end).weighted_sum(&flows)));
        let arrivals: Vec<_> = arrivals.filter(|(_, chance)| !chance.is_zero()).collect();
        let chances = all_lowest_terms(arrivals.iter().map(|(_, chance)| chance));
        Ok(arrivals
            .iter()
            .map(|&(end, _)| &self.states[end])
            .zip(chances)
            .collect())
    }
}

impl<S> Chain<S> {
    /// The transient states that `start` can reach, and for each state whether its visits are finite.
    pub(super) fn transient_states(&self, start: &StartRow) -> (Vec<usize>, Vec<bool>) {
        let size = self.rows.len();
        let reached = Graph::new(self.rows.iter().map(Row::columns)).closure(&start.mask(size));
        let mut finite = vec![true; size];
        for state in self.partition().closed().into_iter().flatten() {
            finite[state] = !reached[state];
        }
        (
            (0..size).filter(|&s| reached[s] && finite[s]).collect(),
            finite,
        )
    }

    pub(super) fn exact_visits(
        &self,
        start: &StartRow,
        transient: &[usize],
    ) -> Result<Vec<Fraction>> {
        let mut flows = vec![Fraction::zero(); self.rows.len()];
        let (inflows, source) = (self.rows.transposed()?, |state| start.chance(state));
        balance(&inflows, transient, &source, &mut flows, &self.context)?;
        let mass = |(flow, row): (&Fraction, Row)| Fraction::sum([(row.total, flow)].into_iter());
        Ok(flows.iter().zip(self.rows.iter()).map(mass).collect())
    }
}

/// Makes the flow out of each unknown state equal the flow into it, plus what starts there.
fn balance(
    inflows: &Rows,
    unknown: &[usize],
    source: &dyn Fn(usize) -> Fraction,
    flows: &mut [Fraction],
    context: &Context,
) -> Result<()> {
    let equation = |state| {
        let row = inflows.row(state);
        let constant = source(state).over(row.total);
        Equation { constant, row }
    };
    Solver::new(flows.len()).solve(unknown, &equation, flows, &mut Budget::new(context))
}
