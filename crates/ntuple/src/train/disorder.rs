//! How far a board is from keeping its large tiles in order, in a corner.

use oddsmith_engine::Bitboard;

/// Tiles up to 128 come and go, and are in order anywhere.
const LARGEST_SMALL_EXPONENT: u8 = 7;
/// What a large tile outside the block counts for.
const STRAY: u32 = 2;
/// For each corner, row by row, the two blocks of six cells in it, with a bit for each cell.
const BLOCKS: [[u16; 2]; 4] = [
    [0x0077, 0x0333],
    [0x00ee, 0x0ccc],
    [0x7700, 0x3330],
    [0xee00, 0xccc0],
];

/// The doublings by which large tiles exceed their neighbours towards a corner, plus [`STRAY`] for
/// each that is outside a 2x3 block there. The corner and the block are those that fit best.
#[inline(always)]
pub(crate) fn disorder(after: Bitboard) -> u32 {
    let heights =
        (after.tiles()).map(|tile| tile.exponent().saturating_sub(LARGEST_SMALL_EXPONENT));
    // The rises and the falls from each cell that has a neighbour `step` cells on.
    let slopes = |step: usize, has_neighbour: fn(usize) -> bool| {
        let mut slopes = [0; 2];
        for cell in (0..16 - step).filter(|&cell| has_neighbour(cell)) {
            slopes[0] += heights[cell + step].saturating_sub(heights[cell]);
            slopes[1] += heights[cell].saturating_sub(heights[cell + step]);
        }
        slopes
    };
    let (across, down) = (slopes(1, |cell| cell % 4 < 3), slopes(4, |_| true));
    let large = (0..16).fold(0, |set, cell| set | u16::from(heights[cell] > 0) << cell);
    let of_corner = |corner: usize| {
        let [wide, tall] = BLOCKS[corner].map(|block| (large & !block).count_ones());
        u32::from(across[corner % 2] + down[corner / 2]) + STRAY * wide.min(tall)
    };
    (0..4).map(of_corner).fold(u32::MAX, u32::min)
}

#[cfg(test)]
mod tests {
    use oddsmith_engine::{Board, Size, Symmetry};

    use super::*;

    #[test]
    fn only_large_tiles_out_of_place_count_in_every_orientation() {
        for (packed, expected) in [
            ("1727374757677777", 0),
            ("edb1ca9200770001", 0),
            ("edcb000000000000", 2),
            ("0900000000000000", 2),
            ("8a00000000000000", 2),
            ("e000000000900000", 6),
        ] {
            let after = packed.parse::<Board>().unwrap().to_bitboard().unwrap();
            for symmetry in Symmetry::ALL {
                let image = after.transformed(symmetry, Size::STANDARD);
                assert_eq!(disorder(image), expected, "{packed} {symmetry:?}");
            }
        }
    }
}
