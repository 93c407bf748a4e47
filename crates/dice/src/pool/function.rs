//! The interface for a function of a pool.

use std::hash::Hash;

/// The dice of one pool that show one face.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Set {
    /// The position of the pool among those that are evaluated together; 0 if there is only one.
    pub pool: usize,
    /// The face, or the value of a card.
    pub face: i64,
    /// How many dice show it. This can be zero.
    pub count: usize,
}

/// A rule that reads a pool one face at a time, from the highest face to the lowest.
///
/// The function keeps a small [`State`](Self::State), and can score points at each face. All rolls
/// that reach the same state are counted together, so the time grows with the number of states and
/// not with the number of rolls. Keep as little as possible in the state, and return any running
/// total as points, which are much cheaper.
///
/// A pair of functions is a function too, and gives their joint distribution in one pass.
///
/// ```
/// use oddsmith_dice::{Pool, PoolFunction, Set, ratio};
///
/// /// The number of pairs. Four of a kind counts as two.
/// struct Pairs;
///
/// impl PoolFunction for Pairs {
///     type State = ();
///     type Output = i64;
///
///     fn start(&self) {}
///
///     fn step(&self, _: &mut (), set: Set) -> i64 {
///         set.count as i64 / 2
///     }
///
///     fn finish(&self, _: &(), points: i64) -> i64 {
///         points
///     }
/// }
///
/// let pairs = "4d6".parse::<Pool>()?.evaluate(&Pairs)?;
/// assert_eq!(pairs.chance_of(&2), ratio(2, 27));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait PoolFunction {
    /// What the function remembers of the faces so far.
    type State: Clone + Eq + Hash;
    /// The result for one roll.
    type Output: Eq + Hash;

    /// The state before the first face.
    fn start(&self) -> Self::State;

    /// Takes in one set of dice, and returns the points that it scores.
    ///
    /// It is called for every face that any die could show, even if none does. With several pools
    /// it is called once for each pool at each face, from the last pool to the first.
    fn step(&self, state: &mut Self::State, set: Set) -> i64;

    /// The result, from the last state and the sum of the points.
    fn finish(&self, state: &Self::State, points: i64) -> Self::Output;

    /// Whether the lower faces no longer matter. If so, [`step`](Self::step) is not called again.
    fn is_settled(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether the function asks only if a face shows, and not how often. Such a function may be
    /// given a count of 1 in place of any higher count, which is far faster for large pools.
    fn ignores_copies(&self) -> bool {
        false
    }
}

impl<A: PoolFunction, B: PoolFunction> PoolFunction for (A, B) {
    /// The points of the second function are part of the state.
    type State = (A::State, B::State, i64);
    type Output = (A::Output, B::Output);

    fn start(&self) -> Self::State {
        (self.0.start(), self.1.start(), 0)
    }

    fn step(&self, (first, second, points): &mut Self::State, set: Set) -> i64 {
        *points = points.saturating_add(step_unless_settled(&self.1, second, set));
        step_unless_settled(&self.0, first, set)
    }

    fn finish(&self, state: &Self::State, points: i64) -> Self::Output {
        (
            self.0.finish(&state.0, points),
            self.1.finish(&state.1, state.2),
        )
    }

    fn is_settled(&self, state: &Self::State) -> bool {
        self.0.is_settled(&state.0) && self.1.is_settled(&state.1)
    }

    fn ignores_copies(&self) -> bool {
        self.0.ignores_copies() && self.1.ignores_copies()
    }
}

pub(super) fn step_unless_settled<F: PoolFunction>(
    function: &F,
    state: &mut F::State,
    set: Set,
) -> i64 {
    if function.is_settled(state) {
        return 0;
    }
    function.step(state, set)
}

/// The function of dice that have already been rolled. Each hand is in descending order.
pub(crate) fn apply_to_hands<F: PoolFunction>(function: &F, hands: &[Vec<i64>]) -> F::Output {
    let (mut state, mut points) = (function.start(), 0);
    let mut rest: Vec<&[i64]> = hands.iter().map(Vec::as_slice).collect();
    while let Some(&face) = rest.iter().filter_map(|hand| hand.first()).max() {
        for (pool, hand) in rest.iter_mut().enumerate().rev() {
            let count = hand.partition_point(|&other| other == face);
            *hand = &hand[count..];
            points += step_unless_settled(function, &mut state, Set { pool, face, count });
        }
    }
    function.finish(&state, points)
}
