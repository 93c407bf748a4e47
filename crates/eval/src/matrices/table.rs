//! The dot products of the weight matrices, as sums of table entries.
//!
//! A cell and the one opposite it, half a turn away, make one byte. A table holds what each such
//! pair adds under each of the eight symmetries, so eight dot products are seven vector additions.
//! Float addition depends on its order, so they are grouped in a way that every symmetry keeps:
//! corners, centre, edges. A turned board thus has exactly the same value.

use oddsmith_engine::{Bitboard, Size, Symmetry, Tile};

use super::weights::MatrixWeights;

/// A value for each of [`Symmetry::ALL`].
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Lanes(pub(super) [f32; 8]);

const PAIRS: usize = 8;

/// What each pair of cells adds to one formation, by the pair and then by its two tiles.
pub(super) type Table = [[Lanes; 256]; PAIRS];

/// Byte `k` holds cell `2k` in its low half, and the opposite cell `15 - 2k` in its high half.
#[inline(always)]
pub(super) fn pairs(board: Bitboard) -> [u8; PAIRS] {
    const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    (board.bits() & LOW_HALVES | board.bits().swap_bytes() & !LOW_HALVES).to_le_bytes()
}

/// Adds up `entry(k)` of all pairs: the corners and the centre, and then the edges.
#[inline(always)]
pub(super) fn sum_pairs<V>(entry: impl Fn(usize) -> V, add: impl Fn(V, V) -> V) -> V {
    let (corners, centre) = (add(entry(0), entry(6)), add(entry(3), entry(5)));
    let (top_and_bottom, sides) = (add(entry(1), entry(7)), add(entry(2), entry(4)));
    add(add(corners, centre), add(top_and_bottom, sides))
}

pub(super) fn compile(weights: &MatrixWeights) -> Vec<Table> {
    let tile_weight =
        |exponent| Tile::from_exponent(exponent).map_or(0.0, |t| weights.tiles.get(t));
    let mut tables = vec![[[Lanes([0.0; 8]); 256]; PAIRS]; weights.formations.len()];
    for (table, formation) in tables.iter_mut().zip(&weights.formations) {
        for (lane, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            let mut turned = [0.0; 16];
            for cell in Size::STANDARD.cells() {
                let image = symmetry.cell(cell, Size::STANDARD).unwrap_or(cell);
                turned[image.index()] = formation.cell_weight(cell);
            }
            for (pair, entries) in table.iter_mut().enumerate() {
                for (tiles, entry) in (0..=u8::MAX).zip(entries) {
                    let near = turned[2 * pair] * tile_weight(tiles & 15);
                    let opposite = turned[15 - 2 * pair] * tile_weight(tiles >> 4);
                    entry.0[lane] = (near + opposite) as f32;
                }
            }
        }
    }
    tables
}

/// The value of one formation under each symmetry.
#[inline(always)]
pub(super) fn orientations(table: &Table, board: Bitboard) -> [f32; 8] {
    let pairs = pairs(board);
    sum_pairs(
        |k| table[k][usize::from(pairs[k])].0,
        |a, b| std::array::from_fn(|lane| a[lane] + b[lane]),
    )
}

/// The best value of all formations, and at least `floor`: the portable twin of the vector paths.
#[inline]
pub(super) fn best(tables: &[Table], floor: f32, board: Bitboard) -> f32 {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let lanes = tables.iter().fold([floor; 8], |best, table| {
        let values = orientations(table, board);
        std::array::from_fn(|lane| larger(best[lane], values[lane]))
    });
    // Adding zero turns -0 into 0, whichever of them a path's order of comparisons kept.
    lanes.into_iter().fold(floor, larger) + 0.0
}
