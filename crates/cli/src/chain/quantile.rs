//! `chain quantile`.

use oddsmith::markov::{BigRational, parse_number, ratio};
use serde_json::json;

use super::input::{Input, Target, chain};
use super::report;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::output;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: Input,
    /// The state to start in [default: the first]
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    from: Option<String>,
    #[command(flatten)]
    target: Target,
    /// How sure to be, such as 90% or 9/10
    #[arg(long, value_parser = parse_chance)]
    chance: BigRational,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let model = args.input.read()?;
    let states = args.target.states(&model)?;
    let starts = args
        .from
        .map_or(Ok([0].into()), |name| model.select(&name))?;
    let &[from] = &Vec::from_iter(starts)[..] else {
        return Err(Error::input(
            "--from must be one state, but several have that label",
        ));
    };
    let target = |state: &usize| states.contains(state);
    let (turns, seconds) =
        report::timed(|| Ok(chain(&model)?.quantile(&from, target, &args.chance)?))?;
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
