//! The file that a `chain` command reads, and the flags that point into it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use oddsmith::markov::format::{Dynamics, Form, FormatError, Model, ReadOptions, Warning};
use oddsmith::markov::limits::MAX_FILE;
use oddsmith::markov::{Chain, Goal};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::exact::find_listed;
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub(super) struct Input {
    /// A matrix, an edge list, or a .drn, .tra or .mtx file; - for standard input
    file: PathBuf,
    /// Mend rows that were rounded or hold counts, and say what was changed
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
    pub(super) fn read(&self, context: &Context) -> Result<Model> {
        let text = files::read_text(&self.file, MAX_FILE as u64)?;
        let options = ReadOptions::default()
            .with_repair(self.repair)
            .with_transpose(self.transpose)
            .with_form(self.form);
        let model = Model::parse_with(&text, options)
            .map_err(|e| Error::from(e).at(files::name(&self.file)))?;
        if let Some(reading) = model.reading() {
            if !context.json {
                output::message(format_args!("read {reading}"));
            }
            reading.warnings().iter().for_each(warn);
        }
        for repair in model.repairs() {
            output::message(format_args!("repaired: {repair}"));
        }
        Ok(model)
    }
}

fn warn(warning: &Warning) {
    let remedy = match warning {
        Warning::Rounded(_) => "; --repair reads it that way",
        Warning::Form(_) => "; --form matrix or --form edges settles it",
        _ => "",
    };
    output::message(format_args!("warning: {warning}{remedy}"));
}

/// The states that a flag means by `name`.
pub(super) fn select(model: &Model, name: &str) -> Result<BTreeSet<usize>, FormatError> {
    model.index_warning(name).iter().for_each(warn);
    model.select(name)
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
        Ok(find_listed(&self.target, |name| select(model, name))?)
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
