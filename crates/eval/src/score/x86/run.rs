//! The replies to a run of afterstates, valued in three flat loops.
//!
//! A spawn changes one row and one column. So a reply differs from the same slide of the afterstate in
//! one line along the slide, whose new value is one look-up, and in one cell of each line across it.
//! A register holds those crossing lines for all four replies, and nothing is ever transposed.

use std::{
    arch::x86_64::*,
    mem::MaybeUninit,
    ptr::{read_volatile, write_volatile},
};

use oddsmith_engine::{Bitboard, Row, Size, Tile};

use crate::{
    Replies,
    score::tables::{GRAIN, LineTable, Tables, boxed_table},
};

/// A line after a slide towards its start, and after one towards its end.
#[repr(C, align(16))]
pub(in crate::score) struct SlidLine {
    exponents: [[u8; 4]; 2],
    /// The entry of the slid line, plus 1 if the slide changed it.
    entries: [i32; 2],
}

/// Every line after both slides.
pub(in crate::score) type SlidLines = [SlidLine; Row::COUNT];

/// Where a line is in [`SlidLines`], in bytes, so that a look-up needs no shift.
#[derive(Clone, Copy)]
struct Offset(u32);

impl Offset {
    const fn of(line: u16) -> Self {
        Self(line as u32 * size_of::<SlidLine>() as u32)
    }

    /// The line with the tiles of both.
    #[inline(always)]
    const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[cold]
pub(super) fn slid_lines(lines: &LineTable) -> Box<SlidLines> {
    boxed_table(|line| SlidLine {
        exponents: line.slides().map(|slid| slid.tiles().map(Tile::exponent)),
        entries: line
            .slides()
            .map(|slid| lines[slid.index()] + i32::from(slid != line)),
    })
}

/// A row in the low half, and a column in the high half.
#[target_feature(enable = "avx2")]
#[inline]
fn load(lines: &SlidLines, row: Offset, column: Offset) -> __m256i {
    let address = |offset: Offset| lines.as_ptr().wrapping_byte_add(offset.0 as usize).cast();
    // SAFETY: every `Offset` is 16 bits times the size of a `SlidLine`, which is 16 plain bytes.
    unsafe { _mm256_loadu2_m128i(address(column), address(row)) }
}

/// The cells of a run: few enough for them to stay in the nearest cache.
pub(super) const RUN_CELLS: usize = 64;

/// The replies to `N` spawns on one cell.
#[repr(C)]
pub(super) struct Listed<const N: usize> {
    /// By spawn, for left, right, up and down: the four lines across the slide, two to a word. The sum
    /// of their entries later takes the place of the first word.
    across: [[[u32; 2]; 4]; N],
    /// The entries of the lines along the slide: left and right of the first spawn and of the last one,
    /// and then up and down likewise.
    along: __m256i,
    /// The place of the cell's afterstate in the run.
    owner: u32,
}

/// The spawns on the empty cells of some afterstates.
pub(super) struct Run<'a, const N: usize> {
    /// The first `len` are written.
    cells: &'a mut [MaybeUninit<Listed<N>>; RUN_CELLS],
    len: usize,
}

impl<'a, const N: usize> Run<'a, N> {
    pub(super) fn new(cells: &'a mut [MaybeUninit<Listed<N>>; RUN_CELLS]) -> Self {
        const { assert!(N == 1 || N == 2) };
        Self { cells, len: 0 }
    }

    /// Whether the empty cells of any afterstate still fit.
    #[inline(always)]
    pub(super) fn has_room(&self) -> bool {
        self.len + 16 <= RUN_CELLS
    }

    /// Lists the replies to `N` exponents from `FIRST` up, each worth `constant` more than its lines.
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[inline]
    pub(super) fn list<const FIRST: usize>(
        &mut self,
        slid_lines: &SlidLines,
        after: Bitboard,
        constant: i32,
        owner: u32,
    ) {
        let zero = _mm256_setzero_si256();
        let offsets = |lines: [Row; 4]| lines.map(|line| Offset::of(line.bits()));
        let (rows, columns) = (offsets(after.rows()), offsets(after.columns()));

        // The slides of the afterstate itself. Of `along`, only the upper 64 bits of each half count.
        let (mut across, mut along) = (zero, _mm256_set1_epi32(constant));
        for line in (0..4).rev() {
            let slid = load(slid_lines, rows[line], columns[line]);
            across = _mm256_or_si256(
                _mm256_slli_epi16::<4>(across),
                _mm256_unpacklo_epi8(slid, zero),
            );
            along = _mm256_add_epi32(along, slid);
        }

        let mut len = self.len;
        for (cell, listed) in after
            .empty_cells(Size::STANDARD)
            .zip(&mut self.cells[len..])
        {
            let place = &PLACES[cell.index()];
            let (row, column) = (rows[cell.row()], columns[cell.column()]);
            let other_across = _mm256_and_si256(across, place.others);
            let (mut slid, mut crossing) = ([zero; N], [zero; N]);
            for spawn in 0..N {
                let [in_row, in_column] = place.spawns[FIRST - 1 + spawn];
                slid[spawn] = load(slid_lines, row.with(in_row), column.with(in_column));
                let changed =
                    _mm256_mullo_epi16(_mm256_unpacklo_epi8(slid[spawn], zero), place.factors);
                crossing[spawn] = _mm256_or_si256(other_across, changed);
            }
            let other_along = _mm256_sub_epi32(along, load(slid_lines, row, column));
            let along = _mm256_add_epi32(
                _mm256_unpackhi_epi64(other_along, other_along),
                _mm256_unpackhi_epi64(slid[0], slid[N - 1]),
            );
            // SAFETY: both are `N` times 32 bytes of plain integers.
            let across = unsafe { std::mem::transmute_copy(&crossing) };
            listed.write(Listed {
                across,
                along,
                owner,
            });
            len += 1;
        }
        self.len = len;
    }

