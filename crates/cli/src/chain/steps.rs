//! `chain steps`.

use oddsmith::markov::format::{Action, Dynamics, Reward};
use oddsmith::markov::{
    self, BigRational, Chain, DecisionProcess, Expectation, Goal, parse_number, ratio,
};

use super::digits::Digits;
use super::input::{GoalName, Input, Target, goal};
use super::report::{self, Answer};
use crate::context::Context;
use crate::error::Result;
use crate::exact::expectation_cells;

#[derive(Debug, clap::Args)]
#[command(mut_arg("target", |target| target.required(false).required_unless_present("discount")))]
pub(super) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    target: Option<Target>,
    /// Add up this DRN reward instead of the steps
    #[arg(long, value_name = "NAME")]
    reward: Option<String>,
    /// Add the variances; in a decision process, those under the policy found
    #[arg(long, conflicts_with_all = ["digits", "discount"])]
    variance: bool,
    /// In a decision process, whether to make the mean least or greatest
    #[arg(long, value_enum)]
    goal: Option<GoalName>,
    /// Count step t only G^t times, for a G from 0 to 1; --target may then be left out
    #[arg(long, value_name = "G", value_parser = parse_number, allow_hyphen_values = true)]
    discount: Option<BigRational>,
    #[command(flatten)]
    digits: Digits,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let model = args.input.read(context)?;
    let states = args.target.map(|target| target.states(&model));
    let states = states.transpose()?.unwrap_or_default();
    let question = Question {
        target: &|state| states.contains(state),
        reward: args
            .reward
            .as_deref()
            .map(|name| model.reward(name))
            .transpose()?,
        variance: args.variance,
        discount: args.discount.as_ref(),
        digits: args.digits.digits,
    };
    let (answer, seconds) = report::timed(|| {
        let answer = match model.dynamics() {
            Dynamics::Chain(chain) => question.chain(chain, |reward, state| reward.of_step(state)),
            Dynamics::Process(process) => question.process(process, goal(args.goal)?),
        };
        answer.map_err(|error| args.digits.explain(error))
    })?;
    if context.json {
        answer.json(&model, seconds)
    } else {
        answer.print(&model, "mean", expectation_cells)
    }
}

struct Question<'a> {
    target: &'a dyn Fn(&usize) -> bool,
    reward: Option<&'a Reward>,
    variance: bool,
    discount: Option<&'a BigRational>,
    digits: Option<usize>,
}

impl Question<'_> {
    fn chain(
        &self,
        chain: &Chain,
        collected: impl Fn(&Reward, usize) -> BigRational,
    ) -> markov::Result<Answer<'static, Expectation>> {
        let target = self.target;
        let reward = |&state: &usize| {
            self.reward
                .map_or_else(|| ratio(1, 1), |r| collected(r, state))
        };
        if self.variance {
            let moments = chain.reward_moments(target, reward)?;
            return Ok(Answer {
                variances: Some(moments.variance.to_vec()),
                ..Answer::new(moments.mean.to_vec(), None)
            });
        }
        if let Some(digits) = self.digits {
            let bounds = match (self.discount, self.reward) {
                (Some(discount), _) => {
                    chain.discounted_reward_bounds(target, reward, discount, digits)
                }
                (None, Some(_)) => chain.reward_bounds(target, reward, digits),
                (None, None) => chain.steps_bounds(target, digits),
            };
            return Ok(Answer::bounded(&bounds?, None));
        }
        let means = match (self.discount, self.reward) {
            (Some(discount), _) => chain.discounted_reward(target, reward, discount),
            (None, Some(_)) => chain.reward(target, reward),
            (None, None) => chain.steps(target),
        };
        Ok(Answer::new(means?.to_vec(), None))
    }

    fn process<'p>(
        &self,
        process: &'p DecisionProcess<usize, Action>,
        goal: Goal,
    ) -> markov::Result<Answer<'p, Expectation>> {
        let (target, states) = (self.target, process.states().len());
        let reward = |_: &usize, action: &Action| {
            self.reward
                .map_or_else(|| ratio(1, 1), |r| r.of_action(action))
        };
        if let Some(digits) = self.digits {
            let best = match (self.discount, self.reward) {
                (Some(discount), _) => {
                    process.discounted_reward_bounds(goal, target, reward, discount, digits)
                }
                (None, Some(_)) => process.reward_bounds(goal, target, reward, digits),
                (None, None) => process.steps_bounds(goal, target, digits),
            }?;
            return Ok(Answer::bounded(
                best.values(),
                report::policy(&best, states),
            ));
        }
        let best = match (self.discount, self.reward) {
            (Some(discount), _) => process.discounted_reward(goal, target, reward, discount),
            (None, Some(_)) => process.reward(goal, target, reward),
            (None, None) => process.steps(goal, target),
        }?;
        let policy = report::policy(&best, states);
        if !self.variance {
            return Ok(Answer::new(best.values().to_vec(), policy));
        }
        let collected = |reward: &Reward, state| {
            best.action(&state)
                .map(|a| reward.of_action(a))
                .unwrap_or_default()
        };
        Ok(Answer {
            policy,
            ..self.chain(&best.chain(), collected)?
        })
    }
}
