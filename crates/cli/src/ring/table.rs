//! `ring table`: the probability of landing by each turn, from many starts.

use std::io::{self, Write};
use std::path::PathBuf;

use oddsmith::ring::BigRational;
use oddsmith_ask::Probability;
use oddsmith_ask::ring::{self, Rules, TableAnswer};

use super::rules::{PlayFlags, describe, print};
use crate::chart::{Chart, Series};
use crate::context::Context;
use crate::error::Result;
use crate::exact::float;
use crate::files::Output;
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
#[command(mut_arg("to", |arg| arg.help(
    "The cells to land on; distances are counted back from the lowest [default: the finish of a track, or cell 0]"
)))]
pub(super) struct Args {
    /// The last turn to list [default: 5]
    #[arg(long, value_name = "N")]
    turns: Option<usize>,
    /// On a single ring, list starts all the way round, not only half way
    #[arg(long)]
    full: bool,
    /// Count only landings after the start
    #[arg(long)]
    again: bool,
    /// Add the estimate that treats the turns as independent; the default policy is then nearest
    #[arg(long)]
    estimate: bool,
    /// Print exact fractions as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw the probabilities as an SVG chart
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    play: PlayFlags,
}

type Rows = [Vec<BigRational>];

pub(super) fn run(args: Args, context: &Context) -> Result {
    let picture = Output::plot(args.plot.as_deref())?;
    let answer = args.play.answer(context, |rules| ring::Table {
        rules: Rules {
            again: args.again,
            ..rules
        },
        turns: args.turns,
        full: args.full,
        estimate: args.estimate,
    })?;
    let (heading, numbers): (_, Vec<_>) = match &answer.cells {
        Some(cells) => ("cell", cells.iter().map(|cell| cell.0).collect()),
        None => ("distance", (0..answer.rows.len()).collect()),
    };
    if let Some(picture) = &picture {
        plot(heading, &numbers, &answer.rows, picture)?;
    }
    if context.json {
        return output::json(&answer);
    }
    let estimate = args.estimate.then_some(&answer.independent_estimate[..]);
    if args.csv {
        output::message(describe(&answer.assumptions));
        return output::stream(|out| write_csv(out, heading, &numbers, &answer.rows, estimate));
    }
    let table = |rows| percentages(&answer, heading, rows);
    let mut text = format!(
        "The probability of having landed by each turn\n\n{}",
        table(&answer.rows)
    );
    if let Some(rows) = estimate {
        text += &format!(
            "\n\nThe estimate that treats the turns as independent\n\n{}",
            table(rows)
        );
    }
    print(text, &answer.assumptions)
}

fn percentages(answer: &TableAnswer, heading: &str, rows: &Rows) -> Table {
    let turns = (0..rows[0].len()).map(|turn| turn.to_string());
    let mut table = Table::new([heading.to_owned()].into_iter().chain(turns));
    if answer.cells.is_some() {
        table = table.left(0);
    }
    for (index, row) in rows.iter().enumerate() {
        let label = answer
            .cells
            .as_ref()
            .map(|cells| answer.assumptions.board.label(cells[index]));
        table.row(
            [label.unwrap_or_else(|| index.to_string())]
                .into_iter()
                .chain(row.iter().map(Probability::percent)),
        );
    }
    table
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

/// The probability against the distance or the cell, with a line for each of at most ten turns.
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
        title: "The probability of landing on the target",
        x_label,
        y_label: "probability in %",
        series: (1..=last)
            .rev()
            .step_by(last.div_ceil(10).max(1))
            .map(line)
            .collect(),
        ..Chart::default()
    };
    chart.save(picture)
}
