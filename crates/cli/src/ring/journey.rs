//! `ring length` and `ring race`: how long a game lasts, and who wins it.

use std::path::PathBuf;

use oddsmith::exact::Bounds;
use oddsmith::ring::{BigRational, PolicyName};
use oddsmith_ask::ring::{Assumptions, Length, Race, Wins};

use super::odds::duration_table;
use super::rules::{Route, print};
use crate::chart::{Chart, Series};
use crate::context::Context;
use crate::error::Result;
use crate::exact::{chance_cells, float};
use crate::files::Output;
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct LengthArgs {
    /// The greatest length to list [default: enough for 99% of games, up to 150]
    #[arg(long, value_name = "N")]
    turns: Option<usize>,
    /// Draw the distribution as an SVG chart
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    route: Route,
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("from", |arg| arg.value_name("CELLS").help(
    "The cell where all players start, or one for each, separated by commas [default: cell 0]"
)))]
pub(super) struct RaceArgs {
    /// How many players take turns [default: one for each start, and at least 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Give proved bounds at most 10^-N apart, which works where fractions are too long
    #[arg(long, value_name = "N")]
    digits: Option<usize>,
    #[command(flatten)]
    route: Route,
}

pub(super) fn length(LengthArgs { turns, plot, route }: LengthArgs, context: &Context) -> Result {
    let picture = Output::plot(plot.as_deref())?;
    let length = route.answer(context, |rules| Length { rules, turns })?;
    if let Some(picture) = &picture {
        draw(&length.chances, picture)?;
    }
    if context.json {
        return output::json(&length);
    }
    let mut table = Table::new(["turns", "probability", "exactly"]).left(2);
    let rows = length
        .chances
        .iter()
        .enumerate()
        .map(|(turn, chance)| (turn.to_string(), chance));
    for (name, chance) in rows.chain([("more".to_owned(), &length.later)]) {
        table.row([name].into_iter().chain(chance_cells(chance)));
    }
    let mut over = Table::new(["games", "are over by turn"]);
    for (percent, turns) in &length.quantiles {
        over.row([
            format!("{percent}%"),
            turns.map_or("inf".to_owned(), |turns| turns.to_string()),
        ]);
    }
    let duration = duration_table(&length.expected_turns, &length.variance);
    let goal = goal(
        &length.assumptions,
        "\n\nBest play here minimises the expected number of turns.",
    );
    print(
        format_args!("{table}\n\n{over}\n\n{duration}{goal}"),
        &length.assumptions,
    )
}

/// Best play depends on its goal, so these answers state it.
fn goal(assumptions: &Assumptions, text: &'static str) -> &'static str {
    if assumptions.policy == PolicyName::Optimal {
        text
    } else {
        ""
    }
}

fn draw(chances: &[BigRational], picture: &Output) -> Result {
    let point = |(turn, chance): (u32, _)| (turn.into(), 100.0 * float(chance));
    let chart = Chart {
        title: "The length of a game",
        x_label: "turns",
        y_label: "probability in %",
        series: vec![Series {
            name: "ends on this turn".to_owned(),
            points: (0..).zip(chances).map(point).collect(),
            ..Series::default()
        }],
        ..Chart::default()
    };
    chart.save(picture)
}

pub(super) fn race(
    RaceArgs {
        players,
        digits,
        route,
    }: RaceArgs,
    context: &Context,
) -> Result {
    let race = route.answer(context, |rules| Race {
        rules,
        players,
        digits,
    })?;
    if context.json {
        return output::json(&race);
    }
    let (headings, rows): (_, Vec<_>) = match &race.wins {
        Wins::Exact(wins) => (
            ["seat", "wins", "exactly"],
            wins.iter().map(chance_cells).collect(),
        ),
        Wins::Bounded(wins) => (
            ["seat", "wins at least", "at most"],
            wins.iter().map(Bounds::decimals).collect(),
        ),
    };
    let mut table = Table::new(headings).left(2);
    for (seat, cells) in (1..).zip(rows) {
        table.row([seat.to_string()].into_iter().chain(cells));
    }
    let goal = goal(
        &race.assumptions,
        "\n\nEach player minimises their own expected number of turns, whatever the others do.",
    );
    print(format_args!("{table}{goal}"), &race.assumptions)
}
