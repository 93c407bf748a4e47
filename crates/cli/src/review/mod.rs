//! `oddsmith review`: the costliest mistakes of a recorded game.

mod course;
pub(crate) mod perfect;
mod text;
mod verdicts;

use std::ops::ControlFlow;
use std::path::PathBuf;

use oddsmith::engine::Replay;

pub(crate) use self::verdicts::Verdicts;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{self, MIB};
use crate::output;
use crate::player::PlayerArgs;
use crate::progress::Progress;
use crate::rules::RuleArgs;

/// The longest possible game takes under 1 MiB, even in UTF-16.
pub(crate) const MAX_FILE: u64 = 2 * MIB;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A replay of 2048verse, 2048next or `arena --replays`; - is standard input
    file: PathBuf,
    /// How many of the costliest mistakes to list [default: 10, and all with --json]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    top: Option<usize>,
    /// Draw the course of the game
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    /// Solve the board for exact verdicts. Up to 2x4 that is the default, unless a player is named
    #[arg(long)]
    exact: bool,
    /// Give every move of a long game the full search, not only those that a quick look suspects
    #[arg(long)]
    thorough: bool,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let in_file = |cause: String| Error::input(cause).at(files::name(&args.file));
    let replay = Replay::from_bytes(&files::read_bytes(&args.file, MAX_FILE)?);
    let replay = replay.map_err(|error| in_file(error.to_string()))?;
    let size = replay.board().size();
    if let Some(asked) = args.rules.size.filter(|&asked| asked != size) {
        return Err(in_file(format!("the board is {size}, not {asked}")));
    }
    let recipe = args
        .player
        .recipe(args.rules.settings().rules_for(size), context)?;

    let plot = files::Output::plot(args.plot.as_deref())?;
    let solves = args.exact || args.player.is_default() && perfect::is_quick(size);
    let table = solves
        .then(|| perfect::table(recipe.rules(), context))
        .transpose()?;

    let progress = Progress::unbounded("positions");
    let mut reviewer = perfect::reviewer(&recipe, table.as_ref()).with_threads(context.threads);
    if args.thorough {
        reviewer = reviewer.with_close_looks(usize::MAX);
    }
    let review = reviewer
        .review_with_progress(
            &replay,
            || recipe.build(),
            |reached| {
                progress.set(reached.looks);
                ControlFlow::Continue(())
            },
        )
        .map_err(Error::input)?;
    drop(progress);

    let verdicts = Verdicts {
        replay: &replay,
        review: &review,
        recipe: &recipe,
    };
    if let Some(plot) = &plot {
        plot.write(verdicts.chart()?)?;
    }
    if context.json {
        output::json(&verdicts.json(args.top.unwrap_or(usize::MAX)))
    } else {
        output::line(verdicts.text(args.top.unwrap_or(10)))
    }
}
