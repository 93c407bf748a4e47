//! The flags that say what to train, and how.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddsmith::engine::{Size, Tile};
use oddsmith::ntuple::Shape;
use oddsmith_ask::learning::{MethodName, NetworkSettings, ObjectiveName, Start};

use crate::error::{Error, Result};
use crate::files;
use crate::player::read_evaluator;
use crate::rules::RuleArgs;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Network", allow_negative_numbers = true)]
pub(super) struct NetworkArgs {
    /// Train a plain network: 4x6, 8x6, or patterns of up to 7 cells in hex, such as 0123,4567
    #[arg(long, value_name = "PATTERNS")]
    tuples: Option<Shape>,
    /// Train a neural network; each of its games is one stretch of about 230 moves
    #[arg(long)]
    neural: bool,
    /// Start from the network in this file, whose kind, shape and objective become the defaults
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The learning rate [default: 0.1 for td; 1 for tc, and at the start for a neural network]
    #[arg(long, value_name = "A")]
    alpha: Option<f32>,
    /// The learning rate of a neural network at the end of the run [default: 0]
    #[arg(long, value_name = "A")]
    final_alpha: Option<f32>,
    /// The seed of the games; a plain network is reproducible only with --threads 1
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    plain: PlainArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Plain networks only")]
struct PlainArgs {
    /// Estimate the points still to come, or the probability of survival [default: points]
    #[arg(long, ignore_case = true, value_parser = one_of([("points", ObjectiveName::Points), ("survival", ObjectiveName::Survival)]))]
    objective: Option<ObjectiveName>,
    /// How many moves survival looks ahead, on average [default: 500]
    #[arg(long, value_name = "MOVES")]
    horizon: Option<NonZeroU32>,
    /// Represent tiles of at least this value, such as 1024, only by their rank
    #[arg(long, value_name = "TILE")]
    rank_from: Option<Tile>,
    /// Use separate weights from these sums of large tiles on, such as 16384,24576
    #[arg(long, value_name = "STARTS", value_delimiter = ',')]
    stages: Option<Vec<u32>>,
    /// td has one rate for all weights; tc adapts each one's, in three times the memory [default: tc]
    #[arg(long, ignore_case = true, value_parser = one_of([("td", MethodName::Td), ("tc", MethodName::Tc)]))]
    method: Option<MethodName>,
    /// The λ of TD(λ), from 0 to 1 [default: 0 for td, 0.5 for tc]
    #[arg(long, value_name = "L")]
    lambda: Option<f32>,
    /// The initial value of every board; a large one encourages exploration [default: 0]
    #[arg(long, value_name = "VALUE")]
    optimism: Option<f32>,
    /// How often a lost game continues from its middle, up to 100 [default: 0]
    #[arg(long, value_name = "N")]
    restarts: Option<u32>,
    /// The share of games that play about 230 moves from a difficult stored position [default: 0]
    #[arg(long, value_name = "SHARE")]
    late_starts: Option<f32>,
    /// The penalty for large tiles outside the corner block, such as 0.0001 [default: 0]
    #[arg(long, value_name = "SHARE")]
    tidiness: Option<f32>,
}

impl NetworkArgs {
    /// Reads the network of `--from`.
    pub(super) fn settings(self) -> Result<NetworkSettings> {
        if let Some(size) = self.rules.size.filter(|&size| size != Size::STANDARD) {
            return Err(Error::input(format!(
                "networks are made for 4x4 boards, not {size}"
            )));
        }
        let plain = self.plain;
        let read = |path| {
            let evaluator = read_evaluator(path, plain.stages.as_deref().unwrap_or_default())?;
            let network = evaluator.network().cloned().map(Start::Network);
            network.ok_or_else(|| {
                Error::input("these are a heuristic's weights, not a network").at(files::name(path))
            })
        };
        Ok(NetworkSettings {
            neural: self.neural,
            from: self.from.as_deref().map(read).transpose()?,
            alpha: self.alpha,
            final_alpha: self.final_alpha,
            four: self.rules.four,
            seed: self.seed,
            tuples: self.tuples,
            objective: plain.objective,
            horizon: plain.horizon,
            rank_from: plain.rank_from,
            stages: plain.stages,
            method: plain.method,
            lambda: plain.lambda,
            optimism: plain.optimism,
            restarts: plain.restarts,
            late_starts: plain.late_starts,
            tidiness: plain.tidiness,
        })
    }
}

/// Parses one of two names, and lists them in the help and in completions.
fn one_of<T: Copy + Send + Sync + 'static>(
    [first, second]: [(&'static str, T); 2],
) -> impl TypedValueParser<Value = T> {
    let pick = move |name: String| {
        if name.eq_ignore_ascii_case(first.0) {
            first.1
        } else {
            second.1
        }
    };
    PossibleValuesParser::new([first.0, second.0]).map(pick)
}
