//! `oddsmith tables`: the standard set of endgame tables.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use oddsmith::engine::FourChance;
use oddsmith::players::Tables;
use oddsmith::solve::{Problem, Table};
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
    /// Build the standard set, or whatever of it is missing or damaged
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
    let mut solver = args.memory.solver(context, &progress);
    let set: Vec<_> = Tables::standard(args.four).collect();
    for (_, problem) in &set {
        solver.check_build(problem)?;
    }
    let unwritable =
        |error| Error::failure(format!("cannot write {}: {error}", args.tables.display()));
    fs::create_dir_all(&args.tables).map_err(unwritable)?;
    let mut bytes = 0;
    for (number, (name, problem)) in (1..).zip(&set) {
        let path = args.tables.join(name);
        let whole = is_whole(&path, problem);
        let action = if whole { "keeping" } else { "building" };
        progress.message(format_args!("{number} of {}: {action} {name}", set.len()));
        if !whole {
            solver.build(problem, &path)?;
        }
        bytes += fs::metadata(&path).map_err(unwritable)?.len();
    }
    drop(solver);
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

fn is_whole(path: &Path, problem: &Problem) -> bool {
    Table::open(path).is_ok_and(|table| table.problem() == problem && table.verify().is_ok())
}
