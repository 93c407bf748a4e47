//! What can still be said of a pool that may have any number of further dice.
//!
//! The last case of an exploding pool is evaluated with the dice that it is known to have. Often the
//! others cannot matter: once `4d6!k3` has three sixes, it is 18.

use super::interval::Interval;
use super::shape::Batch;
use crate::operator::{Condition, Function, Selection};

/// How the dice of a pool change as further ones are added to what it was selected from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    None,
    /// It gains dice within `faces`.
    Gains {
        faces: Interval,
        /// If `faces` is one face, it already has at least so many dice that show it.
        copies: usize,
        /// It has at least so many dice that are no higher than any that it gains.
        below: usize,
    },
    /// It keeps its size, and some dice are replaced by higher ones.
    Rises,
    Unknown,
}

impl Growth {
    pub(super) fn of(batches: &[&Batch]) -> Self {
        let growing = || batches.iter().filter(|batch| batch.has_more);
        let Some(faces) = growing()
            .map(|batch| batch.shows.range())
            .reduce(Interval::hull)
        else {
            return Self::None;
        };
        let below = batches
            .iter()
            .filter(|batch| batch.shows.range().high <= faces.low);
        Self::Gains {
            faces,
            copies: faces
                .value()
                .map_or(0, |_| growing().map(|batch| batch.count).sum()),
            below: below.map(|batch| batch.count).sum(),
        }
    }

    pub(super) fn merged(self, other: Self) -> Self {
        match (self, other) {
            (growth, Self::None) | (Self::None, growth) => growth,
            (Self::Gains { faces, .. }, Self::Gains { faces: others, .. }) => Self::Gains {
                faces: faces.hull(others),
                copies: 0,
                below: 0,
            },
            (Self::Rises, Self::Rises) => Self::Rises,
            _ => Self::Unknown,
        }
    }

    /// The growth of a selection from a pool of `size` dice, whose faces lie in `range`.
    pub(super) fn selected(
        self,
        selection: Selection,
        number: usize,
        size: usize,
        range: Interval,
    ) -> Self {
        let Self::Gains {
            faces,
            copies,
            below,
        } = self
        else {
            return self;
        };
        match selection {
            _ if size < number => Self::Unknown,
            Selection::KeepHighest | Selection::KeepLowest if copies >= number => Self::None,
            _ if copies >= number => Self::Gains {
                faces,
                copies: copies - number,
                below: below.saturating_sub(number),
            },
            Selection::KeepHighest => Self::Rises,
            Selection::KeepLowest if below >= number => Self::None,
            Selection::KeepLowest => Self::Unknown,
            Selection::DropLowest if below >= number => Self::Gains {
                faces,
                copies: 0,
                below: below - number,
            },
            Selection::DropLowest | Selection::DropHighest => Self::Gains {
                faces: range,
                copies: 0,
                below: 0,
            },
        }
    }

    /// Whether it gains only more copies of a face of which it has at least `least`.
    pub(super) fn only_repeats(self, least: usize) -> bool {
        matches!(self, Self::Gains { copies, .. } if copies >= least.max(1))
    }

    /// Where a function of a pool of `size` dice can end up, if it is `value` for the known dice.
    /// `number` is what a count compares with.
    pub(super) fn reach(
        self,
        function: Function,
        number: i64,
        value: i64,
        size: usize,
    ) -> Interval {
        use crate::operator::Relation::{AtLeast, Greater};
        let (same, higher) = (Interval::point(value), Interval::at_least(value));
        match (self, function) {
            (Self::None, _) => same,
            (Self::Gains { faces, .. }, Function::Sum) => match (faces.low < 0, faces.high > 0) {
                (false, false) => same,
                (false, true) => higher,
                (true, false) => Interval::at_least(-value).negated(),
                (true, true) => Interval::ANY,
            },
            (Self::Gains { faces, .. }, Function::Count(relation))
                if faces.meets(Condition(relation, number)) == Some(false) =>
            {
                same
            }
            (_, Function::Straight | Function::Distinct) if self.only_repeats(1) => same,
            (Self::Gains { .. }, _) | (Self::Rises, Function::Sum) => higher,
            (Self::Rises, Function::Count(AtLeast | Greater)) => Interval {
                low: value,
                high: size as i64,
            },
            (_, Function::Sum) => Interval::ANY,
            _ => Interval::at_least(0),
        }
    }
}
