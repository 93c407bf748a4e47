//! Exact policy iteration, one strongly connected component at a time. With two players it is
//! Hoffman and Karp's strategy iteration: the leader changes only once the other has replied best.
//!
//! An action is replaced only by a strictly better one. That never closes a new cycle, so a policy
//! that avoids forbidden endless play goes on avoiding it. It also never finds a cycle that is worth
//! staying in, which is the job of [`Optimiser::stay`].

use std::cell::LazyCell;

use super::component::{Component, Way};
use super::problem::{Components, Constants, Problem};
use super::proof::{Attempt, Prover};
use crate::budget::{Budget, OVERHEAD, words};
use crate::fixed::{Precision, Side};
use crate::fraction::Fraction;
use crate::integer::IBig;
use crate::limits::MAX_BOUND_DIGITS;
use crate::rows::Row;
use crate::solver::{Equation, Solver};
use crate::{Goal, Result};

/// In a component of fewer states, exact rounds cost less than a guess in floats.
const GUESS_FROM: usize = 24;

/// The margin of a guess, as a power of two: just clear of the rounding.
const GUESS_MARGIN: usize = 16;

/// What the values are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// They are the answer, so it pays to guess the policy in floats, and to cancel on the way.
    Answer,
    /// They last for one turn, or are rounded at once.
    Passing,
}

pub(super) struct Optimiser<'a> {
    problem: &'a Problem<'a>,
    components: &'a Components,
    purpose: Purpose,
    /// The row of each state. It must start by avoiding forbidden endless play.
    pub(super) policy: Vec<u32>,
    /// For each row, whether it was among the best of its state when they were last compared.
    optimal: Vec<bool>,
    solver: Solver,
    /// Room for the guessed values.
    guesses: Vec<IBig>,
}

impl<'a> Optimiser<'a> {
    pub(super) fn new(
        problem: &'a Problem<'a>,
        components: &'a Components,
        policy: Vec<u32>,
        purpose: Purpose,
    ) -> Self {
        Self {
            problem,
            components,
            purpose,
            optimal: vec![false; problem.roles.len()],
            solver: Solver::nested(policy.len()),
            guesses: Vec::new(),
            policy,
        }
    }

    /// Sets the optimal `values` at the unknown states, and a policy that achieves them.
    pub(super) fn run(
        &mut self,
        constants: Constants,
        values: &mut [Fraction],
        budget: &mut Budget,
    ) -> Result<()> {
        for index in 0..self.components.len() {
            budget.advance(
                "states solved",
                self.components.states_before(index),
                values.len(),
            );
            let state = self.components.members.list(index)[0] as usize;
            if self.components.cyclic[index] {
                self.iterate(index, constants, values, budget)?;
            } else if self.problem.unknown[state] {
                let (row, mut value) = self.best(state, constants, values, budget)?;
                if self.purpose == Purpose::Answer {
                    value = value.trimmed(self.problem.choices.rows.row(row).total);
                    budget.hold(1, value.bits())?;
                }
                (self.policy[state], values[state]) = (row as u32, value);
            }
        }
        Ok(())
    }

