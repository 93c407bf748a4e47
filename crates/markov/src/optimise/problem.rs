//! The Bellman equations that every question comes down to, and the order in which to solve them.

use crate::Goal;
use crate::choices::Choices;
use crate::fraction::Fraction;
use crate::graph::Graph;
use crate::rows::Row;

/// For a linked row, what taking it adds; for an exit, its whole value.
pub(crate) type Constants<'a> = &'a dyn Fn(usize) -> Fraction;

/// What an action is to the question in hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Its value follows from those of its successors.
    Linked,
    /// Its value is given.
    Exit,
    /// It must not be taken.
    Barred,
}

/// The value of an unknown state is the best, over its rows, of the row's constant plus the mean
/// value of its successors.
///
/// Where play can circle for ever, these equations have many solutions. The last two fields say
/// which is meant.
pub(super) struct Problem<'a> {
    pub(super) choices: &'a Choices,
    /// For each state, what the player who picks its row wants.
    pub(super) goals: Vec<Goal>,
    pub(super) roles: Vec<Role>,
    /// The states whose values are still to be found.
    pub(super) unknown: Vec<bool>,
    /// The value of circling for ever on rows whose constants are zero; `None` if that is forbidden.
    pub(super) endless: Option<Fraction>,
    /// The player who must prevent all other endless play. Constants on cycles count against them.
    pub(super) leader: Goal,
}

impl<'a> Problem<'a> {
    /// The rows that an unknown state may take; none for a known one.
    pub(super) fn options(&self, state: usize) -> impl Iterator<Item = usize> + Clone {
        let rows = if self.unknown[state] {
            self.choices.of(state)
        } else {
            0..0
        };
        rows.filter(|&row| self.roles[row] != Role::Barred)
    }

    #[inline(always)]
    pub(super) fn row(&self, index: usize) -> Row<'a> {
        match self.roles[index] {
            Role::Exit => Row::empty(),
            _ => self.choices.rows.row(index),
        }
    }

    pub(super) fn successors(&self, state: usize) -> impl Iterator<Item = usize> {
        self.options(state).flat_map(|row| self.row(row).columns())
    }

    pub(super) fn components(&self) -> Components {
        let graph = Graph::new((0..self.unknown.len()).map(|state| self.successors(state)));
        let members = graph.components();
        let mut places = vec![0; graph.len()];
        let in_order = (0..members.len()).flat_map(|index| members.successors(index));
        in_order
            .zip(0..)
            .for_each(|(state, place)| places[state] = place);
        let cyclic = |index| graph.has_cycle(&members, index);
        Components {
            cyclic: (0..members.len()).map(cyclic).collect(),
            members,
            places,
        }
    }
}

/// The strongly connected components, each after all that it leads to.
pub(super) struct Components {
    pub(super) members: Graph,
    /// For each component, whether it holds a cycle.
    pub(super) cyclic: Vec<bool>,
    /// Where each state comes if the members of all components are listed in order.
    pub(super) places: Vec<u32>,
}

impl Components {
    pub(super) fn len(&self) -> usize {
        self.cyclic.len()
    }

    /// The state of a component that has only one.
    pub(super) fn only_state(&self, index: usize) -> Option<usize> {
        match *self.members.list(index) {
            [only] => Some(only as usize),
            _ => None,
        }
    }

    /// How many states come before a component.
    pub(super) fn states_before(&self, index: usize) -> usize {
        self.places[self.members.list(index)[0] as usize] as usize
    }
}
