//! The trait that the search of large boards is generic over.

use oddsmith_engine::LargeBoard;

use crate::{Contract, Explanation};

/// Scores the afterstates of a [`LargeBoard`], as an [`Evaluator`](crate::Evaluator) does those of a
/// small one. Higher is better. Any `Fn(&LargeBoard) -> f32` is one.
pub trait LargeEvaluator: Send + Sync {
    /// The value of an afterstate, above the [loss](Contract::loss) of the contract.
    fn evaluate(&self, after: &LargeBoard) -> f32;

    /// What a loss is worth, and whether search adds the points gained on the way. The rest of a
    /// contract concerns bitboards, and has no effect here.
    fn contract(&self) -> Contract {
        Contract::HEURISTIC
    }

    /// The value of an afterstate, with the reasons for it.
    fn explain(&self, after: &LargeBoard) -> Explanation {
        Explanation::new(self.evaluate(after))
    }
}

impl<F: Fn(&LargeBoard) -> f32 + Send + Sync> LargeEvaluator for F {
    #[inline]
    fn evaluate(&self, after: &LargeBoard) -> f32 {
        self(after)
    }
}
