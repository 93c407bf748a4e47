//! The score heuristic: a weighted sum of named terms.

mod compiled;
mod lines;
mod rounding;
mod tables;
mod terms;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::sync::{Arc, OnceLock};

use oddsmith_base::Simd;
use oddsmith_engine::{Bitboard, Board, Size};

use self::{compiled::Compiled, lines::Lines};
pub use self::{
    terms::Term,
    weights::{Phase, ScoreWeights, TermWeights},
};
use crate::weights::floor_above;
use crate::{Contract, Evaluator, Explanation, Replies, Spawning, WeightsError, replies};

/// A weighted sum of [`Term`]s, compiled into a table of all lines. Clones share the tables.
///
/// It supports every size up to 8x8. The weights of tiles end at 32768, so on a board above 4x4 each
/// larger tile adds the last step again, and the loss is lowered to suit the number of cells.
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
    size: Size,
    loss: f32,
    /// For bitboards, so for 4x4 if `size` is larger.
    compiled: Compiled,
    /// For whole boards, one for each phase. They are built when first needed.
    lines: Arc<OnceLock<Vec<Lines>>>,
    #[cfg(target_arch = "x86_64")]
    kernels: x86::Kernels,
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
        let (loss, bitboard_size) = match size.fits_bitboard() {
            true => (weights.loss as f32, size),
            false => (lines::loss(&weights), Size::STANDARD),
        };
        Self {
            size,
            loss,
            lines: Arc::default(),
            #[cfg(target_arch = "x86_64")]
            kernels: x86::Kernels::new(weights.phases.len()),
            compiled: Compiled::new(weights, bitboard_size),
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
        &self.compiled.weights
    }

    fn replies_by_batch(
        &self,
        afterstates: &[Bitboard],
        spawning: Spawning,
        replies: &mut [Replies],
    ) -> u64 {
        self.simd.run(
            #[inline(always)]
            || replies::by_batch(self, afterstates, spawning, replies),
        )
    }
}

impl Evaluator for ScoreHeuristic {
    #[inline(always)]
    fn evaluate(&self, after: Bitboard) -> f32 {
        self.compiled.value(after)
    }

    #[inline]
    fn contract(&self) -> Contract {
        let contract = Contract::HEURISTIC.with_loss(self.loss);
        contract
            .with_symmetry()
            .with_large_boards()
            .only_for(self.size)
            .with_simd(self.simd)
    }

    fn replies(
        &self,
        afterstates: &[Bitboard],
        spawning: Spawning,
        replies: &mut [Replies],
    ) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if spawning.size == self.compiled.size
            && let Some(evaluations) = self.kernels.replies(
                self.simd,
                &self.compiled,
                (afterstates, spawning.spawned),
                replies,
                &|after, replies| self.replies_by_batch(&[after], spawning, replies),
            )
        {
            return evaluations;
        }
        self.replies_by_batch(afterstates, spawning, replies)
    }

    #[inline]
    fn evaluate_board(&self, after: &Board) -> f32 {
        let weights = self.weights();
        let lines = self.lines.get_or_init(|| {
            let lines = |phase| Lines::new(phase, &weights.tiles);
            weights.phases.iter().map(lines).collect()
        });
        let value = lines[self.compiled.phase(|| after.tile_sum())].value(after);
        value.max(floor_above(self.loss))
    }

    fn explain_board(&self, after: &Board) -> Explanation {
        let weights = self.weights();
        let phase = &weights.phases[self.compiled.phase(|| after.tile_sum())];
        let value = Explanation::new(self.evaluate_board(after));
        lines::explain(after, (phase, &weights.tiles), value)
    }

    fn explain(&self, after: Bitboard) -> Explanation {
        let phase = self.compiled.phase(|| after.tile_sum());
        let (value, weights) = (self.evaluate(after), self.weights());
        let explanation = Term::ALL
            .iter()
            .fold(Explanation::new(value), |explanation, &term| {
                let measure = term.on_board(after, self.compiled.size, &weights.tiles);
                explanation.with_term(
                    term.name(),
                    (weights.phases[phase].terms[term] * measure) as f32,
                )
            });
        match value - self.compiled.phases[phase].value(after) {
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
            .field("weights", self.weights())
            .finish_non_exhaustive()
    }
}
