//! A *run*: up to 32 afterstates, slid once and laid out so that each spawn is a cheap patch.
//!
//! One register serves the eight replies on an empty cell, with 32 bits for each:
//!
//! ```text
//! after a 2    after a 4    after a 2   after a 4
//! left right | left right | up   down | up   down
//! ```

use std::{arch::x86_64::*, mem::MaybeUninit};

use bytemuck::cast;
use oddsmith_engine::Bitboard;

use super::{
    lanes::{LINES, MEMBERS, OTHER_CELLS, OWN_LINES, PLACES, SPOTS, TO_COLUMNS},
    slides::Slides,
};

/// The most afterstates and empty cells of a run: few enough to stay in the nearest cache.
pub(super) const BOARDS: usize = 32;
pub(super) const CELLS: usize = 16 * BOARDS;

/// The slides of an afterstate itself, in the lanes of the replies.
#[derive(Clone, Copy)]
struct Slid {
    /// The cells of each line along the slide.
    lines: [__m256i; 4],
    /// The sum of the table entries of those lines. Its low bits count the lines that moved.
    along: __m256i,
}

/// The replies on one empty cell.
pub(super) struct Spawn<'a> {
    board: &'a Slid,
    /// The cell's spot on that board.
    spot: usize,
    /// What the spawn changes in its slid row and in its slid column, as bits to flip.
    flips: __m256i,
    /// As for a [`Slid`].
    pub(super) along: __m256i,
}

impl Spawn<'_> {
    /// The four lines along the slide, a byte for each cell. The bytes at one position in all four
    /// thus make a line across the slide.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn lines(&self) -> [__m256i; 4] {
        let line = |line: usize| {
            let flips = _mm256_and_si256(self.flips, cast(OWN_LINES[self.spot][line].0));
            _mm256_xor_si256(self.board.lines[line], flips)
        };
        [line(0), line(1), line(2), line(3)]
    }
}

/// Room for a [`Run`]. It starts uninitialised, since clearing it would slow small batches down.
pub(super) struct Storage {
    keys: [MaybeUninit<[u16; SPOTS]>; BOARDS],
    notes: [MaybeUninit<Notes>; BOARDS],
    boards: [MaybeUninit<Slid>; BOARDS],
    /// Spots are stored eight at a time, so the last store may reach past the last spot.
    spots: [MaybeUninit<u16>; CELLS + 8],
}

/// What the first loop finds out about an afterstate, for the second.
struct Notes {
    /// The arguments of [`Slides::of`].
    lines: [u32; 8],
    constant: i32,
    /// The empty ones among cells 0 to 7, and among the others.
    empty: [u8; 2],
}

pub(super) struct Run<'a> {
    slides: &'a Slides,
    /// By board and spot, the keys of [`Slides::change`].
    keys: &'a [[u16; SPOTS]],
    boards: &'a [Slid],
    /// For each empty cell, the index of its row key in the flattened `keys`.
    spots: &'a [u16],
}

