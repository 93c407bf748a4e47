//! `oddsmith tune`: better weights for a hand-made evaluator, found by playing games.

use std::ops::ControlFlow;
use std::path::PathBuf;

use oddsmith::arena::{Goal, TuneEvent, Tuner};
use oddsmith::base::{Control, Destination};
use oddsmith::eval::Weights;
use oddsmith_ask::Question;
use oddsmith_ask::arena::{Statistics, TuneAnswer, TuneRequest};

use crate::arena::claim_resumable;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::player::PlayerArgs;
use crate::progress::Bar;
use crate::rules::RuleArgs;
use crate::statistics::{comparison, grouped, percent};
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Where to write the tuned weights, which --eval reads
    #[arg(long, value_name = "F.toml")]
    out: PathBuf,
    /// What to maximise: the mean score, the win rate, or the share of games that reach a tile
    #[arg(long, value_name = "score|win|TILE", default_value_t = TuneRequest::default().goal)]
    goal: String,
    /// The number of generations of candidates
    #[arg(long, value_name = "N", default_value_t = TuneRequest::default().generations)]
    generations: u32,
    /// The number of candidates in a generation
    #[arg(long, value_name = "N", default_value_t = TuneRequest::default().population)]
    population: u32,
    /// The number of games that each candidate plays
    #[arg(long, value_name = "N", default_value_t = TuneRequest::default().games)]
    games: u32,
    /// How widely the first candidates spread; 1 changes a typical weight nearly threefold
    #[arg(long, value_name = "S", default_value_t = TuneRequest::default().step)]
    step: f64,
    /// Round the weights of `score` to those that expectimax searches fastest
    #[arg(long)]
    round: bool,
    /// The number of unseen games that measure the weights before and after
    #[arg(long, value_name = "N", default_value_t = TuneRequest::default().test_games)]
    test_games: u64,
    /// The same seed gives the same weights
    #[arg(long, value_name = "S", default_value_t = TuneRequest::default().seed)]
    seed: u64,
    /// Resume from this file, and keep it [default: OUT.checkpoint, deleted at the end]
    #[arg(long, value_name = "F")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let player = args.player.settings()?;
    let (out, checkpoint) = outputs(&args)?;
    let request = TuneRequest {
        goal: args.goal,
        generations: args.generations,
        population: args.population,
        games: args.games,
        step: args.step,
        round: args.round,
        test_games: args.test_games,
        seed: args.seed,
        checkpoint,
        player,
        rules: args.rules.settings(),
    };
    let control = control(request.parsed_goal()?, args.generations);
    let answer = request.answer(&oddsmith_ask::Context::from(context).with_control(control))?;

    out.write(heading(&answer) + &answer.weights.to_toml())?;
    if let (Some(path), None) = (request.checkpoint, args.checkpoint) {
        // If it stays, it only lets the same run end sooner.
        let _ = std::fs::remove_file(path);
    }
    if context.json {
        return output::json(&answer);
    }
    let path = args.out.display();
    let (tuned, outcome) = match &answer.rejected {
        None => (&answer.after, format!("Wrote {path}")),
        Some(rejected) => (
            rejected,
            format!(
                "The tuned weights did worse, so {path} has the starting weights. Try more --games or a smaller --step."
            ),
        ),
    };
    let table = comparison([
        ("before", &answer.before.summary),
        ("after", &tuned.summary),
    ]);
    let player = &answer.player;
    output::line(format_args!(
        "{player}, on games that tuning never saw:\n\n{table}\n\n{outcome}"
    ))
}

/// Claims the file of weights and the checkpoint. Weights that go to a stream need no checkpoint.
fn outputs(args: &Args) -> Result<(Destination, Option<PathBuf>)> {
    if files::is_stdin(&args.out) || args.out.is_dir() {
        let path = args.out.display();
        return Err(Error::input(format!(
            "--out needs a regular file, not {path}"
        )));
    }
    let out = files::claim(&args.out, "a file of weights", Weights::recognises)?.exclusive()?;
    let beside_out = out
        .file()
        .map(|_| args.out.with_added_extension("checkpoint"));
    let checkpoint = args.checkpoint.clone().or(beside_out);
    if let Some(path) = &checkpoint {
        claim_resumable(path, "a tuning checkpoint", Tuner::recognises_checkpoint)?;
    }
    Ok((out, checkpoint))
}

/// Whether `head` starts a TOML file of weights. A bare matrix does not count: it could be any data.
fn control(goal: Goal, generations: u32) -> Control {
    let mut bar = Bar::new();
    Control::new().on_progress(move |progress| {
        match progress.detail() {
            Some(TuneEvent::Resumed(number)) => {
                bar.message(format_args!("resuming after generation {number}"));
            }
            Some(TuneEvent::Generation {
                number,
                average,
                step,
                ..
            }) => {
                let average = figure(goal, *average);
                bar.message(format_args!(
                    "generation {number} of {generations}: {average}, step {step:.3}"
                ));
            }
            _ => bar.show(progress),
        }
        ControlFlow::Continue(())
    })
}

fn figure(goal: Goal, value: f64) -> String {
    match goal {
        Goal::Reach(tile) => format!("{} reach {tile}", percent(value)),
        _ => format!("mean score {}", grouped(value.round() as u64)),
    }
}

/// A comment on where the weights came from.
fn heading(answer: &TuneAnswer) -> String {
    let result = |test: &Statistics| figure(answer.goal, answer.goal.measure(&test.summary));
    let outcome = match &answer.rejected {
        None => format!("{} after.", result(&answer.after)),
        Some(tuned) => format!(
            "{} after, so these are the starting weights.",
            result(tuned)
        ),
    };
    format!(
        "# Tuned from {}.\n# On {} unseen games: {} before, {outcome}\n\n",
        output::printable(&answer.player),
        answer.before.summary.games(),
        result(&answer.before),
    )
}
