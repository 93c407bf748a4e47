//! The board of the hot paths: four bits a cell in a `u64`.

use std::fmt;

use crate::{Cell, Cells, Direction, Row, Size, Symmetry, Tile};

/// Sixteen exponents in a `u64`, for search and learning.
///
/// A bitboard stops at 32768, and two such tiles do not merge on it; [`Board`](crate::Board) has
/// the full rules, and [`Lowering`](crate::Lowering) leads from there to here. A small board fills
/// the top left corner, and the methods that depend on its size are given it. That size must
/// [fit a bitboard](Size::fits_bitboard); a side above 4 is taken as 4.
///
/// ```
/// use oddsmith_engine::{Bitboard, Direction, NibbleOrder, Size};
///
/// let read = |bits| Bitboard::from_u64(bits, NibbleOrder::TopLeftHigh);
/// let board = read(0x3340_0000_0000_0000); // the top row is 8 8 16 .
/// assert_eq!(board.slide(Direction::Left, Size::STANDARD), read(0x4400_0000_0000_0000));
/// assert_eq!(board.gain(Direction::Left), 16);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Bitboard(u64);

/// Which end of a `u64` holds the top left cell. Mixing them up turns a board half round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NibbleOrder {
    /// The packed notation read as hex, as in macroxue/2048-ai and ziap/2048-ai.
    TopLeftHigh,
    /// The order of [`Bitboard::bits`], as in nneonneo/2048-ai and TDL2048+.
    TopLeftLow,
}

impl Bitboard {
    /// The board without tiles.
    pub const EMPTY: Self = Self(0);

    /// The board whose cell `i` has the exponent in bits `4i` to `4i + 3`.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The exponents, with the top left cell in the low four bits.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Reads another engine's `u64`.
    pub const fn from_u64(bits: u64, order: NibbleOrder) -> Self {
        Self(Self(bits).to_u64(order))
    }

    /// Writes another engine's `u64`.
    pub const fn to_u64(self, order: NibbleOrder) -> u64 {
        match order {
            NibbleOrder::TopLeftHigh => self.transformed(Symmetry::HalfTurn, Size::STANDARD).0,
            NibbleOrder::TopLeftLow => self.0,
        }
    }

    /// The tile on `cell`. A cell outside the 4x4 board is empty.
    #[inline]
    pub const fn tile(self, cell: Cell) -> Tile {
        Tile(self.0.unbounded_shr(4 * cell.index() as u32) as u8 & 15)
    }

    /// All sixteen cells, row by row.
    #[inline]
    pub fn tiles(self) -> [Tile; 16] {
        std::array::from_fn(|index| self.tile(Cell(index as u8)))
    }

    /// This board with `tile` on `cell`. A tile above 32768 is stored as 32768, and a cell outside the
    /// 4x4 board changes nothing.
    #[inline]
    #[must_use]
    pub fn with_tile(self, cell: Cell, tile: Tile) -> Self {
        let on_cell = |nibble: u64| nibble.unbounded_shl(4 * cell.index() as u32);
        Self(self.0 & !on_cell(15) | on_cell(tile.0.min(15).into()))
    }

    /// The rows from top to bottom.
    #[inline]
    pub const fn rows(self) -> [Row; 4] {
        [self.row(0), self.row(1), self.row(2), self.row(3)]
    }

    /// The columns from left to right, each read downwards.
    #[inline]
    pub const fn columns(self) -> [Row; 4] {
        self.transposed().rows()
    }

    #[inline]
    const fn row(self, row: usize) -> Row {
        Row::from_bits((self.0 >> (16 * row)) as u16)
    }

    /// The board with these rows, from top to bottom.
    #[inline]
    pub const fn from_rows([a, b, c, d]: [Row; 4]) -> Self {
        Self(
            a.bits() as u64
                | (b.bits() as u64) << 16
                | (c.bits() as u64) << 32
                | (d.bits() as u64) << 48,
        )
    }

    /// The cells of the board that hold no tile.
    #[inline]
    pub const fn empty_cells(self, size: Size) -> Cells {
        let pairs = self.0 | self.0 >> 2;
        Cells(!(pairs | pairs >> 1) & size.bitboard_mask())
    }

    /// The largest tile.
    #[inline]
    pub fn max_tile(self) -> Tile {
        Tile((self.exponents_present() | 1).ilog2() as u8)
    }

    /// The sum of the face values, which no slide changes.
    #[inline]
    pub fn tile_sum(self) -> u32 {
        self.0
            .to_le_bytes()
            .iter()
            .map(|&pair| PAIR_SUMS[usize::from(pair)])
            .sum()
    }

    /// The number of different tiles.
    #[inline]
    pub fn distinct_tiles(self) -> u32 {
        (self.exponents_present() >> 1).count_ones()
    }

