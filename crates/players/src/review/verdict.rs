//! The result of a review: each move of a game beside the best one, and what the difference cost.

use oddsmith_engine::{Board, Direction};
use oddsmith_solve::Goal;

use crate::ValueScale;

/// Where the values of a [`Verdict`] come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// A table of perfect play for this goal.
    Exact(Goal),
    /// A pruned table for this goal, whose values are lower bounds.
    Pruned(Goal),
    /// The estimate of a search.
    Search,
}

impl Basis {
    /// Whether the values are exact, apart from rounding.
    pub const fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// What the values measure. `search` is the scale of the reviewing search.
    pub const fn scale(self, search: ValueScale) -> ValueScale {
        match self {
            Self::Exact(Goal::Tile(_)) | Self::Pruned(_) => ValueScale::Chance,
            Self::Exact(Goal::Score) => ValueScale::Points,
            Self::Exact(_) => ValueScale::Heuristic,
            Self::Search => search,
        }
    }
}

/// One move of a game beside the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The move, counted from 1.
    pub number: usize,
    /// The board that the player saw.
    pub board: Board,
    /// The points before the move.
    pub score: u64,
    /// The move that was made.
    pub played: Direction,
    /// Its value, on the scale of the table's goal or of the search.
    pub played_value: f64,
    /// The best move; the one that was made if none is better.
    pub best: Direction,
    /// Its value.
    pub best_value: f64,
    /// Where the values come from.
    pub basis: Basis,
}

impl Verdict {
    /// The value of the best move minus that of the move played.
    pub fn cost(&self) -> f64 {
        self.best_value - self.played_value
    }

    /// Whether the cost is over a millionth of the best value for an exact verdict, or over a
    /// thousandth for an estimate.
    pub fn is_mistake(&self) -> bool {
        let doubt = match self.basis {
            Basis::Exact(_) => 1e-6,
            Basis::Pruned(_) | Basis::Search => 1e-3,
        };
        self.cost() > doubt * self.best_value.abs()
    }
}

/// A verdict on every move of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub(super) verdicts: Vec<Verdict>,
}

impl Review {
    /// One for each move, in the order of the game.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// The [mistakes](Verdict::is_mistake), the costliest first.
    pub fn mistakes(&self) -> Vec<&Verdict> {
        let mut mistakes: Vec<_> = self
            .verdicts
            .iter()
            .filter(|verdict| verdict.is_mistake())
            .collect();
        mistakes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        mistakes
    }
}
