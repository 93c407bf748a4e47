//! A board of up to 8x8 cells, and its slides.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use super::size::LargeSize;
use crate::{Board, BoardError, Cell, Direction, Tile, board::row_length};

const SIDE: usize = LargeSize::MAX_SIDE;

/// A board of 2 to 8 rows and columns. Its game ends once it holds 131072, the largest [`Tile`].
///
/// ```
/// use oddsmith_engine::{Direction, LargeBoard};
///
/// let board = LargeBoard::from_rows(&[[2, 2, 2, 2, 2, 4], [0, 8, 0, 0, 8, 0]])?;
/// let slide = board.slide(Direction::Left).expect("the move is legal");
/// assert_eq!(slide.after.rows(), [[4, 4, 2, 4, 0, 0], [16, 0, 0, 0, 0, 0]]);
/// assert_eq!(slide.gain, 24);
/// # Ok::<(), oddsmith_engine::BoardError>(())
/// ```
#[doc(alias = "5x5", alias = "6x6", alias = "8x8")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LargeBoard {
    size: LargeSize,
    /// Row by row; empty outside `size`.
    tiles: [[Tile; SIDE]; SIDE],
}

/// The result of a legal move on a [`LargeBoard`], before the spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LargeSlide {
    /// The afterstate.
    pub after: LargeBoard,
    /// The points earned: the sum of the tiles that merges made.
    pub gain: u32,
}

/// A new tile and its place on a [`LargeBoard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LargeSpawn {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
    /// A 2 or a 4.
    pub tile: Tile,
}

impl LargeBoard {
    /// A board without tiles.
    pub const fn empty(size: LargeSize) -> Self {
        let tiles = [[Tile::EMPTY; SIDE]; SIDE];
        Self { size, tiles }
    }

    /// The board with these rows of face values, 0 for empty.
    ///
    /// # Errors
    ///
    /// If a value is no tile, or the rows are not 2 to 8 of one length from 2 to 8.
    pub fn from_rows(rows: &[impl AsRef<[u32]>]) -> Result<Self, BoardError> {
        let mut board = Self::empty(LargeSize::new(rows.len(), row_length(rows)?)?);
        for (row, column) in board.size.cells() {
            board.tiles[row][column] = Tile::try_from(rows[row].as_ref()[column])?;
        }
        Ok(board)
    }

    /// The board with `tile(row, column)` on each cell, asked row by row.
    pub fn from_fn(size: LargeSize, mut tile: impl FnMut(usize, usize) -> Tile) -> Self {
        let mut board = Self::empty(size);
        for (row, column) in size.cells() {
            board.tiles[row][column] = tile(row, column);
        }
        board
    }

    /// The same position as a [`Board`]; `None` if a side is above 4.
    pub fn to_board(&self) -> Option<Board> {
        let tile = |cell: Cell| self.tile(cell.row(), cell.column());
        Some(Board::from_fn(self.size.to_size()?, tile))
    }

    /// The number of rows and columns.
    #[inline]
    pub const fn size(&self) -> LargeSize {
        self.size
    }

    /// The tile in this row and column, each from 0; empty off the board.
    #[inline]
    pub const fn tile(&self, row: usize, column: usize) -> Tile {
        if row < SIDE && column < SIDE {
            self.tiles[row][column]
        } else {
            Tile::EMPTY
        }
    }

