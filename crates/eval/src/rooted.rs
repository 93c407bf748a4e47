//! An evaluator as a search from one board sees it.

use oddsmith_engine::{Bitboard, Board};

use crate::{Contract, Evaluator, Explanation, Replies, Spawning};

/// An evaluator whose values are all [adjusted](Evaluator::adjust_for_root) for one root board.
///
/// The searches of `oddsmith-search` wrap their evaluator in this. Use it in a search of your own, or
/// to see the values that a search works with.
#[derive(Clone, Debug)]
pub struct Rooted<E> {
    /// The evaluator that is adjusted.
    pub evaluator: E,
    /// The board that the search starts from, [lowered](Contract::with_ceiling) like its afterstates.
    pub root: Bitboard,
}

impl<E: Evaluator> Evaluator for Rooted<E> {
    #[inline(always)]
    fn evaluate(&self, after: Bitboard) -> f32 {
        let mut value = [self.evaluator.evaluate(after)];
        (self.evaluator).adjust_for_root(self.root, &[after], &mut value);
        value[0]
    }

    #[inline(always)]
    fn contract(&self) -> Contract {
        self.evaluator.contract()
    }

    fn explain(&self, after: Bitboard) -> Explanation {
        let change = self.evaluate(after) - self.evaluator.evaluate(after);
        let explanation = self.evaluator.explain(after);
        if change == 0.0 {
            return explanation;
        }
        explanation.adjusted_to(self.evaluate(after), "relative to the root")
    }

    #[inline(always)]
    fn evaluate_board(&self, after: &Board) -> f32 {
        self.evaluator.evaluate_board(after)
    }

    fn explain_board(&self, after: &Board) -> Explanation {
        self.evaluator.explain_board(after)
    }

    #[inline(always)]
    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        self.evaluator.evaluate_batch(afterstates, values);
        (self.evaluator).adjust_for_root(self.root, afterstates, values);
    }

    #[inline(always)]
    fn replies(
        &self,
        afterstates: &[Bitboard],
        spawning: Spawning,
        replies: &mut [Replies],
    ) -> u64 {
        let root = Some(self.root);
        (self.evaluator).replies(afterstates, Spawning { root, ..spawning }, replies)
    }
}
