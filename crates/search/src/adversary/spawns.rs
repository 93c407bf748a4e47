//! The opponent's choices on one afterstate.
//!
//! A 2 has the exponent 1 and a 4 the exponent 2, so a spawn sets exactly one bit of a bitboard, and
//! all the spawns fit in one `u64`.

use oddsmith_engine::{Bitboard, Cell, FourChance, Size, Spawn, Tile};
use oddsmith_eval::Spawned;

/// The spawns that can happen at all.
pub(crate) fn possible_spawns(four: FourChance) -> Spawned {
    match four.numerator() {
        0 => Spawned::Twos,
        numerator if numerator == four.denominator() => Spawned::Fours,
        _ => Spawned::Both,
    }
}

/// A spawn, as the number of the bit that it sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpawnBit(u8);

impl SpawnBit {
    #[inline(always)]
    fn mask(self) -> u64 {
        1 << (self.0 & 63)
    }

    #[inline(always)]
    pub(super) fn on(self, after: Bitboard) -> Bitboard {
        Bitboard::from_bits(after.bits() | self.mask())
    }

    pub(super) fn to_spawn(self) -> Option<Spawn> {
        Some(Spawn {
            cell: Cell::from_index(usize::from(self.0 / 4))?,
            tile: [Tile::TWO, Tile::FOUR][usize::from(self.0 % 2)],
        })
    }
}

/// The spawns still to be tried, the hint first.
#[derive(Clone)]
pub(super) struct Spawns {
    left: u64,
    hint: u64,
}

impl Spawns {
    pub(super) const MOST: usize = 32;

    #[inline(always)]
    pub(super) fn new(
        after: Bitboard,
        size: Size,
        spawned: Spawned,
        hint: Option<SpawnBit>,
    ) -> Self {
        let exponents = match spawned {
            Spawned::Twos => 0b01,
            Spawned::Fours => 0b10,
            Spawned::Both => 0b11,
        };
        let left = after.empty_cells(size).bits() * exponents;
        Self {
            left,
            hint: left & hint.map_or(0, SpawnBit::mask),
        }
    }
}

impl Iterator for Spawns {
    type Item = SpawnBit;

    #[inline(always)]
    fn next(&mut self) -> Option<SpawnBit> {
        if self.left == 0 {
            return None;
        }
        let choices = std::hint::select_unpredictable(self.hint != 0, self.hint, self.left);
        let spawn = SpawnBit(choices.trailing_zeros() as u8);
        (self.left, self.hint) = (self.left ^ spawn.mask(), 0);
        Some(spawn)
    }
}
