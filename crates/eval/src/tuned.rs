//! The weights that tuning found. This crate's `TUNING.md` has the commands that made them.

use oddsmith_engine::Size;

use crate::{
    Formation, Matrices, MatrixWeights, Phase, Scale, ScoreHeuristic, ScoreWeights, Term,
    TermWeights, TileWeights,
};

/// The search that a set of weights was tuned under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TunedFor {
    /// Alpha-beta, and so minimax.
    AlphaBeta,
    /// Expectimax.
    Expectimax,
}

impl ScoreWeights {
    /// The weights tuned for `search` on the standard rules. They have one phase and no weight on
    /// the largest tile, which is the fastest to evaluate. Those for expectimax are also
    /// [rounded](Self::rounded).
    pub fn tuned(search: TunedFor) -> Self {
        match search {
            TunedFor::AlphaBeta => score(
                [
                    39.704, 132.07, 399.17, 700.67, 1059.7, 1490.3, 2023.1, 2668.7, 3337.0, 4000.7,
                    4888.6, 5954.7, 6959.8, 7884.8, 8651.3,
                ],
                -39695.0,
                &[
                    (Term::Edges, 0.016707),
                    (Term::Smoothness, 0.14222),
                    (Term::Empty, 69.638),
                    (Term::Monotonicity, 0.40046),
                    (Term::Merges, 102.16),
                    (Term::Clutter, 0.41095),
                    (Term::Chains, 19.909),
                    (Term::Gains, 0.17822),
                ],
            ),
            TunedFor::Expectimax => score(
                [
                    1.0, 3.0, 8.0, 14.0, 22.0, 29.0, 41.0, 50.0, 59.0, 72.0, 85.0, 95.0, 105.0,
                    117.0, 127.0,
                ],
                -649976.0,
                &[
                    (Term::Empty, 604.0),
                    (Term::Monotonicity, 1000.0),
                    (Term::Merges, 447.0),
                    (Term::Clutter, 243.0),
                    (Term::Gains, 289.0),
                ],
            ),
        }
    }
}

impl MatrixWeights {
    /// Snake, SPD and ZSL, tuned for `search` on the standard rules.
    pub fn tuned(search: TunedFor) -> Self {
        match search {
            TunedFor::AlphaBeta => matrices(
                [
                    -2.6178, 0.48993, 4.5657, 13.425, 29.577, 61.173, 103.94, 223.47, 477.94,
                    940.9, 1726.3, 3334.8, 6230.6, 10352.0, 20132.0,
                ],
                -1270.3,
                [
                    (Formation::snake(), 1.5563, 0.01579),
                    (Formation::spd(), 1.3073, 0.25695),
                    (Formation::zsl(), 1.4615, 0.050318),
                ],
            ),
            TunedFor::Expectimax => matrices(
                [
                    -7.2075, -5.3649, -1.8989, 8.5102, 24.756, 58.906, 139.64, 280.89, 541.18,
                    1144.1, 2339.2, 5570.4, 11042.0, 19734.0, 51970.0,
                ],
                -19026.0,
                [
                    (Formation::snake(), 1.5522, 0.016339),
                    (Formation::spd(), 1.4619, 0.040477),
                    (Formation::zsl(), 1.8016, 0.0015126),
                ],
            ),
        }
    }
}

impl ScoreHeuristic {
    /// The heuristic with [`ScoreWeights::tuned`], for boards of `size`.
    pub fn tuned(search: TunedFor, size: Size) -> Self {
        Self::compile(ScoreWeights::tuned(search), size)
    }
}

impl Matrices {
    /// The matrices with [`MatrixWeights::tuned`].
    pub fn tuned(search: TunedFor) -> Self {
        Self::compile(MatrixWeights::tuned(search))
    }
}

fn score(tiles: [f64; 15], loss: f64, terms: &[(Term, f64)]) -> ScoreWeights {
    let with = |terms: TermWeights, &(term, weight)| terms.with(term, weight);
    let phases = vec![Phase::new(
        0,
        terms.iter().fold(TermWeights::default(), with),
    )];
    ScoreWeights {
        tiles: tile_weights(tiles),
        loss,
        phases,
    }
}

/// Each formation comes with its base and its share.
fn matrices(tiles: [f64; 15], loss: f64, formations: [(Formation, f64, f64); 3]) -> MatrixWeights {
    let formations = formations
        .map(|(formation, base, share)| formation.with_scale(Scale::Base(base)).with_share(share));
    MatrixWeights {
        tiles: tile_weights(tiles),
        loss,
        formations: formations.into(),
    }
}

fn tile_weights(weights: [f64; 15]) -> TileWeights {
    TileWeights::from_fn(|tile| weights[usize::from(tile.exponent()) - 1])
}
