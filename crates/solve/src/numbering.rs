//! A minimal perfect hash of the boards of a layer: it numbers them without gaps, so that a set of
//! them is a bitmap and no search is needed to find one.
//!
//! The free cells are cut into a head and a tail. Within a layer the head fixes the sum of the
//! tail, so a board's number is the first number of its head, plus the rank of its tail among the
//! tails of that sum. Numbers ascend as packed notation does.
//!
//! With one head cell and two tail cells, the boards that sum to 4 are:
//!
//! ```text
//! head   tails with the rest of the sum   first number   numbers
//!  .     . 4    2 2    4 .                0              0 1 2
//!  2     . 2    2 .                       3              3 4
//!  4     . .                              5              5
//! ```

use std::ops::Range;

use oddsmith_engine::{Bitboard, Cell, Row, Tile};

use crate::model::Model;

/// The exponents of the head and of the tail, each read as digits, in the two halves of a word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Code(u64);

#[derive(Clone, Copy, Debug)]
struct Half {
    tiles: u64,
    layer: usize,
}

/// What all layers of a problem share.
#[doc(alias = "perfect hash")]
#[derive(Debug)]
pub(crate) struct Numbering {
    /// What a 2 on each cell adds to a code.
    units: [u64; 16],
    /// What each row adds to a code, for the four rows in turn.
    row_codes: Box<[u64; 4 * Row::COUNT]>,
    /// With the locked tiles.
    heads: Vec<Half>,
    tail_ranks: Vec<u32>,
    tails_by_layer: Vec<Vec<u64>>,
}

/// The numbers of one layer.
#[derive(Debug)]
pub(crate) struct Numbers<'a> {
    numbering: &'a Numbering,
    layer: usize,
    /// The first number of each head, and then the count of all.
    starts: Vec<u32>,
}

impl Numbering {
    /// How many tails there are, which is at least the number of heads.
    pub(crate) fn tail_count(model: &Model) -> u64 {
        u64::from(model.radix).pow(model.cells.len().div_ceil(2) as u32)
    }

    pub(crate) fn new(model: &Model) -> Self {
        let (head, tail) = model.cells.split_at(model.cells.len() / 2);
        let mut units = [0; 16];
        for (cells, lowest) in [(head, 1 << 32), (tail, 1)] {
            for (place, cell) in (0..).zip(cells.iter().rev()) {
                units[cell.index()] = lowest * u64::from(model.radix).pow(place);
            }
        }
        // One flat vector, because an array for each row would pass through the stack, and can overflow it.
        let mut row_codes = vec![0; 4 * Row::COUNT];
        for (codes, units) in row_codes.chunks_mut(Row::COUNT).zip(units.chunks(4)) {
            for row in Row::all() {
                let digits = row.tiles().map(|tile| u64::from(tile.exponent()));
                codes[row.index()] = digits.iter().zip(units).map(|(a, b)| a * b).sum();
            }
        }
        let tails = halves(tail, model.radix, Bitboard::EMPTY);
        let mut tails_by_layer = vec![Vec::new(); tails.last().map_or(0, |tail| tail.layer + 1)];
        let file_and_rank = |tail: &Half| {
            tails_by_layer[tail.layer].push(tail.tiles);
            tails_by_layer[tail.layer].len() as u32 - 1
        };
        Self {
            units,
            row_codes: row_codes.try_into().expect("there are four rows"),
            heads: halves(head, model.radix, model.frame),
            tail_ranks: tails.iter().map(file_and_rank).collect(),
            tails_by_layer,
        }
    }

    /// `None` if the layer has 2^32 boards or more.
    pub(crate) fn layer(&self, layer: usize) -> Option<Numbers<'_>> {
        let mut starts = Vec::with_capacity(self.heads.len() + 1);
        let mut count = 0u32;
        for head in &self.heads {
            starts.push(count);
            count = count.checked_add(self.tails(head, layer).len() as u32)?;
        }
        starts.push(count);
        Some(Numbers {
            numbering: self,
            layer,
            starts,
        })
    }

    #[inline(always)]
    fn tails(&self, head: &Half, layer: usize) -> &[u64] {
        let rest = self.tails_by_layer.get(layer.wrapping_sub(head.layer));
        rest.map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub(crate) fn code(&self, board: Bitboard) -> Code {
        let rows = board.rows();
        let code = |row: usize| self.row_codes[row * Row::COUNT + rows[row].index()];
        Code(code(0) + code(1) + code(2) + code(3))
    }

    /// The code after `tile` has appeared on the empty `cell`.
    #[inline(always)]
    pub(crate) fn spawned(&self, code: Code, cell: Cell, tile: Tile) -> Code {
        Code(code.0 + self.units[cell.index()] * u64::from(tile.exponent()))
    }
}

impl Numbers<'_> {
    pub(crate) fn len(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    /// The number of a board of this layer.
    #[inline(always)]
    pub(crate) fn of(&self, code: Code) -> usize {
        let (head, tail) = ((code.0 >> 32) as usize, code.0 as u32 as usize);
        (self.starts[head] + self.numbering.tail_ranks[tail]) as usize
    }

    /// Turns numbers from `first` on back into boards. They must be given in ascending order.
    #[inline(always)]
    pub(crate) fn boards_from(&self, first: usize) -> impl FnMut(usize) -> Bitboard {
        let mut next_head = self
            .starts
            .partition_point(|&start| start as usize <= first)
            - 1;
        let (mut span, mut head_tiles, mut tails): (Range<usize>, _, &[u64]) = (0..0, 0, &[]);
        #[inline(always)]
        move |number| {
            if number >= span.end {
                while self.starts[next_head + 1] as usize <= number {
                    next_head += 1;
                }
                let head = &self.numbering.heads[next_head];
                span = self.starts[next_head] as usize..self.starts[next_head + 1] as usize;
                (head_tiles, tails) = (head.tiles, self.numbering.tails(head, self.layer));
            }
            Bitboard::from_bits(head_tiles | tails[number - span.start])
        }
    }
}

/// Every way to fill `cells` of `base`, in the order of their codes.
fn halves(cells: &[Cell], radix: u8, base: Bitboard) -> Vec<Half> {
    let tiles = base.bits();
    let extend = |halves: Vec<Half>, cell: &Cell| {
        let fill = |half: Half| {
            (0..u64::from(radix)).map(move |exponent| Half {
                tiles: half.tiles | exponent << (4 * cell.index()),
                layer: half.layer + (1 << exponent) / 2,
            })
        };
        halves.into_iter().flat_map(fill).collect()
    };
    cells.iter().fold(vec![Half { tiles, layer: 0 }], extend)
}
