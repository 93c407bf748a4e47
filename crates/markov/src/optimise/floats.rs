//! Bellman equations in floats. Nothing here is trusted: it only proposes values for the proof.
//!
//! Gauss-Seidel value iteration is fastest where play soon leaves. Where it crawls, a step of policy
//! iteration jumps ahead, by solving the linear equations of the policy that looks best.

use std::cell::Cell;
use std::ops::Range;

use super::krylov::{Linear, largest};
use crate::budget::Budget;
use crate::graph::Graph;
use crate::limits::MAX_WORK;
use crate::{Goal, Result};

/// Changes below this share of the largest value are rounding noise.
const NOISE: f64 = 16.0 * f64::EPSILON;

/// The sweeps after which the rate of convergence is judged.
const BATCH: usize = 8;

/// A step of policy iteration costs about as much as this many batches.
const JUMP_COST: f64 = 6.0;

/// The iterations that the first linear solve may take. Each that fails allows more.
const FIRST_EFFORT: usize = 64;

/// Nodes with rows to choose from. A row holds the chances of other nodes, and the rest of its
/// chance leaves the system.
#[derive(Debug)]
pub(super) struct System {
    goals: Vec<Goal>,
    /// Where the rows of each node begin, and where the last ones end.
    first_rows: Vec<u32>,
    /// The same for the steps of each row.
    first_steps: Vec<u32>,
    nodes: Vec<u32>,
    chances: Vec<f64>,
    /// For each row, whether it can leave.
    leaves: Vec<bool>,
    /// The most steps that the shortest way out takes from any node.
    depth: usize,
    /// Whether elimination solved the last linear equations, where iteration had failed.
    eliminates: Cell<bool>,
}

impl System {
    pub(super) fn new(depth: usize) -> Self {
        Self {
            goals: Vec::new(),
            first_rows: vec![0],
            first_steps: vec![0],
            nodes: Vec::new(),
            chances: Vec::new(),
            leaves: Vec::new(),
            depth,
            eliminates: Cell::new(false),
        }
    }

    pub(super) fn push_row(&mut self, steps: impl Iterator<Item = (usize, f64)>, leaves: bool) {
        for (node, chance) in steps {
            self.nodes.push(node as u32);
            self.chances.push(chance);
        }
        self.first_steps.push(self.nodes.len() as u32);
        self.leaves.push(leaves);
    }

    /// Makes the next node of the rows that were pushed since the last.
    pub(super) fn close_node(&mut self, goal: Goal) {
        self.goals.push(goal);
        self.first_rows.push(self.leaves.len() as u32);
    }

    pub(super) fn len(&self) -> usize {
        self.goals.len()
    }

    /// The cost of one sweep.
    fn work(&self) -> u64 {
        (self.nodes.len() + 2 * self.leaves.len()) as u64
    }

    pub(super) fn goal(&self, node: usize) -> Goal {
        self.goals[node]
    }

    #[inline]
    pub(super) fn rows_of(&self, node: usize) -> Range<usize> {
        self.first_rows[node] as usize..self.first_rows[node + 1] as usize
    }

    #[inline(always)]
    fn steps(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let range = self.first_steps[row] as usize..self.first_steps[row + 1] as usize;
        let steps = self.nodes[range.clone()].iter().zip(&self.chances[range]);
        steps.map(|(&node, &chance)| (node as usize, chance))
    }

    #[inline(always)]
    pub(super) fn worth(&self, row: usize, rewards: &[f64], values: &[f64]) -> f64 {
        self.steps(row).fold(rewards[row], |sum, (node, chance)| {
            sum + chance * values[node]
        })
    }

    #[inline(always)]
    fn best(&self, node: usize, worth: impl Fn(usize) -> f64) -> f64 {
        let rows = self.rows_of(node).map(worth);
        match self.goals[node] {
            Goal::Max => rows.fold(f64::MIN, |best, own| if own > best { own } else { best }),
            Goal::Min => rows.fold(f64::MAX, |best, own| if own < best { own } else { best }),
        }
    }

    /// The largest size that the best reward of a node has.
    pub(super) fn largest_best(&self, rewards: &[f64]) -> f64 {
        let sizes = (0..self.len()).map(|node| self.best(node, |row| rewards[row]).abs());
        sizes.fold(0.0, f64::max)
    }

    /// The first of the best rows of each node.
    pub(super) fn greedy(&self, rewards: &[f64], values: &[f64]) -> Vec<usize> {
        let choose = |node: usize| {
            let sign = self.goals[node].sign();
            let rows = self
                .rows_of(node)
                .map(|row| (row, sign * self.worth(row, rewards, values)));
            rows.reduce(|best, own| if own.1 > best.1 { own } else { best })
        };
        (0..self.len())
            .filter_map(choose)
            .map(|(row, _)| row)
            .collect()
    }

