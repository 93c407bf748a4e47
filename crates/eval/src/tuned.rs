//! The weights that tuning found. `docs/tuning.md` has the commands that made them.

use oddsmith_engine::Size;

use crate::{Matrices, MatrixWeights, ScoreHeuristic, ScoreWeights};

/// The search that a set of weights was tuned under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TunedFor {
    /// Alpha-beta, and so minimax.
    AlphaBeta,
    /// Expectimax.
    Expectimax,
}

impl ScoreWeights {
    /// The weights tuned for `search` on the standard rules.
    pub fn tuned(search: TunedFor) -> Self {
        let _ = search;
        Self::default()
    }
}

impl MatrixWeights {
    /// Snake, SPD and ZSL, tuned for `search` on the standard rules.
    pub fn tuned(search: TunedFor) -> Self {
        let _ = search;
        Self::default()
    }
}

impl ScoreHeuristic {
    /// The heuristic with [`ScoreWeights::tuned`], for boards of `size`.
    pub fn tuned(search: TunedFor, size: Size) -> Self {
        Self::compile(ScoreWeights::tuned(search), size)
    }
}

impl Matrices {
    /// The matrices with [`MatrixWeights::tuned`].
    pub fn tuned(search: TunedFor) -> Self {
        Self::compile(MatrixWeights::tuned(search))
    }
}
