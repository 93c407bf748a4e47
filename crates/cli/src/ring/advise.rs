//! `ring advise`: the value of each choice that the player has.

use std::num::NonZeroUsize;

use oddsmith::ring::Choice;
use oddsmith_ask::ring::{Advise, Cells, Value};

use super::rules::{Route, print};
use crate::context::Context;
use crate::error::Result;
use crate::exact::{chance_cells, expectation_cells};
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
#[command(mut_arg("from", |arg| arg.required(true).help("The cell that you are on")))]
pub(super) struct Args {
    /// What you rolled: the total, or each die's face, such as 3,4. A move without dice needs none
    #[arg(
        long,
        value_name = "K",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    roll: Vec<i64>,
    /// You have not rolled yet, and hold an offer that includes this cell
    #[arg(long, value_name = "CELL")]
    offer: Option<String>,
    /// You have failed a trial, still need N passes, and may turn back
    #[arg(long, value_name = "N")]
    trial: Option<u32>,
    /// The total that your trial is against, if it was rolled once, such as the Werewolf's strength
    #[arg(long, value_name = "TOTAL", allow_hyphen_values = true)]
    against: Option<i64>,
    /// Your cell holds you until a roll is high enough
    #[arg(long)]
    held: bool,
    /// The doubles in a row that you rolled earlier in this turn
    #[arg(long, value_name = "N", default_value_t = 0)]
    doubles: u32,
    /// Play to land within N turns, this one included [default: play for the fewest turns on average]
    #[arg(long, value_name = "N")]
    turns: Option<NonZeroUsize>,
    #[command(flatten)]
    route: Route,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let advice = args.route.answer(context, |rules| Advise {
        rules,
        roll: args.roll,
        offer: args.offer.map(Cells::Text),
        trial: args.trial,
        against: args.against,
        held: args.held,
        doubles: args.doubles,
        turns: args.turns,
    })?;
    if context.json {
        return output::json(&advice);
    }
    let assumptions = &advice.assumptions;
    let describe = |choice: Choice| choice.describe(&assumptions.board, assumptions.from[0]);
    let heading = args.turns.map_or("expected turns".to_owned(), |turns| {
        format!("probability by turn {turns}")
    });
    let mut table = Table::new(["choice", &heading, "exactly"]).left(0).left(2);
    for entry in &advice.choices {
        let cells = match &entry.value {
            Value::Within(chance) => chance_cells(chance),
            Value::ExpectedTurns(turns) => expectation_cells(turns),
        };
        table.row([describe(entry.choice)].into_iter().chain(cells));
    }
    let best = describe(advice.choices[0].choice);
    print(format_args!("Best: {best}\n\n{table}"), assumptions)
}
