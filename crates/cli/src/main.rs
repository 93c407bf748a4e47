//! The `oddsmith` command. Each subcommand is a module with an `Args` and a `run`.

mod advise;
mod arena;
mod board;
mod chain;
mod chart;
mod completions;
mod context;
mod dice;
mod error;
mod exact;
mod files;
mod output;
mod player;
mod progress;
mod report;
mod review;
mod ring;
mod rules;
mod serve;
mod solve;
mod statistics;
mod sync;
mod table;
mod tables;
mod train;
mod tune;
mod value;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::context::{Context, GlobalArgs};
use crate::error::{Error, Result};

/// Exact odds and strong play for games of chance
#[derive(Debug, Parser)]
#[command(name = "oddsmith", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: GlobalArgs,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Give the exact odds of a roll of dice
    Dice(dice::Args),
    /// Give exact odds for moving on a board by dice
    Ring(ring::Args),
    /// Answer questions about a Markov chain or decision process in a file
    Chain(chain::Args),
    /// Find the best move on a 2048 board, and the value of every move
    Advise(advise::Args),
    /// Find the costliest mistakes in a recorded game of 2048
    Review(review::Args),
    /// Serve a page for dice, boards and 2048, and play 2048 for other programs
    Serve(serve::Args),
    /// Measure a 2048 player on seeded games
    Arena(arena::Args),
    /// Compare the players in arena logs, with their shards merged
    Report(report::Args),
    /// Tune an evaluator's weights by playing games
    Tune(tune::Args),
    /// Solve a small 2048 board or an endgame formation exactly
    Solve(solve::Args),
    /// Build the endgame tables that --tables plays from
    Tables(tables::Args),
    /// Train a plain or neural n-tuple network to play 2048
    Train(train::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

fn run(cli: Cli) -> Result {
    let context = Context::new(cli.global)?;
    match cli.command {
        Command::Dice(args) => dice::run(args, &context),
        Command::Ring(args) => ring::run(args, &context),
        Command::Chain(args) => chain::run(args, &context),
        Command::Advise(args) => advise::run(args, &context),
        Command::Review(args) => review::run(args, &context),
        Command::Serve(args) => serve::run(args, &context),
        Command::Arena(args) => arena::run(args, &context),
        Command::Report(args) => report::run(args, &context),
        Command::Tune(args) => tune::run(args, &context),
        Command::Tables(args) => tables::run(args, &context),
        Command::Solve(args) => solve::run(args, &context),
        Command::Train(args) => train::run(args, &context),
        Command::Completions(args) => completions::run(args, &context),
    }
}

fn main() -> ExitCode {
    files::survive_size_limit();
    let (error, code) = match run(Cli::parse()) {
        Ok(()) | Err(Error::ClosedPipe) => return ExitCode::SUCCESS,
        Err(error @ Error::Input(_)) => (error, 2),
        Err(error @ Error::Failure(_)) => (error, 1),
    };
    output::message(format_args!("error: {error}"));
    ExitCode::from(code)
}
