//! One strongly connected component as a game on a graph: who can force play where, and where it can
//! circle for ever. Its states and rows are numbered from 0.

use std::ops::Range;

use super::problem::{Components, Problem};
use crate::budget::Budget;
use crate::graph::{Graph, members};
use crate::rows::Row;
use crate::{Goal, Result};

pub(super) struct Component<'a> {
    pub(super) problem: &'a Problem<'a>,
    /// The index of each state in the problem.
    pub(super) states: Vec<usize>,
    /// The index of each row in the problem.
    pub(super) rows: Vec<usize>,
    places: &'a [u32],
    first_place: usize,
    /// Where the rows of each state begin, and where the last ones end.
    starts: Vec<usize>,
    owners: Vec<usize>,
    /// For each row, its successors in the component.
    inner: Graph,
    /// For each state, the rows that can lead to it.
    sources: Graph,
    /// For each row, whether it can leave the component.
    leaves: Vec<bool>,
}

/// What a row is to [`Component::attract`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// Nobody takes it.
    Ignored,
    /// It never counts as arriving, so it is an escape for the opponent.
    Blocked,
    /// It arrives once one of its successors is in the set.
    Open,
    Arrived,
}

/// The states from which a player can force a chance above zero of arriving in a set.
pub(super) struct Attractor {
    pub(super) set: Vec<bool>,
    /// The states of the set, nearest first.
    pub(super) order: Vec<usize>,
    /// How many steps away the farthest of them is.
    pub(super) depth: usize,
    /// For each state that was added, the row that added it.
    pub(super) via: Vec<Option<usize>>,
    pub(super) ways: Vec<Way>,
}

/// The maximal end components: the largest sets of states within which play can go from any to any,
/// for ever, if both players want it to.
pub(super) struct EndComponents {
    /// A number that the states of one end component share, and no others.
    pub(super) class: Vec<usize>,
    /// For each row, whether it stays within an end component.
    pub(super) inside: Vec<bool>,
}

impl EndComponents {
    pub(super) fn is_empty(&self) -> bool {
        !self.inside.contains(&true)
    }
}