    /// Writes the sums of the best replies to their owners, and returns the number of legal replies.
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[inline]
    pub(super) fn finish<const FIRST: usize>(
        self,
        tables: &Tables,
        [floor, loss]: [f32; 2],
        replies: &mut [Replies],
    ) -> u64 {
        // SAFETY: `list` wrote the first `len` cells.
        let cells = unsafe { self.cells[..self.len].assume_init_mut() };
        sum_crossing_lines(&tables.rows, cells);

        let (unit, floor, loss) = (
            _mm_set1_ps(tables.unit),
            _mm_set1_ps(floor),
            _mm_set1_ps(loss),
        );
        let (mut total, mut last_owner, mut illegal_lanes) = (_mm_setzero_ps(), 0, 0);
        for cell in cells {
            // SAFETY: both are `N` times 32 bytes, and any bits are a float.
            let across: [__m256; N] = unsafe { std::mem::transmute_copy(&cell.across) };
            let first_words =
                _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(across[0], across[N - 1]));
            // The low bits count the lines that moved.
            let moved = _mm256_and_si256(cell.along, _mm256_set1_epi32(GRAIN - 1));
            let illegal = _mm256_cmpeq_epi32(moved, _mm256_setzero_si256());
            illegal_lanes += _mm256_movemask_ps(_mm256_castsi256_ps(illegal)).count_ones() as usize;
            let sums = _mm256_add_epi32(_mm256_xor_si256(cell.along, moved), first_words);
            let sums = _mm256_blendv_epi8(sums, _mm256_set1_epi32(i32::MIN), illegal);

            // The best reply to the first spawn in lane 0, and to the last one in lane 2.
            let axes = _mm_max_epi32(
                _mm256_castsi256_si128(sums),
                _mm256_extracti128_si256::<1>(sums),
            );
            let best = _mm_max_epi32(axes, _mm_srli_epi64::<32>(axes));
            let alive = _mm_max_ps(_mm_mul_ps(_mm_cvtepi32_ps(best), unit), floor);
            let values = _mm_blendv_ps(
                alive,
                loss,
                _mm_castsi128_ps(_mm_cmpeq_epi32(best, _mm_set1_epi32(i32::MIN))),
            );

            let same_owner = _mm_castsi128_ps(_mm_set1_epi32(-i32::from(cell.owner == last_owner)));
            (total, last_owner) = (
                _mm_add_ps(_mm_and_ps(total, same_owner), values),
                cell.owner,
            );
            let Replies { twos, fours } = &mut replies[cell.owner as usize];
            *(if FIRST == 1 { twos } else { &mut *fours }) = _mm_cvtss_f32(total);
            if N == 2 {
                *fours = _mm_cvtss_f32(_mm_movehl_ps(total, total));
            }
        }
        // A single spawn fills the lanes of two.
        (N * (8 * self.len - illegal_lanes) / 2) as u64
    }
}

/// Scalar look-ups beat gathers.
#[inline(always)]
fn sum_crossing_lines<const N: usize>(lines: &LineTable, cells: &mut [Listed<N>]) {
    for cell in cells {
        for [first, second] in cell.across.as_flattened_mut() {
            // SAFETY: references are valid to read and write. Volatile accesses keep the compiler from
            // emulating gathers.
            unsafe {
                let (near, far) = (
                    read_volatile(first) as usize,
                    read_volatile(second) as usize,
                );
                let sum = lines[near & 0xffff]
                    + lines[near >> 16]
                    + lines[far & 0xffff]
                    + lines[far >> 16];
                write_volatile(first, sum.cast_unsigned());
            }
        }
    }
}

/// What a spawn needs to know of its cell.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Place {
    /// Move an exponent to the cell's place in each crossing line.
    factors: __m256i,
    /// Clears that place.
    others: __m256i,
    /// A 2 and a 4 on this cell, alone in its row and in its column.
    spawns: [[Offset; 2]; 2],
}

impl Place {
    const fn new(cell: usize) -> Self {
        const fn halves(low: u16, high: u16) -> __m256i {
            // SAFETY: both are 32 bytes of plain integers.
            unsafe { std::mem::transmute([[low; 8], [high; 8]]) }
        }
        let (in_row, in_column) = (1 << (4 * (cell % 4)), 1 << (4 * (cell / 4)));
        Self {
            factors: halves(in_column, in_row),
            others: halves(!(15 * in_column), !(15 * in_row)),
            spawns: [
                [Offset::of(in_row), Offset::of(in_column)],
                [Offset::of(2 * in_row), Offset::of(2 * in_column)],
            ],
        }
    }
}

static PLACES: [Place; 16] = {
    let (mut places, mut cell) = ([Place::new(0); 16], 0);
    while cell < 16 {
        places[cell] = Place::new(cell);
        cell += 1;
    }
    places
};
