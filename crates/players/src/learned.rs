//! The two kinds of network that the players take.

use oddsmith_engine::{Bitboard, Simd};
use oddsmith_eval::{Contract, Evaluator, Explanation, Replies, Spawning};
use oddsmith_ntuple::{Network, NeuralNetwork, Objective, ReadError};

#[derive(Clone, Debug)]
pub(crate) enum Learned {
    Tuples(Network),
    Neural(NeuralNetwork),
}

macro_rules! either {
    ($learned:expr, |$network:ident| $call:expr) => {
        match $learned {
            Learned::Tuples($network) => $call,
            Learned::Neural($network) => $call,
        }
    };
}

impl Learned {
    /// The strongest network that comes with oddsmith.
    pub(crate) fn bundled() -> Result<Self, ReadError> {
        NeuralNetwork::bundled().map(Self::Neural)
    }

    pub(crate) fn with_simd(self, simd: Simd) -> Self {
        match self {
            Self::Tuples(network) => Self::Tuples(network.with_simd(simd)),
            Self::Neural(network) => Self::Neural(network.with_simd(simd)),
        }
    }

    /// Whether its values are chances to stay alive, rather than points.
    pub(crate) fn estimates_survival(&self) -> bool {
        match self {
            Self::Tuples(network) => matches!(network.objective(), Objective::Survival { .. }),
            Self::Neural(_) => true,
        }
    }
}

impl Evaluator for Learned {
    #[inline]
    fn evaluate(&self, after: Bitboard) -> f32 {
        either!(self, |network| network.evaluate(after))
    }

    #[inline]
    fn contract(&self) -> Contract {
        either!(self, |network| network.contract())
    }

    #[inline]
    fn adjust_for_root(&self, root: Bitboard, afterstates: &[Bitboard], values: &mut [f32]) {
        either!(self, |network| network.adjust_for_root(
            root,
            afterstates,
            values
        ));
    }

    fn explain(&self, after: Bitboard) -> Explanation {
        either!(self, |network| network.explain(after))
    }

    #[inline]
    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        either!(self, |network| network.evaluate_batch(afterstates, values));
    }

    #[inline(always)]
    fn replies(
        &self,
        afterstates: &[Bitboard],
        spawning: Spawning,
        replies: &mut [Replies],
    ) -> u64 {
        either!(self, |network| network.replies(
            afterstates,
            spawning,
            replies
        ))
    }
}
