//! The trait that search is generic over.

use std::sync::Arc;

use oddsmith_engine::{Bitboard, Size};

use crate::{Contract, Explanation, Replies, Spawned, replies};

/// Scores afterstates: boards after the slide and before the spawn. Higher is better.
///
/// Only [`evaluate`](Self::evaluate) is required. Test yours with
/// [`check_contract`](crate::check_contract).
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

    /// Tells the board that a search is about to start from, [lowered](Contract::with_ceiling) like its
    /// afterstates. It is for values that are relative to a phase of the game.
    ///
    /// A search that only borrows or shares its evaluator cannot call this.
    #[inline]
    fn set_root(&mut self, root: Bitboard) {
        let _ = root;
    }

    /// The value of an afterstate, with the reasons for it.
    fn explain(&self, after: Bitboard) -> Explanation {
        Explanation::new(self.evaluate(after))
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

    /// Looks one move past each afterstate: tries the `spawned` tiles on every empty cell, and writes the
    /// best replies to the same place in `replies`. Returns the number of legal replies. Expectimax
    /// spends most of its time here.
    ///
    /// The default hands the replies to [`evaluate_batch`](Self::evaluate_batch), a few hundred at a
    /// time. An override that is faster must still equal it bit for bit.
    ///
    /// This is no part of the stable API: it changes with the search, which pins this crate's version.
    #[doc(hidden)]
    #[inline(always)]
    fn replies(
        &self,
        afterstates: &[Bitboard],
        size: Size,
        spawned: Spawned,
        replies: &mut [Replies],
    ) -> u64 {
        replies::by_batch(
            self.contract(),
            #[inline(always)]
            |batch, values| self.evaluate_batch(batch, values),
            afterstates,
            size,
            spawned,
            replies,
        )
    }
}

macro_rules! forward_evaluator {
    ($($pointer:ty { $($more:item)* })*) => {$(
        impl<E: Evaluator + ?Sized> Evaluator for $pointer {
            $($more)*

            #[inline(always)]
            fn evaluate(&self, after: Bitboard) -> f32 {
                (**self).evaluate(after)
            }

            #[inline(always)]
            fn contract(&self) -> Contract {
                (**self).contract()
            }

            fn explain(&self, after: Bitboard) -> Explanation {
                (**self).explain(after)
            }

            #[inline(always)]
            fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
                (**self).evaluate_batch(afterstates, values);
            }

            #[inline(always)]
            fn replies(&self, afterstates: &[Bitboard], size: Size, spawned: Spawned, replies: &mut [Replies]) -> u64 {
                (**self).replies(afterstates, size, spawned, replies)
            }
        }
    )*};
}

forward_evaluator! {
    &E {}
    Arc<E> {}
    Box<E> {
        fn set_root(&mut self, root: Bitboard) {
            (**self).set_root(root);
        }
    }
}
