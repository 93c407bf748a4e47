//! `chain export`.

use std::path::PathBuf;

use clap::ValueEnum;
use oddsmith_ask::chain::{Export, ExportFormat, Saved};

use super::flags::Input;
use super::render;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::Output;
use crate::output;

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
    let format = match format {
        Format::Drn => ExportFormat::Drn,
        Format::Csv => ExportFormat::Csv,
        Format::Dot => ExportFormat::Dot,
    };
    let out = Output::new(&args.out, "a model in this format", |head| {
        format.recognises(head)
    })?;
    let exported = args
        .input
        .ask(context, |source| Export { source, format })?;
    render::reading(context, &exported.about);
    out.write(&exported.result.text)?;
    if context.json {
        output::json(&exported.map(|_| Saved::to(&args.out)))?;
    }
    Ok(())
}
