//! The file that a `chain` command reads, and the flags that point into it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use oddsmith::markov::format::{Dynamics, FormatError, Model, ReadOptions};
use oddsmith::markov::limits::MAX_FILE;
use oddsmith::markov::{Chain, Goal};

use crate::error::{Error, Result};
use crate::exact::find_listed;
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub(super) struct Input {
    /// A CSV matrix or a DRN model; - for standard input
    file: PathBuf,
    /// Mend rows that do not sum to 1, and say what was changed
    #[arg(long)]
    repair: bool,
    /// Read a matrix whose columns sum to 1
    #[arg(long)]
    transpose: bool,
}

impl Input {
    pub(super) fn read(&self) -> Result<Model> {
        let text = files::read_text(&self.file, MAX_FILE as u64)?;
        let options = ReadOptions::default()
            .with_repair(self.repair)
            .with_transpose(self.transpose);
        let model = Model::parse_with(&text, options)
            .map_err(|e| Error::from(e).at(files::name(&self.file)))?;
        for repair in model.repairs() {
            output::message(format_args!("repaired: {repair}"));
        }
        Ok(model)
    }
}

impl From<FormatError> for Error {
    fn from(error: FormatError) -> Self {
        let remedy = match error {
            FormatError::NotStochastic {
                columns_sum_to_one: true,
                ..
            } => "\n--transpose reads it that way",
            FormatError::NotStochastic {
                repairable: true, ..
            } => "\n--repair mends such rows, and says how",
            _ => "",
        };
        Self::input(format_args!("{error}{remedy}"))
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct Target {
    /// The states or DRN labels to reach, separated by commas
    #[arg(long, value_name = "STATES", allow_hyphen_values = true)]
    target: String,
}

impl Target {
    pub(super) fn states(&self, model: &Model) -> Result<BTreeSet<usize>> {
        Ok(find_listed(&self.target, |name| model.select(name))?)
    }
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub(super) enum GoalName {
    Min,
    Max,
}

pub(super) fn goal(name: Option<GoalName>) -> Result<Goal> {
    match name {
        Some(GoalName::Min) => Ok(Goal::Min),
        Some(GoalName::Max) => Ok(Goal::Max),
        None => Err(Error::input(
            "a decision process needs --goal min or --goal max",
        )),
    }
}

pub(super) fn chain(model: &Model) -> Result<&Chain> {
    match model.dynamics() {
        Dynamics::Chain(chain) => Ok(chain),
        Dynamics::Process(_) => Err(Error::input(
            "this is a decision process, where the answer depends on the policy; try reach or steps",
        )),
    }
}
