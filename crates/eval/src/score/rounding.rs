//! Weights that are small whole numbers, which vector code can work with directly.

use oddsmith_engine::Tile;

use super::{
    terms::Term,
    weights::{Phase, ScoreWeights},
};
use crate::TileWeights;

/// The vector code adds two tile weights in one byte, so each must fit half of it.
const HEAVIEST_TILE: f64 = 127.0;
/// Rounding scales the weights of the terms so that the largest is this.
const TERM_SCALE: f64 = 1000.0;
/// The vector code multiplies by the weight of a term in 16 bits.
const HEAVIEST_TERM: f64 = i16::MAX as f64;
/// The terms that the vector code does not compute.
const DROPPED: [Term; 3] = [Term::Edges, Term::Smoothness, Term::Chains];

fn tiles() -> impl Iterator<Item = Tile> + Clone {
    (1..16).filter_map(Tile::from_exponent)
}

/// The largest size among `weights`, or `otherwise` if all are 0.
fn largest(weights: impl Iterator<Item = f64>, otherwise: f64) -> f64 {
    let largest = weights.map(f64::abs).fold(0.0, f64::max);
    if largest > 0.0 { largest } else { otherwise }
}

impl ScoreWeights {
    /// The nearest weights of the kind that expectimax searches fastest.
    ///
    /// Tiles weigh whole numbers that rise from 1 to at most 127, and terms weigh whole numbers.
    /// `edges`, `smoothness` and `chains` are dropped. The rest keep their proportions as closely as
    /// they can, so tile weights that rise play much as before. Weights of that kind stay as they are.
    ///
    /// ```
    /// use oddsmith_eval::{ScoreWeights, Term};
    ///
    /// let rounded = ScoreWeights::default().rounded();
    /// assert_eq!(rounded.phases[0].terms[Term::Monotonicity], 1000.0);
    /// assert_eq!(rounded.rounded(), rounded);
    /// ```
    #[doc(alias = "quantize")]
    #[must_use]
    pub fn rounded(&self) -> Self {
        let mut rounded = self.clone();
        if self.is_rounded() {
            return rounded;
        }
        let tile_unit = largest(tiles().map(|tile| self.tiles.get(tile)), 1.0) / HEAVIEST_TILE;
        let mut weights = [0.0; 16];
        for (exponent, tile) in (1..).zip(tiles()) {
            let room = HEAVIEST_TILE - (15 - exponent) as f64;
            let nearest = (self.tiles.get(tile) / tile_unit).round();
            weights[exponent] = nearest.max(weights[exponent - 1] + 1.0).min(room);
        }
        rounded.tiles = TileWeights::from_fn(|tile| weights[usize::from(tile.exponent())]);

        let scaled = |weight: f64, term| match term {
            _ if DROPPED.contains(&term) => 0.0,
            Term::Empty | Term::Merges => weight,
            _ => weight * tile_unit,
        };
        let of_phase = |phase: &Phase| {
            let terms = phase.terms;
            Term::ALL.iter().map(move |&term| scaled(terms[term], term))
        };
        let factor = TERM_SCALE / largest(self.phases.iter().flat_map(of_phase), TERM_SCALE);
        for phase in &mut rounded.phases {
            for &term in Term::ALL {
                phase.terms[term] = (scaled(phase.terms[term], term) * factor).round();
            }
        }
        rounded.loss = (self.loss * factor).round();
        rounded
    }

    pub(super) fn is_rounded(&self) -> bool {
        let is_whole = |weight: f64, most| weight.fract() == 0.0 && weight.abs() <= most;
        let weights = tiles().map(|tile| self.tiles.get(tile));
        let rise = [0.0]
            .into_iter()
            .chain(weights.clone())
            .is_sorted_by(|a, b| a < b);
        let is_fine = |weight, term| {
            is_whole(weight, HEAVIEST_TERM) && (weight == 0.0 || !DROPPED.contains(term))
        };
        rise && weights
            .clone()
            .all(|weight| is_whole(weight, HEAVIEST_TILE))
            && (self.phases.iter()).all(|phase| {
                Term::ALL
                    .iter()
                    .all(|term| is_fine(phase.terms[*term], term))
            })
    }
}
