//! What each term of the score heuristic measures.

use std::fmt;

use oddsmith_engine::{Bitboard, Size, Tile};

use crate::TileWeights;

/// One named part of the score heuristic. More is better in each, so weights are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Term {
    /// The tile weights at both ends of every row and column, so a corner counts twice.
    Edges,
    /// Minus the differences in weight between neighbouring tiles, looking past empty cells.
    Smoothness,
    /// The weight of the largest tile.
    MaxTile,
    /// The number of empty cells.
    Empty,
    /// Minus the rises or the falls in weight along each line, whichever are less.
    Monotonicity,
    /// The number of pairs that a slide along their line would merge.
    Merges,
    /// Minus the weight of all tiles, which rewards merging tiles that weigh more apart.
    Clutter,
    /// The number of neighbouring tiles of which one is twice the other, so one merge readies the next.
    Chains,
    /// The pairs of [`Term::Merges`], each counted by the weight of its tile.
    Gains,
}

impl Term {
    /// Every term.
    pub const ALL: &[Self] = &[
        Self::Edges,
        Self::Smoothness,
        Self::MaxTile,
        Self::Empty,
        Self::Monotonicity,
        Self::Merges,
        Self::Clutter,
        Self::Chains,
        Self::Gains,
    ];

    /// The name, as in a file of weights.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Edges => "edges",
            Self::Smoothness => "smoothness",
            Self::MaxTile => "max_tile",
            Self::Empty => "empty",
            Self::Monotonicity => "monotonicity",
            Self::Merges => "merges",
            Self::Clutter => "clutter",
            Self::Chains => "chains",
            Self::Gains => "gains",
        }
    }

    /// This term on a whole board, before its weight.
    pub(super) fn on_board(self, board: Bitboard, size: Size, weights: &TileWeights) -> f64 {
        if self == Self::MaxTile {
            return weights.get(board.max_tile());
        }
        let rows = board
            .rows()
            .into_iter()
            .take(size.rows())
            .map(|row| (row, size.columns()));
        let columns = board
            .columns()
            .into_iter()
            .take(size.columns())
            .map(|row| (row, size.rows()));
        rows.chain(columns)
            .map(|(line, length)| self.on_line(&line.tiles()[..length], weights))
            .sum()
    }

    /// The share of one row or column. Every cell lies on two lines, hence the halves.
    #[inline]
    pub(super) fn on_line(self, line: &[Tile], weights: &TileWeights) -> f64 {
        self.on_line_by(line, |tile| weights.get(tile))
    }

    /// The same, with the weight of each tile from a function.
    #[inline]
    pub(super) fn on_line_by(self, line: &[Tile], weight: impl Fn(Tile) -> f64) -> f64 {
        let weight = |tile: &Tile| weight(*tile);
        let tiles = || line.iter().filter(|tile| !tile.is_empty());
        match self {
            Self::Edges => line.first().map_or(0.0, weight) + line.last().map_or(0.0, weight),
            Self::Smoothness => -tiles()
                .zip(tiles().skip(1))
                .map(|(a, b)| (weight(a) - weight(b)).abs())
                .sum::<f64>(),
            Self::MaxTile => 0.0,
            Self::Empty => 0.5 * (line.len() - tiles().count()) as f64,
            Self::Monotonicity => {
                let steps = line
                    .windows(2)
                    .map(|pair| weight(&pair[1]) - weight(&pair[0]));
                let rises: f64 = steps.clone().map(|step| step.max(0.0)).sum();
                let falls: f64 = steps.map(|step| (-step).max(0.0)).sum();
                -rises.min(falls)
            }
            Self::Merges => merging(line).count() as f64,
            Self::Chains => {
                let is_link = |(a, b): &(&Tile, &Tile)| a.exponent().abs_diff(b.exponent()) == 1;
                tiles().zip(tiles().skip(1)).filter(is_link).count() as f64
            }
            Self::Gains => merging(line).map(weight).sum(),
            Self::Clutter => -0.5 * line.iter().map(weight).sum::<f64>(),
        }
    }
}

/// One tile of each pair that a slide along `line` would merge.
fn merging(line: &[Tile]) -> impl Iterator<Item = &Tile> {
    let mut tiles = line.iter().filter(|tile| !tile.is_empty()).peekable();
    std::iter::from_fn(move || {
        loop {
            let tile = tiles.next()?;
            if tiles.next_if_eq(&tile).is_some() {
                return Some(tile);
            }
        }
    })
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