    /// [`run`](Self::run) for one component that has a cycle.
    pub(super) fn iterate(
        &mut self,
        index: usize,
        constants: Constants,
        values: &mut [Fraction],
        budget: &mut Budget,
    ) -> Result<()> {
        let (problem, components) = (self.problem, self.components);
        let states: Vec<usize> = components.members.successors(index).collect();
        let component = LazyCell::new(|| Component::new(problem, components, index));
        if self.purpose == Purpose::Answer && states.len() >= GUESS_FROM {
            self.guess(&component, constants, values, budget)?;
        }
        let held = budget.held();
        'rounds: loop {
            budget.release_to(held);
            let circling = match problem.endless {
                Some(_) => self.circling(&component, budget)?,
                None => Vec::new(),
            };
            self.evaluate(&states, &circling, constants, values, budget)?;
            let (mut improvements, mut all_first) = (Vec::new(), true);
            for &state in &states {
                let current = self.policy[state] as usize;
                if problem.choices.of(state).len() == 1 {
                    self.optimal[current] = true;
                    continue;
                }
                let (row, _) = self.best(state, constants, values, budget)?;
                all_first &= row == current;
                if !self.optimal[current] {
                    improvements.push((state, row));
                }
            }
            for player in [problem.leader.opponent(), problem.leader] {
                let own = |&(state, _): &(usize, usize)| problem.goals[state] == player;
                let mut switches: Vec<_> = improvements.iter().copied().filter(own).collect();
                if let Some(endless) = problem.endless.as_ref().filter(|_| switches.is_empty()) {
                    switches = self.stay(&component, player, endless, values);
                }
                if !switches.is_empty() {
                    switches
                        .into_iter()
                        .for_each(|(state, row)| self.policy[state] = row as u32);
                    continue 'rounds;
                }
            }
            if !all_first || problem.endless.is_some() {
                for player in component.players() {
                    self.break_ties(&component, player, values);
                }
            }
            return Ok(());
        }
    }

    /// Starts from the policy that floats find, which usually leaves one exact round to confirm it.
    ///
    /// Two actions can differ by an amount that shrinks exponentially with the distance to whatever
    /// tells them apart, such as the wall of a grid. So deeper components get more digits.
    fn guess(
        &mut self,
        component: &Component,
        constants: Constants,
        values: &[Fraction],
        budget: &mut Budget,
    ) -> Result<()> {
        let players = component.players();
        if players.is_empty() {
            return Ok(());
        }
        let digits = (component.ways_out(|_| true).depth / 2).min(component.len().isqrt());
        let precision = Precision::new(digits.min(MAX_BOUND_DIGITS))?;
        self.guesses.resize(values.len(), IBig::ZERO);
        for exit in component.exits() {
            self.guesses[exit] = precision.round(&values[exit], Side::Lower);
        }
        let prover = Prover::new(component, constants, precision, budget)?;
        for (index, player) in players.into_iter().enumerate() {
            let attempt = Attempt::new(player.guarantee(), GUESS_MARGIN, index == 0);
            if !prover.prove(attempt, &mut self.guesses, &mut self.policy, budget)? {
                break;
            }
        }
        Ok(())
    }

    fn is_chosen(&self, component: &Component, row: usize) -> bool {
        self.policy[component.states[component.owner(row)]] as usize == component.rows[row]
    }

    /// For each state of the component, whether the policy comes back to it for ever.
    fn circling(&self, component: &Component, budget: &mut Budget) -> Result<Vec<bool>> {
        let closed = component.end_components(|row| self.is_chosen(component, row), budget)?;
        let circles = |state| component.rows_of(state).any(|row| closed.inside[row]);
        Ok((0..component.len()).map(circles).collect())
    }

    /// Sets the values of a component's `states` under the policy.
    fn evaluate(
        &mut self,
        states: &[usize],
        circling: &[bool],
        constants: Constants,
        values: &mut [Fraction],
        budget: &mut Budget,
    ) -> Result<()> {
        let (problem, components, policy) = (self.problem, self.components, &self.policy);
        let equation = |state: usize| {
            let number = (components.places[state] - components.places[states[0]]) as usize;
            match (&problem.endless, policy[state] as usize) {
                (Some(endless), _) if circling[number] => Equation {
                    constant: endless.clone(),
                    row: Row::empty(),
                },
                (_, index) => Equation {
                    constant: constants(index),
                    row: problem.row(index),
                },
            }
        };
        self.solver.solve(states, &equation, values, budget)
    }

    /// The first of the best rows of an unknown state, and its value. Marks the best as optimal.
    fn best(
        &mut self,
        state: usize,
        constants: Constants,
        values: &[Fraction],
        budget: &mut Budget,
    ) -> Result<(usize, Fraction)> {
        let problem = self.problem;
        let mut best: Option<(usize, Fraction)> = None;
        for index in problem.options(state) {
            let row = problem.row(index);
            let value = row.mean(values).plus(&constants(index));
            budget.spend((row.len() as u64 + 1) * (OVERHEAD + 4 * words(value.bits())))?;
            let order = best.as_ref().map(|(_, best)| value.compare(best));
            self.optimal[index] = order.is_none_or(|order| order.is_eq());
            if order.is_none_or(|order| order == problem.goals[state].better()) {
                self.optimal[best.map_or(index, |(first, _)| first)..index].fill(false);
                (self.optimal[index], best) = (true, Some((index, value)));
            }
        }
        Ok(best.expect("an unknown state has a row that is not barred"))
    }

    /// The switches by which `player` keeps play for ever among states that are worth less to them
    /// than endless play. The opponent can leave those only by an action that is not optimal.
    fn stay(
        &self,
        component: &Component,
        player: Goal,
        endless: &Fraction,
        values: &[Fraction],
    ) -> Vec<(usize, usize)> {
        let opposes = |state| component.goal(state) != player;
        let usable =
            |row: usize| match opposes(component.owner(row)) && player != self.problem.leader {
                true => self.is_chosen(component, row),
                false => self.optimal[component.rows[row]],
            };
        let content = |&state: &usize| endless.compare(&values[state]) != player.better();
        let content = component.states.iter().map(content).collect();
        let escape = component.attract(opposes, |row| component.way_out(row, usable(row)), content);
        let trapped = (0..component.len()).filter(|&state| !escape.set[state] && !opposes(state));
        trapped
            .filter_map(|state| {
                component
                    .rows_of(state)
                    .find(|&row| escape.ways[row] == Way::Open)
            })
            .filter(|&row| !self.is_chosen(component, row))
            .map(|row| (component.states[component.owner(row)], component.rows[row]))
            .collect()
    }

    /// Gives `player` the first optimal row of each state, unless play could then circle for ever
    /// to their loss. There it takes an optimal row that makes progress.
    fn break_ties(&mut self, component: &Component, player: Goal, values: &[Fraction]) {
        let picks = |state| component.goal(state) == player;
        let optimal = |row: usize| self.optimal[component.rows[row]];
        let first = |state| component.rows_of(state).find(|&row| optimal(row));
        let firsts: Vec<Option<usize>> = (0..component.len()).map(first).collect();
        let content = |&state: &usize| {
            let endless = self.problem.endless.as_ref();
            endless.is_some_and(|endless| values[state].compare(endless) != player.better())
        };
        let preferred = |row: usize| match component.owner(row) {
            state if picks(state) => firsts[state] == Some(row),
            _ => optimal(row),
        };
        let content = component.states.iter().map(content).collect();
        let easy = component.attract(picks, |row| component.way_out(row, preferred(row)), content);
        let rest = component.attract(picks, |row| component.way_out(row, optimal(row)), easy.set);
        for state in (0..component.len()).filter(|&state| picks(state)) {
            if let Some(row) = rest.via[state].or(firsts[state]) {
                self.policy[component.states[state]] = component.rows[row] as u32;
            }
        }
    }
}
