//! The replies to a run of afterstates, valued in three flat loops.
//!
//! A spawn changes one row and one column. So a reply differs from the same slide of the afterstate in
//! one line along the slide, whose new value is one look-up, and in one cell of each line across it.
//! A register holds those crossing lines for all four replies, and nothing is ever transposed.

use std::{arch::x86_64::*, mem::MaybeUninit, slice};

use oddsmith_engine::{Bitboard, Row, Size, Tile};

use crate::{
    Replies,
    score::tables::{GRAIN, LineTable, Tables, boxed_table},
};

/// A line after a slide towards its start, and after one towards its end.
#[repr(C, align(16))]
struct SlidLine {
    exponents: [[u8; 4]; 2],
    /// The entry of the slid line, plus 1 if the slide changed it.
    entries: [i32; 2],
}

/// Every line after both slides.
pub(in crate::score) struct SlidLines(Box<[SlidLine; Row::COUNT]>);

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

impl SlidLines {
    #[cold]
    pub(super) fn new(lines: &LineTable) -> Self {
        Self(boxed_table(|line| SlidLine {
            exponents: line.slides().map(|slid| slid.tiles().map(Tile::exponent)),
            entries: line
                .slides()
                .map(|slid| lines[slid.index()] + i32::from(slid != line)),
        }))
    }

    /// A row in the low half, and a column in the high half.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn load(&self, row: Offset, column: Offset) -> __m256i {
        let address = |offset: Offset| self.0.as_ptr().wrapping_byte_add(offset.0 as usize).cast();
        // SAFETY: every `Offset` is 16 bits times the size of a `SlidLine`, which is 16 plain bytes.
        unsafe { _mm256_loadu2_m128i(address(column), address(row)) }
    }
}

/// Stands in for the entries of an illegal reply: below any real sum, and safe to add four more to.
const ILLEGAL: i32 = -3 << 29;

/// The cells of a run: few enough for its storage to stay in the nearest cache.
const RUN_CELLS: usize = 64;

/// The four lines across the slide, for the replies left, right, up and down.
type Across = [[u16; 4]; 4];

/// The entries so far of the same replies: at first those of the lines along the slide.
type Sums = [i32; 4];

/// `N` spawns for each cell.
#[repr(C, align(32))]
pub(super) struct Storage<const N: usize> {
    across: [[Across; N]; RUN_CELLS],
    sums: [[Sums; N]; RUN_CELLS],
    /// The place of the cell's afterstate in the run.
    owners: [u32; RUN_CELLS],
}

/// The spawns on the empty cells of some afterstates.
pub(super) struct Run<'a, const N: usize> {
    /// The first `len` cells of each field are written.
    storage: &'a mut MaybeUninit<Storage<N>>,
    len: usize,
    /// Adds up to the number of illegal replies, times `2 / N`.
    illegal: __m256i,
}

