//! Shuffle masks that take a board apart in an AVX2 register, with one byte for each cell. The low
//! 16 bytes always deal with rows, and the high 16 with columns.

/// The bytes of one register.
type Bytes = [u8; 32];

/// Fills a vector of bytes from a rule for each axis (0 for rows) and place.
macro_rules! bytes {
    (|$axis:pat_param, $place:ident| $byte:expr) => {{
        let (mut bytes, mut lane) = ([0u8; 32], 0);
        while lane < 32 {
            let ($axis, $place) = (lane / 16, lane % 16);
            bytes[lane] = $byte as u8;
            lane += 1;
        }
        bytes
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
const fn other_cell(nth: usize) -> Bytes {
    bytes!(|axis, cell| {
        let (line, place) = coordinates(axis, cell);
        cell_at(axis, line, nth + (nth >= place) as usize)
    })
}

/// The cells, line by line.
pub(super) const LINES: Bytes = bytes!(|axis, lane| cell_at(axis, lane / 4, lane % 4));
pub(super) const OTHER_CELLS: [Bytes; 3] = [other_cell(0), other_cell(1), other_cell(2)];
/// For each cell, four times its place in its line.
pub(super) const PLACES: Bytes = bytes!(|axis, cell| 4 * coordinates(axis, cell).1);

/// A board has 32 keys of 16 bits: each cell has one in its row and one in its column. AVX2 unpacks
/// each half of a register on its own, which leaves them in this order:
///
/// ```text
/// 0..8 rows, cells 0-7 | 8..16 columns, cells 0-7 | 16..24 rows, cells 8-15 | 24..32 columns, cells 8-15
/// ```
///
/// A cell's *spot* is the index of its row key.
pub(super) const SPOTS: usize = 32;
/// How far past its spot a cell's column key lies.
pub(super) const TO_COLUMNS: usize = 8;

/// A mask for each half of a register, aligned so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Halves(pub(super) [u128; 2]);

/// By spot and line number: the low half is set if the cell is in that row, and the high half if it
/// is in that column.
pub(super) static OWN_LINES: [[Halves; 4]; SPOTS] = {
    let (mut masks, mut cell) = ([[Halves([0; 2]); 4]; SPOTS], 0);
    while cell < 16 {
        let spot = cell % 8 + cell / 8 * SPOTS / 2;
        masks[spot][cell / 4].0[0] = u128::MAX;
        masks[spot][cell % 4].0[1] = u128::MAX;
        cell += 1;
    }
    masks
};

/// For each byte, the positions of its set bits, padded with zeros.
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
