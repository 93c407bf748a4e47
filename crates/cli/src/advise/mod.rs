//! `oddsmith advise`

mod answer;
mod batch;

use std::path::PathBuf;

use oddsmith::engine::Rules;
use oddsmith::search::Threads;

use self::answer::Answer;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{self, MIB};
use crate::player::PlayerArgs;
use crate::rules::RuleArgs;
use crate::{board, output};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub(crate) struct Args {
    /// Packed notation such as 1234000000000000, or rows of face values with / between them
    #[arg(group = "input")]
    board: Option<String>,
    /// Read the board from a file; - is standard input
    #[arg(long, value_name = "F", group = "input")]
    file: Option<PathBuf>,
    /// Advise on every line of a file; - is standard input
    #[arg(long, value_name = "F", group = "input")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    if let Some(path) = &args.batch {
        return batch::run(path, &args, context);
    }
    let text = args.board.as_deref().unwrap_or_default();
    let board = match args
        .file
        .as_deref()
        .or((text == "-").then_some(text.as_ref()))
    {
        Some(path) => board::parse(&files::read_text(path, MIB)?, args.rules.size)
            .map_err(|error| error.at(files::name(path)))?,
        None => board::parse(text, args.rules.size)?,
    };
    let recipe = args
        .player
        .recipe(Rules::new(board.size(), args.rules.four), context)?;
    let threads = Threads::new(context.threads.get()).map_err(Error::failure)?;
    let answer = Answer::find(board, &mut recipe.build_on(threads))?;
    if context.json {
        output::json(&answer.json())
    } else {
        output::line(answer.in_full(&recipe.name))
    }
}
