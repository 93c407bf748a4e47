//! `ring odds`: the chance of landing by each turn, and how long it takes.

use oddsmith::ring::{BigRational, Expectation, TurnCount};
use serde::Serialize;

use super::rules::{Purpose, Route};
use crate::context::Context;
use crate::error::Result;
use crate::exact::{Text, chance_cells, expectation_cells, texts};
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
    route: Route,
}

#[derive(Serialize)]
struct Report {
    within: Vec<Text<BigRational>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    independent_estimate: Option<Vec<Text<BigRational>>>,
    expected_turns: Text<Expectation>,
    variance: Text<Expectation>,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let (walk, from) = args.route.walk(Purpose::Odds)?;
    let estimate = args
        .estimate
        .then(|| walk.independent_estimate(from, args.turns));
    let estimate = estimate.transpose()?;
    // The mean has the tighter limit on cells, so its refusal comes before any long work.
    let duration = walk.duration(from)?;
    let within = walk.within(from, args.turns)?;
    if !context.json {
        return print(&within, estimate.as_deref(), &duration);
    }
    output::json(&Report {
        within: texts(within),
        independent_estimate: estimate.map(texts),
        expected_turns: Text(duration.mean),
        variance: Text(duration.variance),
    })
}

fn print(within: &[BigRational], estimate: Option<&[BigRational]>, duration: &TurnCount) -> Result {
    let headings = ["by turn", "chance", "exactly", "estimate", "exactly"];
    let columns = if estimate.is_some() { 5 } else { 3 };
    let mut chances = Table::new(&headings[..columns]).left(2).left(4);
    for (turn, chance) in within.iter().enumerate() {
        let values = [Some(chance), estimate.map(|estimate| &estimate[turn])];
        let cells = values.into_iter().flatten().flat_map(chance_cells);
        chances.row([turn.to_string()].into_iter().chain(cells));
    }
    output::line(format_args!("{chances}\n\n{}", duration_table(duration)))
}

pub(super) fn duration_table(duration: &TurnCount) -> Table {
    let mut turns = Table::new(["turns to land", "about", "exactly"]).left(2);
    for (name, value) in [("mean", &duration.mean), ("variance", &duration.variance)] {
        turns.row(
            [name.to_owned()]
                .into_iter()
                .chain(expectation_cells(value)),
        );
    }
    turns
}
