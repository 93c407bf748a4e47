//! Communicating classes: the strongly connected components of a model, with their periods.

use num_integer::Integer;

use crate::graph::Graph;
use crate::states::States;

/// A largest set of states that can all reach one another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class<'a, S> {
    /// Its states, in the model's order.
    pub states: Vec<&'a S>,
    /// Whether no step leaves it. In a chain the states of a closed class are recurrent, and all
    /// others transient.
    pub closed: bool,
    /// The greatest common divisor of the lengths of its cycles; `None` if it has none.
    pub period: Option<usize>,
}

pub(crate) struct Partition {
    steps: Graph,
    /// The members of each class, in the order of their first states.
    classes: Graph,
    class_of: Vec<usize>,
}

impl Partition {
    pub(crate) fn new(steps: Graph) -> Self {
        let components = steps.components();
        let component_of = components.reversed(steps.len());
        let (mut numbers, mut count) = (vec![None; components.len()], 0);
        let number = |component: usize| {
            *numbers[component].get_or_insert_with(|| {
                count += 1;
                count - 1
            })
        };
        let in_order = (0..steps.len()).flat_map(|state| component_of.successors(state));
        let class_of: Vec<usize> = in_order.map(number).collect();
        Self {
            classes: Graph::new(class_of.iter().map(|&class| [class])).reversed(components.len()),
            steps,
            class_of,
        }
    }

    pub(crate) fn describe<'a, S>(&self, states: &'a States<S>) -> Vec<Class<'a, S>> {
        let mut depths = vec![None; states.len()];
        let describe = |class: usize| {
            let members = self.classes.successors(class);
            let first = members.clone().next();
            Class {
                states: members.map(|state| &states[state]).collect(),
                closed: self.is_closed(class),
                period: first.and_then(|root| self.period(root, &mut depths)),
            }
        };
        (0..self.classes.len()).map(describe).collect()
    }

    /// The members of each closed class.
    pub(crate) fn closed(&self) -> Vec<Vec<usize>> {
        (0..self.classes.len())
            .filter(|&class| self.is_closed(class))
            .map(|class| self.classes.successors(class).collect())
            .collect()
    }

    fn is_closed(&self, class: usize) -> bool {
        let members = self.classes.successors(class);
        let mut steps = members.flat_map(|state| self.steps.successors(state));
        steps.all(|next| self.class_of[next] == class)
    }

    /// Two paths from `root` to one state differ in length by a multiple of the period.
    fn period(&self, root: usize, depths: &mut [Option<usize>]) -> Option<usize> {
        depths[root] = Some(0);
        let mut pending = vec![(root, 0)];
        let mut period = 0;
        while let Some((state, depth)) = pending.pop() {
            let steps = self.steps.successors(state);
            for next in steps.filter(|&next| self.class_of[next] == self.class_of[root]) {
                if let Some(known) = depths[next] {
                    period = period.gcd(&known.abs_diff(depth + 1));
                } else {
                    depths[next] = Some(depth + 1);
                    pending.push((next, depth + 1));
                }
            }
        }
        (period > 0).then_some(period)
    }
}
