//! `oddsmith review`: the costliest mistakes of a recorded game.

mod course;
mod text;

use std::path::PathBuf;

use oddsmith::engine::Replay;
use oddsmith_ask::Question;
use oddsmith_ask::review::{MAX_REPLAY_BYTES, ReviewRequest};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::player::PlayerArgs;
use crate::rules::RuleArgs;
use crate::{files, output, progress};

/// The number of mistakes that text output lists unless `--top` is given.
const LISTED_MISTAKES: usize = 10;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A replay from 2048verse, 2048next or `arena --replays`; - is standard input
    file: PathBuf,
    /// How many of the costliest mistakes to list [default: 10, or all with --json]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    top: Option<usize>,
    /// Plot the evaluation and the score over the game
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    /// Solve the board for exact verdicts [default up to 2x4, unless --search or --eval is given]
    #[arg(long)]
    exact: bool,
    /// Accepted for existing scripts. Every move gets the full search anyway
    #[arg(long = "thorough", hide = true)]
    _thorough: bool,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let replay = Replay::from_bytes(&files::read_bytes(&args.file, MAX_REPLAY_BYTES)?);
    let request = ReviewRequest {
        replay: replay.map_err(|error| Error::input(error).at(files::name(&args.file)))?,
        top: args.top.or((!context.json).then_some(LISTED_MISTAKES)),
        exact: args.exact,
        player: args.player.settings()?,
        rules: args.rules.settings(),
    };
    let plot = files::Output::plot(args.plot.as_deref())?;
    let answer =
        request.answer(&oddsmith_ask::Context::from(context).with_control(progress::control()))?;
    if let Some(plot) = &plot {
        plot.write(course::chart(&answer)?)?;
    }
    match context.json {
        true => output::json(&answer),
        false => output::line(text::describe(&answer)),
    }
}
