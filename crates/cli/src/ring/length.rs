//! `ring length`: the distribution of the number of turns that a game lasts.

use std::path::PathBuf;

use oddsmith::ring::{BigRational, ratio};
use serde_json::{Value, json};

use super::odds::duration_table;
use super::rules::{Purpose, Route};
use crate::chart::{Chart, Series};
use crate::context::Context;
use crate::error::Result;
use crate::exact::{Text, chance_cells, float, texts};
use crate::files::Output;
use crate::output;
use crate::table::Table;

/// The quantiles that are given, in percent.
const QUANTILES: [i64; 3] = [50, 90, 99];

/// The most turns that are listed by default.
const LISTED_TURNS: usize = 150;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The greatest length to list [default: that by which 99% of games are over, up to 150]
    #[arg(long, value_name = "N")]
    turns: Option<usize>,
    /// Draw the chances as an SVG chart
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    route: Route,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let picture = Output::plot(args.plot.as_deref())?;
    let (walk, from) = args.route.walk(Purpose::Odds)?;
    let journey = walk.journey(from)?;
    let quantiles = QUANTILES
        .iter()
        .map(|&percent| journey.quantile(&ratio(percent, 100)));
    let quantiles = quantiles.collect::<Result<Vec<_>, _>>()?;
    let nearly_all = quantiles[QUANTILES.len() - 1].unwrap_or(LISTED_TURNS);
    let turns = args.turns.unwrap_or(nearly_all.min(LISTED_TURNS));
    let (length, duration) = (journey.length(turns)?, journey.duration()?);
    let chances: Vec<BigRational> = (0..=turns)
        .map(|turn| length.chance_of(&Some(turn)))
        .collect();
    let later = length.chance_of(&None);
    if let Some(picture) = &picture {
        plot(&chances, picture)?;
    }

    let quantiles = QUANTILES.iter().zip(quantiles).map(|(percent, turns)| {
        (
            format!("{percent}%"),
            turns.map_or("inf".to_owned(), |turns| turns.to_string()),
        )
    });
    if context.json {
        return output::json(&json!({
            "chances": texts(chances),
            "later": Text(later),
            "quantiles": Value::from_iter(quantiles),
            "expected_turns": Text(duration.mean),
            "variance": Text(duration.variance),
        }));
    }
    let mut table = Table::new(["turns", "chance", "exactly"]).left(2);
    let names = (0..=turns)
        .map(|turn| turn.to_string())
        .chain(["more".to_owned()]);
    for (name, chance) in names.zip(chances.iter().chain([&later])) {
        table.row([name].into_iter().chain(chance_cells(chance)));
    }
    let mut over = Table::new(["games", "are over by turn"]);
    quantiles.for_each(|(share, turns)| over.row([share, turns]));
    output::line(format_args!(
        "{table}\n\n{over}\n\n{}",
        duration_table(&duration)
    ))
}

fn plot(chances: &[BigRational], picture: &Output) -> Result {
    let point = |(turn, chance): (u32, _)| (turn.into(), 100.0 * float(chance));
    let chart = Chart {
        title: "The length of a game",
        x_label: "turns",
        y_label: "chance in %",
        series: vec![Series {
            name: "ends on this turn".to_owned(),
            points: (0..).zip(chances).map(point).collect(),
            ..Series::default()
        }],
        ..Chart::default()
    };
    chart.save(picture)
}
