//! `oddsmith report`: the players in arena logs side by side, with a verdict on their differences.

use std::path::PathBuf;

use oddsmith::arena::{Comparison, Difference, Report, Run};
use oddsmith::engine::Rules;
use serde::Serialize;
use serde_json::{Value, json};

use crate::arena::{Measured, in_file};
use crate::chart::{Chart, Series};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::statistics::{COMPARISON, comparison, grouped, milliseconds};
use crate::table::Table;
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files written by `arena --log`; - is standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    /// Draw strength against time a move
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    /// Report on a run even though some of its games are missing
    #[arg(long)]
    partial: bool,
}

#[derive(Debug, Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    measured: Measured<'a>,
    missing_games: u64,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let mut report = Report::new();
    for path in &args.logs {
        report
            .read(files::open_text(path)?)
            .map_err(|error| in_file(error, path))?;
    }
    let plot = files::Output::plot(args.plot.as_deref())?;
    let runs = report.runs();
    let names = names(runs);
    for (run, name) in runs
        .iter()
        .zip(&names)
        .filter(|(run, _)| run.missing_games() > 0)
    {
        let gap = format!("{name}: {}", describe_gap(run));
        if !args.partial {
            return Err(Error::input(format!(
                "{gap}; finish the run, or pass --partial"
            )));
        }
        output::message(format_args!("warning: {gap}"));
    }
    if let Some(plot) = &plot {
        chart(runs, &names).save(plot)?;
    }
    let comparisons = report.comparisons();
    if context.json {
        let row = |run| Row {
            measured: Measured::new(Run::player(run), run.arena(), run.summary()),
            missing_games: run.missing_games(),
        };
        return output::json(&json!({
            "players": Vec::from_iter(runs.iter().map(row)),
            "verdicts": Value::from_iter(comparisons.iter().map(verdict_json)),
        }));
    }
    let mut table = Table::new(["player"].into_iter().chain(COMPARISON));
    for (run, name) in runs.iter().zip(&names) {
        table.row([name.clone()].into_iter().chain(comparison(run.summary())));
    }
    output::line(table)?;
    (comparisons.iter()).try_for_each(|comparison| output::line(verdict(comparison, &names)))
}

fn verdict_json(comparison: &Comparison) -> Value {
    let fields = |difference: Difference| {
        json!({
            "difference": difference.estimate,
            "ci95": [difference.interval.low, difference.interval.high],
            "significant": difference.is_significant(),
        })
    };
    json!({
        "player": comparison.run,
        "baseline": comparison.baseline,
        "mean_score": comparison.score.map(fields),
        "tile": comparison.tile.value(),
        "reached": fields(comparison.reached),
    })
}

fn verdict(comparison: &Comparison, names: &[String]) -> String {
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
    row(
        format!("reach {}", comparison.tile),
        comparison.reached,
        |share| format!("{:+.1}%", 100.0 * share),
    );
    let (player, baseline) = (&names[comparison.run], &names[comparison.baseline]);
    format!("\n{player}, against {baseline}:\n{table}")
}

/// Each player's name, with whatever makes its games unlike the others'.
fn names(runs: &[Run]) -> Vec<String> {
    let seeds_differ = runs
        .iter()
        .any(|run| run.arena().seed() != runs[0].arena().seed());
    let name = |run: &Run| {
        let (arena, rules) = (run.arena(), run.arena().rules());
        let mut parts = vec![run.player().replace(char::is_control, " ")];
        parts.extend(
            (rules != Rules::STANDARD)
                .then(|| format!("{} with {} fours", rules.size(), rules.four())),
        );
        parts.extend(arena.stop_at().map(|tile| format!("to {tile}")));
        parts.extend(seeds_differ.then(|| format!("seed {}", arena.seed())));
        parts.join(", ")
    };
    runs.iter().map(name).collect()
}

fn describe_gap(run: &Run) -> String {
    const MOST_NAMED: usize = 10;
    let mut text = format!(
        "{} of {} games are missing",
        run.missing_games(),
        run.arena().games()
    );
    let shards = run.missing_shards();
    if shards.iter().any(|shard| shard.count() > 1) {
        let named: Vec<_> = shards
            .iter()
            .take(MOST_NAMED)
            .map(|shard| format!("shard {shard}"))
            .collect();
        text += &format!(", from {}", named.join(", "));
        if shards.len() > MOST_NAMED {
            text += &format!(" and {} more", shards.len() - MOST_NAMED);
        }
    }
    text
}

/// Strength is the mean score, unless every run stopped at the same tile, which caps the score.
fn chart(runs: &[Run], names: &[String]) -> Chart<'static> {
    let stop_at = runs.first().and_then(|run| run.arena().stop_at());
    let stop_at = stop_at.filter(|_| runs.iter().all(|run| run.arena().stop_at() == stop_at));
    let series = |(run, name): (&Run, &String)| {
        let summary = run.summary();
        let wait = milliseconds(summary.mean_wait());
        let (strength, interval, scale) = match stop_at {
            Some(tile) => (
                summary.reached(tile),
                Some(summary.reached_interval(tile)),
                100.0,
            ),
            None => (summary.mean_score(), summary.score_interval(), 1.0),
        };
        Series {
            name: name.clone(),
            points: vec![(wait, scale * strength)],
            intervals: Vec::from_iter(
                interval.map(|ends| (wait, scale * ends.low, scale * ends.high)),
            ),
        }
    };
    Chart {
        title: "Strength against time, with 95% intervals",
        x_label: "ms a move",
        y_label: if stop_at.is_some() {
            "% of games that reach the tile"
        } else {
            "mean score"
        },
        log_x: true,
        series: runs
            .iter()
            .zip(names)
            .filter(|(run, _)| run.summary().moves() > 0)
            .map(series)
            .collect(),
    }
}
