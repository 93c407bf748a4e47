//! The player flags, and the one place that turns them into a search.

mod depth;
mod evaluator;
mod matrix_file;
pub(crate) mod network_file;
mod pool;
mod recipe;
mod weights_file;

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use oddsmith::engine::Rules;
use oddsmith::eval::TunedFor;
use oddsmith::ntuple::Network;
use oddsmith::players::{DefaultPlayer, TablePlayer};
use oddsmith::search::{Cutoff, Depth, Limits};

use self::depth::DepthChoice;
pub(crate) use self::evaluator::AnyEvaluator;
use self::evaluator::EvalChoice;
pub(crate) use self::pool::Pool;
pub(crate) use self::recipe::Recipe;
pub(crate) use self::weights_file::Weights;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::{output, tables};

const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum SearchKind {
    /// Any legal move
    Random,
    /// The best board after the slide
    Greedy,
    /// The best against the worst spawns, trying every line
    Minimax,
    /// Minimax without the lines that cannot matter
    #[value(name = "alphabeta", alias = "alpha-beta")]
    AlphaBeta,
    /// The best on average over the spawns
    Expectimax,
}

impl SearchKind {
    fn name(self) -> String {
        let value = self.to_possible_value();
        value.map_or_else(String::new, |value| value.get_name().to_owned())
    }

    fn tuned_for(self) -> TunedFor {
        match self {
            Self::Minimax | Self::AlphaBeta => TunedFor::AlphaBeta,
            Self::Random | Self::Greedy | Self::Expectimax => TunedFor::Expectimax,
        }
    }

    /// The depth without any limit flag, or `None` for a search that never looks ahead.
    fn default_depth(self) -> Option<Depth> {
        match self {
            Self::Random | Self::Greedy => None,
            Self::Minimax | Self::Expectimax => Some(Depth::clamped(3)),
            Self::AlphaBeta => Some(Depth::clamped(5)),
        }
    }
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Player")]
pub(crate) struct PlayerArgs {
    /// How to look ahead [default: expectimax]
    #[arg(long, ignore_case = true)]
    search: Option<SearchKind>,
    /// How to value a board: score, snake, spd, zsl, matrices, ntuple, or a file of weights
    ///
    /// score and matrices are tuned for the search. Add -untuned, -alphabeta or -expectimax to pick
    /// another set, as in score-untuned.
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<EvalChoice>,
    /// How many of the player's own moves to look ahead, from 1 to 64, or auto
    ///
    /// auto is one less than the number of different tiles, and at least 4. Use it with --cutoff.
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<DepthChoice>,
    /// The longest wait for a move, such as 10ms
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// The most evaluations for a move; unlike --time, it gives the same games everywhere
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Expectimax stops expanding a line less likely than this, such as 0.0001
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    cutoff: Option<Cutoff>,
    /// Play from the solved tables in this directory where they apply; see `tables build`
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl PlayerArgs {
    /// Whether the flags leave the choice of search and evaluator open.
    pub(crate) fn is_default(&self) -> bool {
        self.search.is_none() && self.eval.is_none()
    }

    /// Fills in the defaults for `rules`, and reads any file that the flags name.
    pub(crate) fn recipe(&self, rules: Rules, context: &Context) -> Result<Recipe> {
        let search = self.search.unwrap_or(SearchKind::Expectimax);
        let choice = self
            .eval
            .clone()
            .unwrap_or_else(|| EvalChoice::default_for(search, rules.size()));
        let (evaluator, evaluator_name) =
            choice.load(search.tuned_for(), rules.size(), context.simd)?;
        let unlimited = self.depth.is_none() && self.time.is_none() && self.nodes.is_none();
        let ((limits, limit_names), cutoff) = match (&evaluator, search) {
            (AnyEvaluator::Network(network), SearchKind::Expectimax) if unlimited => {
                let (limits, cutoff) = match self.tables {
                    Some(_) => (TablePlayer::limits_for(network), TablePlayer::CUTOFF),
                    None => (DefaultPlayer::limits_for(network), DefaultPlayer::CUTOFF),
                };
                ((limits, Vec::new()), cutoff)
            }
            _ => (self.limits(search), Cutoff::NONE),
        };
        let mut name = vec![search.name()];
        name.extend((search != SearchKind::Random).then_some(evaluator_name));
        name.extend(limit_names);
        let cutoff = self.cutoff.unwrap_or(cutoff);
        match search {
            _ if cutoff == Cutoff::NONE => {}
            SearchKind::Expectimax => name.push(format!("cutoff {cutoff}")),
            _ => output::message("warning: --cutoff has an effect on expectimax only"),
        }
        let tables = self.tables.as_deref().map(|directory| {
            let network = match (search, &evaluator, &self.eval) {
                (SearchKind::Expectimax, AnyEvaluator::Network(network), _) => network.clone(),
                (SearchKind::Expectimax, _, None) => Network::bundled().map_err(Error::input)?,
                _ => {
                    return Err(Error::input(
                        "--tables goes only with expectimax on a network",
                    ));
                }
            };
            let (tables, word) = tables::open(directory, rules)?;
            name.push(word);
            Ok(TablePlayer::with_network(tables, network).with_cutoff(cutoff))
        });
        let tables = tables.transpose()?;
        Ok(Recipe {
            tables,
            name: name.join(" "),
            search,
            evaluator,
            limits,
            cutoff,
            rules,
        })
    }

    /// These flags with the defaults of tuning, which needs a hand-made evaluator and quick games.
    pub(crate) fn for_tuning(mut self, rules: Rules) -> Self {
        let search = *self.search.get_or_insert(SearchKind::AlphaBeta);
        self.eval
            .get_or_insert_with(|| EvalChoice::hand_made_for(search, rules.size()));
        if self.time.is_none() && self.nodes.is_none() {
            self.depth = self.depth.or(search.default_depth().map(|_| {
                let moves = if search == SearchKind::AlphaBeta {
                    3
                } else {
                    2
                };
                DepthChoice::Fixed(Depth::clamped(moves))
            }));
        }
        self
    }

    /// The limits, and the words for them in a player's name.
    fn limits(&self, search: SearchKind) -> (Limits, Vec<String>) {
        let has_budget = self.time.is_some() || self.nodes.is_some();
        let Some(default_depth) = search.default_depth() else {
            if self
                .depth
                .is_some_and(|depth| depth != DepthChoice::Fixed(Depth::MIN))
            {
                output::message(format_args!(
                    "warning: {} never looks ahead, so --depth has no effect",
                    search.name()
                ));
            }
            return (Depth::MIN.into(), Vec::new());
        };
        let depth = self
            .depth
            .or((!has_budget).then_some(DepthChoice::Fixed(default_depth)));
        let mut limits = depth.map_or(Limits::depth(Depth::MAX), DepthChoice::limits);
        let mut names = Vec::from_iter(depth.map(|depth| format!("depth {depth}")));
        if let Some(time) = self.time {
            limits = limits.with_time(time);
            names.push(format!("time {time:?}"));
        }
        if let Some(nodes) = self.nodes {
            limits = limits.with_nodes(nodes);
            names.push(format!("nodes {nodes}"));
        }
        (limits, names)
    }
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).ok();
    time.filter(|time| !time.is_zero() && *time <= MAX_TIME)
        .ok_or("expected a time above 0 and up to 24h, with its unit, such as 500us, 10ms or 1.5s")
}
