//! `oddsmith report`: the players in arena logs side by side, with a test of their differences.

use std::path::PathBuf;

use oddsmith::arena::{Comparison, Difference, Report};
use oddsmith_ask::arena::{ReportAnswer, Row};

use crate::chart::{Chart, Series};
use crate::context::Context;
use crate::error::Result;
use crate::statistics::{comparison, grouped, stopped_note};
use crate::table::Table;
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files written by `arena --log`; - is standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    /// Plot strength against time per move
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    /// Report on a run even if some of its games are missing
    #[arg(long)]
    partial: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let mut report = Report::new();
    for path in &args.logs {
        let read = report.read(files::open_text(path)?);
        read.map_err(|error| oddsmith_ask::Error::from(error).at(files::name(path)))?;
    }
    let plot = files::Output::plot(args.plot.as_deref())?;
    let answer = ReportAnswer::new(&report, args.partial)?;
    let rows = &answer.players;
    if let Some(plot) = &plot {
        chart(rows).save(plot)?;
    }
    if context.json {
        return output::json(&answer);
    }
    let players = rows
        .iter()
        .map(|row| (&*row.label, &row.statistics.summary));
    output::line(comparison(players))?;
    for row in rows {
        let stopped = stopped_note(&row.statistics.summary);
        let stopped = stopped.map(|note| format!("{}: {note}", row.label));
        for note in row.gap.iter().chain(&stopped) {
            output::line(format_args!("\n{note}"))?;
        }
    }
    (answer.verdicts.iter()).try_for_each(|comparison| output::line(verdict(comparison, rows)))
}

fn verdict(comparison: &Comparison, rows: &[Row]) -> String {
    let mut table = Table::new(["", "difference", "95% interval", "verdict"]).left(3);
    let mut row = |measure: String, difference: Difference, text: fn(f64) -> String| {
        let (estimate, interval) = (difference.estimate, difference.interval);
        let verdict = match (difference.is_significant(), estimate > 0.0) {
            (true, true) => "significantly better",
            (true, false) => "significantly worse",
            (false, _) => "not significant",
        };
        let range = format!("{} to {}", text(interval.low), text(interval.high));
        table.row([measure, text(estimate), range, verdict.into()]);
    };
    if let Some(score) = comparison.score {
        row("mean score".into(), score, |points| {
            let sign = if points < 0.0 { '-' } else { '+' };
            format!("{sign}{}", grouped(points.abs().round() as u64))
        });
    }
    let reach = format!("reach {}", comparison.tile);
    row(reach, comparison.reached, |share| {
        format!("{:+.1}%", 100.0 * share)
    });
    let (player, baseline) = (&rows[comparison.run], &rows[comparison.baseline]);
    format!("\n{}, against {}:\n{table}", player.label, baseline.label)
}

/// Strength is the mean score. If games were stopped, their scores do not compare, and it is the share
/// that reached the smallest tile at which any stopped.
fn chart(rows: &[Row]) -> Chart<'static> {
    let stopped_at = rows
        .iter()
        .filter_map(|row| row.statistics.summary.stopped_at())
        .min();
    let series = |row: &Row| {
        let summary = &row.statistics.summary;
        let time = summary.mean_wait().as_secs_f64() * 1e3;
        let (strength, interval, scale) = match stopped_at {
            Some(tile) => (
                summary.reached(tile),
                Some(summary.reached_interval(tile)),
                100.0,
            ),
            None => (summary.mean_score(), summary.score_interval(), 1.0),
        };
        let bar = interval.map(|ends| (time, scale * ends.low, scale * ends.high));
        (summary.moves() > 0).then(|| Series {
            name: row.label.clone(),
            points: vec![(time, scale * strength)],
            intervals: Vec::from_iter(bar),
        })
    };
    Chart {
        title: "Strength against time, with 95% intervals",
        x_label: "ms a move",
        y_label: match stopped_at {
            Some(_) => "% of games that reach the tile at which games first stop",
            None => "mean score",
        },
        log_x: true,
        series: rows.iter().filter_map(series).collect(),
    }
}
