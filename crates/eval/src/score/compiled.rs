//! The score heuristic as tables, one set for each phase of the game.

use std::sync::Arc;

use oddsmith_engine::{Bitboard, Size};

use super::{tables::Tables, weights::ScoreWeights};
use crate::weights::floor_above;

#[derive(Clone)]
pub(super) struct Compiled {
    pub(super) weights: Arc<ScoreWeights>,
    pub(super) phases: Arc<[Tables]>,
    pub(super) size: Size,
    /// The least value of a live board.
    pub(super) floor: f32,
}

impl Compiled {
    pub(super) fn new(weights: ScoreWeights, size: Size) -> Self {
        let tables = |phase| Tables::new(phase, &weights.tiles, size);
        Self {
            phases: weights.phases.iter().map(tables).collect(),
            floor: floor_above(weights.loss as f32),
            weights: Arc::new(weights),
            size,
        }
    }

    /// The index of the phase with this tile sum, which is only worked out if there is a choice.
    #[inline(always)]
    pub(super) fn phase(&self, tile_sum: impl FnOnce() -> u32) -> usize {
        if self.phases.len() == 1 {
            return 0;
        }
        let tile_sum = tile_sum();
        self.phases[1..]
            .iter()
            .take_while(|phase| phase.from_tile_sum <= tile_sum)
            .count()
    }

    #[inline(always)]
    pub(super) fn value(&self, after: Bitboard) -> f32 {
        let value = self.phases[self.phase(|| after.tile_sum())].value(after);
        if value > self.floor {
            value
        } else {
            self.floor
        }
    }
}
