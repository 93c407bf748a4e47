//! `ring table`.

use oddsmith::ring::BigRational;
use serde::Serialize;

use super::rules::Rules;
use crate::context::Context;
use crate::error::Result;
use crate::exact::{Text, percent, texts};
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The last turn to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    turns: usize,
    /// Add the estimate that takes the turns as independent
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    rules: Rules,
}

type Rows = Vec<Vec<BigRational>>;

#[derive(Serialize)]
struct Report {
    rows: Vec<Vec<Text<BigRational>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    independent_estimate: Option<Vec<Vec<Text<BigRational>>>>,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let walk = args.rules.walk(0)?;
    let starts = walk.starts_by_distance();
    let estimate = args
        .estimate
        .then(|| walk.estimate_table(&starts, args.turns));
    let estimate = estimate.transpose()?;
    let rows = walk.table(&starts, args.turns)?;
    if context.json {
        let strings = |rows: Rows| rows.into_iter().map(texts).collect();
        return output::json(&Report {
            rows: strings(rows),
            independent_estimate: estimate.map(strings),
        });
    }
    print("The chance of having landed by each turn", &rows)?;
    match estimate {
        Some(rows) => print("\nThe estimate that takes the turns as independent", &rows),
        None => Ok(()),
    }
}

fn print(title: &str, rows: &Rows) -> Result {
    let turns = (0..rows[0].len()).map(|turn| turn.to_string());
    let mut table = Table::new(["distance".to_owned()].into_iter().chain(turns));
    for (distance, row) in rows.iter().enumerate() {
        table.row(
            [distance.to_string()]
                .into_iter()
                .chain(row.iter().map(percent)),
        );
    }
    output::line(format_args!("{title}\n\n{table}"))
}
