//! What the weights of all hand-made evaluators share.

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::Tile;

/// The tiles of a bitboard: 2 to 32768.
const TILES: usize = Tile::BITBOARD_MAX.exponent() as usize;

/// The size that no weight may pass, so that every sum of them fits an `f32`.
const WEIGHT_LIMIT: f64 = 1e24;

/// A weight for each tile from 2 to 32768. An empty cell weighs nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct TileWeights([f64; TILES]);

impl TileWeights {
    /// Each tile weighs its face value.
    pub fn face_values() -> Self {
        Self::from_fn(|tile| tile.value().into())
    }

    /// The weights `weight(tile)`, asked from 2 upwards.
    pub fn from_fn(mut weight: impl FnMut(Tile) -> f64) -> Self {
        let mut tiles = Tile::all();
        Self(std::array::from_fn(|_| {
            tiles.next().map_or(0.0, &mut weight)
        }))
    }

    /// The weight of `tile`. One above 32768 weighs as much as 32768.
    pub fn get(&self, tile: Tile) -> f64 {
        let exponent = usize::from(tile.exponent()).min(TILES);
        exponent.checked_sub(1).map_or(0.0, |index| self.0[index])
    }

    pub(crate) fn validate(&self) -> Result<(), WeightsError> {
        let mut weights = Tile::all().zip(self.0);
        weights.try_for_each(|(tile, weight)| check(weight, || format!("the weight of {tile}")))
    }
}

/// Why weights make no evaluator.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// A number is not finite, or too large to add up.
    #[error("{what} is {value:e}, but must be a finite number within ±{WEIGHT_LIMIT:e}")]
    OutOfRange {
        /// Which number.
        what: String,
        /// Its value.
        value: f64,
    },
    /// There are no phases or formations, or too many.
    #[error("there are {found} {what}, but there must be 1 to {limit}")]
    Count {
        /// `phases` or `formations`.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// How many there may be.
        limit: usize,
    },
    /// The phases leave a gap or overlap.
    #[error(
        "phase {0} is out of order: the first starts at a tile sum of 0, and each at a larger one than the last"
    )]
    PhaseOrder(usize),
    /// A priority cannot serve as an exponent.
    #[error(
        "{formation} has the priority {priority}, but a power takes whole priorities from 0 to 255"
    )]
    Priority {
        /// The name of the formation.
        formation: String,
        /// The priority.
        priority: f64,
    },
}

impl Classify for WeightsError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}

pub(crate) fn check(value: f64, what: impl FnOnce() -> String) -> Result<(), WeightsError> {
    if value.abs() <= WEIGHT_LIMIT {
        Ok(())
    } else {
        Err(WeightsError::OutOfRange {
            what: what(),
            value,
        })
    }
}

pub(crate) fn check_count(
    what: &'static str,
    found: usize,
    limit: usize,
) -> Result<(), WeightsError> {
    if (1..=limit).contains(&found) {
        Ok(())
    } else {
        Err(WeightsError::Count { what, found, limit })
    }
}

/// The least value of a live board: just above `loss`.
pub(crate) fn floor_above(loss: f32) -> f32 {
    (loss + 1.0).max(loss.next_up())
}
