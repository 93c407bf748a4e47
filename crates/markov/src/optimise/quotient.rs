//! A component with each of its end components merged into one node, in floats.
//!
//! Within an end component whose rows pay nothing, a player can walk from any state to any other
//! for free. So they all have one value: that of the best way out, or of staying for ever. Merging
//! them leaves equations with only one solution. A node's steps to itself are divided out as well.

use super::component::{Component, EndComponents, Way};
use super::floats::System;
use crate::fixed::approximate;
use crate::graph::Graph;
use crate::integer::UBig;

pub(super) struct Quotient {
    pub(super) system: System,
    /// The component's states in each node.
    pub(super) members: Graph,
    /// One for each row of the system.
    pub(super) origins: Vec<Origin>,
    /// For each row of the component, whether it stays within an end component.
    inside: Vec<bool>,
}

/// Where a row of the quotient comes from.
pub(super) struct Origin {
    /// The component's row.
    pub(super) row: usize,
    /// Whether it stands for staying in the node for ever.
    pub(super) stays: bool,
    /// The weight of its steps out of the node, or 1 if it stays.
    pub(super) leaving: UBig,
}

impl Quotient {
    /// Keeps only the `usable` rows; `None` if a node is then left with nothing to do.
    ///
    /// In each of the `merged` end components, at most one player may have a choice. A row that stays
    /// within its node is dropped, unless it is the one that stands for staying for ever.
    pub(super) fn new(
        component: &Component,
        usable: impl Fn(usize) -> bool + Copy,
        merged: &EndComponents,
    ) -> Option<Self> {
        let (order, depth) = component.sweep_order(usable);
        let (node_of, nodes) = number_nodes(order, merged);
        let members = Graph::new(node_of.iter().map(|&node| [node])).reversed(nodes);
        let (mut system, mut origins) =
            (System::new(depth), Vec::with_capacity(component.rows.len()));
        let mut steps = Vec::new();
        for node in 0..nodes {
            let rows_of = |state| component.rows_of(state).filter(|&row| usable(row));
            let (first, mut may_stay) = (origins.len(), component.problem.endless.is_some());
            for index in members.successors(node).flat_map(rows_of) {
                let row = component.row(index);
                let mut leaving = row.total.clone();
                let mut inner = 0;
                steps.clear();
                for (next, weight) in row.entries() {
                    let Some(next) = component.find(next) else {
                        continue;
                    };
                    inner += 1;
                    match node_of[next] {
                        same if same == node => leaving -= weight,
                        other => steps.push((other, weight)),
                    }
                }
                let stays = leaving.is_zero();
                if stays {
                    if !merged.inside[index] || !std::mem::take(&mut may_stay) {
                        continue;
                    }
                    leaving = UBig::ONE;
                }
                let chance = |&(next, weight): &(usize, &UBig)| {
                    let is_sure = *weight == leaving;
                    (
                        next,
                        if is_sure {
                            1.0
                        } else {
                            approximate(weight.as_ibig(), &leaving, 0)
                        },
                    )
                };
                system.push_row(steps.iter().map(chance), stays || inner < row.len().max(1));
                origins.push(Origin {
                    row: index,
                    stays,
                    leaving,
                });
            }
            if origins.len() == first {
                return None;
            }
            let chooser = members
                .successors(node)
                .max_by_key(|&state| rows_of(state).count());
            system.close_node(component.goal(chooser?));
        }
        let inside = merged.inside.clone();
        Some(Self {
            system,
            members,
            origins,
            inside,
        })
    }

    /// The row of each state of the component, when each node takes its `best` row. The other
    /// states of a node walk to the one that has that row.
    pub(super) fn expand(&self, component: &Component, best: &[usize]) -> Vec<usize> {
        let mut rows = vec![0; component.len()];
        let mut taken = vec![false; component.rows.len()];
        for origin in best.iter().map(|&row| &self.origins[row]) {
            (rows[component.owner(origin.row)], taken[origin.row]) = (origin.row, true);
        }
        if best.len() == component.len() {
            return rows;
        }
        let way = |row: usize| match (taken[row], self.inside[row]) {
            (true, _) => Way::Arrived,
            (false, true) => Way::Open,
            (false, false) => Way::Ignored,
        };
        let walks = component.attract(|_| true, way, vec![false; component.len()]);
        walks
            .via
            .into_iter()
            .zip(rows)
            .map(|(via, row)| via.unwrap_or(row))
            .collect()
    }
}

/// The node of each state, and how many there are. The states in `order` come first.
fn number_nodes(order: Vec<usize>, merged: &EndComponents) -> (Vec<usize>, usize) {
    let states = merged.class.len();
    let (mut numbers, mut nodes) = (vec![usize::MAX; states], 0);
    for state in order.into_iter().chain(0..states) {
        if numbers[merged.class[state]] == usize::MAX {
            numbers[merged.class[state]] = nodes;
            nodes += 1;
        }
    }
    (
        merged.class.iter().map(|&class| numbers[class]).collect(),
        nodes,
    )
}
