//! Exact policy iteration, one strongly connected component at a time.
//!
//! An action is replaced only by a strictly better one. With rewards that are not negative, that
//! keeps a proper policy proper, so every system that is solved has one solution.

use std::cmp::Ordering;

use super::Goal;
use super::analysis::{Analysis, Role};
use crate::Result;
use crate::budget::{Budget, OVERHEAD, words};
use crate::fraction::Fraction;
use crate::graph::{Graph, complement};
use crate::rows::Row;
use crate::solver::{Equation, Solver};

/// For a linked row, what taking it adds; for an exit, its whole value.
pub(super) type Constants<'a> = &'a dyn Fn(usize) -> Fraction;

pub(super) struct Optimiser<'a> {
    pub(super) analysis: Analysis<'a>,
    better: Ordering,
    components: Graph,
    /// For each component, whether it holds a cycle.
    cyclic: Vec<bool>,
    solver: Solver,
    /// Whether to cancel as it goes, which does not pay for values that last one turn.
    trim: bool,
}

impl<'a> Optimiser<'a> {
    pub(super) fn new(analysis: Analysis<'a>, goal: Goal, trim: bool) -> Self {
        let Analysis {
            choices,
            roles,
            unknown,
            ..
        } = &analysis;
        let graph = Graph::new((0..unknown.len()).map(|state| {
            let rows = choices
                .of(state)
                .filter(move |&row| unknown[state] && roles[row] == Role::Linked);
            rows.flat_map(|row| choices.rows.row(row).columns())
        }));
        let components = graph.components();
        let cyclic = |index| graph.has_cycle(&components, index);
        Self {
            better: if goal == Goal::Max {
                Ordering::Greater
            } else {
                Ordering::Less
            },
            cyclic: (0..components.len()).map(cyclic).collect(),
            components,
            solver: Solver::new(unknown.len()),
            trim,
            analysis,
        }
    }

    /// Sets the optimal `values` at the unknown states, and a policy that achieves them.
    pub(super) fn run(
        &mut self,
        constants: Constants,
        values: &mut [Fraction],
        budget: &mut Budget,
    ) -> Result<()> {
        let mut firsts = self.analysis.policy.clone();
        let mut states = Vec::new();
        for component in 0..self.components.len() {
            states.clear();
            states.extend(self.components.successors(component));
            let state = states[0];
            if self.cyclic[component] {
                self.iterate(&states, constants, values, &mut firsts, budget)?;
            } else if self.analysis.unknown[state] {
                let (row, mut value) = self.best(state, constants, values, budget)?;
                if self.trim {
                    value = value.trimmed(self.analysis.choices.rows.row(row as usize).total);
                    budget.hold(1, value.bits())?;
                }
                (self.analysis.policy[state], firsts[state], values[state]) = (row, row, value);
            }
        }
        self.prefer(&firsts);
        Ok(())
    }

    fn iterate(
        &mut self,
        states: &[usize],
        constants: Constants,
        values: &mut [Fraction],
        firsts: &mut [u32],
        budget: &mut Budget,
    ) -> Result<()> {
        let held = budget.held();
        loop {
            let analysis = &self.analysis;
            let chosen =
                |state: usize| equation(analysis, analysis.policy[state] as usize, constants);
            self.solver.solve(states, &chosen, values, budget)?;
            let mut improved = false;
            for &state in states {
                if self.analysis.choices.of(state).len() == 1 {
                    continue;
                }
                let (row, value) = self.best(state, constants, values, budget)?;
                firsts[state] = row;
                if row != self.analysis.policy[state]
                    && value.compare(&values[state]) == self.better
                {
                    (self.analysis.policy[state], improved) = (row, true);
                }
            }
            if !improved {
                return Ok(());
            }
            budget.release_to(held);
        }
    }

    /// The first of the best rows of an unknown state, and its value.
    fn best(
        &self,
        state: usize,
        constants: Constants,
        values: &[Fraction],
        budget: &mut Budget,
    ) -> Result<(u32, Fraction)> {
        let mut best: Option<(u32, Fraction)> = None;
        for index in self.analysis.choices.of(state) {
            if self.analysis.roles[index] == Role::Barred {
                continue;
            }
            let Equation { constant, row } = equation(&self.analysis, index, constants);
            let value = row.mean(values).plus(&constant);
            budget.spend((row.len() as u64 + 1) * (OVERHEAD + 4 * words(value.bits())))?;
            if best
                .as_ref()
                .is_none_or(|(_, best)| value.compare(best) == self.better)
            {
                best = Some((index as u32, value));
            }
        }
        Ok(best.expect("an unknown state has a row that is not barred"))
    }

    /// Breaks ties in favour of `firsts`, the first optimal row of each state, except where
    /// following those would circle for ever.
    fn prefer(&mut self, firsts: &[u32]) {
        if firsts != self.analysis.policy {
            let analysis = &self.analysis;
            let is_first =
                |row: usize| firsts[analysis.choices.owners[row] as usize] as usize == row;
            let mut policy = analysis.policy.clone();
            analysis.attract_by(complement(&analysis.unknown), is_first, &mut policy);
            self.analysis.policy = policy;
        }
    }
}

fn equation<'a>(analysis: &Analysis<'a>, index: usize, constants: Constants) -> Equation<'a> {
    let row = match analysis.roles[index] {
        Role::Exit => Row::empty(),
        _ => analysis.choices.rows.row(index),
    };
    Equation {
        constant: constants(index),
        row,
    }
}
