//! A network of either kind as an evaluator.

use oddsmith_base::Simd;
use oddsmith_engine::Bitboard;
use oddsmith_eval::{Contract, Evaluator, Replies, Spawning};

use crate::plain::PlainNetwork;
use crate::{MemoryError, NeuralNetwork, Objective, Shape};

/// A learned [`Evaluator`] of 4x4 afterstates, of one of two kinds:
///
/// - A *plain* n-tuple network adds up one weight for each pattern of cells under each symmetry.
/// - A [`NeuralNetwork`] adds up a vector for each pattern, and passes the sum through two layers.
///
/// Get one from a [file](Self::open), from a [`Trainer`](crate::Trainer), or from a `NeuralNetwork`
/// with `into()`. Clones share their weights.
#[derive(Clone, Debug)]
pub struct Network(pub(crate) Kind);

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Plain(PlainNetwork),
    Neural(NeuralNetwork),
}

/// Evaluates the same expression for either kind.
macro_rules! either {
    ($network:expr, |$inner:ident| $call:expr) => {
        match &$network.0 {
            $crate::network::Kind::Plain($inner) => $call,
            $crate::network::Kind::Neural($inner) => $call,
        }
    };
}
pub(crate) use either;

impl Network {
    /// Uses these vector instructions, which changes no value.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        match self.0 {
            Kind::Plain(network) => network.with_simd(simd).into(),
            Kind::Neural(network) => network.with_simd(simd).into(),
        }
    }

    /// Whether this is a [`NeuralNetwork`].
    pub fn is_neural(&self) -> bool {
        self.plain().is_none()
    }

    /// Whether the values are probabilities of survival. Otherwise they are points.
    pub fn estimates_survival(&self) -> bool {
        self.objective() != Some(Objective::Points)
    }

    /// The patterns and stages of a plain network. Those of a neural network are fixed.
    pub fn shape(&self) -> Option<&Shape> {
        Some(&self.plain()?.model.shape)
    }

    /// What a plain network was trained to estimate.
    pub fn objective(&self) -> Option<Objective> {
        Some(self.plain()?.model.objective)
    }

    /// This network with its weights rounded to 16 bits, which halves its memory. A neural network
    /// always has 16-bit weights. [`Trainer::pruned`](crate::Trainer::pruned) makes a much smaller file.
    ///
    /// # Errors
    ///
    /// If there is not enough memory for the copy.
    pub fn quantised(&self) -> Result<Self, MemoryError> {
        match self.plain() {
            Some(network) => network.quantised().map(Self::from),
            None => Ok(self.clone()),
        }
    }

    pub(crate) fn plain(&self) -> Option<&PlainNetwork> {
        match &self.0 {
            Kind::Plain(network) => Some(network),
            Kind::Neural(_) => None,
        }
    }
}

impl From<NeuralNetwork> for Network {
    fn from(network: NeuralNetwork) -> Self {
        Self(Kind::Neural(network))
    }
}

impl From<PlainNetwork> for Network {
    fn from(network: PlainNetwork) -> Self {
        Self(Kind::Plain(network))
    }
}

impl Evaluator for Network {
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
