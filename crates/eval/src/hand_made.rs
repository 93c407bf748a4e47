//! The weights of either hand-made evaluator as one type, for code that learns which it has only
//! from a name or a file.

use crate::{Formation, MatrixWeights, ScoreWeights, Tunable, TunedFor};

/// The weights of a hand-made evaluator. With the feature `toml`, it is what a file of weights holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Weights {
    /// For a [`ScoreHeuristic`](crate::ScoreHeuristic).
    Score(ScoreWeights),
    /// For [`Matrices`](crate::Matrices).
    Matrices(MatrixWeights),
}

impl Weights {
    /// The built-in set of this name: `score`, `matrices`, `snake`, `spd` or `zsl`.
    ///
    /// `score` and `matrices` are the sets that were tuned for `search`, unless the name ends in
    /// `-untuned`, `-alphabeta` or `-expectimax`.
    pub fn named(name: &str, search: TunedFor) -> Option<Self> {
        let (family, set) = match name.split_once('-') {
            None => (name, Some(search)),
            Some((family, "untuned")) => (family, None),
            Some((family @ ("score" | "matrices"), "alphabeta")) => {
                (family, Some(TunedFor::AlphaBeta))
            }
            Some((family @ ("score" | "matrices"), "expectimax")) => {
                (family, Some(TunedFor::Expectimax))
            }
            Some(_) => return None,
        };
        let single = |formation| Self::Matrices(MatrixWeights::new([formation]));
        Some(match family {
            "score" => Self::Score(set.map(ScoreWeights::tuned).unwrap_or_default()),
            "matrices" => Self::Matrices(set.map(MatrixWeights::tuned).unwrap_or_default()),
            "snake" => single(Formation::snake()),
            "spd" => single(Formation::spd()),
            "zsl" => single(Formation::zsl()),
            _ => return None,
        })
    }
}

impl Tunable for Weights {
    fn parameter_count(&self) -> usize {
        match self {
            Self::Score(score) => score.parameter_count(),
            Self::Matrices(matrices) => matrices.parameter_count(),
        }
    }

    fn adjusted(&self, offsets: &[f64]) -> Self {
        match self {
            Self::Score(score) => Self::Score(score.adjusted(offsets)),
            Self::Matrices(matrices) => Self::Matrices(matrices.adjusted(offsets)),
        }
    }
}
