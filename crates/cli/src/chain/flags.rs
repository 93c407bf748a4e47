//! The flags that several `chain` commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddsmith::markov::Goal;
use oddsmith::markov::format::Form;
use oddsmith::markov::limits::MAX_FILE;
use oddsmith_ask::Question;
use oddsmith_ask::chain::{self, Source};

use crate::context::Context;
use crate::error::Result;
use crate::{files, progress};

#[derive(Debug, clap::Args)]
pub(super) struct Input {
    /// A matrix, an edge list, or a .drn, .tra or .mtx file; - for standard input
    file: PathBuf,
    /// Fix rows that were rounded or that hold counts, and say what was changed
    #[arg(long)]
    repair: bool,
    /// Read a matrix whose columns sum to 1
    #[arg(long)]
    transpose: bool,
    /// What the file is: matrix, edges, mtx, tra or drn [default: by its content]
    #[arg(long)]
    form: Option<Form>,
}

impl Input {
    /// Reads the file, and answers the `request` about it.
    pub(super) fn ask<Q: Question>(
        &self,
        context: &Context,
        request: impl FnOnce(Source) -> Q,
    ) -> Result<Q::Answer> {
        let request = request(Source {
            text: files::read_text(&self.file, MAX_FILE as u64)?,
            repair: self.repair,
            transpose: self.transpose,
            form: self.form,
            model: None,
        });
        let context = oddsmith_ask::Context::from(context).with_control(progress::control());
        let answer = request.answer(&context);
        Ok(answer.map_err(|error| error.at(files::name(&self.file)))?)
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct Start {
    /// The state to start in, or several with their probabilities: rain=1/3,snow=2/3
    /// [default: the state labelled init, or else the first]
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    pub(super) from: Option<chain::Start>,
}

#[derive(Debug, clap::Args)]
pub(super) struct Only {
    /// Answer for this start alone, which is faster: a state, or several with their probabilities
    /// [default: every state]
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    pub(super) from: Option<chain::Start>,
}

#[derive(Debug, clap::Args)]
pub(super) struct Target {
    /// The states or labels to reach, separated by commas
    #[arg(long, value_name = "STATES", allow_hyphen_values = true)]
    pub(super) target: chain::Target,
}

#[derive(Debug, clap::Args)]
pub(super) struct Digits {
    /// Give proved bounds in place of fractions, at most 10^-N apart and with N significant digits
    /// below 1; much faster on large models
    #[arg(long, value_name = "N")]
    pub(super) digits: Option<usize>,
}

/// From where to where.
#[derive(Debug, clap::Args)]
pub(super) struct Journey {
    #[command(flatten)]
    pub(super) start: Start,
    #[command(flatten)]
    pub(super) target: Target,
    /// In a decision process, follow the policy with the least or the greatest expected number of steps
    #[arg(long, value_parser = goal())]
    pub(super) goal: Option<Goal>,
}

pub(super) fn goal() -> impl TypedValueParser<Value = Goal> {
    let goal = |name: String| if name == "min" { Goal::Min } else { Goal::Max };
    PossibleValuesParser::new(["min", "max"]).map(goal)
}
