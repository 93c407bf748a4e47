//! Bounds on expected visits and stationary probabilities, from the transposed equations.

use crate::budget::Budget;
use crate::choices::Choices;
use crate::enclosure::{Enclosure, sharpen};
use crate::fixed::{Precision, Side, approximate};
use crate::integer::{BitTest, IBig, UBig, UnsignedAbs};
use crate::rows::{Row, Rows};
use crate::start::StartRow;
use crate::{Chain, Result, optimise};

/// How many steps floats take to find a likely state of each closed class.
const SCOUTING_STEPS: usize = 32;

impl<S> Chain<S> {
    pub(super) fn bounded_visits(
        &self,
        start: &StartRow,
        transient: &[usize],
        wanted: Precision,
    ) -> Result<Enclosure> {
        let flows = Flows::new(&self.rows, &[start.row()], transient)?;
        let mut budget = Budget::new(&self.context);
        sharpen(wanted, 3, None, |precision| {
            flows.visits(precision, &mut budget)
        })
    }

    /// The stationary probability of each state within its `closed` class.
    ///
    /// It is in proportion to the visits between two returns to one state of the class. Returns to a
    /// likely state are soon, and that keeps the equations well conditioned.
    pub(super) fn bounded_stationary(
        &self,
        closed: &[Vec<usize>],
        wanted: Precision,
    ) -> Result<Enclosure> {
        let mut budget = Budget::new(&self.context);
        let masses = self.rough_masses(&mut budget)?;
        let likeliest = |class: &Vec<usize>| {
            class
                .iter()
                .copied()
                .max_by(|&a, &b| masses[a].total_cmp(&masses[b]))
        };
        let homes: Vec<usize> = closed.iter().filter_map(likeliest).collect();
        let away = closed
            .iter()
            .zip(&homes)
            .flat_map(|(class, home)| class.iter().filter(move |&state| state != home));
        let departures: Vec<Row> = homes.iter().map(|&home| self.rows.row(home)).collect();
        let flows = Flows::new(&self.rows, &departures, &Vec::from_iter(away.copied()))?;
        sharpen(wanted, 3, None, |precision| {
            let mut bounds = flows.visits(precision, &mut budget)?;
            for (class, &home) in closed.iter().zip(&homes) {
                (bounds.lower[home], bounds.upper[home]) = (precision.one(), precision.one());
                let sum = |side: &[IBig]| {
                    class
                        .iter()
                        .map(|&state| &side[state])
                        .sum::<IBig>()
                        .unsigned_abs()
                };
                for (side, total) in [
                    (Side::Lower, sum(&bounds.upper)),
                    (Side::Upper, sum(&bounds.lower)),
                ] {
                    let shares = bounds.side(side);
                    for &state in class {
                        shares[state] = side.divide(&shares[state] << precision.bits, &total);
                    }
                }
            }
            bounds.clamp(Side::Upper);
            Ok(bounds)
        })
    }

    /// Where equal masses on all states drift to. Half of each stays, so that periods do no harm.
    fn rough_masses(&self, budget: &mut Budget) -> Result<Vec<f64>> {
        let chances = self
            .rows
            .tabulate(|weight, total| approximate(weight.as_ibig(), total, 0));
        let mut masses = vec![1.0; self.rows.len()];
        for _ in 0..SCOUTING_STEPS {
            budget.spend(self.rows.transitions() as u64)?;
            for (state, mass) in masses.clone().into_iter().enumerate() {
                chances
                    .row(state)
                    .for_each(|(next, chance)| masses[next] += mass * chance);
            }
        }
        Ok(masses)
    }
}

/// The transposed equations in the form that bounds need. A last state, whose flow is 1, feeds the
/// sources. All rows are scaled to totals of one length, so that a flow is about its state's visits.
struct Flows {
    inflows: Choices,
    unknown: Vec<bool>,
    totals: Vec<UBig>,
    /// The length of the totals in bits.
    bits: usize,
}

impl Flows {
    /// For the visits to the `unknown` states, when each of the `sources` sends out a mass of 1. No
    /// two of them may feed the same state.
    fn new(rows: &Rows, sources: &[Row], unknown: &[usize]) -> Result<Self> {
        let size = rows.len();
        let mut mask = vec![false; size + 1];
        unknown.iter().for_each(|&state| mask[state] = true);
        let bits = unknown
            .iter()
            .map(|&state| rows.row(state).total.bit_len())
            .fold(1, usize::max);
        let mut entries = vec![Vec::new(); size + 1];
        let mut totals = vec![UBig::ONE; size + 1];
        for &state in unknown {
            let row = rows.row(state);
            let shift = bits - row.total.bit_len();
            totals[state] = row.total << shift;
            row.entries()
                .filter(|&(next, _)| mask[next])
                .for_each(|(next, weight)| entries[next].push((state, weight << shift)));
        }
        let mut denominators = vec![UBig::ONE; size + 1];
        for source in sources {
            for (state, weight) in source.entries().filter(|&(state, _)| mask[state]) {
                entries[state]
                    .iter_mut()
                    .for_each(|(_, inflow)| *inflow *= source.total);
                entries[state].push((size, weight << bits));
                denominators[state] = source.total.clone();
            }
        }
        let mut inflows = Rows::default();
        for ((entries, total), denominator) in entries.into_iter().zip(&totals).zip(denominators) {
            inflows.push_over(entries, total * denominator)?;
        }
        Ok(Self {
            inflows: Choices::grouped(inflows, &vec![1; size + 1]),
            unknown: mask,
            totals,
            bits,
        })
    }

    fn visits(&self, precision: Precision, budget: &mut Budget) -> Result<Enclosure> {
        let mut bounds = optimise::flows(&self.inflows, &self.unknown, precision, budget)?;
        bounds.lower.pop();
        bounds.upper.pop();
        let unit = UBig::ONE << self.bits;
        for side in [Side::Lower, Side::Upper] {
            for (flow, total) in bounds.side(side).iter_mut().zip(&self.totals) {
                *flow = side.divide(&*flow * total, &unit);
            }
        }
        Ok(bounds)
    }
}
