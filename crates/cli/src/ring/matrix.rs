//! `ring matrix`: the chain of a fixed policy.

use std::path::PathBuf;

use oddsmith::markov::format::Model;
use oddsmith::ring::{BigRational, Position};
use serde::Serialize;

use super::rules::{Purpose, Rules};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::exact::{Text, texts};
use crate::table::Table;
use crate::{files, output};

/// The most states of a matrix that is printed with its zeros.
const MAX_PRINTED: usize = 2_500;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The cells that the player heads for, separated by commas [default: the finish of a track]
    #[arg(long, value_name = "CELLS")]
    to: Option<String>,
    /// Write the chain as a DRN file instead; - for standard output
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    drn: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
}

#[derive(Serialize)]
struct Report {
    states: Vec<String>,
    rows: Vec<Vec<Text<BigRational>>>,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let drn = args.drn.as_deref().map(files::Output::any).transpose()?;
    let chain = args
        .rules
        .walk(args.to.as_deref(), Purpose::Matrix)?
        .chain()?;
    if let Some(drn) = drn {
        return drn.write(Model::from_chain(&chain, Position::to_string).to_drn());
    }
    if chain.states().len() > MAX_PRINTED {
        return Err(Error::input(format!(
            "too large: the limit is {MAX_PRINTED} states, unless written with --drn"
        )));
    }
    let states: Vec<String> = chain.states().map(Position::to_string).collect();
    let rows = chain.to_matrix()?;
    if context.json {
        return output::json(&Report {
            states,
            rows: rows.into_iter().map(texts).collect(),
        });
    }
    let mut table = Table::new([&String::new()].into_iter().chain(&states));
    for (name, row) in states.into_iter().zip(rows) {
        table.row(
            [name]
                .into_iter()
                .chain(row.iter().map(ToString::to_string)),
        );
    }
    output::line(table)
}
