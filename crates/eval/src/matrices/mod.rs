//! Weight matrices under all symmetries.

mod table;
mod weights;

use std::{fmt, sync::Arc};

use oddsmith_base::{Simd, dispatch};
use oddsmith_engine::{Bitboard, Size, Symmetry};

use self::table::Table;
pub use self::weights::{Formation, MatrixWeights, Scale};
use crate::{Contract, Evaluator, Explanation, WeightsError, weights::floor_above};

/// The sum of cell weight times tile weight, for the [`Formation`] and the symmetry that make it
/// largest. For 4x4 boards only. Clones share the tables.
///
/// ```
/// use oddsmith_engine::{Board, Symmetry};
/// use oddsmith_eval::{Evaluator, Formation, Matrices, MatrixWeights};
///
/// let corner = Formation::new("corner", [[3, 2, 0, 0], [1, 0, 0, 0], [0; 4], [0; 4]]);
/// let matrices = Matrices::new(&MatrixWeights::new([corner]))?;
///
/// let board = Board::from_rows(&[[0, 0, 4, 8], [0, 0, 0, 2], [0; 4], [0; 4]])?;
/// let why = matrices.explain(board.to_bitboard().unwrap());
/// assert_eq!(why.value(), 3.0 * 8.0 + 2.0 * 4.0 + 2.0);
/// assert_eq!(why.formation(), Some(("corner", Symmetry::MirrorLeftRight)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "weight matrix", alias = "piece-square table", alias = "snake")]
#[derive(Clone)]
pub struct Matrices {
    weights: Arc<MatrixWeights>,
    tables: Arc<[Table]>,
    floor: f32,
    simd: Simd,
}

impl Matrices {
    /// Compiles `weights`.
    ///
    /// # Errors
    ///
    /// If a weight is not within ±10^24, a priority cannot serve as an exponent, or there are no
    /// formations or too many.
    pub fn new(weights: &MatrixWeights) -> Result<Self, WeightsError> {
        weights.validate()?;
        Ok(Self::compile(weights.clone()))
    }

    /// The best of snake, SPD and ZSL, with the untuned [`MatrixWeights::default`].
    pub fn untuned() -> Self {
        Self::compile(MatrixWeights::default())
    }

    pub(crate) fn compile(weights: MatrixWeights) -> Self {
        Self {
            tables: table::compile(&weights).into(),
            floor: floor_above(weights.loss as f32),
            weights: Arc::new(weights),
            simd: Simd::detect(),
        }
    }

    /// Runs this evaluator, and a search on it, at another vector level.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The weights that this was compiled from.
    pub fn weights(&self) -> &MatrixWeights {
        &self.weights
    }
}

impl Evaluator for Matrices {
    #[inline(always)]
    fn evaluate(&self, after: Bitboard) -> f32 {
        let mut value = [0.0];
        self.evaluate_batch(&[after], &mut value);
        value[0]
    }

    #[inline(always)]
    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        // Two boards in one AVX-512 register are no faster, since the loads take the time.
        let (tables, floor) = (&*self.tables, self.floor);
        dispatch!(self.simd, up to Avx2, |cpu| {
            table::best_of_each(cpu, tables, floor, afterstates, values);
        });
    }

    #[inline]
    fn contract(&self) -> Contract {
        let contract = Contract::HEURISTIC.with_loss(self.weights.loss as f32);
        contract
            .with_symmetry()
            .only_for(Size::STANDARD)
            .with_simd(self.simd)
    }

    fn explain(&self, after: Bitboard) -> Explanation {
        let explanation = Explanation::new(self.evaluate(after));
        let candidates =
            self.tables
                .iter()
                .zip(&self.weights.formations)
                .flat_map(|(table, formation)| {
                    let values = table::orientations(Simd::BASELINE, table, after);
                    let values = <[f32; 8]>::from(values).into_iter();
                    values
                        .zip(Symmetry::ALL)
                        .map(move |(value, symmetry)| (value, formation, symmetry))
                });
        match candidates.reduce(|best, other| if other.0 > best.0 { other } else { best }) {
            Some((_, formation, symmetry)) => explanation.with_formation(&formation.name, symmetry),
            None => explanation,
        }
    }
}

impl fmt::Debug for Matrices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matrices")
            .field("weights", &self.weights)
            .finish_non_exhaustive()
    }
}
