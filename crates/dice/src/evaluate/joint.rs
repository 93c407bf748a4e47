//! Pool functions that combine the built-in ones, so that several queries share one pass.

use super::layout::{Kind, View};
use crate::operator::{Condition, Function};
use crate::pool::{Beats, Count, Distinct, Matches, PoolFunction, Set, Straight, Sum};

/// A built-in function of one or two views.
#[derive(Clone, PartialEq)]
pub(super) struct Query {
    pub(super) function: Function,
    /// What a count compares with.
    pub(super) number: i64,
    pub(super) views: Vec<usize>,
}

/// Evaluates `$body` with `$name` as the [`PoolFunction`] that a [`Function`] stands for.
macro_rules! with_function {
    ($function:expr, $number:expr, |$name:ident| $body:expr) => {{
        use $crate::operator::{Condition, Function};
        use $crate::pool::{Beats, Count, Distinct, Matches, Straight, Sum};
        match $function {
            Function::Sum => {
                let $name = Sum;
                $body
            }
            Function::Count(relation) => {
                let $name = Count(|face| Condition(relation, $number).holds(face));
                $body
            }
            Function::Matches => {
                let $name = Matches;
                $body
            }
            Function::Straight => {
                let $name = Straight;
                $body
            }
            Function::Distinct => {
                let $name = Distinct;
                $body
            }
            Function::Beats => {
                let $name = Beats;
                $body
            }
        }
    }};
}
pub(super) use with_function;

/// Gives the inner function the views in place of the pools, numbered as in the layout.
pub(super) struct Viewed<'a, F> {
    pub(super) views: &'a [View],
    pub(super) inner: F,
}

/// A function of all views, which sees their counts at one face together.
pub(super) trait ViewFunction {
    type State: Clone + Eq + std::hash::Hash;
    type Output: Eq + std::hash::Hash;

    fn start(&self) -> Self::State;
    fn step(&self, state: &mut Self::State, face: i64, counts: &[usize]) -> i64;
    fn finish(&self, state: &Self::State, points: i64) -> Self::Output;
    /// The views that it reads.
    fn reads(&self) -> impl Iterator<Item = usize>;
    fn ignores_copies(&self) -> bool;
}

impl<F: ViewFunction> PoolFunction for Viewed<'_, F> {
    /// For a pool, its dice at this face; for a selection, the dice so far. Then the inner state.
    type State = (Vec<usize>, F::State);
    type Output = F::Output;

    fn start(&self) -> Self::State {
        (vec![0; self.views.len()], self.inner.start())
    }

    fn step(&self, (memory, inner): &mut Self::State, set: Set) -> i64 {
        let own = self
            .views
            .iter()
            .position(|view| view.kind == Kind::Pool(set.pool));
        memory[own.expect("every pool has a view")] = set.count;
        if set.pool > 0 {
            return 0;
        }
        let mut counts: Vec<usize> = Vec::with_capacity(self.views.len());
        for (view, memory) in self.views.iter().zip(memory) {
            counts.push(match &view.kind {
                Kind::Pool(_) => std::mem::take(memory),
                Kind::Ranks(from, ranks) => Set {
                    count: counts[*from],
                    ..set
                }
                .kept(ranks, memory),
                Kind::Merge(parts) => parts.iter().map(|&part| counts[part]).sum(),
            });
        }
        self.inner.step(inner, set.face, &counts)
    }

    fn finish(&self, state: &Self::State, points: i64) -> F::Output {
        self.inner.finish(&state.1, points)
    }

    fn is_settled(&self, (memory, _): &Self::State) -> bool {
        let is_full = |view: usize| matches!(&self.views[view].kind, Kind::Ranks(_, ranks) if memory[view] >= ranks.end);
        self.inner.reads().all(is_full)
    }

    fn ignores_copies(&self) -> bool {
        self.views.len() == 1 && self.inner.ignores_copies()
    }
}

/// The results of several queries. The points of one of them are the points of the whole, and those
/// of the others are part of the state.
pub(super) struct Together<'a> {
    queries: &'a [Query],
    scoring: usize,
}

impl<'a> Together<'a> {
    pub(super) fn new(queries: &'a [Query]) -> Self {
        let spread = |index: &usize| match queries[*index].function {
            Function::Sum => 2,
            Function::Matches | Function::Straight => 0,
            _ => 1,
        };
        Self {
            queries,
            scoring: (0..queries.len()).rev().max_by_key(spread).unwrap_or(0),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Memory {
    Nothing,
    Matches(<Matches as PoolFunction>::State),
    Straight(<Straight as PoolFunction>::State),
    Beats(<Beats as PoolFunction>::State),
}

impl ViewFunction for Together<'_> {
    type State = Vec<(Memory, i64)>;
    type Output = Vec<i64>;

    fn start(&self) -> Self::State {
        let memory = |query: &Query| match query.function {
            Function::Matches => Memory::Matches(Matches.start()),
            Function::Straight => Memory::Straight(Straight.start()),
            Function::Beats => Memory::Beats(Beats.start()),
            _ => Memory::Nothing,
        };
        self.queries
            .iter()
            .map(|query| (memory(query), 0))
            .collect()
    }

    fn step(&self, state: &mut Self::State, face: i64, counts: &[usize]) -> i64 {
        for (query, (memory, points)) in self.queries.iter().zip(state.iter_mut()) {
            for (pool, &view) in query.views.iter().enumerate().rev() {
                let set = Set {
                    pool,
                    face,
                    count: counts[view],
                };
                *points += match (&mut *memory, query.function) {
                    (Memory::Matches(state), _) => Matches.step(state, set),
                    (Memory::Straight(state), _) => Straight.step(state, set),
                    (Memory::Beats(state), _) => Beats.step(state, set),
                    (_, Function::Count(relation)) => {
                        Count(|face| Condition(relation, query.number).holds(face))
                            .step(&mut (), set)
                    }
                    (_, Function::Distinct) => Distinct.step(&mut (), set),
                    _ => Sum.step(&mut (), set),
                };
            }
        }
        std::mem::take(&mut state[self.scoring].1)
    }

    fn finish(&self, state: &Self::State, scored: i64) -> Vec<i64> {
        let result = |(index, (memory, points)): (usize, &(Memory, i64))| match memory {
            Memory::Matches(state) => Matches.finish(state, 0),
            Memory::Straight(state) => Straight.finish(state, 0),
            _ if index == self.scoring => scored,
            _ => *points,
        };
        state.iter().enumerate().map(result).collect()
    }

    fn reads(&self) -> impl Iterator<Item = usize> {
        self.queries
            .iter()
            .flat_map(|query| query.views.iter().copied())
    }

    fn ignores_copies(&self) -> bool {
        self.queries
            .iter()
            .all(|query| matches!(query.function, Function::Straight | Function::Distinct))
    }
}

/// The faces of one view, in descending order.
pub(super) struct Hand(pub(super) usize);

impl ViewFunction for Hand {
    type State = Vec<i64>;
    type Output = Vec<i64>;

    fn start(&self) -> Vec<i64> {
        Vec::new()
    }

    fn step(&self, hand: &mut Vec<i64>, face: i64, counts: &[usize]) -> i64 {
        hand.extend(std::iter::repeat_n(face, counts[self.0]));
        0
    }

    fn finish(&self, hand: &Vec<i64>, _: i64) -> Vec<i64> {
        hand.clone()
    }

    fn reads(&self) -> impl Iterator<Item = usize> {
        std::iter::once(self.0)
    }

    fn ignores_copies(&self) -> bool {
        false
    }
}
