//! `chain visits` and `chain after`: where a chain spends its time, from a given start.

use oddsmith::markov::{BigRational, Distribution};

use super::input::{Input, chain};
use super::report::{self, Answer};
use super::start::Start;
use crate::context::Context;
use crate::error::Result;
use crate::exact::{chance_cells, expectation_cells};

#[derive(Debug, clap::Args)]
pub(super) struct VisitsArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    start: Start,
}

#[derive(Debug, clap::Args)]
pub(super) struct AfterArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    start: Start,
    /// How many steps to take
    #[arg(long, value_name = "N")]
    turns: usize,
}

pub(super) fn visits(args: VisitsArgs, context: &Context) -> Result {
    let model = args.input.read(context)?;
    let start = args.start.distribution(&model)?;
    let (visits, seconds) = report::timed(|| Ok(chain(&model)?.visits(&start)?.to_vec()))?;
    let answer = Answer::new(visits, None);
    if context.json {
        answer.json(&model, seconds)
    } else {
        answer.print(&model, "visits", expectation_cells)
    }
}

pub(super) fn after(args: AfterArgs, context: &Context) -> Result {
    let model = args.input.read(context)?;
    let (chain, start) = (chain(&model)?, args.start.distribution(&model)?);
    let (chances, seconds) = report::timed(|| {
        let end = chain.distribution_after(&start, args.turns)?;
        Ok(over_all_states(&end, chain.states().len()))
    })?;
    let answer = Answer::new(chances, None);
    if context.json {
        answer.json(&model, seconds)
    } else {
        answer.print(&model, "chance", chance_cells)
    }
}

/// The chance of each of so many states, zeros included.
pub(super) fn over_all_states(
    distribution: &Distribution<usize>,
    states: usize,
) -> Vec<BigRational> {
    let mut chances = vec![BigRational::default(); states];
    for (&state, chance) in distribution.iter() {
        chances[state] = chance;
    }
    chances
}
