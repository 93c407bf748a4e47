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
                    3.8952, 39.613, 178.56, 537.91, 981.26, 1296.0, 1861.8, 2712.7, 3290.8, 3839.9,
                    3897.7, 4424.3, 6435.3, 5246.2, 5521.1,
                ],
                -108660.0,
                &[
                    (Term::Edges, 0.011249),
                    (Term::Smoothness, 0.049195),
                    (Term::MaxTile, 0.0075943),
                    (Term::Empty, 36.898),
                    (Term::Monotonicity, 0.13275),
                    (Term::Merges, 85.012),
                    (Term::Clutter, 0.051851),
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
                    -7.5533, -5.9655, -3.4219, 4.7877, 24.263, 55.07, 137.82, 389.29, 1016.3,
                    2082.7, 5577.1, 10439.0, 27586.0, 76870.0, 175210.0,
                ],
                -9768.7,
                [
                    (Formation::snake(), 1.652, 0.0063351),
                    (Formation::spd(), 1.3789, 0.096998),
                    (Formation::zsl(), 1.4695, 0.036299),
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
