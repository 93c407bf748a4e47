//! The trait that search is generic over.

use std::sync::Arc;

use oddsmith_engine::{Bitboard, Board, Lowering};

use crate::{Contract, Explanation, Replies, Spawning, replies};

/// Scores afterstates: boards after the slide and before the spawn. Higher is better.
///
/// Only [`evaluate`](Self::evaluate) is required. Test yours with
/// [`check_contract`](crate::check_contract). A reference, `Box` or `Arc` gives the same values as
/// the evaluator that it points to.
///
/// ```
/// use oddsmith_engine::{Bitboard, Size};
/// use oddsmith_eval::Evaluator;
///
/// /// Likes room to move.
/// struct Roomy;
///
/// impl Evaluator for Roomy {
///     fn evaluate(&self, after: Bitboard) -> f32 {
///         after.empty_cells(Size::STANDARD).len() as f32
///     }
/// }
///
/// assert_eq!(Roomy.evaluate(Bitboard::EMPTY), 16.0);
/// ```
#[doc(
    alias = "heuristic",
    alias = "evaluation function",
    alias = "value function"
)]
pub trait Evaluator: Send + Sync {
    /// The value of an afterstate, above the [loss](Contract::loss) of the contract.
    fn evaluate(&self, after: Bitboard) -> f32;

    /// What search has to know about these values.
    #[inline]
    fn contract(&self) -> Contract {
        Contract::HEURISTIC
    }

    /// Changes the `values` of `afterstates`, as [`evaluate`](Self::evaluate) gave them, for a search
    /// that starts from `root`. The default changes nothing.
    ///
    /// Override this if your values are relative to a phase of the game, so that a line which enters
    /// the next phase can be compared with one that does not. `root` is
    /// [lowered](Contract::with_ceiling) like the afterstates.
    #[doc(alias = "set_root")]
    #[inline(always)]
    fn adjust_for_root(&self, root: Bitboard, afterstates: &[Bitboard], values: &mut [f32]) {
        let _ = (root, afterstates, values);
    }

    /// The value of an afterstate, with the reasons for it.
    fn explain(&self, after: Bitboard) -> Explanation {
        Explanation::new(self.evaluate(after))
    }

    /// The value of an afterstate that is given as a whole [`Board`]. Search uses this in place of
    /// [`evaluate`](Self::evaluate) on boards above 4x4.
    ///
    /// To support such boards, override this and say so in the
    /// [contract](Contract::with_large_boards). The default has no value for them, and returns NaN.
    #[inline]
    fn evaluate_board(&self, after: &Board) -> f32 {
        if !after.size().fits_bitboard() {
            return f32::NAN;
        }
        self.evaluate(Lowering::new(after, self.contract().ceiling()).apply(after))
    }

    /// The value from [`evaluate_board`](Self::evaluate_board), with the reasons for it.
    fn explain_board(&self, after: &Board) -> Explanation {
        Explanation::new(self.evaluate_board(after))
    }

    /// Writes the value of each afterstate to the same place in `values`, as far as both go.
    ///
    /// An override that is faster must still equal [`evaluate`](Self::evaluate) bit for bit.
    #[inline]
    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        for (value, &after) in values.iter_mut().zip(afterstates) {
            *value = self.evaluate(after);
        }
    }

    /// Looks one move past each afterstate: tries the tiles of `spawning` on every empty cell, and
    /// writes the values of the best moves after them to the same place in `replies`, as far as both
    /// slices go. Returns the number of legal moves that it evaluated.
    ///
    /// Expectimax spends most of its time here. The default lists the moves and passes them to
    /// [`evaluate_batch`](Self::evaluate_batch), a few hundred at a time. Override it only if you can
    /// share work between boards that differ by one spawn, and give the same values bit for bit.
    ///
    /// ```
    /// use oddsmith_engine::{Bitboard, Size};
    /// use oddsmith_eval::{Evaluator, Replies, Spawned, Spawning};
    ///
    /// struct Roomy;
    ///
    /// impl Evaluator for Roomy {
    ///     fn evaluate(&self, after: Bitboard) -> f32 {
    ///         after.empty_cells(Size::STANDARD).len() as f32
    ///     }
    /// }
    ///
    /// // A lone 2 in a corner. A new 2 can merge with it from 6 cells, and not from the other 9.
    /// let (after, mut replies) = ([Bitboard::from_bits(1)], [Replies::default()]);
    /// Roomy.replies(&after, Spawning::new(Size::STANDARD, Spawned::Twos), &mut replies);
    /// assert_eq!(replies[0].twos, 6.0 * 15.0 + 9.0 * 14.0);
    /// ```
    #[inline(always)]
    fn replies(
        &self,
        afterstates: &[Bitboard],
        spawning: Spawning,
        replies: &mut [Replies],
    ) -> u64 {
        replies::by_batch(self, afterstates, spawning, replies)
    }
}

macro_rules! forward_evaluator {
    ($($pointer:ty),*) => {$(
        // A method that is left out here would fall back to its default, and give other values.
        #[deny(clippy::missing_trait_methods)]
        impl<E: Evaluator + ?Sized> Evaluator for $pointer {
            #[inline(always)]
            fn evaluate(&self, after: Bitboard) -> f32 {
                (**self).evaluate(after)
            }

            #[inline(always)]
            fn contract(&self) -> Contract {
                (**self).contract()
            }

            #[inline(always)]
            fn adjust_for_root(&self, root: Bitboard, afterstates: &[Bitboard], values: &mut [f32]) {
                (**self).adjust_for_root(root, afterstates, values);
            }

            fn explain(&self, after: Bitboard) -> Explanation {
                (**self).explain(after)
            }

            #[inline(always)]
            fn evaluate_board(&self, after: &Board) -> f32 {
                (**self).evaluate_board(after)
            }

            fn explain_board(&self, after: &Board) -> Explanation {
                (**self).explain_board(after)
            }

            #[inline(always)]
            fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
                (**self).evaluate_batch(afterstates, values);
            }

            #[inline(always)]
            fn replies(&self, afterstates: &[Bitboard], spawning: Spawning, replies: &mut [Replies]) -> u64 {
                (**self).replies(afterstates, spawning, replies)
            }
        }
    )*};
}

forward_evaluator!(&E, &mut E, Box<E>, Arc<E>);
