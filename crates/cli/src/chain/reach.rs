//! `chain reach`.

use oddsmith::markov::format::{Action, Dynamics};
use oddsmith::markov::{BigRational, DecisionProcess, Goal};

use super::input::{GoalName, Input, Target, goal};
use super::report::{self, Answer};
use crate::context::Context;
use crate::error::Result;
use crate::exact::chance_cells;

/// The policy for every number of turns left is listed up to this many states times turns.
const MAX_SCHEDULE: usize = 1_000_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    target: Target,
    /// Count only the first N steps
    #[arg(long, value_name = "N")]
    turns: Option<usize>,
    /// In a decision process, whether to make the chance least or greatest
    #[arg(long, value_enum)]
    goal: Option<GoalName>,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let model = args.input.read(context)?;
    let states = args.target.states(&model)?;
    let target = |state: &usize| states.contains(state);
    let (answer, seconds) = report::timed(|| {
        Ok(match (model.dynamics(), args.turns) {
            (Dynamics::Chain(chain), None) => Answer::new(chain.reach(target)?.to_vec(), None),
            (Dynamics::Chain(chain), Some(turns)) => {
                Answer::new(chain.reach_within(target, turns)?.to_vec(), None)
            }
            (Dynamics::Process(process), None) => {
                let best = process.reach(goal(args.goal)?, target)?;
                Answer::new(
                    best.values().to_vec(),
                    process.states().map(|s| best.action(s)).collect(),
                )
            }
            (Dynamics::Process(process), Some(turns)) => {
                plan(process, goal(args.goal)?, target, turns)?
            }
        })
    })?;
    if context.json {
        answer.json(&model, seconds)
    } else {
        answer.print(&model, "chance", chance_cells)
    }
}

fn plan(
    process: &DecisionProcess<usize, Action>,
    goal: Goal,
    target: impl Fn(&usize) -> bool,
    turns: usize,
) -> Result<Answer<'_, BigRational>> {
    let plan = process.reach_within(goal, target, turns)?;
    let policy = |left| {
        process
            .states()
            .map(|state| plan.action(state, left))
            .collect()
    };
    let mut answer = Answer::new(plan.values().to_vec(), policy(turns));
    if turns * process.states().len() <= MAX_SCHEDULE {
        answer.schedule = (1..=turns).map(policy).collect();
    }
    Ok(answer)
}
