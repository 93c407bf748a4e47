//! `chain`: questions about a Markov chain or decision process in a file.

mod export;
mod flags;
mod render;

use oddsmith::exact::{BigRational, parse_number};
use oddsmith::markov::Goal;
use oddsmith_ask::chain::{
    Absorption, After, Classes, Length, Quantile, Reach, Stationary, Steps, Visits,
};

use self::flags::{Digits, Input, Journey, Only, Start, Target, goal};
use self::render::show;
use crate::context::Context;
use crate::error::Result;
use crate::exact::{chance_cells, expectation_cells};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// The communicating classes, with their periods
    Classes(Input),
    /// The stationary distribution of each closed class
    Stationary {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        digits: Digits,
    },
    /// The probability of ending in each closed class
    Absorption {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        digits: Digits,
    },
    /// The probability of reaching a target, ever or within some steps
    Reach {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        only: Only,
        #[command(flatten)]
        target: Target,
        /// Count only the first N steps
        #[arg(long, value_name = "N")]
        turns: Option<usize>,
        /// In a decision process, whether to minimise or maximise the probability
        #[arg(long, value_parser = goal())]
        goal: Option<Goal>,
        #[command(flatten)]
        digits: Digits,
    },
    /// The expected number of steps, or the expected reward, until a target
    #[command(mut_arg("target", |target| target.required(false)))]
    Steps {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        only: Only,
        #[command(flatten)]
        target: Option<Target>,
        /// Add up this reward of the file in place of the steps
        #[arg(long, value_name = "NAME")]
        reward: Option<oddsmith_ask::chain::Rewards>,
        /// Add the variances; in a decision process, those under the policy found
        #[arg(long)]
        variance: bool,
        /// In a decision process, whether to minimise or maximise the expected value
        #[arg(long, value_parser = goal())]
        goal: Option<Goal>,
        /// Multiply what step t collects by G^t, for a G from 0 to 1; --target may then be left out
        #[arg(long, value_name = "G", value_parser = parse_number, allow_hyphen_values = true)]
        discount: Option<BigRational>,
        #[command(flatten)]
        digits: Digits,
    },
    /// The fewest steps after which a target has been reached with a given probability
    Quantile {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        journey: Journey,
        /// The probability, such as 90% or 9/10
        #[arg(long, value_parser = parse_number)]
        chance: BigRational,
        #[command(flatten)]
        digits: Digits,
    },
    /// The probability of first reaching a target at each step
    Length {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        journey: Journey,
        /// The greatest length to list
        #[arg(long, value_name = "N")]
        turns: usize,
        #[command(flatten)]
        digits: Digits,
    },
    /// The expected number of visits to each state
    Visits {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        start: Start,
        #[command(flatten)]
        digits: Digits,
    },
    /// The probability of each state after some steps
    After {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        start: Start,
        /// How many steps to take
        #[arg(long, value_name = "N")]
        turns: usize,
        #[command(flatten)]
        digits: Digits,
    },
    /// Write the model as DRN, CSV or Graphviz
    Export(export::Args),
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    match args.command {
        Command::Classes(input) => {
            let answer = input.ask(context, |source| Classes { source })?;
            show(context, &answer, render::classes)
        }
        Command::Stationary {
            input,
            digits: Digits { digits },
        } => {
            let answer = input.ask(context, |source| Stationary { source, digits })?;
            show(context, &answer, |answer| {
                render::by_class(answer, "share in the class of")
            })
        }
        Command::Absorption {
            input,
            digits: Digits { digits },
        } => {
            let answer = input.ask(context, |source| Absorption { source, digits })?;
            show(context, &answer, |answer| {
                render::by_class(answer, "ends in the class of")
            })
        }
        Command::Reach {
            input,
            only: Only { from },
            target,
            turns,
            goal,
            digits,
        } => {
            let (target, digits) = (target.target, digits.digits);
            let answer = input.ask(context, |source| Reach {
                source,
                from,
                target,
                turns,
                goal,
                digits,
            })?;
            show(context, &answer, |answer| {
                render::by_state(answer, "chance", chance_cells)
            })
        }
        Command::Steps {
            input,
            only: Only { from },
            target,
            reward,
            variance,
            goal,
            discount,
            digits,
        } => {
            let (target, digits) = (target.map(|flag| flag.target), digits.digits);
            let answer = input.ask(context, |source| Steps {
                source,
                from,
                target,
                reward,
                variance,
                goal,
                discount,
                digits,
            })?;
            show(context, &answer, |answer| {
                render::by_state(answer, "mean", expectation_cells)
            })
        }
        Command::Quantile {
            input,
            journey,
            chance,
            digits: Digits { digits },
        } => {
            let (from, target, goal) = (journey.start.from, journey.target.target, journey.goal);
            let answer = input.ask(context, |source| Quantile {
                source,
                from,
                target,
                goal,
                chance,
                digits,
            })?;
            show(context, &answer, render::quantile)
        }
        Command::Length {
            input,
            journey,
            turns,
            digits: Digits { digits },
        } => {
            let (from, target, goal) = (journey.start.from, journey.target.target, journey.goal);
            let answer = input.ask(context, |source| Length {
                source,
                from,
                target,
                goal,
                turns,
                digits,
            })?;
            show(context, &answer, |answer| render::lengths(answer, turns))
        }
        Command::Visits {
            input,
            start: Start { from },
            digits: Digits { digits },
        } => {
            let answer = input.ask(context, |source| Visits {
                source,
                from,
                digits,
            })?;
            show(context, &answer, |answer| {
                render::by_state(answer, "visits", expectation_cells)
            })
        }
        Command::After {
            input,
            start: Start { from },
            turns,
            digits: Digits { digits },
        } => {
            let answer = input.ask(context, |source| After {
                source,
                from,
                turns,
                digits,
            })?;
            show(context, &answer, |answer| {
                render::by_state(answer, "chance", chance_cells)
            })
        }
        Command::Export(args) => export::run(args, context),
    }
}
