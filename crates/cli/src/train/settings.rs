//! The flags that say what to train, and how.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::ValueEnum;
use oddsmith::engine::{Size, Tile};
use oddsmith::ntuple::{Method, Network, Objective, Shape, TrainOptions};

use crate::error::{Error, Result};
use crate::files;
use crate::player::read_evaluator;
use crate::rules::RuleArgs;

const HORIZON: NonZeroU32 = NonZeroU32::new(500).unwrap();

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MethodName {
    /// Temporal difference: one rate for all weights
    Td,
    /// Temporal coherence: a rate for each weight, at three times the memory
    Tc,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ObjectiveName {
    /// The points still to come
    Points,
    /// The chance to stay alive for about --horizon moves
    Survival,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Network")]
pub(super) struct NetworkArgs {
    /// 4x6, 8x6, or patterns of up to 7 cells as hex digits, such as 0123,4567
    #[arg(long, value_name = "PATTERNS", required_unless_present = "from")]
    tuples: Option<Shape>,
    /// Start from the weights in this file, whose settings are the defaults of these flags
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// What the network estimates [default: points]
    #[arg(long, ignore_case = true)]
    objective: Option<ObjectiveName>,
    /// How many moves survival looks ahead, on average [default: 500]
    #[arg(long, value_name = "MOVES")]
    horizon: Option<NonZeroU32>,
    /// See tiles from this one up by their rank alone, such as 1024
    #[arg(long, value_name = "TILE")]
    rank_from: Option<Tile>,
    /// Where fresh tables take over, such as 16384,24576
    #[arg(long, value_name = "STARTS", value_delimiter = ',')]
    stages: Option<Vec<u32>>,
}

impl NetworkArgs {
    /// The shape, the objective, and any network to start from.
    pub(super) fn resolve(&self) -> Result<(Shape, Objective, Option<Network>)> {
        let starts = self.stages.as_deref().unwrap_or_default();
        let read = |path| {
            let network = read_evaluator(path, starts)?.network().cloned();
            network.ok_or_else(|| {
                Error::input("hand-made or neural weights are no network of n-tuples")
                    .at(files::name(path))
            })
        };
        let source = self.from.as_deref().map(read).transpose()?;
        let inherited = source.as_ref().map(Network::shape);
        let shape = self.tuples.as_ref().or(inherited).cloned();
        let mut shape = shape.ok_or_else(|| Error::input("name --tuples or --from"))?;
        if let Some(starts) = self.stages.as_deref().or(inherited.map(Shape::stages)) {
            shape = (shape.with_stages(starts.iter().copied())).map_err(Error::input)?;
        }
        if let Some(least) = self.rank_from.or(inherited.and_then(Shape::ranked_from)) {
            shape = shape.with_ranking(least).map_err(Error::input)?;
        }
        let inherited = source.as_ref().map(Network::objective).unwrap_or_default();
        let objective = match (self.objective, inherited) {
            (Some(ObjectiveName::Survival), Objective::Points) => {
                Objective::Survival { horizon: HORIZON }
            }
            (Some(ObjectiveName::Points), _) => Objective::Points,
            _ => inherited,
        };
        let objective = match (objective, self.horizon) {
            (_, None) => objective,
            (Objective::Survival { .. }, Some(horizon)) => Objective::Survival { horizon },
            _ => return Err(Error::input("--horizon needs --objective survival")),
        };
        Ok((shape, objective, source))
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Learning", allow_negative_numbers = true)]
pub(super) struct LearningArgs {
    /// How large a step each weight takes
    #[arg(long, ignore_case = true, default_value = "tc")]
    method: MethodName,
    /// The learning rate, divided among the weights of a board [default: 0.1 for td, 1 for tc]
    #[arg(long, value_name = "A")]
    alpha: Option<f32>,
    /// The λ of TD(λ), from 0 to 1 [default: 0 for td, 0.5 for tc]
    #[arg(long, value_name = "L")]
    lambda: Option<f32>,
    /// What the weights of every board add up to at first; large values explore
    #[arg(long, value_name = "VALUE", default_value_t = 0.0)]
    optimism: f32,
    /// How often a lost game goes on from its middle, up to 100
    #[arg(long, value_name = "N", default_value_t = 0)]
    restarts: u32,
    /// The share of games that are about 230 moves from a stored position where games are lost
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    late_starts: f32,
    /// The share of its value that a board loses for each step of disorder, such as 0.0001
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    tidiness: f32,
    /// Names the games; with --threads 1, the same seed gives the same file
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    rules: RuleArgs,
}

impl LearningArgs {
    pub(super) fn options(&self) -> Result<TrainOptions> {
        let rules = self.rules.rules();
        if rules.size() != Size::STANDARD {
            return Err(Error::input(format!(
                "networks are made for 4x4 boards, not {}",
                rules.size()
            )));
        }
        let mut options = TrainOptions::new(match self.method {
            MethodName::Td => Method::Td,
            MethodName::Tc => Method::Tc,
        });
        options.alpha = self.alpha.unwrap_or(options.alpha);
        options.lambda = self.lambda.unwrap_or(options.lambda);
        options.optimism = self.optimism;
        options.restarts = self.restarts;
        options.late_starts = self.late_starts;
        options.tidiness = self.tidiness;
        options.four = rules.four();
        options.seed = self.seed;
        Ok(options)
    }
}
