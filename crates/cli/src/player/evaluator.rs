//! What `--eval` names.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use oddsmith::engine::{Simd, Size};
use oddsmith::eval::{
    Evaluator, Formation, Matrices, MatrixWeights, ScoreHeuristic, ScoreWeights, TunedFor,
};
use oddsmith::ntuple::{Network, ReadError};

use super::SearchKind;
use super::network_file::{self, Contents};
use super::weights_file::{self, Weights};
use crate::error::{Error, Result};
use crate::files;

/// An enum rather than a `dyn Evaluator`, so that each search is compiled for each evaluator.
#[derive(Clone, Debug)]
pub(crate) enum AnyEvaluator {
    Score(ScoreHeuristic),
    Matrices(Matrices),
    Network(Network),
}

impl AnyEvaluator {
    pub(crate) fn new(weights: &Weights, size: Size, simd: Simd) -> Result<Self> {
        let compiled = match weights {
            Weights::Score(weights) => {
                ScoreHeuristic::new(weights, size).map(|score| Self::Score(score.with_simd(simd)))
            }
            Weights::Matrices(weights) => {
                Matrices::new(weights).map(|matrices| Self::Matrices(matrices.with_simd(simd)))
            }
        };
        compiled.map_err(Error::input)
    }

    /// The weights that tuning can move.
    pub(crate) fn weights(&self) -> Result<Weights> {
        match self {
            Self::Score(score) => Ok(Weights::Score(score.weights().clone())),
            Self::Matrices(matrices) => Ok(Weights::Matrices(matrices.weights().clone())),
            Self::Network(_) => Err(Error::input("a network is not tuned; use `oddsmith train`")),
        }
    }

    /// For calls outside a search, such as `explain`.
    pub(crate) fn as_dyn(&self) -> &dyn Evaluator {
        match self {
            Self::Score(score) => score,
            Self::Matrices(matrices) => matrices,
            Self::Network(network) => network,
        }
    }
}

/// A built-in name, or else a path.
#[derive(Clone, Debug)]
pub(super) struct EvalChoice(String);

impl FromStr for EvalChoice {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

impl EvalChoice {
    pub(super) fn default_for(search: SearchKind, size: Size) -> Self {
        match search {
            SearchKind::Expectimax if size == Size::STANDARD => Self("ntuple".to_owned()),
            _ => Self::hand_made_for(search, size),
        }
    }

    pub(super) fn hand_made_for(search: SearchKind, size: Size) -> Self {
        let suits_matrices = size == Size::STANDARD && search != SearchKind::Expectimax;
        Self(if suits_matrices { "matrices" } else { "score" }.to_owned())
    }

    /// The evaluator, and its part of a player's name.
    pub(super) fn load(
        &self,
        search: TunedFor,
        size: Size,
        simd: Simd,
    ) -> Result<(AnyEvaluator, String)> {
        let name = self.0.to_ascii_lowercase();
        let compile =
            |weights| AnyEvaluator::new(&weights, size, simd).map_err(|error| error.at(&self.0));
        let learned = |network: Network| AnyEvaluator::Network(network.with_simd(simd));
        let (evaluator, name) = match built_in(&name, search) {
            Some(weights) => (compile(weights)?, name),
            None if name == "ntuple" => (learned(Network::bundled().map_err(Error::input)?), name),
            None => match read(&PathBuf::from(&self.0))? {
                (Loaded::Weights(weights), name) => (compile(weights)?, name),
                (Loaded::Network(network), name) => (learned(network), name),
            },
        };
        if !evaluator.as_dyn().contract().supports(size) {
            return Err(Error::input(format!(
                "{} is made for 4x4 boards, not {size}; use --eval score",
                self.0
            )));
        }
        Ok((evaluator, name))
    }
}

fn built_in(name: &str, search: TunedFor) -> Option<Weights> {
    let (family, set) = match name.split_once('-') {
        None => (name, Some(search)),
        Some((family, "untuned")) => (family, None),
        Some((family @ ("score" | "matrices"), "alphabeta")) => (family, Some(TunedFor::AlphaBeta)),
        Some((family @ ("score" | "matrices"), "expectimax")) => {
            (family, Some(TunedFor::Expectimax))
        }
        Some(_) => return None,
    };
    let single = |formation| Weights::Matrices(MatrixWeights::new([formation]));
    Some(match family {
        "score" => Weights::Score(set.map(ScoreWeights::tuned).unwrap_or_default()),
        "matrices" => Weights::Matrices(set.map(MatrixWeights::tuned).unwrap_or_default()),
        "snake" => single(Formation::snake()),
        "spd" => single(Formation::spd()),
        "zsl" => single(Formation::zsl()),
        _ => return None,
    })
}

enum Loaded {
    Weights(Weights),
    Network(Network),
}

fn read(path: &Path) -> Result<(Loaded, String)> {
    if !files::is_stdin(path) && !path.exists() {
        let names = "score, snake, spd, zsl, matrices or ntuple";
        return Err(Error::input(format!(
            "`{}` is neither an evaluator ({names}) nor a file",
            path.display()
        )));
    }
    // The checksum keeps a log from mixing two versions of one file.
    let (loaded, checksum) = match network_file::read(path, &[])? {
        Contents::Network(network, checksum) => (Loaded::Network(network), checksum),
        Contents::Other(bytes) => {
            let text = files::decode(bytes)
                .map_err(|_| network_file::refusal(ReadError::Foreign, path))?;
            let weights =
                weights_file::parse(&text).map_err(|error| error.at(files::name(path)))?;
            let checksum = crc32fast::hash(weights.to_toml()?.as_bytes());
            (Loaded::Weights(weights), checksum)
        }
    };
    let name = path.file_name().unwrap_or_default().display();
    Ok((loaded, format!("{name}#{checksum:08x}")))
}
