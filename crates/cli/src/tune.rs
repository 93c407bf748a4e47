//! `oddsmith tune`: better weights for a hand-made evaluator, found by playing games.

use std::path::PathBuf;
use std::time::Instant;

use oddsmith::arena::{Arena, Goal, Summary, TuneEvent, Tuned, Tuner};
use oddsmith::base::Destination;
use oddsmith::players::{Candidates, Recipe};
use serde_json::json;

use crate::arena::{claim_journal, in_file, parse_tile};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::player::PlayerArgs;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::statistics::{COMPARISON, Statistics, comparison, grouped, percent};
use crate::table::Table;
use crate::{files, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Where to write the tuned weights, which --eval reads
    #[arg(long, value_name = "F.toml")]
    out: PathBuf,
    /// What to raise: the mean score, the win rate, or the share of games that reach a tile
    #[arg(long, value_name = "score|win|TILE", default_value = "score", value_parser = parse_goal)]
    goal: Goal,
    /// How many rounds of candidates to try
    #[arg(long, value_name = "N", default_value_t = 30)]
    generations: u32,
    /// How many candidates a generation has
    #[arg(long, value_name = "N", default_value_t = 24)]
    population: u32,
    /// How many games each candidate plays
    #[arg(long, value_name = "N", default_value_t = 16)]
    games: u32,
    /// How widely the first candidates spread; 1 changes a typical weight nearly threefold
    #[arg(long, value_name = "S", default_value_t = 0.3)]
    step: f64,
    /// Round the weights of `score` to the kind that expectimax searches fastest
    #[arg(long)]
    round: bool,
    /// How many unseen games measure the weights before and after
    #[arg(long, value_name = "N", default_value_t = 200)]
    test_games: u64,
    /// The same seed gives the same weights
    #[arg(long, value_name = "S", default_value_t = 0)]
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
    let rules = args.rules.rules();
    let description = args.player.description(context)?;
    let recipe = description.for_tuning(rules.size()).recipe(rules)?;
    let mut candidates = Candidates::new(recipe.clone())?;
    if args.round {
        candidates = candidates.rounded()?;
    }
    let (out, checkpoint) = outputs(&args)?;
    let test = Arena::new(args.test_games)?
        .with_seed(args.seed)
        .with_rules(rules)
        .with_threads(context.threads);
    let mut tuner = Tuner::new(test)
        .with_goal(args.goal)
        .with_generations(args.generations)
        .with_population(args.population)
        .with_games(args.games)
        .with_step(args.step);
    if let Some(path) = &checkpoint {
        tuner = tuner.with_checkpoint(path, &candidates.name());
    }

    let (started, progress) = (Instant::now(), Progress::new(0, "games"));
    let origin = candidates.origin();
    let candidate = |offsets: &[f64]| candidates.player(offsets);
    let tuned = tuner
        .tune(&origin, candidate, |event| show(event, &args, &progress))
        .map_err(|error| in_file(error, checkpoint.as_ref().unwrap_or(&args.out)))?;
    drop(progress);

    let weights = candidates.weights(&tuned.parameters);
    out.write(heading(&args, &recipe, &tuned) + &weights.to_toml())?;
    if let (Some(path), None) = (checkpoint, &args.checkpoint) {
        // If it stays, it only lets the same run end sooner.
        let _ = std::fs::remove_file(path);
    }
    if args.goal.measure(&tuned.after) < args.goal.measure(&tuned.before) {
        output::message(
            "warning: the new weights did worse on the test; try more --games or a smaller --step",
        );
    }
    if context.json {
        return output::json(&json!({
            "player": recipe.name(),
            "goal": args.goal.to_string(),
            "parameters": origin.len(),
            "before": Statistics::new(&tuned.before),
            "after": Statistics::new(&tuned.after),
            "seconds": started.elapsed().as_secs_f64(),
        }));
    }
    let mut table = Table::new([""].into_iter().chain(COMPARISON));
    for (name, summary) in [("before", &tuned.before), ("after", &tuned.after)] {
        table.row([name.to_owned()].into_iter().chain(comparison(summary)));
    }
    output::line(format_args!(
        "{}, on games that tuning never saw:\n\n{table}\n\nWrote {}",
        recipe.name(),
        args.out.display()
    ))
}

/// Claims the file of weights and the checkpoint. Weights that go to a stream need no checkpoint.
fn outputs(args: &Args) -> Result<(Destination, Option<PathBuf>)> {
    if files::is_stdin(&args.out) || args.out.is_dir() {
        return Err(Error::input(format!(
            "--out needs a regular file, and {} is none",
            args.out.display()
        )));
    }
    let out = files::claim_any(&args.out)?.exclusive()?;
    let beside_out = out
        .file()
        .map(|_| args.out.with_added_extension("checkpoint"));
    let checkpoint = args.checkpoint.clone().or(beside_out);
    if let Some(path) = &checkpoint {
        claim_journal(path)?;
    }
    Ok((out, checkpoint))
}

fn show(event: TuneEvent, args: &Args, progress: &Progress) {
    match event {
        TuneEvent::Resumed(generations) => {
            progress.message(format_args!("resuming after generation {generations}"))
        }
        TuneEvent::Games { done, total, .. } => {
            progress.set_total(total);
            progress.set(done);
        }
        TuneEvent::Generation {
            number,
            average,
            step,
            ..
        } => {
            let (count, average) = (args.generations, figure(args.goal, average));
            progress.message(format_args!(
                "generation {number} of {count}: {average}, step {step:.3}"
            ));
        }
        _ => {}
    }
}

fn figure(goal: Goal, value: f64) -> String {
    match goal {
        Goal::Reach(tile) => format!("{} reach {tile}", percent(value)),
        _ => format!("mean score {}", grouped(value.round() as u64)),
    }
}

/// A comment on where the weights came from.
fn heading(args: &Args, recipe: &Recipe, tuned: &Tuned) -> String {
    let result = |summary: &Summary| figure(args.goal, args.goal.measure(summary));
    format!(
        "# Tuned from {}.\n# On {} unseen games: {} before, {} after.\n\n",
        recipe.name().replace(char::is_control, " "),
        args.test_games,
        result(&tuned.before),
        result(&tuned.after),
    )
}

fn parse_goal(text: &str) -> Result<Goal> {
    match text.to_ascii_lowercase().as_str() {
        "score" => Ok(Goal::Score),
        "win" | "wins" | "winrate" | "win-rate" => Ok(Goal::WIN),
        tile => parse_tile(tile)
            .map(Goal::Reach)
            .map_err(|error| error.at("expected score, win or a tile")),
    }
}
