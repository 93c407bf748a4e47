//! From a board to the numbers of the rows that the network adds up for it.
//!
//! The board is first turned so that its large tiles, those from 512 up, lie as close to the last cell
//! as they can. Patterns then see only whether a large tile is the next to merge, so that what is
//! learned beside one set of large tiles serves beside any other. Which tiles those are is told apart.

use oddsmith_engine::{Bitboard, Size, Symmetry};

use crate::stretch;

/// What a pattern sees in a cell: nothing, a tile up to 256, [`MERGING`] or [`RESTING`].
const CODES: u64 = 11;
/// A 512, or a large tile that has a twin.
const MERGING: u64 = 9;
/// Any other large tile.
const RESTING: u64 = 10;

const PAIR: usize = CODES.pow(2) as usize;
const QUAD: usize = PAIR * PAIR;
/// The steps of tile sum in a stretch.
const STEPS: usize = stretch::LENGTH as usize / 2;

// Where each kind of row begins. The first are those of 4 rows, 4 columns and 9 squares.
/// Each half of a row of the board. With all that follow, these rows are common to many boards.
pub(super) const PAIRS: usize = 17 * QUAD;
/// A large tile by its cell, the number of larger values, and whether it has a twin.
const RANKS: usize = PAIRS + 8 * PAIR;
/// A large tile by its cell and value.
const VALUES: usize = RANKS + 16 * 16;
const STRETCHES: usize = VALUES + 16 * 8;
/// The tile sum within the stretch, for up to 3, for 4, for 5 and for more large tiles.
const PROGRESS: usize = STRETCHES + stretch::COUNT;
pub(super) const ROWS: usize = PROGRESS + 4 * STEPS;

/// The lowest bit of every cell.
const CELLS: u64 = 0x1111_1111_1111_1111;
/// The patterns, the stretch and the progress.
const FIXED: usize = 17 + 8 + 2;

/// The rows of one board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inputs {
    fixed: [u32; FIXED],
    /// Two for each large tile, up to `large_tiles`.
    large: [[u32; 2]; 16],
    large_tiles: usize,
}

impl Inputs {
    pub(super) const NONE: Self = Self {
        fixed: [0; FIXED],
        large: [[0; 2]; 16],
        large_tiles: 0,
    };

    /// Reads a board that has been [oriented](orient).
    #[inline(always)]
    pub(super) fn read(&mut self, board: Bitboard) {
        let codes = self.read_large_tiles(board.bits());
        // Each byte gets the number of two neighbouring codes, and each 16 bits that of four.
        let pairs = |x: u64| (x & 0x0f0f_0f0f_0f0f_0f0f) + CODES * (x >> 4 & 0x0f0f_0f0f_0f0f_0f0f);
        let even = |pairs: u64| pairs & 0x00ff_00ff_00ff_00ff;
        let quads = |low: u64, high: u64| even(low) + PAIR as u64 * even(high);
        let across = pairs(codes);
        let down = pairs(Bitboard::from_bits(codes).transposed().bits());
        let squares = [across, pairs(codes >> 4), across >> 8].map(|top| quads(top, top >> 16));
        let lines = [across, down].map(|pairs| quads(pairs, pairs >> 8));

        let quad = |quads: u64, place: usize| usize::from((quads >> (16 * place)) as u16);
        for line in 0..8 {
            self.fixed[line] = (line * QUAD + quad(lines[line / 4], line % 4)) as u32;
        }
        for square in 0..9 {
            let row = (8 + square) * QUAD + quad(squares[square / 3], square % 3);
            self.fixed[8 + square] = row as u32;
        }
        for (place, pair) in across.to_le_bytes().into_iter().enumerate() {
            self.fixed[17 + place] = (PAIRS + place * PAIR + usize::from(pair)) as u32;
        }
        [self.fixed[25], self.fixed[26]] = rows_of_sum(board.tile_sum());
    }

    /// Returns the code of each cell.
    #[inline(always)]
    fn read_large_tiles(&mut self, board: u64) -> u64 {
        let large = large_cells(board);
        let (mut present, mut twins) = (0u32, 0u32);
        for shift in shifts(large) {
            let value = 1 << (board >> shift & 15);
            twins |= present & value;
            present |= value;
        }
        let mut codes = (board & !(large * 15)) | (large * RESTING);
        for (rows, shift) in self.large.iter_mut().zip(shifts(large)) {
            let (cell, exponent) = (shift / 4, (board >> shift & 15) as u32);
            let is_merging = (twins | 512) >> exponent & 1;
            codes -= (u64::from(is_merging) * (RESTING - MERGING)) << shift;
            let rank = (present >> exponent >> 1).count_ones() + 8 * (twins >> exponent & 1);
            *rows = [
                RANKS as u32 + 16 * cell + rank,
                VALUES as u32 + 8 * cell + exponent - 8,
            ];
        }
        self.large_tiles = large.count_ones() as usize;
        codes
    }