impl Storage {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            keys: [const { MaybeUninit::uninit() }; BOARDS],
            notes: [const { MaybeUninit::uninit() }; BOARDS],
            boards: [const { MaybeUninit::uninit() }; BOARDS],
            spots: [const { MaybeUninit::uninit() }; CELLS + 8],
        }
    }

    /// Takes as many of `boards` as fit. Each comes with a constant to add to all of its replies: the
    /// entry for its largest tile.
    #[target_feature(enable = "avx2,popcnt")]
    #[inline]
    pub(super) fn run<'a>(
        &'a mut self,
        slides: &'a Slides,
        boards: impl Iterator<Item = (Bitboard, i32)>,
    ) -> Run<'a> {
        let (mut count, mut cells) = (0, 0);
        for (board, (after, constant)) in (0..BOARDS).zip(boards) {
            let packed = _mm256_set1_epi64x(after.bits() as i64);
            let nibbles = _mm256_unpacklo_epi8(packed, _mm256_srli_epi64::<4>(packed));
            let exponents = _mm256_and_si256(nibbles, _mm256_set1_epi8(15));
            let empty = _mm256_cmpeq_epi8(exponents, _mm256_setzero_si256());
            self.keys[board].write(keys(exponents));
            self.notes[board].write(Notes {
                lines: line_offsets(exponents),
                constant,
                empty: (_mm256_movemask_epi8(empty) as u16).to_le_bytes(),
            });
            count += 1;
        }

        // SAFETY: the first loop wrote this many.
        let notes = unsafe { self.notes[..count].assume_init_ref() };
        let mut first_spot = _mm_setzero_si128();
        for (board, notes) in self.boards.iter_mut().zip(notes) {
            // SAFETY: `line_offsets` made these from exponents below 16, so each is 16 times a line.
            let slid = |line: usize| unsafe { slides.of(notes.lines[line], notes.lines[4 + line]) };
            let [a, b, c, d] = [slid(0), slid(1), slid(2), slid(3)];
            let sum = _mm256_add_epi32(_mm256_add_epi32(a, b), _mm256_add_epi32(c, d));
            let constant = _mm256_set1_epi32(notes.constant);
            let twice = |line| _mm256_unpacklo_epi64(line, line);
            board.write(Slid {
                lines: [twice(a), twice(b), twice(c), twice(d)],
                along: _mm256_add_epi32(_mm256_unpackhi_epi64(sum, sum), constant),
            });
            for set in notes.empty {
                let members = cast(MEMBERS[usize::from(set)]);
                // SAFETY: at most `BOARDS` boards of 16 cells keep `cells` within `CELLS`, and
                // `spots` has eight entries more.
                unsafe {
                    let spots = self.spots.as_mut_ptr().add(cells);
                    _mm_storeu_si128(spots.cast(), _mm_add_epi16(members, first_spot));
                }
                cells += set.count_ones() as usize;
                first_spot = _mm_add_epi16(first_spot, _mm_set1_epi16(SPOTS as i16 / 2));
            }
        }
        // SAFETY: the loops wrote `count` keys and boards, and every store of spots covered those
        // that it added to `cells`.
        unsafe {
            Run {
                slides,
                keys: self.keys[..count].assume_init_ref(),
                boards: self.boards[..count].assume_init_ref(),
                spots: self.spots[..cells].assume_init_ref(),
            }
        }
    }
}

impl Run<'_> {
    /// The number of afterstates.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.boards.len()
    }

    /// For each empty cell in order, the place of its afterstate.
    #[inline(always)]
    pub(super) fn owners(&self) -> impl Iterator<Item = usize> {
        self.spots.iter().map(|&spot| usize::from(spot) / SPOTS)
    }

    /// The replies on each empty cell in order.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn spawns(&self) -> impl ExactSizeIterator<Item = Spawn<'_>> {
        self.spots.iter().map(|&spot| {
            let spot = usize::from(spot);
            // SAFETY: `Storage::run` made each spot from a board of this run, and from a position in
            // 0..8 or 16..24, so its column key is on that board too. `keys` made every key, and
            // leaves the low two bits clear.
            let (board, row, column) = unsafe {
                let key = |place| *self.keys.as_flattened().get_unchecked(place);
                let change = |place| self.slides.change(key(place));
                let board = self.boards.get_unchecked(spot / SPOTS);
                (board, change(spot), change(spot + TO_COLUMNS))
            };
            let entries = _mm256_setr_m128i(row.entries, column.entries);
            Spawn {
                board,
                spot: spot % SPOTS,
                flips: _mm256_setr_m128i(row.flips, column.flips),
                along: _mm256_add_epi32(board.along, entries),
            }
        })
    }
}

/// From a byte for each cell, the arguments of [`Slides::of`] for each row and then each column.
#[target_feature(enable = "avx2")]
#[inline]
fn line_offsets(exponents: __m256i) -> [u32; 8] {
    let lines = _mm256_shuffle_epi8(exponents, cast(LINES));
    let pairs = _mm256_maddubs_epi16(lines, _mm256_set1_epi16(0x1001));
    cast(_mm256_madd_epi16(pairs, _mm256_set1_epi32(0x1000_0010)))
}

/// From a byte for each cell, the key of each cell in its row and in its column, by spot.
#[target_feature(enable = "avx2")]
#[inline]
fn keys(exponents: __m256i) -> [u16; SPOTS] {
    let raised = _mm256_slli_epi16::<4>(exponents);
    let [first, second, third]: [__m256i; 3] = cast(OTHER_CELLS);
    let low = _mm256_or_si256(cast(PLACES), _mm256_shuffle_epi8(raised, first));
    let high = _mm256_or_si256(
        _mm256_shuffle_epi8(exponents, second),
        _mm256_shuffle_epi8(raised, third),
    );
    let halves = [
        _mm256_unpacklo_epi8(low, high),
        _mm256_unpackhi_epi8(low, high),
    ];
    cast(halves)
}
