//! The score heuristic on a whole [`Board`], whose lines can be too long for a table of them all.
//! One walk along each row and column adds up its terms.

use std::{array::from_fn, hint::select_unpredictable};

use oddsmith_engine::{Board, Size, Tile};

use super::{
    terms::Term,
    weights::{Phase, ScoreWeights},
};
use crate::{Explanation, TileWeights};

/// The length of a table by exponent. A power of two, so that a mask can replace the bounds check.
const EXPONENTS: usize = 32;

/// The value of a lost board above 4x4. The loss of the weights suits 16 cells, so it is lowered by the
/// most that the terms can take away.
pub(super) fn loss(weights: &ScoreWeights) -> f32 {
    let reach = |phase| reach(phase, &weights.tiles);
    (weights.loss.min(0.0) - weights.phases.iter().map(reach).fold(1.0, f64::max)) as f32
}

/// Adds the contribution of each term of `phase` on `after` to `explanation`.
pub(super) fn explain(
    after: &Board,
    (phase, tiles): (&Phase, &TileWeights),
    explanation: Explanation,
) -> Explanation {
    let (rows, columns) = (&after.grid()[..after.size().rows()], after.size().columns());
    let row = |row: &[Tile; Size::MAX_SIDE]| row[..columns].to_vec();
    let column = |column: usize| rows.iter().map(|row| row[column]).collect();
    let lines = Vec::from_iter(rows.iter().map(row).chain((0..columns).map(column)));

    let weight = |tile| weight(tiles, tile);
    Term::ALL.iter().fold(explanation, |explanation, &term| {
        let measure = match term {
            Term::MaxTile => weight(after.max_tile()),
            _ => lines.iter().map(|line| term.on_line_by(line, weight)).sum(),
        };
        explanation.with_term(term.name(), (phase.terms[term] * measure) as f32)
    })
}

/// The weight of `tile`, carried on in equal steps past 32768.
fn weight(tiles: &TileWeights, tile: Tile) -> f64 {
    let last = Tile::BITBOARD_MAX;
    let before_last = Tile::from_exponent(last.exponent() - 1).unwrap_or_default();
    let steps = tile.exponent().saturating_sub(last.exponent());
    tiles.get(tile) + f64::from(steps) * (tiles.get(last) - tiles.get(before_last))
}

/// More than the size of any value in `phase`, with tiles up to 131072. Each cell lies on two lines, and
/// adds to a term on each at most the difference of two tile weights. Real boards stay far below it.
fn reach(phase: &Phase, tiles: &TileWeights) -> f64 {
    let usual = Tile::all().take_while(|&tile| tile <= Tile::STANDARD_MAX);
    let heaviest = (usual.map(|tile| weight(tiles, tile).abs())).fold(1.0, f64::max);
    let factors: f64 = Term::ALL.iter().map(|&term| phase.terms[term].abs()).sum();
    factors * 2.0 * heaviest * (2 * Size::MAX_SIDE.pow(2)) as f64
}

#[inline(always)]
fn index(tile: Tile) -> usize {
    usize::from(tile.exponent()) % EXPONENTS
}

/// One phase, arranged so that a single walk along a line finds all of its terms.
pub(super) struct Lines {
    weight: [f32; EXPONENTS],
    /// By the last tile before a cell, and the cell: what the cell adds to `empty` and `clutter`, and
    /// the two together to `smoothness` and `chains`.
    step: [[f32; EXPONENTS]; EXPONENTS],
    /// What a pair of this tile that is ready to merge adds to `merges` and `gains`.
    pair: [f32; EXPONENTS],
    edges: f32,
    monotonicity: f32,
    max_tile: f32,
}

impl Lines {
    pub(super) fn new(Phase { terms, .. }: &Phase, tiles: &TileWeights) -> Self {
        let tile = |exponent: usize| Tile::from_exponent(exponent as u8).unwrap_or_default();
        let weight = |tile| weight(tiles, tile);
        let both = |of: [Term; 2], line: &[Tile]| {
            let [a, b] = of.map(|term| terms[term] * term.on_line_by(line, weight));
            (a + b) as f32
        };
        let step = |last, next| {
            both([Term::Empty, Term::Clutter], &[next])
                + both([Term::Smoothness, Term::Chains], &[last, next])
        };
        Self {
            weight: from_fn(|exponent| weight(tile(exponent)) as f32),
            step: from_fn(|last| from_fn(|next| step(tile(last), tile(next)))),
            pair: from_fn(|exponent| both([Term::Merges, Term::Gains], &[tile(exponent); 2])),
            edges: terms[Term::Edges] as f32,
            monotonicity: terms[Term::Monotonicity] as f32,
            max_tile: terms[Term::MaxTile] as f32,
        }
    }

    #[inline]
    pub(super) fn value(&self, after: &Board) -> f32 {
        let (grid, rows, columns) = (after.grid(), after.size().rows(), after.size().columns());
        let row = |row: usize| self.line(columns, |column| grid[row][column]);
        let column = |column: usize| self.line(rows, |row| grid[row][column]);
        let lines = (0..rows).map(row).sum::<f32>() + (0..columns).map(column).sum::<f32>();
        lines + self.max_tile * self.weight[index(after.max_tile())]
    }

    #[inline(always)]
    fn line(&self, length: usize, tile: impl Fn(usize) -> Tile) -> f32 {
        let first = self.weight[index(tile(0))];
        let (mut sum, mut rises, mut previous) = (0.0, 0.0, first);
        // The last tile so far, and the same unless it has found its partner.
        let (mut last, mut waiting) = (0, 0);
        for next in (0..length).map(tile).map(index) {
            let is_pair = next == waiting;
            sum += self.step[last][next] + self.pair[select_unpredictable(is_pair, next, 0)];
            rises += (self.weight[next] - previous).max(0.0);
            previous = self.weight[next];
            let unpaired = select_unpredictable(is_pair, 0, next);
            waiting = select_unpredictable(next == 0, waiting, unpaired);
            last = select_unpredictable(next == 0, last, next);
        }
        let falls = rises - (previous - first);
        sum + self.edges * (first + previous) - self.monotonicity * rises.min(falls)
    }
}
