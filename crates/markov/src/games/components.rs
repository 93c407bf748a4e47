//! The order in which the states of a game can be solved.

use crate::graph::Graph;

/// The strongly connected components of a directed graph, each after all that it leads to.
#[derive(Debug)]
pub struct Components {
    members: Graph,
    cyclic: Vec<bool>,
}

impl Components {
    /// Splits the graph in which node `n` leads to the nodes in the `n`th list.
    ///
    /// # Panics
    ///
    /// If a list names a node that has no list of its own.
    pub fn new<L: IntoIterator<Item = usize>>(lists: impl IntoIterator<Item = L>) -> Self {
        let graph = Graph::new(lists);
        let members = graph.components();
        let cyclic = (0..members.len()).map(|index| graph.has_cycle(&members, index));
        Self {
            cyclic: cyclic.collect(),
            members,
        }
    }

    /// The nodes of each component in depth-first postorder, and whether it has a cycle.
    pub fn iter(&self) -> impl Iterator<Item = (&[u32], bool)> {
        (0..self.members.len()).map(|index| (self.members.list(index), self.cyclic[index]))
    }
}
