//! What an evaluator promises to search.

use oddsmith_base::Simd;
use oddsmith_engine::{Size, Tile};

/// How search has to treat the values of an [`Evaluator`](crate::Evaluator).
///
/// ```
/// use oddsmith_engine::Size;
/// use oddsmith_eval::Contract;
///
/// let contract = Contract::HEURISTIC.with_loss(-1000.0).with_symmetry().only_for(Size::STANDARD);
/// assert!(!contract.adds_gains() && contract.supports(Size::STANDARD));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contract {
    adds_gains: bool,
    loss: f32,
    dips: bool,
    symmetric: bool,
    size: Option<Size>,
    large_boards: bool,
    ceiling: Tile,
    simd: Option<Simd>,
}

/// Leaves room in an `f32` to add up the losses of all spawns.
const LOSS_BOUND: f32 = 1e30;

impl Contract {
    /// Values on a scale of their own, for boards up to 4x4. A loss is worth -10^30, so search
    /// avoids any risk before it weighs anything else.
    pub const HEURISTIC: Self = Self {
        adds_gains: false,
        loss: -LOSS_BOUND,
        dips: false,
        symmetric: false,
        size: None,
        large_boards: false,
        ceiling: Tile::BITBOARD_MAX,
        simd: None,
    };

    /// Values that estimate the points still to come. Search adds the points gained on the way, and
    /// a loss is worth -1, just below a board with nothing more to earn.
    pub const POINTS_TO_COME: Self = Self {
        adds_gains: true,
        loss: -1.0,
        ..Self::HEURISTIC
    };

    /// Sets the value of a lost board, kept within ±10^30. No live board may be worth less: search
    /// would take it for lost, and panics at that in a debug build.
    #[must_use]
    pub const fn with_loss(self, loss: f32) -> Self {
        Self {
            loss: loss.max(-LOSS_BOUND).min(LOSS_BOUND),
            ..self
        }
    }

    /// Allows values below the loss, which search takes as losses. This is for learned estimates,
    /// whose error can carry a hopeless board below any loss that suits the others.
    #[must_use]
    pub const fn with_dips_below_loss(self) -> Self {
        Self { dips: true, ..self }
    }

    /// Promises that turning or mirroring a board does not change its value.
    #[must_use]
    pub const fn with_symmetry(self) -> Self {
        Self {
            symmetric: true,
            ..self
        }
    }

    /// Refuses boards of any other size.
    #[must_use]
    pub const fn only_for(self, size: Size) -> Self {
        Self {
            size: Some(size),
            ..self
        }
    }

    /// Also accepts boards above 4x4. The evaluator must then override
    /// [`evaluate_board`](crate::Evaluator::evaluate_board), because they do not fit a bitboard.
    #[must_use]
    pub const fn with_large_boards(self) -> Self {
        Self {
            large_boards: true,
            ..self
        }
    }

    /// Has search [lower](oddsmith_engine::Lowering) a board with a larger tile before it starts.
    #[must_use]
    pub const fn with_ceiling(self, ceiling: Tile) -> Self {
        Self { ceiling, ..self }
    }

    /// Sets the vector level that search runs at.
    #[must_use]
    pub const fn with_simd(self, simd: Simd) -> Self {
        Self {
            simd: Some(simd),
            ..self
        }
    }

    /// Whether search adds the points gained on the way to a value.
    #[inline]
    pub const fn adds_gains(self) -> bool {
        self.adds_gains
    }

    /// The value of a lost board: finite, and below that of every live one.
    #[inline]
    pub const fn loss(self) -> f32 {
        self.loss
    }

    /// Whether a live board may be worth `value`.
    pub(crate) fn allows(self, value: f32) -> bool {
        value > self.loss || self.dips
    }

    /// Panics in a debug build if an evaluator's `value` is below the loss. Searches call this, since
    /// such values all look alike to them, which ruins play without any other sign.
    #[inline(always)]
    #[track_caller]
    pub fn debug_check(self, value: f32) {
        debug_assert!(
            value >= self.loss || value.is_nan() || self.dips,
            "the evaluator gave a live board {value}, below its contract's loss of {}: \
             lower that with `Contract::with_loss`, and test with `check_contract`",
            self.loss,
        );
    }

    /// Whether all images of a board under its symmetries have the same value.
    /// [`check_contract`](crate::check_contract) holds an evaluator to this promise.
    pub const fn is_symmetric(self) -> bool {
        self.symmetric
    }

    /// Whether the evaluator is made for boards of `size`.
    pub fn supports(self, size: Size) -> bool {
        self.size.is_none_or(|only| only == size) && (self.large_boards || size.fits_bitboard())
    }

    /// The largest tile that search starts from, where lowering can achieve that.
    pub fn ceiling(self) -> Tile {
        self.ceiling.min(Tile::BITBOARD_MAX)
    }

    /// The vector level that search runs at: the best of this CPU unless set.
    pub fn simd(self) -> Simd {
        self.simd.unwrap_or_else(Simd::detect)
    }
}
