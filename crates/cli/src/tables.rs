//! `oddsmith tables`: the standard set of endgame tables.

use std::ops::ControlFlow;
use std::path::PathBuf;

use oddsmith::base::Control;
use oddsmith::engine::FourChance;
use oddsmith::players::Tables;
use oddsmith::solve::Table;
use oddsmith_ask::Question;
use oddsmith_ask::learning::BuildTables;

use crate::context::Context;
use crate::error::Result;
use crate::progress::Bar;
use crate::solve::MemoryArg;
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Build the standard set, or those of its tables that are missing, damaged or out of date
    Build(BuildArgs),
}

#[derive(Debug, clap::Args)]
struct BuildArgs {
    /// The directory for the tables
    #[arg(long, value_name = "DIR")]
    tables: PathBuf,
    /// The probability that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    four: Option<FourChance>,
    #[command(flatten)]
    memory: MemoryArg,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let Command::Build(args) = args.command;
    if args.tables.is_dir() {
        for (name, _) in Tables::standard(FourChance::STANDARD) {
            files::claim(&args.tables.join(name), "a table", Table::recognises)?;
        }
    }
    let request = BuildTables {
        tables: args.tables,
        four: args.four,
        memory: args.memory.memory,
        force: files::is_forced(),
    };
    let mut bar = Bar::new();
    let control = Control::new().on_progress(move |progress| {
        match progress.detail::<String>() {
            Some(name) => bar.message(format_args!("building {name}")),
            None => bar.show(progress),
        }
        ControlFlow::Continue(())
    });
    let built = request.answer(&oddsmith_ask::Context::from(context).with_control(control))?;
    if context.json {
        return output::json(&built);
    }
    let (megabytes, directory) = (built.bytes / 1_000_000, request.tables.display());
    output::line(format_args!(
        "{megabytes} MB of tables in {directory}, after {:.0} s",
        built.seconds
    ))
}
