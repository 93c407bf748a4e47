//! The constants that take a board apart in a register. A low half is for rows, a high one for columns.

use std::{arch::x86_64::*, mem::transmute};

/// Fills a vector of bytes from a rule for each axis (0 for rows) and place.
macro_rules! bytes {
    (|$axis:pat_param, $place:ident| $byte:expr) => {{
        let (mut bytes, mut lane) = ([0u8; 32], 0);
        while lane < 32 {
            let ($axis, $place) = (lane / 16, lane % 16);
            bytes[lane] = $byte as u8;
            lane += 1;
        }
        // SAFETY: both are 32 bytes of plain integers.
        unsafe { transmute::<[u8; 32], __m256i>(bytes) }
    }};
}

/// The line of a cell, and its place in that line.
const fn coordinates(axis: usize, cell: usize) -> (usize, usize) {
    match axis {
        0 => (cell / 4, cell % 4),
        _ => (cell % 4, cell / 4),
    }
}

const fn cell_at(axis: usize, line: usize, place: usize) -> usize {
    match axis {
        0 => 4 * line + place,
        _ => 4 * place + line,
    }
}

/// For each cell, the `nth` other cell of its line.
const fn other_cell(nth: usize) -> __m256i {
    bytes!(|axis, cell| {
        let (line, place) = coordinates(axis, cell);
        cell_at(axis, line, nth + (nth >= place) as usize)
    })
}

/// The cells, line by line.
pub(super) const LINES: __m256i = bytes!(|axis, lane| cell_at(axis, lane / 4, lane % 4));
pub(super) const OTHER_CELLS: [__m256i; 3] = [other_cell(0), other_cell(1), other_cell(2)];
/// For each cell, four times its place in its line.
pub(super) const PLACES: __m256i = bytes!(|axis, cell| 4 * coordinates(axis, cell).1);

/// The number of *spots* of a board. Unpacking works within each half, so a vector of 16-bit values for
/// cells 0 to 7 is followed by one for 8 to 15. A cell's spot is where its value for rows then lies.
pub(super) const SPOTS: usize = 32;
/// How far past its spot a cell's value for columns lies.
pub(super) const TO_COLUMNS: usize = 8;

/// By spot and line: all bits of the half whose axis has the cell on that line.
pub(super) static OWN_LINES: [[__m256i; 4]; SPOTS] = {
    let (mut masks, mut cell) = ([[[0u128; 2]; 4]; SPOTS], 0);
    while cell < 16 {
        let spot = cell % 8 + cell / 8 * SPOTS / 2;
        masks[spot][cell / 4][0] = u128::MAX;
        masks[spot][cell % 4][1] = u128::MAX;
        cell += 1;
    }
    // SAFETY: both are plain integers of the same size.
    unsafe { transmute(masks) }
};

/// For each set of eight cells, the places of its members.
pub(super) static MEMBERS: [[u16; 8]; 256] = {
    let (mut members, mut set) = ([[0; 8]; 256], 0);
    while set < 256 {
        let (mut rest, mut count) = (set as u8, 0);
        while rest != 0 {
            members[set][count] = rest.trailing_zeros() as u16;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        set += 1;
    }
    members
};
