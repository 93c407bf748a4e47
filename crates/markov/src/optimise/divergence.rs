//! Finds the states of a game whose payoff is infinite, because play goes round a cycle of rewards
//! for ever.
//!
//! The player against whom those rewards count is the *leader*. The payoff is finite exactly where
//! the leader can be certain that rewards stop (an almost-sure co-Büchi objective).

use super::component::{Attractor, Component, Way};
use super::problem::{Constants, Problem, Role};
use crate::budget::Budget;
use crate::graph::complement;
use crate::integer::Sign;
use crate::{Error, Goal, Result};

/// Names the problem's leader, leaves only the finite states unknown, and bars the rows to others.
///
/// Where the payoff is finite, the leader's `policy` keeps it so. Elsewhere the opponent's makes
/// it infinite.
pub(super) fn settle(
    problem: &mut Problem,
    rewards: Constants,
    policy: &mut [u32],
    budget: &mut Budget,
) -> Result<()> {
    let rows = &problem.choices.rows;
    if (0..rows.len()).all(|row| rows.row(row).len() == 0 || rewards(row).is_zero()) {
        return Ok(());
    }
    let components = problem.components();
    let mut sign = None;
    for index in (0..components.len()).filter(|&index| components.cyclic[index]) {
        let component = Component::new(problem, &components, index);
        let inside = component.end_components(|_| true, budget)?.inside;
        let circling = component
            .rows
            .iter()
            .zip(inside)
            .filter(|&(_, inside)| inside);
        for reward in circling
            .map(|(&row, _)| rewards(row))
            .filter(|r| !r.is_zero())
        {
            if *sign.get_or_insert(reward.numerator().sign()) != reward.numerator().sign() {
                return Err(Error::MixedRewards);
            }
        }
    }
    problem.leader = match sign {
        None => return Ok(()),
        Some(Sign::Positive) => Goal::Min,
        Some(Sign::Negative) => Goal::Max,
    };
    let mut finite = vec![true; policy.len()];
    for index in 0..components.len() {
        let component = Component::new(problem, &components, index);
        let mut search = Search {
            component: &component,
            rewards,
            finite: &mut finite,
            policy,
        };
        while search.find_infinite_states(budget)? {}
    }
    for (role, row) in problem.roles.iter_mut().zip(rows.iter()) {
        if row.columns().any(|next| !finite[next]) {
            *role = Role::Barred;
        }
    }
    problem.unknown = finite;
    Ok(())
}

struct Search<'a> {
    component: &'a Component<'a>,
    rewards: Constants<'a>,
    /// For each state of the problem, whether it may still be finite.
    finite: &'a mut [bool],
    policy: &'a mut [u32],
}

impl Search<'_> {
    /// Marks more states of the component as infinite, and says whether there were any.
    fn find_infinite_states(&mut self, budget: &mut Budget) -> Result<bool> {
        let component = self.component;
        let leads = |state| component.goal(state) == component.problem.leader;
        let lost: Vec<bool> = component.states.iter().map(|&s| !self.finite[s]).collect();
        let is_safe = |row| component.row(row).columns().all(|next| self.finite[next]);
        let safe: Vec<bool> = (0..component.rows.len()).map(is_safe).collect();

        // The states from which the leader has a chance to end the rewards, at no risk.
        let mut hopeful = vec![false; component.len()];
        loop {
            budget.spend(2 * component.work())?;
            let way = |row: usize| match safe[row] && !lost[component.owner(row)] {
                true => component.way_out(row, true),
                false => Way::Blocked,
            };
            let hope = component.attract(leads, way, hopeful);
            self.follow(&hope, leads);
            // Among the others, the leader may be able to circle where there are no rewards.
            let way = |row: usize| match (safe[row], hope.ways[row]) {
                (true, Way::Arrived) => Way::Blocked,
                (true, _) if (self.rewards)(component.rows[row]).is_zero() => Way::Open,
                _ => Way::Arrived,
            };
            let threat = component.attract(|state| !leads(state), way, lost.clone());
            hopeful = hope.set;
            let calm = (0..component.len()).filter(|&state| !hopeful[state] && !threat.set[state]);
            let calm: Vec<usize> = calm.collect();
            if calm.is_empty() {
                self.follow(&threat, |state| !leads(state) && !hopeful[state]);
                break;
            }
            for state in calm {
                hopeful[state] = true;
                if let Some(row) = component
                    .rows_of(state)
                    .find(|&row| threat.ways[row] == Way::Open)
                {
                    self.policy[component.states[state]] = component.rows[row] as u32;
                }
            }
        }

        let doomed = component.attract(|state| !leads(state), |_| Way::Open, complement(&hopeful));
        self.follow(&doomed, |state| !leads(state));
        for &state in &doomed.order {
            self.finite[component.states[state]] = false;
        }
        Ok(doomed.set != lost)
    }

    /// Points the policy along the attractor, in the `chosen` states.
    fn follow(&mut self, attractor: &Attractor, chosen: impl Fn(usize) -> bool) {
        for (state, via) in attractor.via.iter().enumerate() {
            if let Some(row) = via.filter(|_| chosen(state)) {
                self.policy[self.component.states[state]] = self.component.rows[row] as u32;
            }
        }
    }
}
