//! The score heuristic: a weighted sum of named terms.

mod rounding;
mod tables;
mod terms;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::{fmt, sync::Arc};

use oddsmith_engine::{Bitboard, Simd, Size};

use self::tables::Tables;
pub use self::{
    terms::Term,
    weights::{Phase, ScoreWeights, TermWeights},
};
use crate::{
    Contract, Evaluator, Explanation, Replies, Spawned, WeightsError, replies, weights::floor_above,
};

/// A weighted sum of [`Term`]s, compiled into a table of all lines. Clones share the tables.
///
/// ```
/// use oddsmith_engine::{Board, Size};
/// use oddsmith_eval::{Evaluator, Phase, ScoreHeuristic, ScoreWeights, Term, TermWeights};
///
/// let mut weights = ScoreWeights::default();
/// weights.phases = vec![Phase::new(0, TermWeights::default().with(Term::Empty, 10.0))];
/// let score = ScoreHeuristic::new(&weights, Size::STANDARD)?;
///
/// let board: Board = "1234000000000000".parse()?;
/// assert_eq!(score.evaluate(board.to_bitboard().unwrap()), 120.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ScoreHeuristic {
    weights: Arc<ScoreWeights>,
    phases: Arc<[Tables]>,
    size: Size,
    floor: f32,
    simd: Simd,
}

impl ScoreHeuristic {
    /// Compiles `weights` for boards of `size`.
    ///
    /// # Errors
    ///
    /// If a weight is not finite or too large, or the phases are too many or out of order.
    pub fn new(weights: &ScoreWeights, size: Size) -> Result<Self, WeightsError> {
        weights.validate()?;
        Ok(Self::compile(weights.clone(), size))
    }

    /// The heuristic with the untuned [`ScoreWeights::default`].
    pub fn untuned(size: Size) -> Self {
        Self::compile(ScoreWeights::default(), size)
    }

    pub(crate) fn compile(weights: ScoreWeights, size: Size) -> Self {
        Self {
            phases: weights
                .phases
                .iter()
                .map(|phase| Tables::new(phase, &weights.tiles, size))
                .collect(),
            floor: floor_above(weights.loss as f32),
            weights: Arc::new(weights),
            size,
            simd: Simd::detect(),
        }
    }

    /// Runs this evaluator, and a search on it, at another vector level.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The weights that this was compiled from.
    pub fn weights(&self) -> &ScoreWeights {
        &self.weights
    }

    /// The index of the phase with this tile sum, which is only worked out if there is a choice.
    #[inline(always)]
    fn phase(&self, tile_sum: impl FnOnce() -> u32) -> usize {
        if self.phases.len() == 1 {
            return 0;
        }
        let tile_sum = tile_sum();
        self.phases[1..]
            .iter()
            .take_while(|phase| phase.from_tile_sum <= tile_sum)
            .count()
    }

    fn replies_by_batch(
        &self,
        afterstates: &[Bitboard],
        size: Size,
        spawned: Spawned,
        replies: &mut [Replies],
    ) -> u64 {
        self.simd.run(
            #[inline(always)]
            || replies::by_batch(self, afterstates, size, spawned, replies),
        )
    }
}

impl Evaluator for ScoreHeuristic {
    #[inline(always)]
    fn evaluate(&self, after: Bitboard) -> f32 {
        let value = self.phases[self.phase(|| after.tile_sum())].value(after);
        if value > self.floor {
            value
        } else {
            self.floor
        }
    }

    #[inline]
    fn contract(&self) -> Contract {
        let contract = Contract::HEURISTIC.with_loss(self.weights.loss as f32);
        contract
            .with_symmetry()
            .only_for(self.size)
            .with_simd(self.simd)
    }

    fn replies(
        &self,
        afterstates: &[Bitboard],
        size: Size,
        spawned: Spawned,
        replies: &mut [Replies],
    ) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let Some(evaluations) = x86::replies(self, afterstates, size, spawned, replies) {
            return evaluations;
        }
        self.replies_by_batch(afterstates, size, spawned, replies)
    }

    fn explain(&self, after: Bitboard) -> Explanation {
        let phase = self.phase(|| after.tile_sum());
        let (value, weights) = (self.evaluate(after), &self.weights);
        let explanation = Term::ALL
            .iter()
            .fold(Explanation::new(value), |explanation, &term| {
                let measure = term.on_board(after, self.size, &weights.tiles);
                explanation.with_term(
                    term.name(),
                    (weights.phases[phase].terms[term] * measure) as f32,
                )
            });
        match value - self.phases[phase].value(after) {
            0.0 => explanation,
            raised => explanation.with_term("not yet lost", raised),
        }
    }
}

impl fmt::Debug for ScoreHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ScoreHeuristic");
        fields
            .field("size", &self.size)
            .field("weights", &self.weights)
            .finish_non_exhaustive()
    }
}
