//! Two tables: what a slide makes of each line, and how a spawn in the line changes that.

use std::arch::x86_64::*;

use bytemuck::cast;
use oddsmith_engine::{Row, Tile};

use crate::score::tables::boxed_table;

/// A line after a slide towards its start, and after one towards its end.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Slid {
    /// A byte for each cell: the exponent of its tile, or for rounded weights the tile's weight.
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

/// The number of *holes*. A hole is a line with one cell marked as empty, written as that cell's
/// position in the low two bits and the three other exponents above them.
const HOLES: usize = 1 << 14;

// The unchecked look-ups count in bytes.
const _: () = assert!(size_of::<Slid>() == 16 && size_of::<Change>() == 32);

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

    /// What a spawn on one hole changes.
    ///
    /// # Safety
    ///
    /// `key` is 4 times a [hole](HOLES), so that the look-up needs no shift.
    #[inline(always)]
    pub(super) unsafe fn change(&self, key: u16) -> &Change {
        // SAFETY: 8 times the key is 32 times the hole, which is where its `Change` starts, and a
        // quarter of any `u16` is below `HOLES`.
        unsafe { &*self.changes.as_ptr().byte_add(8 * usize::from(key)) }
    }
}

impl Change {
    fn new(before: Slid, after: [Slid; 2]) -> Self {
        let word = |slid: Slid, way: usize| i32::from_le_bytes(slid.cells[way]);
        let lanes = |lane: &dyn Fn(Slid, usize) -> i32| {
            cast(after.map(|after| [lane(after, 0), lane(after, 1)]))
        };
        Self {
            flips: lanes(&|after, way| word(after, way) ^ word(before, way)),
            entries: lanes(&|after, way| after.entries[way] - before.entries[way]),
        }
    }
}
