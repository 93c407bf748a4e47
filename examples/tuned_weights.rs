//! Loads a file of tuned weights and plays with it.
//!
//! Pass a file that `oddsmith tune --out` wrote. Without one, this first tunes and saves its own.

use std::error::Error;
use std::path::{Path, PathBuf};

use oddsmith::arena::{Arena, Tuner};
use oddsmith::engine::Rules;
use oddsmith::players::{Candidates, Description, EvaluatorChoice, Recipe, SearchKind};

fn main() -> Result<(), Box<dyn Error>> {
    let evaluator = match std::env::args_os().nth(1).map(PathBuf::from) {
        Some(path) => EvaluatorChoice::open(path)?,
        None => {
            let path = std::env::temp_dir().join(format!("tuned-{}.toml", std::process::id()));
            tune(&path)?;
            let evaluator = EvaluatorChoice::open(&path)?;
            std::fs::remove_file(path)?;
            evaluator
        }
    };

    let (arena, mut summaries) = (Arena::new(200)?, Vec::new());
    for recipe in [greedy("score-untuned".parse()?)?, greedy(evaluator)?] {
        let summary = arena.play(|| recipe.build())?;
        println!("{}: {:.0} points", recipe.name(), summary.mean_score());
        summaries.push(summary);
    }
    if let Some(gain) = summaries[1].score_difference(&summaries[0]) {
        println!("The file gains {:.0} points, at 95%", gain.interval);
    }
    Ok(())
}

/// The player that takes the best board after its slide, by `evaluator`.
fn greedy(evaluator: EvaluatorChoice) -> Result<Recipe, Box<dyn Error>> {
    let description = Description::new().with_search(SearchKind::Greedy);
    Ok(description
        .with_evaluator(evaluator)
        .recipe(Rules::STANDARD)?)
}

/// What `oddsmith tune --search greedy --eval score-untuned --generations 8 --out PATH` does.
fn tune(path: &Path) -> Result<(), Box<dyn Error>> {
    let candidates = Candidates::new(greedy("score-untuned".parse()?)?)?;
    let tuner = Tuner::new(Arena::new(200)?).with_generations(8);
    let tuned = tuner.tune(
        &candidates.origin(),
        |offsets| candidates.player(offsets),
        |_| {},
    )?;
    Ok(candidates.weights(&tuned.parameters).save(path)?)
}
