//! `chain length` and `chain quantile`: the distribution of the number of steps to a target.

use oddsmith::markov::format::{Dynamics, Model};
use oddsmith::markov::{BigRational, Chain, Distribution, parse_number, ratio};
use serde_json::json;

use super::input::{GoalName, Input, Target, goal};
use super::report;
use super::start::Start;
use crate::context::Context;
use crate::error::Result;
use crate::exact::{Text, chance_cells, texts};
use crate::output;
use crate::table::Table;

/// From where to where.
#[derive(Debug, clap::Args)]
struct Journey {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    target: Target,
    /// In a decision process, whether to follow the policy with the least or greatest mean steps
    #[arg(long, value_enum)]
    goal: Option<GoalName>,
}

#[derive(Debug, clap::Args)]
pub(super) struct LengthArgs {
    #[command(flatten)]
    journey: Journey,
    /// The greatest length to list
    #[arg(long, value_name = "N")]
    turns: usize,
}

#[derive(Debug, clap::Args)]
pub(super) struct QuantileArgs {
    #[command(flatten)]
    journey: Journey,
    /// How sure to be, such as 90% or 9/10
    #[arg(long, value_parser = parse_chance)]
    chance: BigRational,
}

impl Journey {
    /// The model, what `question` makes of its chain, start and target, and the seconds taken.
    fn ask<T>(
        &self,
        context: &Context,
        question: impl FnOnce(&Chain, &Distribution<usize>, &dyn Fn(&usize) -> bool) -> Result<T>,
    ) -> Result<(Model, T, f64)> {
        let model = self.input.read(context)?;
        let states = self.target.states(&model)?;
        let target = |state: &usize| states.contains(state);
        let start = self.start.distribution(&model)?;
        let (answer, seconds) = report::timed(|| match model.dynamics() {
            Dynamics::Chain(chain) => question(chain, &start, &target),
            Dynamics::Process(process) => {
                let chain = process.steps(goal(self.goal)?, target)?.chain();
                question(&chain, &start, &target)
            }
        })?;
        Ok((model, answer, seconds))
    }
}

pub(super) fn length(args: LengthArgs, context: &Context) -> Result {
    let (model, (chances, later), seconds) =
        args.journey.ask(context, |chain, start, target| {
            let length = chain.length(start, target, args.turns)?;
            let chances = (0..=args.turns).map(|turn| length.chance_of(&Some(turn)));
            Ok((chances.collect::<Vec<_>>(), length.chance_of(&None)))
        })?;
    if context.json {
        let fields = json!({ "chances": texts(chances), "later": Text(later) });
        return report::json(&model, seconds, fields);
    }
    let mut table = Table::new(["steps", "chance", "exactly"]).left(2);
    let names = (0..=args.turns).map(|turn| turn.to_string());
    for (name, chance) in names
        .chain(["more".into()])
        .zip(chances.iter().chain([&later]))
    {
        table.row([name].into_iter().chain(chance_cells(chance)));
    }
    output::line(table)
}

pub(super) fn quantile(args: QuantileArgs, context: &Context) -> Result {
    let (model, turns, seconds) = args.journey.ask(context, |chain, start, target| {
        Ok(chain.quantile_from(start, target, &args.chance)?)
    })?;
    let turns = turns.map_or("inf".to_owned(), |turns| turns.to_string());
    if context.json {
        report::json(&model, seconds, json!({ "turns": turns }))
    } else {
        output::line(turns)
    }
}

fn parse_chance(text: &str) -> Result<BigRational, String> {
    let chance = parse_number(text).map_err(|error| error.to_string())?;
    if chance < ratio(0, 1) || chance > ratio(1, 1) {
        return Err("a chance is from 0 to 1, or from 0% to 100%".to_owned());
    }
    Ok(chance)
}
