//! `chain`: exact answers about a Markov chain or decision process in a file.

mod classes;
mod digits;
mod export;
mod input;
mod length;
mod long_run;
mod reach;
mod report;
mod start;
mod steps;
mod whereabouts;

use crate::context::Context;
use crate::error::Result;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// The communicating classes, with their periods
    Classes(input::Input),
    /// The stationary distribution of each closed class
    Stationary(input::Input),
    /// The chance of ending in each closed class
    Absorption(input::Input),
    /// The chance of reaching a target, ever or within some turns
    Reach(reach::Args),
    /// The mean number of steps, or the mean reward, until a target
    Steps(steps::Args),
    /// The fewest steps after which a target has been reached with a given chance
    Quantile(length::QuantileArgs),
    /// The chance of first reaching a target at each step
    Length(length::LengthArgs),
    /// The mean number of visits to each state
    Visits(whereabouts::VisitsArgs),
    /// The chance of each state after some steps
    After(whereabouts::AfterArgs),
    /// Write the model as DRN, CSV or Graphviz
    Export(export::Args),
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    match args.command {
        Command::Classes(input) => classes::run(input, context),
        Command::Stationary(input) => long_run::stationary(input, context),
        Command::Absorption(input) => long_run::absorption(input, context),
        Command::Reach(args) => reach::run(args, context),
        Command::Steps(args) => steps::run(args, context),
        Command::Quantile(args) => length::quantile(args, context),
        Command::Length(args) => length::length(args, context),
        Command::Visits(args) => whereabouts::visits(args, context),
        Command::After(args) => whereabouts::after(args, context),
        Command::Export(args) => export::run(args, context),
    }
}
