//! `ring`: exact odds for a dice walk on a board.

mod advise;
mod journey;
mod odds;
mod roaming;
mod rules;
mod show;
mod table;

use crate::context::Context;
use crate::error::Result;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Box<Command>,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// The probability of landing on a cell by each turn, and how long it takes
    Odds(odds::Args),
    /// The probability of landing by each turn, from every distance
    Table(table::Args),
    /// The transition matrix under a fixed policy
    Matrix(roaming::MatrixArgs),
    /// Which way to go with a roll, and whether to re-roll, try a link, take an offer or turn back
    Advise(advise::Args),
    /// The distribution of a game's length in turns
    Length(journey::LengthArgs),
    /// Each player's probability of landing first
    Race(journey::RaceArgs),
    /// For each cell, the long-run share of the rolls that end there
    Shares(roaming::SharesArgs),
    /// A board's cells, effects and links, as they were read
    Show(rules::BoardFlags),
    /// Print the board file of a preset, to copy and change
    Preset(show::PresetArgs),
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    match *args.command {
        Command::Odds(args) => odds::run(args, context),
        Command::Table(args) => table::run(args, context),
        Command::Matrix(args) => roaming::matrix(args, context),
        Command::Advise(args) => advise::run(args, context),
        Command::Length(args) => journey::length(args, context),
        Command::Race(args) => journey::race(args, context),
        Command::Shares(args) => roaming::shares(args, context),
        Command::Show(flags) => show::board(&flags, context),
        Command::Preset(args) => show::preset(args, context),
    }
}
