//! What the graph of a decision process settles before any number is computed.
//!
//! An end component is a set of states in which some policy can stay for ever. Inside one the
//! equations have many solutions, so each question first takes out the states where staying is
//! the answer, and starts from a *proper* policy on the rest: one that is certain to leave them.

use std::collections::VecDeque;

use super::problem::{Problem, Role};
use crate::budget::Budget;
use crate::choices::Choices;
use crate::graph::{Graph, complement, members};
use crate::{Goal, Result};

pub(super) struct Analysis<'a> {
    choices: &'a Choices,
    /// For each state, the rows that can lead to it.
    sources: Graph,
    roles: Vec<Role>,
    /// The row of each state: proper on the unknown states, and final on the others.
    policy: Vec<u32>,
}

impl<'a> Analysis<'a> {
    fn new(choices: &'a Choices, target: &[bool], role: impl Fn(usize) -> Role) -> Self {
        Self {
            choices,
            sources: Graph::new(
                (0..choices.rows.len()).map(|row| choices.rows.columns_of(row..row + 1)),
            )
            .reversed(choices.states()),
            roles: roles(choices, target, role),
            policy: choices.first_rows(),
        }
    }

    /// For the probability of reaching `target`, which is 0 at any other state not left unknown.
    pub(super) fn for_reach(
        choices: &'a Choices,
        goal: Goal,
        target: &[bool],
        role: impl Fn(usize) -> Role,
    ) -> (Problem<'a>, Vec<u32>) {
        Self::new(choices, target, role).reach(goal, target)
    }

    /// The same, but first adds to `target` the states whose probability is 1.
    pub(super) fn for_uncertain_reach(
        choices: &'a Choices,
        goal: Goal,
        target: &mut Vec<bool>,
        budget: &mut Budget,
    ) -> Result<(Problem<'a>, Vec<u32>)> {
        let mut analysis = Self::new(choices, target, |_| Role::Linked);
        // These are the states in which the opposite goal for a reward has a finite value.
        *target = analysis.finite(goal.opponent(), target, budget)?;
        let sure_policy = std::mem::replace(&mut analysis.policy, choices.first_rows());
        analysis.roles = roles(choices, target, |_| Role::Linked);
        let (problem, mut policy) = analysis.reach(goal, target);
        for state in members(target) {
            policy[state] = sure_policy[state];
        }
        Ok((problem, policy))
    }

    /// For a reward on the way to `target`, which is infinite at any other state not left unknown.
    pub(super) fn for_reward(
        choices: &'a Choices,
        goal: Goal,
        target: &[bool],
        budget: &mut Budget,
    ) -> Result<(Problem<'a>, Vec<u32>)> {
        let mut analysis = Self::new(choices, target, |_| Role::Linked);
        let finite = analysis.finite(goal, target, budget)?;
        Ok(analysis.finish(goal, &finite, target))
    }

    fn reach(mut self, goal: Goal, target: &[bool]) -> (Problem<'a>, Vec<u32>) {
        let hopeful = match goal {
            Goal::Max => self.attract(target.to_vec()),
            Goal::Min => complement(&self.confine(complement(target), target)),
        };
        self.finish(goal, &hopeful, target)
    }

    /// The states with a finite reward on the way to `target`, which are among them.
    fn finite(&mut self, goal: Goal, target: &[bool], budget: &mut Budget) -> Result<Vec<bool>> {
        match goal {
            Goal::Min => self.can_be_certain(target, budget),
            Goal::Max => {
                let trapped = self.confine(complement(target), target);
                Ok(complement(&self.attract(trapped)))
            }
        }
    }

