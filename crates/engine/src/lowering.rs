//! Tile downgrading, which makes a board with large tiles fit a bitboard.

use crate::{Bitboard, Board, Direction, Tile};

/// Tile downgrading: a renaming of tiles that makes large ones smaller and keeps their order.
///
/// Each step finds the largest value that is missing below the top tile, and halves every tile above
/// it. Equal tiles stay equal and different ones different, so the same moves are legal. A late
/// board then fits a [`Bitboard`], and looks like an earlier one.
///
/// ```
/// use oddsmith_engine::{Board, Lowering, Tile};
///
/// let board = Board::from_rows(&[[65536, 32768], [4, 2]])?;
/// let lowered = Lowering::new(&board, Tile::from_value(8192)?).apply(&board);
/// assert_eq!(Board::from_bitboard(lowered, board.size()).rows(), [[8192, 4096], [4, 2]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "downgrade", alias = "tile downgrading")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lowering {
    /// Bit `e` is set if the exponent `e` is missing and every tile above it is halved.
    removed: u32,
}

impl Lowering {
    /// The lowering for `board` and its four afterstates.
    ///
    /// It stops once no tile of `board` is above `ceiling`, and the tiles sum to less than 65536, so
    /// that two 32768 tiles are not about to meet; or earlier, when no value is missing. A value that
    /// the next move can make does not count as missing, and neither do the spawns 2 and 4.
    pub fn new(board: &Board, ceiling: Tile) -> Self {
        let mut lowering = Self { removed: 0 };
        if board.max_tile() <= ceiling && board.tile_sum() < SUM_LIMIT {
            return lowering;
        }
        let afterstates = Direction::ALL.map(|direction| match board.slide(direction) {
            Ok(Some(slide)) => slide.after,
            _ => *board,
        });
        let tiles = afterstates.iter().chain([board]).flat_map(Board::tiles);
        let present = tiles.fold(0b111, |present, tile| present | 1u32 << tile.exponent());
        for missing in (0..board.max_tile().exponent())
            .rev()
            .filter(|e| present >> e & 1 == 0)
        {
            lowering.removed |= 1 << missing;
            let sum: u32 = board.tiles().map(|tile| lowering.tile(tile).value()).sum();
            if lowering.tile(board.max_tile()) <= ceiling && sum < SUM_LIMIT {
                break;
            }
        }
        lowering
    }

    /// What `tile` becomes.
    #[inline]
    pub fn tile(self, tile: Tile) -> Tile {
        let removed_below = self.removed & ((1 << tile.exponent()) - 1);
        Tile(tile.exponent() - removed_below.count_ones() as u8)
    }

    /// The lowered copy of `board`, whose size must [fit a bitboard](crate::Size::fits_bitboard). A tile
    /// that is still above 32768 is stored as 32768.
    #[inline]
    pub fn apply(self, board: &Board) -> Bitboard {
        let unchanged = board.to_bitboard().filter(|_| self.removed == 0);
        unchanged.unwrap_or_else(|| {
            (board.size().cells()).fold(Bitboard::EMPTY, |lowered, cell| {
                lowered.with_tile(cell, self.tile(board.tile(cell)))
            })
        })
    }
}

const SUM_LIMIT: u32 = 2 * Tile::BITBOARD_MAX.value();
