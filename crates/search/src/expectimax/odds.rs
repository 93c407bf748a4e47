//! The chances of spawns, and which lines they keep alive.

use oddsmith_engine::{Bitboard, FourChance, Size, Tile};
use oddsmith_eval::Spawned;

use super::Cutoff;
use crate::adversary::possible_spawns;

/// Afterstates of one depth.
#[derive(Clone, Copy)]
pub(super) struct Nodes<'a> {
    pub(super) afterstates: &'a [Bitboard],
    /// For each, the chance of the likeliest known line that leads to it.
    pub(super) chances: &'a [f32],
}

impl Nodes<'_> {
    pub(super) fn len(self) -> usize {
        self.afterstates.len()
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = (Bitboard, f32)> {
        self.afterstates
            .iter()
            .copied()
            .zip(self.chances.iter().copied())
    }

    /// The `len` nodes from `start` on.
    pub(super) fn part(self, start: usize, len: usize) -> Self {
        Self {
            afterstates: &self.afterstates[start..][..len],
            chances: &self.chances[start..][..len],
        }
    }
}

/// What is the same at every node of a pass.
#[derive(Clone, Copy)]
pub(super) struct Odds {
    pub(super) size: Size,
    pub(super) spawned: Spawned,
    /// By the number of empty cells: the chance of a 2, and of a 4, on a given one of them.
    shares: [[f32; 2]; 17],
    cutoff: f32,
}

impl Odds {
    pub(super) fn new(size: Size, four: FourChance, cutoff: Cutoff) -> Self {
        let by_tile = [1.0 - four.to_f64(), four.to_f64()];
        let shares =
            std::array::from_fn(|empty| by_tile.map(|chance| chance as f32 / empty.max(1) as f32));
        Self {
            size,
            spawned: possible_spawns(four),
            shares,
            cutoff: cutoff.get() as f32,
        }
    }

    /// The chance of a 2, and of a 4, on a given empty cell of `after`.
    #[inline(always)]
    pub(super) fn shares(&self, after: Bitboard) -> [f32; 2] {
        self.shares_of(after.empty_cells(self.size).len())
    }

    /// The same for any board with this many empty cells.
    #[inline(always)]
    pub(super) fn shares_of(&self, empty_cells: usize) -> [f32; 2] {
        self.shares[empty_cells.min(16)]
    }

    /// Whether the lines through a 2, and through a 4, go on from a node with this chance and these shares.
    #[inline(always)]
    pub(super) fn expands(&self, chance: f32, shares: [f32; 2]) -> [bool; 2] {
        shares.map(|share| (share > 0.0) & (chance * share >= self.cutoff))
    }
}

/// The spawns, in the order of [`Odds::shares`].
pub(super) const SPAWNS: [Tile; 2] = [Tile::TWO, Tile::FOUR];
