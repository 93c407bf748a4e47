//! What to train and how, with the defaults of each kind of network.

use std::fs::File;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use oddsmith::engine::{FourChance, Tile};
use oddsmith::ntuple::{
    Method, Network, NeuralOptions, Objective, ReadError, Settings, Shape, TrainOptions,
};
use serde::Deserialize;

use super::text::parsed;
use crate::{Error, Result};

const DEFAULT_HORIZON: NonZeroU32 = NonZeroU32::new(500).unwrap();

/// The network that a [`Train`](super::Train) request trains. Give `tuples`, `neural` or `from`.
///
/// Every field from `tuples` on applies to a plain network only, and has the meaning and default
/// of its namesake in [`Shape`] or [`TrainOptions`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkSettings {
    /// Whether to train a neural network.
    pub neural: bool,
    /// The weights to start from. Their kind, shape and objective become the defaults.
    pub from: Option<Start>,
    /// The learning rate; for a neural network, the rate at the start.
    pub alpha: Option<f32>,
    /// The learning rate of a neural network at the end. The default is 0.
    pub final_alpha: Option<f32>,
    /// The probability that a new tile is a 4. The default is 1/10.
    #[serde(deserialize_with = "parsed")]
    pub four: Option<FourChance>,
    /// The seed of the games.
    pub seed: u64,
    /// The patterns.
    #[serde(deserialize_with = "parsed")]
    pub tuples: Option<Shape>,
    /// What the network estimates. The default is points.
    pub objective: Option<ObjectiveName>,
    /// The average number of moves that the survival objective looks ahead. The default is 500.
    pub horizon: Option<NonZeroU32>,
    /// The smallest tile that is seen only by its rank.
    #[serde(deserialize_with = "parsed")]
    pub rank_from: Option<Tile>,
    /// Where the stages after the first begin.
    pub stages: Option<Vec<u32>>,
    /// The learning method. The default is temporal coherence.
    pub method: Option<MethodName>,
    /// The λ of TD(λ).
    pub lambda: Option<f32>,
    /// The initial value of every board.
    pub optimism: Option<f32>,
    /// How often a lost game continues from its middle.
    pub restarts: Option<u32>,
    /// The share of games that start from a stored position.
    pub late_starts: Option<f32>,
    /// The strength of the shape penalty.
    pub tidiness: Option<f32>,
}

/// The weights that training starts from.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Start {
    /// The path of any file that [`Network::open`] reads.
    File(PathBuf),
    /// A network in memory.
    #[serde(skip)]
    Network(Network),
}

/// An [`Objective`] without its horizon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ObjectiveName {
    /// The points still to come.
    Points,
    /// The probability of staying alive.
    Survival,
}

/// The name of a [`Method`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MethodName {
    /// Temporal difference.
    Td,
    /// Temporal coherence.
    Tc,
}

impl NetworkSettings {
    /// The file of the network to start from, which no output may replace.
    pub(super) fn source_path(&self) -> Option<&Path> {
        match &self.from {
            Some(Start::File(path)) => Some(path),
            _ => None,
        }
    }

    /// The network to start from, if any.
    pub(super) fn source(&self) -> Result<Option<Network>> {
        let stages = self.stages.as_deref().unwrap_or_default();
        let read =
            |path| Network::read_with_stages(File::open(path).map_err(ReadError::Io)?, stages);
        match &self.from {
            None => Ok(None),
            Some(Start::Network(network)) => Ok(Some(network.clone())),
            Some(Start::File(path)) => read(path)
                .map(Some)
                .map_err(|error| Error::from(error).at(path.display())),
        }
    }

    /// The settings of a run of this many `games` that starts from `source`.
    pub(super) fn resolve(&self, games: u64, source: Option<&Network>) -> Result<Settings> {
        if self.neural || source.is_some_and(Network::is_neural) {
            return self.neural_options(games).map(Settings::Neural);
        } else if self.final_alpha.is_some() {
            return Err(Error::bad_input(
                "--final-alpha applies only to a neural network",
            ));
        }
        let shape = self.shape(source.and_then(Network::shape))?;
        let objective = self.objective(source.and_then(Network::objective).unwrap_or_default())?;
        Ok(Settings::Plain(shape, objective, self.plain_options()))
    }

    fn neural_options(&self, games: u64) -> Result<NeuralOptions> {
        let plain_only = [
            ("--tuples", self.tuples.is_some()),
            ("--objective", self.objective.is_some()),
            ("--horizon", self.horizon.is_some()),
            ("--rank-from", self.rank_from.is_some()),
            ("--stages", self.stages.is_some()),
            ("--method", self.method.is_some()),
            ("--lambda", self.lambda.is_some()),
            ("--optimism", self.optimism.is_some()),
            ("--restarts", self.restarts.is_some()),
            ("--late-starts", self.late_starts.is_some()),
            ("--tidiness", self.tidiness.is_some()),
        ];
        if let Some((name, _)) = plain_only.into_iter().find(|&(_, given)| given) {
            return Err(Error::bad_input(format_args!(
                "{name} applies only to a plain network, and this one is neural"
            )));
        }
        let mut options = NeuralOptions::new(games);
        let [first, last] = options.rates;
        options.rates = [
            self.alpha.unwrap_or(first),
            self.final_alpha.unwrap_or(last),
        ];
        options.four = self.four.unwrap_or(options.four);
        options.seed = self.seed;
        Ok(options)
    }

    fn plain_options(&self) -> TrainOptions {
        let mut options = TrainOptions::new(match self.method {
            Some(MethodName::Td) => Method::Td,
            Some(MethodName::Tc) | None => Method::Tc,
        });
        options.alpha = self.alpha.unwrap_or(options.alpha);
        options.lambda = self.lambda.unwrap_or(options.lambda);
        options.optimism = self.optimism.unwrap_or(options.optimism);
        options.restarts = self.restarts.unwrap_or(options.restarts);
        options.late_starts = self.late_starts.unwrap_or(options.late_starts);
        options.tidiness = self.tidiness.unwrap_or(options.tidiness);
        options.four = self.four.unwrap_or(options.four);
        options.seed = self.seed;
        options
    }

    fn shape(&self, inherited: Option<&Shape>) -> Result<Shape> {
        let shape = self.tuples.as_ref().or(inherited).cloned();
        let mut shape =
            shape.ok_or_else(|| Error::bad_input("give --tuples, --neural or --from"))?;
        if let Some(starts) = self.stages.as_deref().or(inherited.map(Shape::stages)) {
            shape = shape.with_stages(starts.iter().copied())?;
        }
        if let Some(least) = self.rank_from.or(inherited.and_then(Shape::ranked_from)) {
            shape = shape.with_ranking(least)?;
        }
        Ok(shape)
    }

    fn objective(&self, inherited: Objective) -> Result<Objective> {
        let objective = match (self.objective, inherited) {
            (Some(ObjectiveName::Survival), Objective::Points) => Objective::Survival {
                horizon: DEFAULT_HORIZON,
            },
            (Some(ObjectiveName::Points), _) => Objective::Points,
            _ => inherited,
        };
        match (objective, self.horizon) {
            (_, None) => Ok(objective),
            (Objective::Survival { .. }, Some(horizon)) => Ok(Objective::Survival { horizon }),
            _ => Err(Error::bad_input("--horizon needs --objective survival")),
        }
    }
}