impl<'a> Component<'a> {
    pub(super) fn new(problem: &'a Problem<'a>, components: &'a Components, index: usize) -> Self {
        let mut component = Self {
            problem,
            states: components.members.successors(index).collect(),
            places: &components.places,
            first_place: components.states_before(index),
            starts: vec![0],
            rows: Vec::new(),
            owners: Vec::new(),
            inner: Graph::default(),
            sources: Graph::default(),
            leaves: Vec::new(),
        };
        for (owner, &state) in component.states.iter().enumerate() {
            component.rows.extend(problem.options(state));
            component.owners.resize(component.rows.len(), owner);
            component.starts.push(component.rows.len());
        }
        let rows = 0..component.rows.len();
        let inside = |row| {
            component
                .row(row)
                .columns()
                .filter_map(|next| component.find(next))
        };
        let inner = Graph::new(rows.clone().map(inside));
        let leaves = |row| inner.list(row).len() < component.row(row).len().max(1);
        component.leaves = rows.map(leaves).collect();
        component.sources = inner.reversed(component.len());
        Self { inner, ..component }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// The number here of one of the problem's states, if it belongs to the component.
    #[inline]
    pub(super) fn find(&self, state: usize) -> Option<usize> {
        let number = (self.places[state] as usize).wrapping_sub(self.first_place);
        (number < self.len()).then_some(number)
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> Row<'a> {
        self.problem.row(self.rows[row])
    }

    pub(super) fn rows_of(&self, state: usize) -> Range<usize> {
        self.starts[state]..self.starts[state + 1]
    }

    pub(super) fn owner(&self, row: usize) -> usize {
        self.owners[row]
    }

    pub(super) fn goal(&self, state: usize) -> Goal {
        self.problem.goals[self.states[state]]
    }

    /// The players who have something to choose here.
    pub(super) fn players(&self) -> Vec<Goal> {
        let chooses = |&player: &Goal| {
            (0..self.len()).any(|state| self.goal(state) == player && self.rows_of(state).len() > 1)
        };
        [Goal::Min, Goal::Max].into_iter().filter(chooses).collect()
    }

    /// The problem's states outside the component to which its rows lead, with repeats.
    pub(super) fn exits(&self) -> impl Iterator<Item = usize> {
        let successors = (0..self.rows.len()).flat_map(|row| self.row(row).columns());
        successors.filter(|&next| self.find(next).is_none())
    }

    /// What a row is to an attractor for which leaving the component counts as arriving.
    pub(super) fn way_out(&self, row: usize, usable: bool) -> Way {
        match (usable, self.leaves[row]) {
            (false, _) => Way::Ignored,
            (true, false) => Way::Open,
            (true, true) => Way::Arrived,
        }
    }

    /// Grows `set` by each state where the player `picks` and one row arrives, and by each other
    /// state where all rows do.
    pub(super) fn attract(
        &self,
        picks: impl Fn(usize) -> bool,
        way: impl Fn(usize) -> Way,
        mut set: Vec<bool>,
    ) -> Attractor {
        let mut ways: Vec<Way> = (0..self.rows.len()).map(way).collect();
        let needed = |state| match picks(state) {
            true => 1,
            false => self
                .rows_of(state)
                .filter(|&row| ways[row] != Way::Ignored)
                .count(),
        };
        let mut missing: Vec<usize> = (0..self.len()).map(needed).collect();
        let (mut order, mut via) = (members(&set), vec![None; self.len()]);
        let mut arrive = |row: usize, order: &mut Vec<usize>| {
            let state = self.owners[row];
            if !set[state] {
                missing[state] -= 1;
                if missing[state] == 0 {
                    (set[state], via[state]) = (true, Some(row));
                    order.push(state);
                }
            }
        };
        for row in (0..ways.len()).filter(|&row| ways[row] == Way::Arrived) {
            arrive(row, &mut order);
        }
        let (mut visited, mut layer_end, mut depth) = (0, 0, 0);
        while let Some(&state) = order.get(visited) {
            if visited == layer_end {
                (layer_end, depth) = (order.len(), depth + 1);
            }
            visited += 1;
            for row in self.sources.successors(state) {
                if ways[row] == Way::Open {
                    ways[row] = Way::Arrived;
                    arrive(row, &mut order);
                }
            }
        }
        Attractor {
            set,
            order,
            depth,
            via,
            ways,
        }
    }

    /// The states that can leave the component by the `usable` rows, if both players want to.
    pub(super) fn ways_out(&self, usable: impl Fn(usize) -> bool) -> Attractor {
        self.attract(
            |_| true,
            |row| self.way_out(row, usable(row)),
            vec![false; self.len()],
        )
    }

    /// The order in which a sweep should visit the states so that it carries values a long way, and
    /// about how many sweeps they need to spread everywhere.
    ///
    /// Many models only move forwards, apart from a few steps back to a retry. Their states are
    /// already in the best order, each after its successors. Otherwise, those nearest to an exit
    /// come first.
    pub(super) fn sweep_order(&self, usable: impl Fn(usize) -> bool) -> (Vec<usize>, usize) {
        let backwards = |(row, &owner): (usize, &usize)| {
            self.inner
                .successors(row)
                .filter(|&next| next > owner)
                .count()
        };
        let backwards: usize = self.owners.iter().enumerate().map(backwards).sum();
        if backwards * 8 <= self.inner.edges() {
            return (Vec::new(), 1);
        }
        let ways_out = self.ways_out(usable);
        (ways_out.order, ways_out.depth)
    }

    /// The end components that the `usable` rows form.
    pub(super) fn end_components(
        &self,
        usable: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<EndComponents> {
        let mut found = self.apart(usable);
        loop {
            budget.spend(self.work())?;
            self.drop_dead_ends(&mut found.inside);
            if found.is_empty() {
                return Ok(self.apart(|_| false));
            }
            if !self.split(&mut found, |_| None) {
                return Ok(found);
            }
        }
    }

    /// The end components that there would be if every step between `alike` states could be taken
    /// at will, wherever such steps form a cycle.
    pub(super) fn clusters(
        &self,
        alike: impl Fn(usize, usize) -> bool + Copy,
        budget: &mut Budget,
    ) -> Result<EndComponents> {
        let steps = |state: usize| {
            let all = self
                .rows_of(state)
                .flat_map(|row| self.inner.successors(row));
            all.filter(move |&next| alike(self.states[state], self.states[next]))
        };
        let cycles = Graph::new((0..self.len()).map(steps)).components();
        let mut links = vec![0; self.len()];
        for members in (0..cycles.len()).map(|index| cycles.successors(index)) {
            members
                .clone()
                .zip(members.cycle().skip(1))
                .for_each(|(state, next)| links[state] = next);
        }
        let mut found = self.apart(|_| true);
        while self.split(&mut found, |state| Some(links[state])) {
            budget.spend(self.work())?;
        }
        found.inside.fill(false);
        Ok(found)
    }

    /// Each state by itself, with the `usable` rows that do not leave the component.
    fn apart(&self, usable: impl Fn(usize) -> bool) -> EndComponents {
        EndComponents {
            class: (0..self.len()).collect(),
            inside: (0..self.rows.len())
                .map(|row| !self.leaves[row] && usable(row))
                .collect(),
        }
    }

    /// Groups the states by the cycles that the inside rows and the `links` form. Says whether any of
    /// those rows can leave its group, and so is no longer inside.
    fn split(
        &self,
        EndComponents { class, inside }: &mut EndComponents,
        links: impl Fn(usize) -> Option<usize>,
    ) -> bool {
        let steps = |state| {
            let rows = self.rows_of(state).filter(|&row| inside[row]);
            rows.flat_map(|row| self.inner.successors(row))
                .chain(links(state))
        };
        let parts = Graph::new((0..self.len()).map(steps)).components();
        for part in 0..parts.len() {
            parts.successors(part).for_each(|state| class[state] = part);
        }
        let mut split = false;
        for (row, inside) in inside.iter_mut().enumerate() {
            let own = class[self.owners[row]];
            if *inside && self.inner.successors(row).any(|next| class[next] != own) {
                (*inside, split) = (false, true);
            }
        }
        split
    }

    /// Drops the rows that can lead to a state without rows, until there are none.
    fn drop_dead_ends(&self, kept: &mut [bool]) {
        let count = |state| self.rows_of(state).filter(|&row| kept[row]).count();
        let mut counts: Vec<usize> = (0..self.len()).map(count).collect();
        let mut dead: Vec<usize> = (0..self.len()).filter(|&s| counts[s] == 0).collect();
        while let Some(state) = dead.pop() {
            for row in self.sources.successors(state) {
                if std::mem::take(&mut kept[row]) {
                    counts[self.owners[row]] -= 1;
                    if counts[self.owners[row]] == 0 {
                        dead.push(self.owners[row]);
                    }
                }
            }
        }
    }

    /// The cost of one search through the graph.
    pub(super) fn work(&self) -> u64 {
        20 * (self.inner.edges() + self.rows.len()) as u64
    }
}
