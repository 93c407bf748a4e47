//! `chain reach`.

use oddsmith::markov::format::{Action, Dynamics};
use oddsmith::markov::{self, BigRational, Chain, DecisionProcess, Goal, Plan};

use super::digits::Digits;
use super::input::{GoalName, Input, Target, goal};
use super::report::{self, Answer, Policy};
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
    #[command(flatten)]
    digits: Digits,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let model = args.input.read(context)?;
    let states = args.target.states(&model)?;
    let target = |state: &usize| states.contains(state);
    let (answer, seconds) = report::timed(|| {
        let answer = match model.dynamics() {
            Dynamics::Chain(chain) => args.chain(chain, &target),
            Dynamics::Process(process) => args.process(process, goal(args.goal)?, &target),
        };
        answer.map_err(|error| args.digits.explain(error))
    })?;
    if context.json {
        answer.json(&model, seconds)
    } else {
        answer.print(&model, "chance", chance_cells)
    }
}

impl Args {
    fn chain(
        &self,
        chain: &Chain,
        target: &dyn Fn(&usize) -> bool,
    ) -> markov::Result<Answer<'static, BigRational>> {
        Ok(match (self.turns, self.digits.digits) {
            (None, None) => Answer::new(chain.reach(target)?.to_vec(), None),
            (None, Some(digits)) => Answer::bounded(&chain.reach_bounds(target, digits)?, None),
            (Some(turns), None) => Answer::new(chain.reach_within(target, turns)?.to_vec(), None),
            (Some(turns), Some(digits)) => {
                Answer::bounded(&chain.reach_within_bounds(target, turns, digits)?, None)
            }
        })
    }

    fn process<'p>(
        &self,
        process: &'p DecisionProcess<usize, Action>,
        goal: Goal,
        target: &dyn Fn(&usize) -> bool,
    ) -> markov::Result<Answer<'p, BigRational>> {
        let states = process.states().len();
        Ok(match (self.turns, self.digits.digits) {
            (None, None) => {
                let best = process.reach(goal, target)?;
                Answer::new(best.values().to_vec(), report::policy(&best, states))
            }
            (None, Some(digits)) => {
                let best = process.reach_bounds(goal, target, digits)?;
                Answer::bounded(best.values(), report::policy(&best, states))
            }
            (Some(turns), None) => {
                let plan = process.reach_within(goal, target, turns)?;
                with_plan(
                    Answer::new(plan.values().to_vec(), None),
                    &plan,
                    states,
                    turns,
                )
            }
            (Some(turns), Some(digits)) => {
                let plan = process.reach_within_bounds(goal, target, turns, digits)?;
                with_plan(Answer::bounded(plan.values(), None), &plan, states, turns)
            }
        })
    }
}

fn with_plan<'p, V>(
    mut answer: Answer<'p, BigRational>,
    plan: &Plan<'p, usize, Action, V>,
    states: usize,
    turns: usize,
) -> Answer<'p, BigRational> {
    let policy =
        |left| -> Option<Policy> { (0..states).map(|state| plan.action(&state, left)).collect() };
    if turns.saturating_mul(states) <= MAX_SCHEDULE {
        answer.schedule = (1..=turns).map(policy).collect();
    }
    answer.policy = policy(turns);
    answer
}