    /// Calls `visit` with each row number, which is below [`ROWS`].
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize)) {
        for &row in &self.fixed {
            visit(row as usize);
        }
        for &[rank, value] in self.large.iter().take(self.large_tiles) {
            visit(rank as usize);
            visit(value as usize);
        }
    }
}

#[inline(always)]
fn rows_of_sum(tile_sum: u32) -> [u32; 2] {
    let index = stretch::within_count(tile_sum);
    let crowding = index.count_ones().clamp(3, 6) as usize - 3;
    let step = (tile_sum.wrapping_sub(stretch::DELAY) % stretch::LENGTH / 2) as usize;
    [STRETCHES + index, PROGRESS + crowding * STEPS + step].map(|row| row as u32)
}

/// Turns each board into the image whose large tiles make the greatest number, and then its whole self.
#[inline(always)]
pub(super) fn orient(boards: &mut [Bitboard]) {
    // Without a branch or an inner loop, the compiler turns several boards at once.
    for board in boards {
        let image = |index: usize| {
            let image = board
                .transformed(Symmetry::ALL[index], Size::STANDARD)
                .bits();
            (image & (large_cells(image) * 15), image)
        };
        let better = |a: (u64, u64), b: (u64, u64)| {
            let is_first = (a.0 > b.0) | ((a.0 == b.0) & (a.1 > b.1));
            (
                if is_first { a.0 } else { b.0 },
                if is_first { a.1 } else { b.1 },
            )
        };
        let low = better(better(image(0), image(1)), better(image(2), image(3)));
        let high = better(better(image(4), image(5)), better(image(6), image(7)));
        *board = Bitboard::from_bits(better(low, high).1);
    }
}

/// The lowest bit of each cell whose exponent is 9 or more.
#[inline(always)]
fn large_cells(board: u64) -> u64 {
    board >> 3 & (board | board >> 1 | board >> 2) & CELLS
}

#[inline(always)]
fn shifts(mut cells: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let shift = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(shift)
    })
}

#[cfg(test)]
mod tests {
    use oddsmith_engine::Tile;
    use proptest::prelude::*;

    use super::*;

    fn cell_by_cell(board: Bitboard) -> Vec<usize> {
        let exponents = board.tiles().map(Tile::exponent).map(usize::from);
        let count = |exponent| exponents.iter().filter(|&&e| e == exponent).count();
        let code = |cell: usize| match exponents[cell] {
            small @ ..=9 => small,
            large if count(large) > 1 => MERGING as usize,
            _ => RESTING as usize,
        };
        let number = |cells: &[usize]| cells.iter().rfold(0, |high, &cell| 11 * high + code(cell));

        let across = [0, 4, 8, 12].map(|first| [first, first + 1, first + 2, first + 3]);
        let down = [0, 1, 2, 3].map(|first| [first, first + 4, first + 8, first + 12]);
        let squares = [0, 4, 8, 1, 5, 9, 2, 6, 10].map(|top| [top, top + 1, top + 4, top + 5]);
        let quads = across.iter().chain(&down).chain(&squares).enumerate();
        let mut rows = Vec::from_iter(quads.map(|(place, cells)| place * QUAD + number(cells)));
        rows.extend((0..8).map(|pair| PAIRS + pair * PAIR + number(&[2 * pair, 2 * pair + 1])));
        rows.extend(rows_of_sum(board.tile_sum()).map(|row| row as usize));
        for (cell, &exponent) in exponents.iter().enumerate().filter(|(_, e)| **e >= 9) {
            let larger = (exponent + 1..16).filter(|&e| count(e) > 0).count();
            rows.push(RANKS + 16 * cell + larger + 8 * usize::from(count(exponent) > 1));
            rows.push(VALUES + 8 * cell + exponent - 8);
        }
        rows
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn reading_in_words_agrees_with_reading_cell_by_cell(bits: u64, small: u64) {
            let board = Bitboard::from_bits(bits & (small | 0x7777_7777_7777_7777));
            let (mut inputs, mut rows) = (Inputs::NONE, Vec::new());
            inputs.read(board);
            inputs.for_each(|row| rows.push(row));
            prop_assert!(rows.iter().all(|&row| row < ROWS));
            prop_assert_eq!(rows, cell_by_cell(board));
        }

        #[test]
        fn orienting_picks_the_greatest_image(bits: [u64; 5], small in prop_oneof![Just(0), any::<u64>()]) {
            let key = |image: &Bitboard| {
                let large = image.tiles().map(|tile| tile.exponent()).map(|e| if e >= 9 { e } else { 0 });
                (Vec::from_iter(large.into_iter().rev()), image.bits())
            };
            let greatest = |board: Bitboard| {
                let images = Symmetry::ALL.map(|symmetry| board.transformed(symmetry, Size::STANDARD));
                images.into_iter().max_by_key(key).unwrap()
            };
            let mut boards = bits.map(|bits| Bitboard::from_bits(bits & (small | 0x7777_7777_7777_7777)));
            let expected = boards.map(greatest);
            orient(&mut boards);
            prop_assert_eq!(boards, expected);
        }
    }
}
