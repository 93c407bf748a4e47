//! `ring matrix` and `ring shares`: a walk that goes on past its targets, under a fixed policy.

use std::path::{Path, PathBuf};

use oddsmith::exact::{Decimal, ratio};
use oddsmith_ask::chain::ExportFormat;
use oddsmith_ask::ring::{Cells, Matrix, MatrixForm, Rules, Shares};

use super::rules::{PlayFlags, describe, print};
use crate::context::Context;
use crate::error::Result;
use crate::exact::fraction;
use crate::files::Output;
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("to", |arg| arg.help("The cells that the player heads for [default: the finish of a track]")),
    mut_arg("policy", |arg| arg.help("How the player chooses; not optimal [default: the board's policy, or else nearest]")),
)]
pub(super) struct MatrixArgs {
    /// Write the chain as a DRN file instead; - for standard output
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    drn: Option<PathBuf>,
    #[command(flatten)]
    play: PlayFlags,
}

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("to", |arg| arg.help("Cells that the player heads for, without stopping there [default: none]")),
    mut_arg("policy", |arg| arg.help(
        "How the player chooses; not optimal [default: the board's policy, or else nearest with --to and forward without]"
    )),
)]
pub(super) struct SharesArgs {
    /// The cell to start on, which matters if the player can be trapped in a part of the board [default: cell 0]
    #[arg(long, value_name = "CELL")]
    from: Option<String>,
    #[command(flatten)]
    play: PlayFlags,
}

pub(super) fn matrix(args: MatrixArgs, context: &Context) -> Result {
    let claim = |path: &Path| {
        Output::new(path, "a DRN file", |head| {
            ExportFormat::Drn.recognises(head)
        })
    };
    let file = args.drn.as_deref().map(claim).transpose()?;
    let matrix = args.play.answer(context, |rules| Matrix {
        rules,
        drn: file.is_some(),
    })?;
    match (&matrix.form, file) {
        (MatrixForm::Drn(text), Some(file)) => {
            let comments = describe(&matrix.assumptions).replace('\n', "\n// ");
            file.write(format!("// {}\n{text}", output::printable(comments)))
        }
        (MatrixForm::Rows(rows), _) if !context.json => {
            let names = matrix.states.iter().map(ToString::to_string);
            let mut table = Table::new([String::new()].into_iter().chain(names.clone()));
            for (name, row) in names.zip(rows) {
                table.row(
                    [name]
                        .into_iter()
                        .chain(row.iter().map(ToString::to_string)),
                );
            }
            print(table, &matrix.assumptions)
        }
        _ => output::json(&matrix),
    }
}

pub(super) fn shares(args: SharesArgs, context: &Context) -> Result {
    let from = args.from.map(Cells::Text);
    let answer = args.play.answer(context, |rules| Shares {
        rules: Rules { from, ..rules },
    })?;
    if context.json {
        return output::json(&answer);
    }
    let board = &answer.assumptions.board;
    let mut table = Table::new(["cell", "share of rolls", "exactly"])
        .left(0)
        .left(2);
    for (cell, share) in board.ring().cells().zip(&answer.shares) {
        let percent = format!("{:.4}%", Decimal(&(share * ratio(100, 1))));
        table.row([board.label(cell), percent, fraction(share)]);
    }
    print(table, &answer.assumptions)
}
