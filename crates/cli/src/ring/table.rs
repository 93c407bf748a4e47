//! `ring table`.

use std::io::{self, Write};
use std::path::PathBuf;

use oddsmith::ring::{BigRational, Direction};
use serde::Serialize;

use super::rules::{PolicyName, Rules};
use crate::chart::{Chart, Series};
use crate::context::Context;
use crate::error::Result;
use crate::exact::{Text, float, percent, texts};
use crate::files::Output;
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The last turn to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    turns: usize,
    /// The cells to land on; distances are counted back from the lowest [default: cell 0]
    #[arg(long, value_name = "CELLS")]
    to: Option<String>,
    /// List starts all the way round, not only half way
    #[arg(long)]
    full: bool,
    /// Add the estimate that takes the turns as independent
    #[arg(long)]
    estimate: bool,
    /// Print exact fractions as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw the chances as an SVG chart
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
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
    let walk = args.rules.walk(args.to.as_deref(), PolicyName::Nearest)?;
    let picture = Output::plot(args.plot.as_deref())?;
    let mut starts = walk.starts_by_distance();
    if args.full {
        let (ring, target) = (walk.board().ring(), starts[0]);
        let further = starts.len() as i64..ring.size() as i64;
        starts.extend(
            further.map(|distance| ring.advance(target, Direction::Anticlockwise, distance)),
        );
    }
    let estimate = args
        .estimate
        .then(|| walk.estimate_table(&starts, args.turns));
    let estimate = estimate.transpose()?;
    let rows = walk.table(&starts, args.turns)?;
    if let Some(picture) = &picture {
        plot(&rows, picture)?;
    }
    if context.json {
        let strings = |rows: Rows| rows.into_iter().map(texts).collect();
        return output::json(&Report {
            rows: strings(rows),
            independent_estimate: estimate.map(strings),
        });
    }
    if args.csv {
        return output::stream(|out| write_csv(out, &rows, estimate.as_ref()));
    }
    print("The chance of having landed by each turn", &rows)?;
    estimate.map_or(Ok(()), |rows| {
        print("\nThe estimate that takes the turns as independent", &rows)
    })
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

fn write_csv(out: &mut dyn Write, rows: &Rows, estimate: Option<&Rows>) -> io::Result<()> {
    write!(out, "distance")?;
    for kind in ["turn"].into_iter().chain(estimate.map(|_| "estimate")) {
        (0..rows[0].len()).try_for_each(|turn| write!(out, ",{kind}_{turn}"))?;
    }
    for (distance, row) in rows.iter().enumerate() {
        write!(out, "\n{distance}")?;
        let mut chances = row
            .iter()
            .chain(estimate.into_iter().flat_map(|rows| &rows[distance]));
        chances.try_for_each(|chance| write!(out, ",{chance}"))?;
    }
    writeln!(out)
}

/// The chance against the distance, with a line for each of at most ten turns.
fn plot(rows: &Rows, picture: &Output) -> Result {
    let last = rows[0].len() - 1;
    let line = |turn: usize| Series {
        name: format!("by turn {turn}"),
        points: (0..)
            .zip(rows)
            .skip(1)
            .map(|(x, row)| (x.into(), 100.0 * float(&row[turn])))
            .collect(),
        ..Series::default()
    };
    let chart = Chart {
        title: "The chance of landing on the target",
        x_label: "distance",
        y_label: "chance in %",
        series: (1..=last)
            .rev()
            .step_by(last.div_ceil(10).max(1))
            .map(line)
            .collect(),
        ..Chart::default()
    };
    chart.save(picture)
}
