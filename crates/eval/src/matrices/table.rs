//! The dot products of the weight matrices, as sums of table entries.
//!
//! A cell and the one opposite it, half a turn away, make one byte. A table holds what each such
//! pair adds under each of the eight symmetries, so eight dot products are seven vector additions.
//! Float addition depends on its order, so they are grouped in a way that every symmetry keeps:
//! corners, centre, edges. A turned board thus has exactly the same value.

use oddsmith_base::Instructions;
use oddsmith_base::fearless_simd::{f32x8, prelude::*};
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
fn pairs(board: Bitboard) -> [u8; PAIRS] {
    const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    (board.bits() & LOW_HALVES | board.bits().swap_bytes() & !LOW_HALVES).to_le_bytes()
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
pub(super) fn orientations<I: Instructions>(cpu: I, table: &Table, board: Bitboard) -> f32x8<I> {
    let mut entries = [f32x8::splat(cpu, 0.0); PAIRS];
    for ((entry, entries), tiles) in entries.iter_mut().zip(table).zip(pairs(board)) {
        *entry = entries[usize::from(tiles)].0.simd_into(cpu);
    }
    let (corners, centre) = (entries[0] + entries[6], entries[3] + entries[5]);
    let (top_and_bottom, sides) = (entries[1] + entries[7], entries[2] + entries[4]);
    (corners + centre) + (top_and_bottom + sides)
}

/// For each board, the best value of all formations, and at least `floor`.
#[inline(always)]
pub(super) fn best_of_each(
    cpu: impl Instructions,
    tables: &[Table],
    floor: f32,
    boards: &[Bitboard],
    values: &mut [f32],
) {
    for (value, &board) in values.iter_mut().zip(boards) {
        let mut best = f32x8::splat(cpu, floor);
        for table in tables {
            best = best.max(orientations(cpu, table, board));
        }
        // Adding zero turns -0 into 0, since instruction sets differ in which of them is the larger.
        *value = best.reduce_max() + 0.0;
    }
}
