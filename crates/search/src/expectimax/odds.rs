//! The chance of each spawn on an afterstate, worked out once for a pass.

use oddsmith_engine::{Bitboard, Cells, FourChance, Size, Tile};
use oddsmith_eval::Spawned;

use crate::adversary::possible_spawns;

/// The spawns, in the order of [`Odds::shares`].
pub(super) const SPAWNS: [Tile; 2] = [Tile::TWO, Tile::FOUR];

#[derive(Clone, Copy)]
pub(super) struct Odds {
    pub(super) size: Size,
    pub(super) spawned: Spawned,
    /// A tile on every cell outside the board, which saves inner loops from working out its size.
    wall: u64,
    /// By the number of empty cells: the chance of a 2, and of a 4, on a given one of them.
    shares: [[f32; 2]; 17],
}

impl Odds {
    pub(super) fn new(size: Size, four: FourChance) -> Self {
        let by_tile = [1.0 - four.to_f64(), four.to_f64()];
        let shares =
            std::array::from_fn(|empty| by_tile.map(|chance| chance as f32 / empty.max(1) as f32));
        Self {
            size,
            wall: all_cells(Size::STANDARD) & !all_cells(size),
            spawned: possible_spawns(four),
            shares,
        }
    }

    /// The chance of a 2, and of a 4, on a given empty cell of `after`.
    #[inline(always)]
    pub(super) fn shares(&self, after: Bitboard) -> [f32; 2] {
        self.shares[self.empty_cells(after).len()]
    }

    #[inline(always)]
    pub(super) fn empty_cells(&self, after: Bitboard) -> Cells {
        Bitboard::from_bits(after.bits() | self.wall).empty_cells(Size::STANDARD)
    }
}

fn all_cells(size: Size) -> u64 {
    Bitboard::EMPTY.empty_cells(size).bits()
}
