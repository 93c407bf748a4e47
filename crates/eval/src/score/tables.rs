//! One phase of the score heuristic, compiled into tables.
//!
//! Entries are integers, so a sum is the same in any order: under every symmetry, and on every path.

use oddsmith_engine::{Bitboard, Row, Size, Tile};

use super::{
    terms::Term,
    weights::{Phase, TermWeights},
};
use crate::TileWeights;

/// The largest entry. A board adds up nine (four rows, four columns and its largest tile), which then
/// stay well below 2^30.
const ENTRY_LIMIT: f64 = (1 << 26) as f64;

/// Every entry is a multiple of this. The vector code counts the lines that a slide moved in the low
/// bits of a sum, and so learns for free whether the move is legal.
pub(super) const GRAIN: i32 = 8;

pub(super) type LineTable = [i32; Row::COUNT];

pub(super) struct Tables {
    pub(super) from_tile_sum: u32,
    pub(super) rows: Box<LineTable>,
    /// Only where columns and rows differ in length.
    columns: Option<Box<LineTable>>,
    /// By exponent; `None` where that term has no weight.
    pub(super) max_tile: Option<[i32; 16]>,
    /// A small board is summed over the whole 4x4 frame. This cancels the empty lines outside it.
    offset: i32,
    /// Tables are in fixed point: a sum of entries times this is a value.
    pub(super) unit: f32,
}

impl Tables {
    pub(super) fn new(phase: &Phase, tiles: &TileWeights, size: Size) -> Self {
        let rows = line_values(size.columns(), &phase.terms, tiles);
        let columns =
            (size.rows() != size.columns()).then(|| line_values(size.rows(), &phase.terms, tiles));
        let max_weight = phase.terms[Term::MaxTile];
        let max_tile: [f64; 16] = std::array::from_fn(|exponent| {
            Tile::from_exponent(exponent as u8).map_or(0.0, |tile| max_weight * tiles.get(tile))
        });

        let values = rows.iter().chain(columns.iter().flatten()).chain(&max_tile);
        let largest = values.fold(0.0, |largest: f64, value| largest.max(value.abs()));
        // A power of two, so that scaling a sum rounds nothing.
        let mut unit = 1.0 / (1u64 << 60) as f64;
        while largest > unit * ENTRY_LIMIT {
            unit *= 2.0;
        }
        let entry = |value: f64| (value / (unit * f64::from(GRAIN))).round() as i32 * GRAIN;
        let table = |values: &[f64]| boxed_table(|row| entry(values[row % values.len()]));

        let (rows, columns) = (table(&rows), columns.as_deref().map(table));
        let spare_rows = (4 - size.rows()) as i32 * rows[0];
        let spare_columns = (4 - size.columns()) as i32 * columns.as_ref().unwrap_or(&rows)[0];
        Self {
            from_tile_sum: phase.from_tile_sum,
            rows,
            columns,
            max_tile: (max_weight != 0.0).then(|| max_tile.map(entry)),
            offset: -(spare_rows + spare_columns),
            unit: unit as f32,
        }
    }

    #[inline(always)]
    pub(super) fn value(&self, board: Bitboard) -> f32 {
        let sum = |table: &LineTable, [a, b, c, d]: [Row; 4]| {
            table[a.index()] + table[b.index()] + table[c.index()] + table[d.index()]
        };
        let columns = self.columns.as_ref().unwrap_or(&self.rows);
        let mut total = self.offset + sum(&self.rows, board.rows()) + sum(columns, board.columns());
        if let Some(max_tile) = &self.max_tile {
            total += max_tile[usize::from(board.max_tile().exponent() & 15)];
        }
        total as f32 * self.unit
    }
}

/// The weighted terms of every line of this length, by [`Row::index`].
fn line_values(length: usize, terms: &TermWeights, weights: &TileWeights) -> Vec<f64> {
    let mut values: Vec<f64> = Vec::with_capacity(1 << (4 * length));
    for row in Row::all().take(1 << (4 * length)) {
        let line = &row.tiles()[..length];
        let mirror = line
            .iter()
            .fold(0, |index, tile| index << 4 | usize::from(tile.exponent()));
        // Copied rather than computed again, so that rounding cannot tell a line from its mirror.
        let value = values.get(mirror).copied().unwrap_or_else(|| {
            Term::ALL
                .iter()
                .map(|&term| terms[term] * term.on_line(line, weights))
                .sum()
        });
        values.push(value);
    }
    values
}

/// A table with an entry for every index, built on the heap.
pub(super) fn boxed_table<T, const N: usize>(entry: impl FnMut(usize) -> T) -> Box<[T; N]> {
    let entries: Box<[T]> = (0..N).map(entry).collect();
    entries
        .try_into()
        .unwrap_or_else(|_| unreachable!("there are N entries"))
}
