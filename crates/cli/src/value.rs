//! The values of moves, for people.

use crate::player::{AnyEvaluator, Recipe};

/// What a value measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// The points still to come.
    Points,
    /// The chance of staying alive, or of reaching a table's goal.
    Chance,
    /// A heuristic's own units, which only compare moves.
    Heuristic,
}

impl Scale {
    pub(crate) fn of(recipe: &Recipe) -> Self {
        if matches!(
            recipe.evaluator,
            AnyEvaluator::Score(_) | AnyEvaluator::Matrices(_)
        ) {
            Self::Heuristic
        } else if recipe.evaluator.as_dyn().contract().adds_gains() {
            Self::Points
        } else {
            Self::Chance
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Chance => "chance",
            Self::Heuristic => "heuristic",
        }
    }

    /// `value` with its unit.
    pub(crate) fn text(self, value: f64) -> String {
        match self {
            Self::Points => format!("{value:.1} points"),
            Self::Chance => format!("{:.2}%", 100.0 * value),
            Self::Heuristic => text(value),
        }
    }
}

/// As many digits as tell moves apart, on the scale of a chance or of a score.
pub(crate) fn text(value: impl Into<f64>) -> String {
    let value = value.into();
    match value.abs() {
        0.0 | 10.0..1e10 => format!("{value:.1}"),
        0.001..10.0 => format!("{value:.5}"),
        _ => format!("{value:.3e}"),
    }
}
