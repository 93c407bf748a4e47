//! `ring race`: each seat's chance of landing first.

use oddsmith::markov::Bounds;
use oddsmith::ring::{self, Journey};
use serde_json::json;

use super::rules::{Purpose, Route};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::exact::{chance_cells, texts};
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// How many players start together and take turns
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// Give proved bounds at most 10^-N apart, which works where fractions are too long
    #[arg(long, value_name = "N")]
    digits: Option<usize>,
    #[command(flatten)]
    route: Route,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let (walk, from) = args.route.walk(Purpose::Odds)?;
    let journey = walk.journey(from)?;
    match args.digits {
        Some(digits) => {
            let bounds = journey.race_bounds(args.players, digits)?;
            let pairs: Vec<_> = bounds.iter().map(Bounds::decimals).collect();
            match context.json {
                true => output::json(&json!({ "bounds": pairs })),
                false => print(["seat", "wins at least", "at most"], pairs),
            }
        }
        None => exactly(&journey, args.players, context),
    }
}

fn exactly(journey: &Journey, players: usize, context: &Context) -> Result {
    let wins = journey.race(players).map_err(|error| match error {
        ring::Error::TooLarge { .. } if players <= ring::limits::MAX_PLAYERS => Error::input(
            format!("{error}; ask for proved bounds instead, as with --digits 12"),
        ),
        other => other.into(),
    })?;
    match context.json {
        true => output::json(&json!({ "wins": texts(wins) })),
        false => print(["seat", "wins", "exactly"], wins.iter().map(chance_cells)),
    }
}

fn print(headings: [&str; 3], rows: impl IntoIterator<Item = [String; 2]>) -> Result {
    let mut table = Table::new(headings).left(2);
    for (seat, cells) in (1..).zip(rows) {
        table.row([seat.to_string()].into_iter().chain(cells));
    }
    output::line(table)
}
