//! The parameters of the score heuristic.

use std::ops::{Index, IndexMut};

use super::terms::Term;
use crate::weights::{TileWeights, WeightsError, check, check_count};

/// A weight for each [`Term`], indexed by it. The default is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct TermWeights {
    edges: f64,
    smoothness: f64,
    max_tile: f64,
    empty: f64,
    monotonicity: f64,
    merges: f64,
    clutter: f64,
    chains: f64,
    gains: f64,
}

impl TermWeights {
    /// These weights with that of `term` changed.
    #[must_use]
    pub fn with(mut self, term: Term, weight: f64) -> Self {
        self[term] = weight;
        self
    }
}

macro_rules! weight_of {
    ($term:expr, $weights:expr, $($borrow:tt)+) => {
        match $term {
            Term::Edges => $($borrow)+ $weights.edges,
            Term::Smoothness => $($borrow)+ $weights.smoothness,
            Term::MaxTile => $($borrow)+ $weights.max_tile,
            Term::Empty => $($borrow)+ $weights.empty,
            Term::Monotonicity => $($borrow)+ $weights.monotonicity,
            Term::Merges => $($borrow)+ $weights.merges,
            Term::Clutter => $($borrow)+ $weights.clutter,
            Term::Chains => $($borrow)+ $weights.chains,
            Term::Gains => $($borrow)+ $weights.gains,
        }
    };
}

impl Index<Term> for TermWeights {
    type Output = f64;

    fn index(&self, term: Term) -> &f64 {
        weight_of!(term, self, &)
    }
}

impl IndexMut<Term> for TermWeights {
    fn index_mut(&mut self, term: Term) -> &mut f64 {
        weight_of!(term, self, &mut)
    }
}

/// The term weights for one stretch of a game.
///
/// Phases go by the sum of the tiles. No move changes that sum, so search cannot steer towards the
/// phase with the kinder weights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Phase {
    /// The tile sum at which this phase starts.
    #[cfg_attr(feature = "serde", serde(default))]
    pub from_tile_sum: u32,
    /// The weights until the next phase starts.
    pub terms: TermWeights,
}

impl Phase {
    /// The phase that starts at this tile sum.
    pub const fn new(from_tile_sum: u32, terms: TermWeights) -> Self {
        Self {
            from_tile_sum,
            terms,
        }
    }
}

/// Everything that shapes a [`ScoreHeuristic`](super::ScoreHeuristic). The default is untuned.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct ScoreWeights {
    /// The weight of each tile, which the terms are measured in.
    pub tiles: TileWeights,
    /// The value of a lost board. A live board is worth at least a little more.
    pub loss: f64,
    /// One to [`ScoreWeights::MAX_PHASES`] phases in ascending order, the first from 0.
    pub phases: Vec<Phase>,
}

impl ScoreWeights {
    /// The most phases there may be. Each has tables of its own.
    pub const MAX_PHASES: usize = 16;

    pub(super) fn validate(&self) -> Result<(), WeightsError> {
        self.tiles.validate()?;
        check(self.loss, || "the loss".into())?;
        check_count("phases", self.phases.len(), Self::MAX_PHASES)?;
        let heaviest = oddsmith_engine::Tile::all()
            .map(|tile| self.tiles.get(tile).abs())
            .fold(1.0, f64::max);
        let mut previous = None;
        for (number, phase) in (1..).zip(&self.phases) {
            if previous.map_or(phase.from_tile_sum != 0, |start| {
                phase.from_tile_sum <= start
            }) {
                return Err(WeightsError::PhaseOrder(number));
            }
            previous = Some(phase.from_tile_sum);
            for &term in Term::ALL {
                let what =
                    || format!("the weight of {term} in phase {number}, times the heaviest tile,");
                check(phase.terms[term] * heaviest, what)?;
            }
        }
        Ok(())
    }
}

impl Default for ScoreWeights {
    fn default() -> Self {
        let terms = TermWeights {
            edges: 0.05,
            smoothness: 0.05,
            max_tile: 0.05,
            empty: 20.0,
            monotonicity: 1.0,
            merges: 20.0,
            clutter: 0.2,
            ..TermWeights::default()
        };
        Self {
            tiles: TileWeights::from_fn(|tile| u32::from(tile.exponent()).pow(4).into()),
            loss: -100_000.0,
            phases: vec![Phase::new(0, terms)],
        }
    }
}
