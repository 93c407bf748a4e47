//! `chain steps`.

use oddsmith::markov::format::{Action, Dynamics, Reward};
use oddsmith::markov::{BigRational, Chain, DecisionProcess, Expectation, Goal};

use super::input::{GoalName, Input, Target, goal};
use super::report::{self, Answer};
use crate::context::Context;
use crate::error::Result;
use crate::exact::expectation_cells;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    target: Target,
    /// Add up this DRN reward instead of the steps
    #[arg(long, value_name = "NAME")]
    reward: Option<String>,
    /// Add the variances; in a decision process, those under the policy found
    #[arg(long)]
    variance: bool,
    /// In a decision process, whether to make the mean least or greatest
    #[arg(long, value_enum)]
    goal: Option<GoalName>,
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let model = args.input.read(context)?;
    let states = args.target.states(&model)?;
    let question = Question {
        target: &|state| states.contains(state),
        reward: args
            .reward
            .as_deref()
            .map(|name| model.reward(name))
            .transpose()?,
        variance: args.variance,
    };
    let (answer, seconds) = report::timed(|| match model.dynamics() {
        Dynamics::Chain(chain) => question.chain(chain, |reward, state| reward.of_step(state)),
        Dynamics::Process(process) => question.process(process, goal(args.goal)?),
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
}

impl Question<'_> {
    fn chain(
        &self,
        chain: &Chain,
        collected: impl Fn(&Reward, usize) -> BigRational,
    ) -> Result<Answer<'static, Expectation>> {
        let collected = &collected;
        let reward = self
            .reward
            .map(|reward| move |&state: &usize| collected(reward, state));
        let moments = match (reward, self.variance) {
            (None, false) => return Ok(Answer::new(chain.steps(self.target)?.to_vec(), None)),
            (Some(reward), false) => {
                return Ok(Answer::new(
                    chain.reward(self.target, reward)?.to_vec(),
                    None,
                ));
            }
            (None, true) => chain.step_moments(self.target)?,
            (Some(reward), true) => chain.reward_moments(self.target, reward)?,
        };
        let variances = Some(moments.variance.to_vec());
        Ok(Answer {
            variances,
            ..Answer::new(moments.mean.to_vec(), None)
        })
    }

    fn process<'p>(
        &self,
        process: &'p DecisionProcess<usize, Action>,
        goal: Goal,
    ) -> Result<Answer<'p, Expectation>> {
        let best = match self.reward {
            Some(reward) => {
                process.reward(goal, self.target, |_, action| reward.of_action(action))?
            }
            None => process.steps(goal, self.target)?,
        };
        let policy = process.states().map(|state| best.action(state)).collect();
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
