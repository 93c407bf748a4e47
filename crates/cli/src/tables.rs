//! `oddsmith tables`: the standard set of endgame tables.

use std::path::PathBuf;
use std::time::Instant;

use oddsmith::engine::FourChance;
use oddsmith::players::{Tables, TablesError};
use serde_json::json;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::output;
use crate::progress::Progress;
use crate::solve::{MemoryArg, STEPS};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Build the standard set, or whatever of it is missing, damaged or out of date
    Build(BuildArgs),
}

#[derive(Debug, clap::Args)]
struct BuildArgs {
    /// Where the tables go
    #[arg(long, value_name = "DIR")]
    tables: PathBuf,
    /// The chance that a new tile is a 4
    #[arg(
        long,
        value_name = "P",
        default_value = "0.1",
        allow_negative_numbers = true
    )]
    four: FourChance,
    #[command(flatten)]
    memory: MemoryArg,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let Command::Build(args) = args.command;
    let (started, progress) = (Instant::now(), Progress::new(STEPS, "steps"));
    let solver = args.memory.solver(context, &progress);
    let announce = |name: &str| progress.message(format_args!("building {name}"));
    let built = Tables::build(&args.tables, args.four, solver, announce);
    let bytes = built.map_err(|error| match error {
        TablesError::Solve(error) => Error::from(error),
        _ => Error::failure(error),
    })?;
    drop(progress);
    let seconds = started.elapsed().as_secs_f64();
    if context.json {
        return output::json(&json!({ "bytes": bytes, "seconds": seconds }));
    }
    let (megabytes, directory) = (bytes / 1_000_000, args.tables.display());
    output::line(format_args!(
        "{megabytes} MB of tables in {directory}, after {seconds:.0} s"
    ))
}
