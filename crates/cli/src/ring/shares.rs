//! `ring shares`: where the rolls end in the long run.

use oddsmith::markov::Decimal;
use oddsmith::ring::ratio;
use serde_json::json;

use super::rules::{Purpose, Rules, start};
use crate::context::Context;
use crate::error::Result;
use crate::exact::{fraction, texts};
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The cell to start on, which matters if the player can be caught in a part of the board [default: cell 0]
    #[arg(long, value_name = "CELL")]
    from: Option<String>,
    /// Cells that the player heads for, without stopping there [default: none, and the player goes forwards]
    #[arg(long, value_name = "CELLS")]
    to: Option<String>,
    #[command(flatten)]
    rules: Rules,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let walk = args.rules.walk(args.to.as_deref(), Purpose::Shares)?;
    let board = walk.board();
    let shares = walk.shares(start(board, args.from.as_deref())?)?;
    if context.json {
        return output::json(&json!({ "shares": texts(shares) }));
    }
    let mut table = Table::new(["cell", "share of rolls", "exactly"])
        .left(0)
        .left(2);
    for (cell, share) in board.ring().cells().zip(&shares) {
        let percent = format!("{:.4}%", Decimal(&(share * ratio(100, 1))));
        table.row([board.label(cell), percent, fraction(share)]);
    }
    output::line(table)
}
