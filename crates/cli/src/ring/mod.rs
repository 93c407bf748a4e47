//! `ring`: exact odds for a dice walk round a ring of cells.

mod advise;
mod matrix;
mod odds;
mod rules;
mod table;

use crate::context::Context;
use crate::error::{Error, Result};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Box<Command>,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// The chance of landing on a cell by each turn, and how long it takes
    Odds(odds::Args),
    /// The chance of landing by each turn, from every distance
    Table(table::Args),
    /// The transition matrix under a fixed policy
    Matrix(matrix::Args),
    /// Which way to go with a roll, and whether to re-roll
    Advise(advise::Args),
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    match *args.command {
        Command::Odds(args) => odds::run(args, context),
        Command::Table(args) => table::run(args, context),
        Command::Matrix(args) => matrix::run(args, context),
        Command::Advise(args) => advise::run(args, context),
    }
}

impl From<oddsmith::ring::Error> for Error {
    fn from(error: oddsmith::ring::Error) -> Self {
        Self::input(error)
    }
}