    /// The tiles row by row, empty cells included.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.size
            .cells()
            .map(|(row, column)| self.tile(row, column))
    }

    /// The face values row by row, 0 for empty.
    pub fn rows(&self) -> Vec<Vec<u32>> {
        let values = |row: &[Tile]| row.iter().map(|tile| tile.value()).collect();
        let rows = self.tiles[..self.size.rows()].iter();
        rows.map(|row| values(&row[..self.size.columns()]))
            .collect()
    }

    /// The packed notation: each cell's exponent as one of `0-9a-h`, row by row.
    pub fn packed(&self) -> String {
        let digit = |tile: Tile| char::from_digit(tile.exponent().into(), 36);
        self.tiles().filter_map(digit).collect()
    }

    /// The row and column of each cell that holds no tile, row by row.
    #[inline]
    pub fn empty_cells(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<> {
        let mut empty = 0u64;
        for (row, tiles) in self.tiles[..self.size.rows()].iter().enumerate() {
            for (column, tile) in tiles[..self.size.columns()].iter().enumerate() {
                empty |= u64::from(tile.is_empty()) << (SIDE * row + column);
            }
        }
        CellSet(empty)
    }

    /// This board with a new tile; `None` unless its cell is an empty one of the board.
    #[inline]
    pub fn with_spawn(mut self, LargeSpawn { row, column, tile }: LargeSpawn) -> Option<Self> {
        let is_on_board = row < self.size.rows() && column < self.size.columns();
        (is_on_board && self.tiles[row][column].is_empty()).then(|| {
            self.tiles[row][column] = tile;
            self
        })
    }

    /// The largest tile.
    #[inline]
    pub fn max_tile(&self) -> Tile {
        let exponents = self.tiles.as_flattened().iter().map(|tile| tile.0);
        Tile(exponents.fold(0, u8::max))
    }

    /// The sum of the face values, which no slide changes.
    pub fn tile_sum(&self) -> u32 {
        self.tiles().map(Tile::value).sum()
    }

    /// The result of a move; `None` if it changes nothing, or the board holds 131072.
    #[inline]
    pub fn slide(&self, direction: Direction) -> Option<LargeSlide> {
        if self.max_tile() == Tile::MAX {
            return None;
        }
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let slide = match direction {
            Direction::Up => self.slide_lines(columns, rows, |line, step| (step, line)),
            Direction::Down => {
                self.slide_lines(columns, rows, |line, step| (rows - 1 - step, line))
            }
            Direction::Left => self.slide_lines(rows, columns, |line, step| (line, step)),
            Direction::Right => {
                self.slide_lines(rows, columns, |line, step| (line, columns - 1 - step))
            }
        };
        (slide.after != *self).then_some(slide)
    }

    /// Slides `lines` lines of `length` cells. `cell` gives the row and column of the cell that lies
    /// so many steps from the wall that a line slides to.
    #[inline(always)]
    fn slide_lines(
        &self,
        lines: usize,
        length: usize,
        cell: impl Fn(usize, usize) -> (usize, usize),
    ) -> LargeSlide {
        let (mut after, mut gain) = (Self::empty(self.size), 0);
        for line in 0..lines {
            // `waiting` is the last tile to have landed, unless a merge made it.
            let (mut landed, mut waiting) = (0, Tile::EMPTY);
            for step in 0..length {
                let (row, column) = cell(line, step);
                let mut tile = self.tiles[row][column];
                if tile.is_empty() {
                    continue;
                }
                if tile == waiting {
                    (tile, waiting) = (Tile(tile.0 + 1), Tile::EMPTY);
                    gain += tile.value();
                } else {
                    (landed, waiting) = (landed + 1, tile);
                }
                let (row, column) = cell(line, landed - 1);
                after.tiles[row][column] = tile;
            }
        }
        LargeSlide { after, gain }
    }

    /// The moves that can be played, in the order of [`Direction::ALL`].
    #[inline]
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> + use<> {
        let (board, has_ended) = (*self, self.max_tile() == Tile::MAX);
        let is_legal = move |&direction: &Direction| !has_ended && board.can_slide(direction);
        Direction::ALL.into_iter().filter(is_legal)
    }

    /// Whether some tile has an empty cell or its equal ahead of it, which is quicker than a slide.
    #[inline]
    fn can_slide(&self, direction: Direction) -> bool {
        let (down, right) = match direction {
            Direction::Up | Direction::Down => (1, 0),
            Direction::Left | Direction::Right => (0, 1),
        };
        let moves = |row: usize, column: usize| {
            let (first, second) = (
                self.tiles[row][column],
                self.tiles[row + down][column + right],
            );
            let (ahead, tile) = match direction {
                Direction::Up | Direction::Left => (first, second),
                Direction::Down | Direction::Right => (second, first),
            };
            !tile.is_empty() && (ahead.is_empty() || ahead == tile)
        };
        let (rows, columns) = (self.size.rows() - down, self.size.columns() - right);
        (0..rows).any(|row| (0..columns).any(|column| moves(row, column)))
    }

    /// Whether no move can be played: the board is stuck, or holds 131072.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.legal_moves().next().is_none()
    }
}

/// A bit for each cell of the 8x8 frame, row by row.
#[derive(Clone)]
struct CellSet(u64);

impl Iterator for CellSet {
    type Item = (usize, usize);

    #[inline]
    fn next(&mut self) -> Option<(usize, usize)> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some((index / SIDE, index % SIDE))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for CellSet {}

impl From<Board> for LargeBoard {
    fn from(board: Board) -> Self {
        Self::from_fn(board.size().into(), |row, column| {
            Cell::new(row, column).map_or(Tile::EMPTY, |cell| board.tile(cell))
        })
    }
}

/// A word for each row, since a transposition table hashes every board that it meets.
impl Hash for LargeBoard {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        for row in &self.tiles[..self.size.rows()] {
            state.write_u64(u64::from_le_bytes(row.map(Tile::exponent)));
        }
    }
}

impl fmt::Debug for LargeBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LargeBoard({} {})", self.size, self.packed())
    }
}
