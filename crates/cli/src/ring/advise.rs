//! `ring advise`.

use std::fmt::Display;
use std::num::NonZeroUsize;

use oddsmith::ring::{Advice, Board, Choice};
use serde_json::{Value, json};

use super::rules::{PolicyName, Rules, describe};
use crate::context::Context;
use crate::error::Result;
use crate::exact::{chance_cells, expectation_cells};
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The cell that you are on
    #[arg(long, value_name = "CELL")]
    from: String,
    /// The cells to land on, separated by commas
    #[arg(long, value_name = "CELLS")]
    to: String,
    /// What you rolled: the total, or each die's face, such as 3,4
    #[arg(
        long,
        value_name = "K",
        required = true,
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    roll: Vec<i64>,
    /// Play for the best chance within N turns, this one included [default: for the fewest turns on average]
    #[arg(long, value_name = "N")]
    turns: Option<NonZeroUsize>,
    #[command(flatten)]
    rules: Rules,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let walk = args.rules.walk(Some(&args.to), PolicyName::Optimal)?;
    let (board, from) = (walk.board(), walk.board().cell(&args.from)?);
    match args.turns {
        Some(turns) => {
            let advice = walk.advise_within(from, &args.roll, turns.get())?;
            match context.json {
                true => print_json(board, &advice, "within"),
                false => print(
                    board,
                    &advice,
                    &format!("chance by turn {turns}"),
                    chance_cells,
                ),
            }
        }
        None => {
            let advice = walk.advise(from, &args.roll)?;
            match context.json {
                true => print_json(board, &advice, "expected_turns"),
                false => print(board, &advice, "mean turns", expectation_cells),
            }
        }
    }
}

fn action(choice: Choice) -> String {
    match choice {
        Choice::Move(step) => step.direction.to_string(),
        _ => "reroll".to_owned(),
    }
}

fn print_json<V: Display>(board: &Board, advice: &Advice<V>, measure: &str) -> Result {
    let entry = |&(choice, ref value): &(Choice, V)| {
        let mut entry = json!({ "action": action(choice), "value": value.to_string() });
        if let Choice::Move(step) = choice {
            entry["steps"] = step.steps.into();
            entry["landing"] = step.landing.0.into();
            entry["name"] = board.name(step.landing).into();
        } else if let Choice::Reroll { die, face } = choice {
            entry["die"] = die.into();
            entry["face"] = face.into();
        }
        entry
    };
    let choices: Vec<Value> = advice.choices().iter().map(entry).collect();
    output::json(&json!({ "best": action(advice.best()), "measure": measure, "choices": choices }))
}

fn print<V>(
    board: &Board,
    advice: &Advice<V>,
    heading: &str,
    cells: fn(&V) -> [String; 2],
) -> Result {
    let sentence = |choice| match choice {
        Choice::Move(step) => format!(
            "go {} {} to {}",
            step.steps,
            step.direction,
            describe(board, step.landing)
        ),
        Choice::Reroll { die, face } => format!("re-roll die {}, the {face}", die + 1),
        _ => action(choice),
    };
    let mut table = Table::new(["choice", heading, "exactly"]).left(2);
    for (choice, value) in advice.choices() {
        table.row([sentence(*choice)].into_iter().chain(cells(value)));
    }
    output::line(format_args!("Best: {}\n\n{table}", sentence(advice.best())))
}
