//! `ring matrix`.

use super::rules::Rules;
use crate::context::Context;
use crate::error::Result;
use crate::exact::texts;
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The cell that the player heads for
    #[arg(long, value_name = "CELL")]
    to: usize,
    #[command(flatten)]
    rules: Rules,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let chain = args.rules.walk(args.to)?.chain()?;
    let rows = chain.to_matrix()?;
    if context.json {
        let rows: Vec<_> = rows.into_iter().map(texts).collect();
        return output::json(&serde_json::json!({ "rows": rows }));
    }
    let names = || chain.states().map(ToString::to_string);
    let mut table = Table::new([String::new()].into_iter().chain(names()));
    for (name, row) in names().zip(rows) {
        table.row(
            [name]
                .into_iter()
                .chain(row.iter().map(ToString::to_string)),
        );
    }
    output::line(table)
}
