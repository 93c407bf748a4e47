//! `ring advise`: the value of each use of a roll, or of an offer.

use std::fmt::Display;
use std::num::NonZeroUsize;

use oddsmith::ring::{Advice, Board, Cell, Choice, Moment, Walk};
use serde_json::{Value, json};

use super::rules::{Purpose, Route};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::exact::{Text, chance_cells, expectation_cells};
use crate::output;
use crate::table::Table;

#[derive(Debug, clap::Args)]
#[command(mut_arg("from", |arg| arg.required(true).help("The cell that you are on")))]
pub(super) struct Args {
    #[command(flatten)]
    moment: MomentFlags,
    /// Play for the best chance within N turns, this one included [default: for the fewest turns on average]
    #[arg(long, value_name = "N")]
    turns: Option<NonZeroUsize>,
    #[command(flatten)]
    route: Route,
}

#[derive(Debug, clap::Args)]
struct MomentFlags {
    /// What you rolled: the total, or each die's face, such as 3,4. A move without dice needs none
    #[arg(
        long,
        value_name = "K",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    roll: Vec<i64>,
    /// You have not rolled yet, and hold an offer that includes this cell
    #[arg(long, value_name = "CELL", conflicts_with_all = ["roll", "held"])]
    offer: Option<String>,
    /// Your cell holds you until a roll is high enough
    #[arg(long)]
    held: bool,
    /// The doubles in a row that you rolled before this, in this turn
    #[arg(long, value_name = "N", default_value_t = 0)]
    doubles: u32,
}

impl MomentFlags {
    fn read(self, walk: &Walk, from: Cell) -> Result<Moment> {
        let board = walk.board();
        let moment = match self.offer {
            Some(name) => Moment::offered_to(board, from, board.cell(&name)?)?,
            None if self.roll.is_empty() && walk.dice_at(from).count() > 0 => {
                return Err(Error::input(
                    "give what you rolled with --roll, or an offer with --offer",
                ));
            }
            None => Moment::rolled(from, &self.roll),
        };
        let moment = if self.held {
            moment.while_held()
        } else {
            moment
        };
        Ok(moment.after_doubles(self.doubles))
    }
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let (walk, from) = args.route.walk(Purpose::Advice)?;
    let (board, moment) = (walk.board(), args.moment.read(&walk, from)?);
    match args.turns {
        Some(turns) => {
            let advice = walk.advise_within_at(&moment, turns.get())?;
            match context.json {
                true => print_json(board, from, &advice, "within"),
                false => print(
                    board,
                    from,
                    &advice,
                    &format!("chance by turn {turns}"),
                    chance_cells,
                ),
            }
        }
        None => {
            let advice = walk.advise_at(&moment)?;
            match context.json {
                true => print_json(board, from, &advice, "expected_turns"),
                false => print(board, from, &advice, "mean turns", expectation_cells),
            }
        }
    }
}

fn print_json<V: Display>(board: &Board, from: Cell, advice: &Advice<V>, measure: &str) -> Result {
    let entry = |&(choice, ref value): &(Choice, V)| {
        let mut entry = json!({ "action": choice.action(), "value": Text(value) });
        let mut landing = None;
        match choice {
            Choice::Move(step) => {
                (entry["steps"], landing) = (step.steps.into(), Some(step.landing));
                if step.link().is_some() {
                    entry["route"] = choice.describe(board, from).into();
                    entry["tests"] = step.tests().map(|link| test_json(board, link)).collect();
                }
            }
            Choice::Reroll { die, face } => {
                (entry["die"], entry["face"]) = (die.into(), face.into())
            }
            Choice::Accept(cell) => landing = Some(cell),
            _ => {}
        }
        if let Some(cell) = landing {
            (entry["landing"], entry["name"]) = (cell.0.into(), board.name(cell).into());
        }
        entry
    };
    let choices: Vec<Value> = advice.choices().iter().map(entry).collect();
    output::json(&json!({ "best": advice.best().action(), "measure": measure, "choices": choices }))
}

fn test_json(board: &Board, index: usize) -> Value {
    let (link, chance) = (&board.links()[index], &board.link_chances()[index]);
    json!({ "from": link.from().0, "to": link.to().0, "chance": Text(chance) })
}

fn print<V>(
    board: &Board,
    from: Cell,
    advice: &Advice<V>,
    heading: &str,
    cells: fn(&V) -> [String; 2],
) -> Result {
    let mut table = Table::new(["choice", heading, "exactly"]).left(0).left(2);
    for (choice, value) in advice.choices() {
        table.row(
            [choice.describe(board, from)]
                .into_iter()
                .chain(cells(value)),
        );
    }
    let best = advice.best().describe(board, from);
    output::line(format_args!("Best: {best}\n\n{table}"))
}
