//! `ring odds`: the probability of landing by each turn, and how long it takes.

use oddsmith::ring::Expectation;
use oddsmith_ask::ring::Odds;

use super::rules::{Route, print};
use crate::context::Context;
use crate::error::Result;
use crate::exact::{chance_cells, expectation_cells};
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The last turn to list [default: 5]
    #[arg(long, value_name = "N")]
    turns: Option<usize>,
    /// Add the estimate that treats the turns as independent; the default policy is then nearest
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    route: Route,
}

pub(super) fn run(
    Args {
        turns,
        estimate,
        route,
    }: Args,
    context: &Context,
) -> Result {
    let odds = route.answer(context, |rules| Odds {
        rules,
        turns,
        estimate,
    })?;
    if context.json {
        return output::json(&odds);
    }
    let headings = ["by turn", "probability", "exactly", "estimate", "exactly"];
    let columns = if estimate { 5 } else { 3 };
    let mut chances = Table::new(&headings[..columns]).left(2).left(4);
    for (turn, chance) in odds.within.iter().enumerate() {
        let values = [chance]
            .into_iter()
            .chain(odds.independent_estimate.get(turn));
        chances.row(
            [turn.to_string()]
                .into_iter()
                .chain(values.flat_map(chance_cells)),
        );
    }
    let duration = duration_table(&odds.expected_turns, &odds.variance);
    print(format_args!("{chances}\n\n{duration}"), &odds.assumptions)
}

pub(super) fn duration_table(mean: &Expectation, variance: &Expectation) -> Table {
    let mut turns = Table::new(["turns to land", "about", "exactly"]).left(2);
    for (name, value) in [("mean", mean), ("variance", variance)] {
        turns.row(
            [name.to_owned()]
                .into_iter()
                .chain(expectation_cells(value)),
        );
    }
    turns
}
