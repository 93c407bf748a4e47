//! `ring table`: the chance of landing by each turn, from many starts.

use std::io::{self, Write};
use std::path::PathBuf;

use oddsmith::ring::BigRational;
use serde::Serialize;

use super::rules::{Purpose, Rules};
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
    /// The cells to land on; distances are counted back from the lowest [default: the finish of a track, or cell 0]
    #[arg(long, value_name = "CELLS")]
    to: Option<String>,
    /// On a single ring, list starts all the way round, not only half way
    #[arg(long)]
    full: bool,
    /// Count only landings after the start
    #[arg(long)]
    again: bool,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<usize>>,
    rows: Vec<Vec<Text<BigRational>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    independent_estimate: Option<Vec<Vec<Text<BigRational>>>>,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let picture = Output::plot(args.plot.as_deref())?;
    let walk = args.rules.walk(args.to.as_deref(), Purpose::Table)?;
    let walk = if args.again { walk.again() } else { walk };
    let starts = match args.full {
        true => walk.all_starts_by_distance(),
        false => walk.starts_by_distance(),
    };
    // On a single ring, row 0, 1, ... is that far from the target. Any other board names its rows.
    let board = walk.board();
    let cells =
        (!board.is_single_ring()).then(|| starts.iter().map(|cell| cell.0).collect::<Vec<_>>());
    let (heading, numbers) = match &cells {
        Some(cells) => ("cell", cells.clone()),
        None => ("distance", (0..starts.len()).collect()),
    };
    let estimate = args
        .estimate
        .then(|| walk.estimate_table(&starts, args.turns));
    let estimate = estimate.transpose()?;
    let rows = walk.table(&starts, args.turns)?;
    if let Some(picture) = &picture {
        plot(heading, &numbers, &rows, picture)?;
    }
    if context.json {
        let strings = |rows: Rows| rows.into_iter().map(texts).collect();
        return output::json(&Report {
            cells,
            rows: strings(rows),
            independent_estimate: estimate.map(strings),
        });
    }
    if args.csv {
        return output::stream(|out| write_csv(out, heading, &numbers, &rows, estimate.as_ref()));
    }
    let names = starts
        .iter()
        .zip(&numbers)
        .map(|(&cell, distance)| match cells {
            Some(_) => board.label(cell),
            None => distance.to_string(),
        });
    let print = |title: &str, rows: &Rows| {
        let turns = (0..=args.turns).map(|turn| turn.to_string());
        let mut table = Table::new([heading.to_owned()].into_iter().chain(turns));
        if cells.is_some() {
            table = table.left(0);
        }
        for (name, row) in names.clone().zip(rows) {
            table.row([name].into_iter().chain(row.iter().map(percent)));
        }
        output::line(format_args!("{title}\n\n{table}"))
    };
    print("The chance of having landed by each turn", &rows)?;
    estimate.map_or(Ok(()), |rows| {
        print("\nThe estimate that takes the turns as independent", &rows)
    })
}

fn write_csv(
    out: &mut dyn Write,
    heading: &str,
    numbers: &[usize],
    rows: &Rows,
    estimate: Option<&Rows>,
) -> io::Result<()> {
    write!(out, "{heading}")?;
    for kind in ["turn"].into_iter().chain(estimate.map(|_| "estimate")) {
        (0..rows[0].len()).try_for_each(|turn| write!(out, ",{kind}_{turn}"))?;
    }
    for (index, row) in rows.iter().enumerate() {
        write!(out, "\n{}", numbers[index])?;
        let mut chances = row
            .iter()
            .chain(estimate.into_iter().flat_map(|rows| &rows[index]));
        chances.try_for_each(|chance| write!(out, ",{chance}"))?;
    }
    writeln!(out)
}

/// The chance against the distance or the cell, with a line for each of at most ten turns.
fn plot(x_label: &str, numbers: &[usize], rows: &Rows, picture: &Output) -> Result {
    let last = rows[0].len() - 1;
    // The first row is the target itself.
    let mut starts: Vec<_> = numbers.iter().zip(rows).skip(1).collect();
    starts.sort_by_key(|&(number, _)| number);
    let line = |turn: usize| Series {
        name: format!("by turn {turn}"),
        points: starts
            .iter()
            .map(|&(&x, row)| (x as f64, 100.0 * float(&row[turn])))
            .collect(),
        ..Series::default()
    };
    let chart = Chart {
        title: "The chance of landing on the target",
        x_label,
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
