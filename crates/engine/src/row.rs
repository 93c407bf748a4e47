//! One line of a bitboard, and the tables that slide it.

use crate::Tile;

/// Four cells of a [`Bitboard`](crate::Bitboard), the leftmost in the low four bits.
///
/// There are only 65,536 rows, so any function of one can be a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Row(u16);

impl Row {
    /// The number of different rows.
    pub const COUNT: usize = 1 << 16;

    /// Every row, in the order of [`Row::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u16::MAX).map(Self)
    }

    /// The row with these bits.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The bits of this row.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The place of this row in a table of [`Row::COUNT`] entries.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The tiles from left to right.
    #[inline]
    pub fn tiles(self) -> [Tile; 4] {
        [0, 4, 8, 12].map(|shift| Tile((self.0 >> shift) as u8 & 15))
    }

    /// This row after a slide to the left, and after one to the right.
    #[inline]
    pub fn slides(self) -> [Self; 2] {
        TABLES.slides[self.index()]
    }

    /// The points for sliding this row, which are the same either way.
    #[inline]
    pub fn gain(self) -> u32 {
        4 * u32::from(TABLES.quarter_gains[self.index()])
    }
}

struct Tables {
    slides: [[Row; 2]; Row::COUNT],
    /// Every gain is a multiple of 4, and a quarter of the largest fits 16 bits.
    quarter_gains: [u16; Row::COUNT],
}

#[allow(long_running_const_eval, reason = "it ends after 65,536 rows")]
static TABLES: Tables = {
    let mut slides = [[Row(0); 2]; Row::COUNT];
    let mut quarter_gains = [0; Row::COUNT];
    // A slide to the left settles the first cell, and then continues as the slide of a shorter
    // row, whose smaller index is already filled in.
    let mut row = 1;
    while row < Row::COUNT {
        let (first, rest) = (row & 15, row >> 4);
        let gap = (rest as u16 | 1 << 15).trailing_zeros() & 12;
        let (left, gain) = if first == 0 {
            (slides[rest][0].0, quarter_gains[rest])
        } else if first == (rest >> gap) & 15 && first < 15 {
            let rest = rest >> (gap + 4);
            (
                slides[rest][0].0 << 4 | (first as u16 + 1),
                quarter_gains[rest] + (1 << (first - 1)),
            )
        } else {
            (slides[rest][0].0 << 4 | first as u16, quarter_gains[rest])
        };
        slides[row][0] = Row(left);
        slides[reversed(row as u16) as usize][1] = Row(reversed(left));
        quarter_gains[row] = gain;
        row += 1;
    }
    Tables {
        slides,
        quarter_gains,
    }
};

const fn reversed(row: u16) -> u16 {
    row << 12 | (row << 4 & 0x0f00) | (row >> 4 & 0x00f0) | row >> 12
}
