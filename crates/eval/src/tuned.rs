//! The weights that tuning found. `docs/tuning.md` has the commands that made them.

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
    /// the largest tile, which is the fastest to evaluate.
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
                    44.681, 152.24, 348.78, 726.7, 997.22, 1437.3, 2090.2, 2601.2, 2931.4, 3514.5,
                    3989.6, 4499.0, 5085.3, 5547.2, 5913.1,
                ],
                -40982.0,
                &[
                    (Term::Edges, 0.021526),
                    (Term::Smoothness, 0.012589),
                    (Term::Empty, 53.982),
                    (Term::Monotonicity, 0.62177),
                    (Term::Merges, 17.345),
                    (Term::Clutter, 0.36366),
                    (Term::Chains, 13.557),
                    (Term::Gains, 0.35432),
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
                    -4.2295, -2.8179, 0.98773, 9.8334, 26.767, 66.502, 122.57, 254.55, 634.68,
                    1268.2, 2571.3, 5379.1, 10000.0, 20919.0, 39049.0,
                ],
                -1660.0,
                [
                    (Formation::snake(), 1.3924, 0.092761),
                    (Formation::spd(), 1.1968, 1.0682),
                    (Formation::zsl(), 1.2339, 0.70648),
                ],
            ),
            TunedFor::Expectimax => matrices(
                [
                    -8.4443, -6.829, -4.0873, 3.9532, 20.01, 58.62, 141.99, 315.76, 639.88, 1475.4,
                    3023.9, 6524.7, 13233.0, 27493.0, 76042.0,
                ],
                -8230.6,
                [
                    (Formation::snake(), 1.3349, 0.17903),
                    (Formation::spd(), 1.4305, 0.056245),
                    (Formation::zsl(), 1.5862, 0.011781),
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
