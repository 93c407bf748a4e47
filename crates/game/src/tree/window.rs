//! The values that can still change a decision, and which of them each side prefers.

use crate::rules::{Chance, Turn};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Wants a high value.
    Max,
    /// Wants a low value.
    Min,
}

impl Side {
    /// The player whose turn it is, if any.
    #[inline(always)]
    pub(crate) fn to_act(turn: Turn) -> Option<Self> {
        match turn {
            Turn::Max => Some(Self::Max),
            Turn::Min => Some(Self::Min),
            Turn::Chance | Turn::Over(_) => None,
        }
    }

    /// The player who picks the chance events, if any.
    #[inline(always)]
    pub(crate) fn behind(chance: Chance) -> Option<Self> {
        match chance {
            Chance::Max => Some(Self::Max),
            Chance::Min => Some(Self::Min),
            Chance::Random => None,
        }
    }

    /// Whether `value` is strictly better for this side than `other`.
    #[inline(always)]
    pub(crate) fn prefers(self, value: f32, other: f32) -> bool {
        match self {
            Self::Max => value > other,
            Self::Min => value < other,
        }
    }
}

/// The values that could still matter: Max is sure of `alpha`, and Min of `beta`.
///
/// A search in a window is fail-soft. A result strictly inside is exact, one at or below `alpha` is
/// an upper bound, and one at or above `beta` is a lower bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The lower end.
    pub alpha: f32,
    /// The upper end.
    pub beta: f32,
}

impl Window {
    /// Every value matters.
    pub const ALL: Self = Self {
        alpha: f32::NEG_INFINITY,
        beta: f32::INFINITY,
    };

    /// The end that is worst for `side`.
    #[inline(always)]
    pub(crate) fn worst_for(self, side: Side) -> f32 {
        match side {
            Side::Max => self.alpha,
            Side::Min => self.beta,
        }
    }

    /// Whether `value` is so good for `side` that the other will not allow it.
    #[inline(always)]
    pub(crate) fn is_cut(self, side: Side, value: f32) -> bool {
        match side {
            Side::Max => value >= self.beta,
            Side::Min => value <= self.alpha,
        }
    }

    /// What is left once `side` is sure of `value`.
    #[inline(always)]
    pub(crate) fn narrowed(mut self, side: Side, value: f32) -> Self {
        match side {
            Side::Max => {
                self.alpha = if value > self.alpha {
                    value
                } else {
                    self.alpha
                }
            }
            Side::Min => self.beta = if value < self.beta { value } else { self.beta },
        }
        self
    }

    /// Whether some value inside `range` is a cut for `side`.
    pub(super) fn can_cut(self, side: Side, range: Self) -> bool {
        match side {
            Side::Max => self.beta < range.beta,
            Side::Min => self.alpha > range.alpha,
        }
    }

    /// This window for a `side` that is sure of nothing but `range`.
    pub(super) fn opened(mut self, side: Side, range: Self) -> Self {
        match side {
            Side::Max => self.alpha = range.alpha,
            Side::Min => self.beta = range.beta,
        }
        self
    }

    /// The window with nothing inside, which only asks whether `side` can do better than it is sure of.
    #[inline(always)]
    pub(crate) fn null(mut self, side: Side) -> Self {
        match side {
            Side::Max => self.beta = self.alpha.next_up(),
            Side::Min => self.alpha = self.beta.next_down(),
        }
        self
    }
}

/// What has been proved about the value of a state.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) at_least: f32,
    pub(super) at_most: f32,
}

impl Known {
    /// Only that the value is within `range`.
    #[inline(always)]
    pub(super) fn within(range: Window) -> Self {
        Self {
            at_least: range.alpha,
            at_most: range.beta,
        }
    }

    /// The result of a search in `window`, if this settles it already.
    #[inline(always)]
    pub(super) fn answer(self, window: Window) -> Option<f32> {
        if self.at_most <= window.alpha {
            Some(self.at_most)
        } else if self.at_least >= window.beta || self.at_least == self.at_most {
            Some(self.at_least)
        } else {
            None
        }
    }

    /// Takes in that `side` can be sure of `value`.
    pub(super) fn secure(&mut self, side: Side, value: f32) {
        match side {
            Side::Max => self.at_least = value,
            Side::Min => self.at_most = value,
        }
    }

    /// Takes in that a search in `window` gave `value`.
    #[inline(always)]
    pub(super) fn learn(&mut self, value: f32, window: Window) {
        if value > window.alpha {
            self.at_least = value;
        }
        if value < window.beta {
            self.at_most = value;
        }
    }
}