impl<'a, const N: usize> Run<'a, N> {
    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn new(storage: &'a mut MaybeUninit<Storage<N>>) -> Self {
        const { assert!(N == 1 || N == 2) };
        Self {
            storage,
            len: 0,
            illegal: _mm256_setzero_si256(),
        }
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
        assert!(self.has_room());
        let zero = _mm256_setzero_si256();
        let offsets = |lines: [Row; 4]| lines.map(|line| Offset::of(line.bits()));
        let (rows, columns) = (offsets(after.rows()), offsets(after.columns()));

        // The slides of the afterstate itself. Of `along`, only the upper 64 bits of each half count.
        let (mut across, mut along) = (zero, _mm256_set1_epi32(constant));
        for line in (0..4).rev() {
            let slid = slid_lines.load(rows[line], columns[line]);
            across = _mm256_or_si256(
                _mm256_slli_epi16::<4>(across),
                _mm256_unpacklo_epi8(slid, zero),
            );
            along = _mm256_add_epi32(along, slid);
        }

        let (storage, mut len, mut illegal_count) =
            (self.storage.as_mut_ptr(), self.len, self.illegal);
        for cell in after.empty_cells(Size::STANDARD) {
            let place = &PLACES[cell.index()];
            let (row, column) = (rows[cell.row()], columns[cell.column()]);
            let slid: [__m256i; N] = std::array::from_fn(|spawn| {
                let [in_row, in_column] = place.spawns[FIRST - 1 + spawn];
                slid_lines.load(row.with(in_row), column.with(in_column))
            });
            let other_across = _mm256_and_si256(across, place.others);
            let crossing = slid.map(|slid| {
                _mm256_or_si256(
                    other_across,
                    _mm256_mullo_epi16(_mm256_unpacklo_epi8(slid, zero), place.factors),
                )
            });

            let other_along = _mm256_sub_epi32(along, slid_lines.load(row, column));
            let sums = _mm256_add_epi32(
                _mm256_unpackhi_epi64(other_along, other_along),
                _mm256_unpackhi_epi64(slid[0], slid[N - 1]),
            );
            // The low bits of a sum count the lines that moved.
            let illegal =
                _mm256_cmpeq_epi32(_mm256_and_si256(sums, _mm256_set1_epi32(GRAIN - 1)), zero);
            illegal_count = _mm256_sub_epi32(illegal_count, illegal);
            let by_spawn = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_blendv_epi8(
                sums,
                _mm256_set1_epi32(ILLEGAL),
                illegal,
            ));

            // SAFETY: there was room for 16 cells. Each value is plain integers, at least as large as
            // the field that it is copied to.
            unsafe {
                (&raw mut (*storage).across)
                    .cast::<[Across; N]>()
                    .add(len)
                    .write(std::mem::transmute_copy(&crossing));
                (&raw mut (*storage).sums)
                    .cast::<[Sums; N]>()
                    .add(len)
                    .write(std::mem::transmute_copy(&by_spawn));
                (&raw mut (*storage).owners)
                    .cast::<u32>()
                    .add(len)
                    .write(owner);
            }
            len += 1;
        }
        (self.len, self.illegal) = (len, illegal_count);
    }

    /// Adds the best reply to each spawn to its owner, and returns the number of legal replies.
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[inline]
    pub(super) fn finish<const FIRST: usize>(
        self,
        tables: &Tables,
        [floor, loss]: [f32; 2],
        replies: &mut [Replies],
    ) -> u64 {
        let storage = self.storage.as_mut_ptr();
        // SAFETY: `list` wrote the first `len` cells of each field, and nothing else refers to them.
        let (across, sums, owners): (&[[Across; N]], &mut [[Sums; N]], &[u32]) = unsafe {
            (
                slice::from_raw_parts((&raw const (*storage).across).cast(), self.len),
                slice::from_raw_parts_mut((&raw mut (*storage).sums).cast(), self.len),
                slice::from_raw_parts((&raw const (*storage).owners).cast(), self.len),
            )
        };
        add_crossing_lines(&tables.rows, across.as_flattened(), sums.as_flattened_mut());

        let [unit, floor, loss] = [tables.unit, floor, loss].map(|value| _mm_set1_ps(value));
        for (sums, &owner) in sums.iter().zip(owners) {
            let [first, last] =
                [sums[0], sums[N - 1]].map(|[a, b, c, d]| _mm_setr_epi32(a, b, c, d));
            let pairs = _mm_max_epi32(
                _mm_unpacklo_epi32(first, last),
                _mm_unpackhi_epi32(first, last),
            );
            let best = _mm_max_epi32(pairs, _mm_unpackhi_epi64(pairs, pairs));
            let alive = _mm_max_ps(
                _mm_mul_ps(
                    _mm_cvtepi32_ps(_mm_and_si128(best, _mm_set1_epi32(-GRAIN))),
                    unit,
                ),
                floor,
            );
            let values = _mm_blendv_ps(
                alive,
                loss,
                _mm_castsi128_ps(_mm_cmplt_epi32(best, _mm_set1_epi32(-1 << 30))),
            );
            let Replies { twos, fours } = &mut replies[owner as usize];
            *(if FIRST == 1 { twos } else { &mut *fours }) += _mm_cvtss_f32(values);
            if N == 2 {
                *fours += _mm_cvtss_f32(_mm_movehdup_ps(values));
            }
        }

        // SAFETY: both are 32 bytes of plain integers.
        let illegal: u32 = unsafe { std::mem::transmute::<__m256i, [u32; 8]>(self.illegal) }
            .iter()
            .sum();
        (N * (8 * self.len - illegal as usize) / 2) as u64
    }
}

/// Scalar look-ups, with their indices read from memory, beat gathers.
#[inline(always)]
fn add_crossing_lines(lines: &LineTable, across: &[Across], sums: &mut [Sums]) {
    // SAFETY: a reference is valid to read. Volatile keeps the compiler from loading four indices at
    // once and shifting them apart, which takes more instructions.
    let entry = |line: &u16| lines[usize::from(unsafe { std::ptr::read_volatile(line) })];
    for (sums, across) in sums.iter_mut().zip(across) {
        for (sum, [a, b, c, d]) in sums.iter_mut().zip(across) {
            *sum += entry(a) + entry(b) + entry(c) + entry(d);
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
