//! The score heuristic on boards up to 8x8, whose lines are too long for a table of them all.

use std::{array::from_fn, fmt, hint::select_unpredictable, sync::Arc};

use oddsmith_engine::{LargeBoard, LargeSize, Tile};

use super::{
    terms::Term,
    weights::{Phase, ScoreWeights},
};
use crate::{Contract, Explanation, LargeEvaluator, TileWeights, TunedFor, WeightsError};

/// The length of a table by exponent. A power of two, so that a mask can replace the bounds check.
const EXPONENTS: usize = 32;

/// The [`Term`]s of a [`ScoreHeuristic`](crate::ScoreHeuristic), with the same weights, on a board of
/// any size up to 8x8. Clones share the tables.
///
/// The weights of tiles end at 32768, so 65536 and 131072 each add the last step again. The loss of
/// the weights suits 16 cells, so here it is lowered by the most that the terms can take away.
///
/// ```
/// use oddsmith_engine::LargeBoard;
/// use oddsmith_eval::{LargeEvaluator, LargeHeuristic};
///
/// let score = LargeHeuristic::tuned();
/// let ordered = LargeBoard::from_rows(&[[64, 32, 16, 8, 4], [0; 5]])?;
/// let jumbled = LargeBoard::from_rows(&[[16, 64, 4, 32, 8], [0; 5]])?;
/// assert!(score.evaluate(&ordered) > score.evaluate(&jumbled));
/// # Ok::<(), oddsmith_engine::BoardError>(())
/// ```
#[derive(Clone)]
pub struct LargeHeuristic {
    weights: Arc<ScoreWeights>,
    phases: Arc<[Tables]>,
    loss: f32,
}

impl LargeHeuristic {
    /// Compiles `weights`.
    ///
    /// # Errors
    ///
    /// If a weight is not finite or too large, or the phases are too many or out of order.
    pub fn new(weights: &ScoreWeights) -> Result<Self, WeightsError> {
        weights.validate()?;
        Ok(Self::compile(weights.clone()))
    }

    /// The heuristic with the weights that were [tuned](ScoreWeights::tuned) for alpha-beta on 4x4. On
    /// large boards they play best under every search.
    pub fn tuned() -> Self {
        Self::compile(ScoreWeights::tuned(TunedFor::AlphaBeta))
    }

    fn compile(weights: ScoreWeights) -> Self {
        let tables = |phase| Tables::new(phase, &weights.tiles);
        let reach = |phase| reach(phase, &weights.tiles);
        let reach = weights.phases.iter().map(reach).fold(1.0, f64::max);
        Self {
            phases: weights.phases.iter().map(tables).collect(),
            loss: (weights.loss.min(0.0) - reach) as f32,
            weights: Arc::new(weights),
        }
    }

    /// The weights that this was compiled from.
    pub fn weights(&self) -> &ScoreWeights {
        &self.weights
    }

    #[inline]
    fn phase(&self, after: &LargeBoard) -> usize {
        match &self.weights.phases[1..] {
            [] => 0,
            later => {
                let tile_sum = after.tile_sum();
                later.partition_point(|phase| phase.from_tile_sum <= tile_sum)
            }
        }
    }
}

impl LargeEvaluator for LargeHeuristic {
    #[inline]
    fn evaluate(&self, after: &LargeBoard) -> f32 {
        let (tables, size) = (&self.phases[self.phase(after)], after.size());
        let (rows, columns) = (size.rows(), size.columns());
        let row = |row| tables.line(columns, |column| after.tile(row, column));
        let column = |column| tables.line(rows, |row| after.tile(row, column));
        let lines = (0..rows).map(row).sum::<f32>() + (0..columns).map(column).sum::<f32>();
        lines + tables.max_tile * tables.weight[index(after.max_tile())]
    }

    fn contract(&self) -> Contract {
        Contract::HEURISTIC.with_loss(self.loss)
    }

