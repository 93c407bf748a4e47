//! Seeded spawns, the same on every platform.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Bitboard, Cell, FourChance, Size, Tile};

/// Names one game: number `index` of the series `seed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct GameId {
    seed: u64,
    index: u64,
}

impl GameId {
    /// Game `index` of `seed`, counted from 0.
    pub const fn new(seed: u64, index: u64) -> Self {
        Self { seed, index }
    }

    /// The series.
    pub const fn seed(self) -> u64 {
        self.seed
    }

    /// The number within the series.
    pub const fn index(self) -> u64 {
        self.index
    }
}

/// A new tile and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spawn {
    /// Where it appears.
    pub cell: Cell,
    /// A 2 or a 4.
    pub tile: Tile,
}

/// The spawns of one game.
///
/// The generator is ChaCha8. Its key is the seed in little-endian order followed by zeros, and its
/// stream is the game's index. A spawn takes two 32-bit words, `a` and then `b`. Of the `n` empty
/// cells in row order it picks number `a * n >> 32`, and with a chance `p/q` of a 4 it is a 4 when
/// `b * q >> 32 < p`.
#[derive(Clone, Debug)]
pub struct Spawner {
    words: ChaCha8Rng,
    four: FourChance,
}

impl Spawner {
    /// The spawns of game `id`, from its first opening tile.
    pub fn new(id: GameId, four: FourChance) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&id.seed.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(id.index);
        Self { words, four }
    }

    /// The next spawn, on one of `empty`. Without an empty cell it draws nothing and returns `None`.
    #[inline(always)]
    pub fn draw(&mut self, mut empty: impl ExactSizeIterator<Item = Cell>) -> Option<Spawn> {
        let count = empty.len();
        if count == 0 {
            return None;
        }
        let (place, tile) = self.pick(count as u32);
        empty.nth(place as usize).map(|cell| Spawn { cell, tile })
    }

    /// `after` with the next spawn on it, as [`draw`](Self::draw) gives it, but found without a branch.
    /// The board must have at least one tile and one empty cell, as it does after a legal move.
    #[inline(always)]
    pub(crate) fn spawn_on(&mut self, after: Bitboard, size: Size) -> Bitboard {
        const EACH_CELL: u64 = 0x1111_1111_1111_1111;
        // Each nibble of the product counts the empty cells up to and including its own.
        let counts = after.empty_cells(size).bits().wrapping_mul(EACH_CELL);
        let (place, tile) = self.pick((counts >> 60) as u32);
        let differences = counts ^ (EACH_CELL * u64::from(place + 1));
        let zeros = differences.wrapping_sub(EACH_CELL) & !differences & (EACH_CELL << 3);
        let shift = zeros.trailing_zeros() - 3;
        Bitboard::from_bits(after.bits() | u64::from(tile.exponent()) << shift)
    }

    /// Which of `count` empty cells gets the next tile, and that tile.
    #[inline(always)]
    fn pick(&mut self, count: u32) -> (u32, Tile) {
        let place = self.below(count);
        let is_four = self.below(self.four.denominator()) < self.four.numerator();
        (place, if is_four { Tile::FOUR } else { Tile::TWO })
    }

    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.words.next_u32()) * u64::from(bound)) >> 32) as u32
    }
}