    /// Sweeps at most so many times. Gives the last change as a multiple of what is tolerated, so
    /// the values have settled if that is at most 1.
    pub(super) fn iterate(
        &self,
        rewards: &[f64],
        values: &mut [f64],
        tolerance: f64,
        sweeps: usize,
        budget: &mut Budget,
    ) -> Result<f64> {
        let mut excess = f64::INFINITY;
        for _ in 0..sweeps {
            budget.spend(self.work())?;
            let (mut change, mut size) = (0.0, f64::MIN_POSITIVE);
            for node in 0..self.len() {
                let value = self.best(node, |row| self.worth(row, rewards, values));
                let own = (value - std::mem::replace(&mut values[node], value)).abs();
                change = if own > change { own } else { change };
                size = if value.abs() > size {
                    value.abs()
                } else {
                    size
                };
            }
            excess = change / tolerance.max(NOISE * size);
            if excess <= 1.0 {
                break;
            }
        }
        Ok(excess)
    }

    /// Improves `values` until a step changes none by more than `tolerance`, or than floats can
    /// tell. Says whether it got there before the work spent passed `deadline`.
    /// Endless play counts against the `leader`.
    pub(super) fn solve(
        &self,
        rewards: &[f64],
        values: &mut [f64],
        tolerance: f64,
        leader: Goal,
        deadline: u64,
        budget: &mut Budget,
    ) -> Result<bool> {
        // Past this much work, fractions are the better bet: their cost grows with the square.
        let patience = 20 * (self.len() as u64).pow(2) + 3000 * self.work();
        let deadline = deadline.min(budget.spent() + patience.min(MAX_WORK / 3));
        let (mut effort, mut before) = (FIRST_EFFORT, f64::INFINITY);
        // Until values have spread from the exits, sweeps seem to crawl, and the policy is poor.
        let mut next_jump =
            budget.spent() + self.work() * self.depth.min(self.len().isqrt()) as u64;
        while budget.spent() < deadline && effort <= FIRST_EFFORT * (4 + self.len().isqrt()) {
            let excess = self.iterate(rewards, values, tolerance, BATCH, budget)?;
            if excess <= 1.0 {
                return Ok(values.iter().all(|value| value.abs() < 1e250));
            }
            let gained = (std::mem::replace(&mut before, excess) / excess).ln();
            let crawls = gained * JUMP_COST < excess.ln();
            let started = budget.spent();
            if crawls
                && started >= next_jump
                && !self.jump(rewards, values, tolerance, leader, effort, budget)?
            {
                // Sweeps now get as much work as the jump has wasted.
                next_jump = 2 * budget.spent() - started;
                effort *= 4;
            }
        }
        Ok(false)
    }

    /// One step of policy iteration. Says whether the `effort` was enough.
    fn jump(
        &self,
        rewards: &[f64],
        values: &mut [f64],
        tolerance: f64,
        leader: Goal,
        effort: usize,
        budget: &mut Budget,
    ) -> Result<bool> {
        let policy = self.greedy(rewards, values);
        let steps = policy
            .iter()
            .map(|&row| self.steps(row).map(|(node, _)| node));
        let leaving: Vec<bool> = policy.iter().map(|&row| self.leaves[row]).collect();
        let ends = Graph::new(steps).reversed(self.len()).closure(&leaving);
        if ends.contains(&false) {
            // The policy circles for ever, so it has no values. Make circling look worse.
            let size = largest(values);
            for (value, _) in values.iter_mut().zip(ends).filter(|(_, ends)| !ends) {
                *value = -leader.sign() * 16.0 * size;
            }
            return Ok(true);
        }
        let residual =
            |(node, &row): (usize, &usize)| self.worth(row, rewards, values) - values[node];
        let residuals: Vec<f64> = policy.iter().enumerate().map(residual).collect();
        let linear = Linear::new(policy.iter().map(|&row| self.steps(row)));
        let mut changes = None;
        if !self.eliminates.get() {
            changes = linear.solve(&residuals, tolerance / 2.0, effort, budget)?;
        }
        if changes.is_none() {
            changes = linear.eliminate(&residuals, 4 * effort, budget)?;
            self.eliminates.set(changes.is_some());
        }
        let Some(changes) = changes else {
            return Ok(false);
        };
        values
            .iter_mut()
            .zip(changes)
            .for_each(|(value, change)| *value += change);
        Ok(true)
    }
}
