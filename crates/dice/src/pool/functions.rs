//! The built-in functions of a pool.

use std::ops::Range;

use super::{PoolFunction, Set};

/// The sum of the faces.
#[derive(Debug, Clone, Copy)]
pub struct Sum;

impl PoolFunction for Sum {
    type State = ();
    type Output = i64;

    fn start(&self) {}

    fn step(&self, _: &mut (), set: Set) -> i64 {
        set.face.saturating_mul(set.count as i64)
    }

    fn finish(&self, _: &(), points: i64) -> i64 {
        points
    }
}

/// The number of dice whose face passes a test, as in `Count(|face| face >= 7)`.
#[derive(Debug, Clone, Copy)]
pub struct Count<T>(pub T);

impl<T: Fn(i64) -> bool> PoolFunction for Count<T> {
    type State = ();
    type Output = i64;

    fn start(&self) {}

    fn step(&self, _: &mut (), set: Set) -> i64 {
        if self.0(set.face) {
            set.count as i64
        } else {
            0
        }
    }

    fn finish(&self, _: &(), points: i64) -> i64 {
        points
    }
}

/// The size of the largest set of equal dice.
#[derive(Debug, Clone, Copy)]
pub struct Matches;

impl PoolFunction for Matches {
    /// The largest set so far.
    type State = usize;
    type Output = i64;

    fn start(&self) -> usize {
        0
    }

    fn step(&self, largest: &mut usize, set: Set) -> i64 {
        *largest = set.count.max(*largest);
        0
    }

    fn finish(&self, &largest: &usize, _: i64) -> i64 {
        largest as i64
    }
}

/// The length of the longest run of consecutive values.
#[derive(Debug, Clone, Copy)]
pub struct Straight;

impl PoolFunction for Straight {
    /// The longest run so far, the length of the current one, and the face on which that ends.
    type State = (u32, u32, i64);
    type Output = i64;

    fn start(&self) -> Self::State {
        (0, 0, 0)
    }

    fn step(&self, (longest, run, last): &mut Self::State, set: Set) -> i64 {
        (*run, *last) = match set.count {
            0 => (0, 0),
            _ if last.checked_sub(1) == Some(set.face) => (*run + 1, set.face),
            _ => (1, set.face),
        };
        *longest = (*run).max(*longest);
        0
    }

    fn finish(&self, state: &Self::State, _: i64) -> i64 {
        state.0.into()
    }

    fn ignores_copies(&self) -> bool {
        true
    }
}

/// The number of different values.
#[derive(Debug, Clone, Copy)]
pub struct Distinct;

impl PoolFunction for Distinct {
    type State = ();
    type Output = i64;

    fn start(&self) {}

    fn step(&self, _: &mut (), set: Set) -> i64 {
        (set.count > 0).into()
    }

    fn finish(&self, _: &(), points: i64) -> i64 {
        points
    }

    fn ignores_copies(&self) -> bool {
        true
    }
}

/// A function of two pools: sorts both from the highest, pairs their dice, and counts the pairs in
/// which the first pool's die is higher.
#[derive(Debug, Clone, Copy)]
pub struct Beats;

impl PoolFunction for Beats {
    /// How many more dice the first pool has shown than the second.
    type State = i64;
    type Output = i64;

    fn start(&self) -> i64 {
        0
    }

    fn step(&self, lead: &mut i64, set: Set) -> i64 {
        let count = set.count as i64;
        if set.pool == 0 {
            *lead += count;
            return 0;
        }
        // The second pool comes first at each face, so the unpaired dice of the first are higher.
        let beaten = count.min(*lead).max(0);
        *lead -= count;
        beaten
    }

    fn finish(&self, _: &i64, points: i64) -> i64 {
        points
    }
}

/// Another function, applied to some of the dice of one pool.
///
/// ```
/// use oddsmith_dice::pool::{Kept, Sum};
/// use oddsmith_dice::{Pool, ratio};
///
/// let best_three = "4d6".parse::<Pool>()?.evaluate(&Kept::new(0..3, Sum))?;
/// assert_eq!(best_three.chance_of(&18), ratio(7, 432));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Kept<F> {
    ranks: Range<usize>,
    function: F,
}

impl<F> Kept<F> {
    /// Keeps the dice at the positions `ranks`, where the highest die is at position 0.
    pub fn new(ranks: Range<usize>, function: F) -> Self {
        Self { ranks, function }
    }
}

impl<F: PoolFunction> PoolFunction for Kept<F> {
    /// The number of dice so far, and the state of the inner function.
    type State = (usize, F::State);
    type Output = F::Output;

    fn start(&self) -> Self::State {
        (0, self.function.start())
    }

    fn step(&self, (seen, inner): &mut Self::State, set: Set) -> i64 {
        let count = set.kept(&self.ranks, seen);
        self.function.step(inner, Set { count, ..set })
    }

    fn finish(&self, state: &Self::State, points: i64) -> F::Output {
        self.function.finish(&state.1, points)
    }

    fn is_settled(&self, (seen, inner): &Self::State) -> bool {
        *seen >= self.ranks.end || self.function.is_settled(inner)
    }
}

impl Set {
    /// How many of these dice fall within `ranks`, after `seen` higher ones. Adds them to `seen`.
    pub(crate) fn kept(self, ranks: &Range<usize>, seen: &mut usize) -> usize {
        let first = ranks.start.max(*seen);
        *seen = ranks.end.min(*seen + self.count);
        seen.saturating_sub(first)
    }
}