    /// Bit `e` is set if some cell has the exponent `e`.
    #[inline]
    fn exponents_present(self) -> u16 {
        self.0.to_le_bytes().iter().fold(0, |present, &pair| {
            present | PAIR_EXPONENTS[usize::from(pair)]
        })
    }

    /// The afterstate of a move. It equals `self` when the move is illegal.
    #[inline(always)]
    #[must_use]
    pub fn slide(self, direction: Direction, size: Size) -> Self {
        use crate::slides::rows;

        match direction {
            Direction::Up => rows(self.transposed())[0].transposed(),
            Direction::Down => {
                Self(rows(self.transposed())[1].transposed().0 >> size.spare_row_bits())
            }
            Direction::Left => rows(self)[0],
            Direction::Right => Self(rows(self)[1].0 >> size.spare_column_bits()),
        }
    }

    /// The afterstates of all four moves, by [`Direction::index`].
    #[inline(always)]
    pub fn slides(self, size: Size) -> [Self; 4] {
        let [up, down, left, right] = crate::slides::in_frame(self);
        // On a small board, down and right overshoot to the wall of the 4x4 frame. Shift them back.
        [
            up,
            Self(down.0 >> size.spare_row_bits()),
            left,
            Self(right.0 >> size.spare_column_bits()),
        ]
    }

    /// The points that a move earns.
    #[inline]
    pub fn gain(self, direction: Direction) -> u32 {
        let [a, b, c, d] = match direction {
            Direction::Up | Direction::Down => self.columns(),
            Direction::Left | Direction::Right => self.rows(),
        };
        a.gain() + b.gain() + c.gain() + d.gain()
    }

    /// The points of all four moves, by [`Direction::index`].
    #[inline(always)]
    pub fn gains(self) -> [u32; 4] {
        let (vertical, horizontal) = (self.gain(Direction::Up), self.gain(Direction::Left));
        [vertical, vertical, horizontal, horizontal]
    }

    /// Whether no move is legal.
    #[inline]
    pub fn is_over(self, size: Size) -> bool {
        self.slides(size) == [self; 4]
    }

    /// This board with rows as columns.
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self(swap_bits(
            swap_bits(self.0, 0x0000_f0f0_0000_f0f0, 12),
            0x0000_0000_ff00_ff00,
            24,
        ))
    }

    /// The image of this board under `symmetry`.
    #[inline]
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry, size: Size) -> Self {
        let mut bits = self.0;
        if symmetry.reverses_columns() {
            bits = swap_bits(
                swap_bits(bits, 0x0f0f_0f0f_0f0f_0f0f, 4),
                0x00ff_00ff_00ff_00ff,
                8,
            );
            bits >>= size.spare_column_bits();
        }
        if symmetry.reverses_rows() {
            bits = swap_bits(bits.rotate_left(32), 0x0000_ffff_0000_ffff, 16);
            bits >>= size.spare_row_bits();
        }
        if symmetry.transposes() {
            Self(bits).transposed()
        } else {
            Self(bits)
        }
    }

    /// One representative of this board and all its turned and mirrored images: the least of them.
    #[doc(alias = "normalize", alias = "symmetry reduction")]
    #[inline]
    #[must_use]
    pub fn canonical(self, size: Size) -> Self {
        let least_mirror = |board: Self| {
            let mirrored = board.transformed(Symmetry::MirrorLeftRight, size);
            let flip = |board: Self| board.transformed(Symmetry::MirrorTopBottom, size);
            board.min(mirrored).min(flip(board).min(flip(mirrored)))
        };
        if size.rows() == size.columns() {
            least_mirror(self).min(least_mirror(self.transposed()))
        } else {
            least_mirror(self)
        }
    }
}

/// The face values of the two cells in a byte, added.
static PAIR_SUMS: [u32; 256] = {
    let (mut sums, mut pair) = ([0; 256], 0);
    while pair < 256 {
        sums[pair] = Tile(pair as u8 & 15).value() + Tile(pair as u8 >> 4).value();
        pair += 1;
    }
    sums
};

/// The exponents of the two cells in a byte, as a set of bits.
static PAIR_EXPONENTS: [u16; 256] = {
    let (mut sets, mut pair) = ([0; 256], 0);
    while pair < 256 {
        sets[pair] = 1 << (pair & 15) | 1 << (pair >> 4);
        pair += 1;
    }
    sets
};

/// A delta swap: exchanges the bits under `mask` with those `distance` places higher.
#[inline]
const fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let difference = (bits ^ bits >> distance) & mask;
    bits ^ difference ^ difference << distance
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Bitboard({:016x})",
            self.to_u64(NibbleOrder::TopLeftHigh)
        )
    }
}