    /// The unknown states of a problem about rewards whose value is 0, because play from them takes
    /// only `free` rows. A minimiser also gets the row that keeps it so.
    pub(super) fn free_states(
        problem: &Problem<'a>,
        goal: Goal,
        target: &[bool],
        free: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Vec<(usize, Option<u32>)>> {
        let role = |row: usize| match (free(row), goal) {
            (true, _) => problem.roles[row],
            (false, Goal::Min) => Role::Barred,
            (false, Goal::Max) => Role::Exit,
        };
        let mut analysis = Self::new(problem.choices, target, role);
        let is_free = match goal {
            Goal::Min => analysis.can_be_certain(target, budget)?,
            Goal::Max => complement(&analysis.attract(vec![false; target.len()])),
        };
        let states = members(&is_free)
            .into_iter()
            .filter(|&state| problem.unknown[state]);
        let row = |state: usize| (goal == Goal::Min).then_some(analysis.policy[state]);
        Ok(states.map(|state| (state, row(state))).collect())
    }

    /// The problem of the `open` states outside the `target`, and the policy to start from.
    fn finish(self, goal: Goal, open: &[bool], target: &[bool]) -> (Problem<'a>, Vec<u32>) {
        let problem = Problem {
            choices: self.choices,
            goals: vec![goal; target.len()],
            roles: self.roles,
            unknown: open
                .iter()
                .zip(target)
                .map(|(&open, &ends)| open && !ends)
                .collect(),
            endless: None,
            leader: goal,
        };
        (problem, self.policy)
    }

    /// The states from which some policy is certain to reach `target`. Riskier rows are barred.
    fn can_be_certain(&mut self, target: &[bool], budget: &mut Budget) -> Result<Vec<bool>> {
        let mut safe = vec![true; target.len()];
        loop {
            budget.spend(30 * self.choices.rows.transitions() as u64)?;
            let reaching = self.attract(target.to_vec());
            if reaching == safe {
                return Ok(safe);
            }
            safe = self.confine(reaching, target);
            for lost in (0..safe.len()).filter(|&state| !safe[state]) {
                self.sources
                    .successors(lost)
                    .for_each(|row| self.roles[row] = Role::Barred);
            }
        }
    }

    /// Adds the states that can get to `set` or to an exit, and points their policy that way.
    fn attract(&mut self, mut set: Vec<bool>) -> Vec<bool> {
        let mut pending = VecDeque::from(members(&set));
        let mut offer = |row: usize, role: Role, pending: &mut VecDeque<usize>| {
            let state = self.choices.owners[row] as usize;
            if self.roles[row] == role && !set[state] {
                (set[state], self.policy[state]) = (true, row as u32);
                pending.push_back(state);
            }
        };
        (0..self.roles.len()).for_each(|row| offer(row, Role::Exit, &mut pending));
        while let Some(state) = pending.pop_front() {
            self.sources
                .successors(state)
                .for_each(|row| offer(row, Role::Linked, &mut pending));
        }
        set
    }

    /// The largest part of `set` that some policy never leaves, short of stopping on `target`.
    /// Points the policy so that it stays.
    fn confine(&mut self, mut set: Vec<bool>, target: &[bool]) -> Vec<bool> {
        let choices = self.choices;
        let mut stays: Vec<bool> = self
            .roles
            .iter()
            .map(|&role| role == Role::Linked)
            .collect();
        let count = |state| choices.of(state).filter(|&row| stays[row]).count();
        let mut ways: Vec<usize> = (0..set.len()).map(count).collect();
        (0..set.len()).for_each(|state| set[state] &= ways[state] > 0 || target[state]);
        let mut pending = members(&complement(&set));
        while let Some(outside) = pending.pop() {
            for row in self.sources.successors(outside) {
                let state = choices.owners[row] as usize;
                if std::mem::take(&mut stays[row]) {
                    ways[state] -= 1;
                    if ways[state] == 0 && std::mem::take(&mut set[state]) {
                        pending.push(state);
                    }
                }
            }
        }
        for state in members(&set) {
            if let Some(row) = choices.of(state).find(|&row| stays[row]) {
                self.policy[state] = row as u32;
            }
        }
        set
    }
}

/// The `role` of each row, except that those of the `target` are barred.
fn roles(choices: &Choices, target: &[bool], role: impl Fn(usize) -> Role) -> Vec<Role> {
    let rows = choices.owners.iter().enumerate();
    rows.map(|(row, &owner)| {
        if target[owner as usize] {
            Role::Barred
        } else {
            role(row)
        }
    })
    .collect()
}
