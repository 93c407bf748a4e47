//! What sliding does to a line and its entry, and what a spawn changes about that.

use std::arch::x86_64::*;

use oddsmith_engine::{Row, Tile};

use crate::score::tables::boxed_table;

/// A line after a slide towards its start, and after one towards its end.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Slid {
    /// A byte for each cell, which stands for its tile.
    cells: [[u8; 4]; 2],
    /// The entry of the slid line, plus 1 if the slide changed it.
    entries: [i32; 2],
}

/// How a 2, and a 4, on one empty cell of a line change its [`Slid`].
#[repr(C, align(32))]
pub(super) struct Change {
    /// The bits of the cells that flip.
    pub(super) flips: __m128i,
    /// What is added to the entries.
    pub(super) entries: __m128i,
}

/// An empty cell of a line: its place in two bits, and then the three other cells in order.
const HOLES: usize = 1 << 14;

pub(super) struct Slides {
    lines: Box<[Slid; Row::COUNT]>,
    changes: Box<[Change; HOLES]>,
}

impl Slides {
    #[cold]
    pub(super) fn new(entry: impl Fn(Row) -> i32, byte: impl Fn(Tile) -> u8) -> Self {
        let lines = boxed_table(|index| {
            let line = Row::from_bits(index as u16);
            let entry = |slid: Row| entry(slid) + i32::from(slid != line);
            Slid {
                cells: line.slides().map(|slid| slid.tiles().map(&byte)),
                entries: line.slides().map(entry),
            }
        });
        let changes = boxed_table(|hole| {
            let (shift, others) = (4 * (hole % 4), hole / 4);
            let line = (others % (1 << shift)) | (others >> shift << (shift + 4));
            Change::new(lines[line], [1, 2].map(|tile| lines[line | tile << shift]))
        });
        Self { lines, changes }
    }

    /// The [`Slid`] of a row in the low half, and that of a column in the high half.
    ///
    /// # Safety
    ///
    /// Each argument is 16 times the bits of a line, so that the look-up needs no shift.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) unsafe fn of(&self, row: u32, column: u32) -> __m256i {
        let address = |offset| {
            self.lines
                .as_ptr()
                .wrapping_byte_add(offset as usize)
                .cast()
        };
        // SAFETY: a `Slid` is 16 plain bytes, and there is one for every line.
        unsafe { _mm256_loadu2_m128i(address(column), address(row)) }
    }

    /// # Safety
    ///
    /// `key` is 4 times a [hole](HOLES), so that the look-up needs no shift.
    #[inline(always)]
    pub(super) unsafe fn change(&self, key: u16) -> &Change {
        // SAFETY: a `Change` is 32 bytes, and a quarter of any `u16` is below `HOLES`.
        unsafe { &*self.changes.as_ptr().byte_add(8 * usize::from(key)) }
    }
}

impl Change {
    fn new(before: Slid, after: [Slid; 2]) -> Self {
        let word = |slid: Slid, way: usize| i32::from_le_bytes(slid.cells[way]);
        let lanes = |lane: &dyn Fn(Slid, usize) -> i32| {
            let lanes = after.map(|after| [lane(after, 0), lane(after, 1)]);
            // SAFETY: both are 16 bytes of plain integers.
            unsafe { std::mem::transmute::<[[i32; 2]; 2], __m128i>(lanes) }
        };
        Self {
            flips: lanes(&|after, way| word(after, way) ^ word(before, way)),
            entries: lanes(&|after, way| after.entries[way] - before.entries[way]),
        }
    }
}
