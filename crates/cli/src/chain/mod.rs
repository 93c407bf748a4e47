//! `chain`: exact answers about a Markov chain or decision process in a file.

mod classes;
mod export;
mod input;
mod long_run;
mod quantile;
mod reach;
mod report;
mod steps;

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
    Quantile(quantile::Args),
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
        Command::Quantile(args) => quantile::run(args, context),
        Command::Export(args) => export::run(args, context),
    }
}