    fn explain(&self, after: &LargeBoard) -> Explanation {
        let (rows, columns) = (0..after.size().rows(), 0..after.size().columns());
        let row = |row| {
            (columns.clone())
                .map(|column| after.tile(row, column))
                .collect()
        };
        let column = |column| rows.clone().map(|row| after.tile(row, column)).collect();
        let lines: Vec<Vec<Tile>> =
            (rows.clone().map(row).chain(columns.clone().map(column))).collect();

        let weight = |tile| weight(&self.weights.tiles, tile);
        let terms = &self.weights.phases[self.phase(after)].terms;
        let with_term = |explanation: Explanation, &term: &Term| {
            let measure = match term {
                Term::MaxTile => weight(after.max_tile()),
                _ => lines.iter().map(|line| term.on_line_by(line, weight)).sum(),
            };
            explanation.with_term(term.name(), (terms[term] * measure) as f32)
        };
        (Term::ALL.iter()).fold(Explanation::new(self.evaluate(after)), with_term)
    }
}

impl fmt::Debug for LargeHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("LargeHeuristic");
        fields
            .field("weights", &self.weights)
            .finish_non_exhaustive()
    }
}

/// The weight of `tile`, carried on in equal steps past 32768.
fn weight(tiles: &TileWeights, tile: Tile) -> f64 {
    let last = Tile::BITBOARD_MAX;
    let before_last = Tile::from_exponent(last.exponent() - 1).unwrap_or_default();
    let steps = tile.exponent().saturating_sub(last.exponent());
    tiles.get(tile) + f64::from(steps) * (tiles.get(last) - tiles.get(before_last))
}

/// More than the size of any value in `phase`. Each cell lies on two lines, and adds to a term on each
/// at most the difference of two tile weights.
fn reach(phase: &Phase, tiles: &TileWeights) -> f64 {
    let heaviest = (Tile::all().map(|tile| weight(tiles, tile).abs())).fold(1.0, f64::max);
    let factors: f64 = Term::ALL.iter().map(|&term| phase.terms[term].abs()).sum();
    factors * 2.0 * heaviest * (2 * LargeSize::MAX_SIDE.pow(2)) as f64
}

#[inline(always)]
fn index(tile: Tile) -> usize {
    usize::from(tile.exponent()) % EXPONENTS
}

/// One phase, arranged so that a single walk along a line finds all of its terms.
struct Tables {
    weight: [f32; EXPONENTS],
    /// By the last tile before a cell, and the cell: what the cell adds to `empty` and `clutter`, and
    /// the two together to `smoothness` and `chains`.
    step: [[f32; EXPONENTS]; EXPONENTS],
    /// What a pair of this tile that is ready to merge adds to `merges` and `gains`.
    pair: [f32; EXPONENTS],
    edges: f32,
    monotonicity: f32,
    max_tile: f32,
}

impl Tables {
    fn new(Phase { terms, .. }: &Phase, tiles: &TileWeights) -> Self {
        let tile = |exponent: usize| Tile::from_exponent(exponent as u8).unwrap_or_default();
        let weight = |tile| weight(tiles, tile);
        let both = |of: [Term; 2], line: &[Tile]| {
            let [a, b] = of.map(|term| terms[term] * term.on_line_by(line, weight));
            (a + b) as f32
        };
        let step = |last, next| {
            both([Term::Empty, Term::Clutter], &[next])
                + both([Term::Smoothness, Term::Chains], &[last, next])
        };
        Self {
            weight: from_fn(|exponent| weight(tile(exponent)) as f32),
            step: from_fn(|last| from_fn(|next| step(tile(last), tile(next)))),
            pair: from_fn(|exponent| both([Term::Merges, Term::Gains], &[tile(exponent); 2])),
            edges: terms[Term::Edges] as f32,
            monotonicity: terms[Term::Monotonicity] as f32,
            max_tile: terms[Term::MaxTile] as f32,
        }
    }

    #[inline(always)]
    fn line(&self, length: usize, tile: impl Fn(usize) -> Tile) -> f32 {
        let first = self.weight[index(tile(0))];
        let (mut sum, mut rises, mut previous) = (0.0, 0.0, first);
        // The last tile so far, and the same unless it has found its partner.
        let (mut last, mut waiting) = (0, 0);
        for next in (0..length).map(tile).map(index) {
            let is_pair = next == waiting;
            sum += self.step[last][next] + self.pair[select_unpredictable(is_pair, next, 0)];
            rises += (self.weight[next] - previous).max(0.0);
            previous = self.weight[next];
            let unpaired = select_unpredictable(is_pair, 0, next);
            waiting = select_unpredictable(next == 0, waiting, unpaired);
            last = select_unpredictable(next == 0, last, next);
        }
        let falls = rises - (previous - first);
        sum + self.edges * (first + previous) - self.monotonicity * rises.min(falls)
    }
}
