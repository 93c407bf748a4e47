//! `chain export`.

use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;

use super::input::Input;
use super::report;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::Output;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: Input,
    /// The file to write; - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The format [default: the extension of --out]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Format {
    Drn,
    Csv,
    #[value(alias = "gv")]
    Dot,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let by_extension = || Format::from_str(args.out.extension()?.to_str()?, true).ok();
    let format = args.format.or_else(by_extension);
    let format = format
        .ok_or_else(|| Error::input("--out must end in .drn, .csv or .dot, or give --format"))?;
    if context.json && args.out.as_os_str() == "-" {
        return Err(Error::input(
            "--json and --out - cannot share standard output",
        ));
    }
    let out = Output::any(&args.out)?;
    let model = args.input.read(context)?;
    let (text, seconds) = report::timed(|| {
        Ok(match format {
            Format::Drn => model.to_drn(),
            Format::Csv => model.to_csv()?,
            Format::Dot => model.to_dot(),
        })
    })?;
    out.write(text)?;
    if context.json {
        report::json(
            &model,
            seconds,
            json!({ "out": args.out.to_string_lossy() }),
        )?;
    }
    Ok(())
}
