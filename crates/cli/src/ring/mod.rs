//! `ring`: exact odds for a dice walk on a board.

mod advise;
mod board;
mod length;
mod matrix;
mod odds;
mod race;
mod rules;
mod shares;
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
    /// Which way to go with a roll, and whether to re-roll, try a link or take an offer
    Advise(advise::Args),
    /// The chance that a game lasts each number of turns
    Length(length::Args),
    /// Each seat's chance of landing first
    Race(race::Args),
    /// For each cell, the long-run share of the rolls that end there
    Shares(shares::Args),
    /// A board's cells, effects and links, as they were read
    Show(board::BoardFlags),
    /// Print the board file of a preset, to copy and change
    Preset(board::PresetArgs),
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    match *args.command {
        Command::Odds(args) => odds::run(args, context),
        Command::Table(args) => table::run(args, context),
        Command::Matrix(args) => matrix::run(args, context),
        Command::Advise(args) => advise::run(args, context),
        Command::Length(args) => length::run(args, context),
        Command::Race(args) => race::run(args, context),
        Command::Shares(args) => shares::run(args, context),
        Command::Show(args) => board::show(args, context),
        Command::Preset(args) => board::preset(args, context),
    }
}

impl From<oddsmith::ring::Error> for Error {
    fn from(error: oddsmith::ring::Error) -> Self {
        Self::input(error)
    }
}
