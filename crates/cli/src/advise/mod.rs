//! `oddsmith advise`

mod answer;
mod batch;
mod text;

use std::path::PathBuf;

use oddsmith::engine::{BoardForm, BoardReading, Rules};
use oddsmith::search::Threads;

pub(crate) use self::answer::{Answer, Extras};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{self, MIB};
use crate::player::PlayerArgs;
use crate::rules::RuleArgs;
use crate::{board, output};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub(crate) struct Args {
    /// Rows of tiles such as "2 4 . . / . 8 . . / . . . . / . . . 2", packed notation, or JSON
    #[arg(group = "input", allow_hyphen_values = true)]
    board: Option<String>,
    /// Read the board from a file; - is standard input
    #[arg(long, value_name = "F", group = "input")]
    file: Option<PathBuf>,
    /// Advise on every line of a file; - is standard input
    #[arg(long, value_name = "F", group = "input")]
    batch: Option<PathBuf>,
    /// How the board is written: packed, rows, lists or saved [default: by its content]
    #[arg(long)]
    form: Option<BoardForm>,
    #[command(flatten)]
    extras: Extras,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    fn read(&self, text: &str) -> Result<BoardReading> {
        board::read(text, self.rules.size.map(Into::into), self.form)
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    if let Some(path) = &args.batch {
        return batch::run(path, &args, context);
    }
    let text = args.board.as_deref().unwrap_or_default();
    // A board may begin with `-` for an empty cell, so a mistyped flag ends up here.
    if text.starts_with('-')
        && text
            .trim_start_matches('-')
            .starts_with(char::is_alphabetic)
    {
        return Err(Error::input(format!(
            "unexpected argument `{text}`; see --help"
        )));
    }
    let reading = match args
        .file
        .as_deref()
        .or((text == "-").then_some(text.as_ref()))
    {
        Some(path) => args
            .read(&files::read_text(path, MIB)?)
            .map_err(|error| error.at(files::name(path)))?,
        None => args.read(text)?,
    };
    if !context.json {
        output::message(format_args!("read {reading}"));
    }
    let board = board::small(&reading)?;
    let recipe = args
        .player
        .recipe(Rules::new(board.size(), args.rules.four), context)?;
    let threads = Threads::new(context.threads.get()).map_err(Error::failure)?;
    let answer = Answer::find(board, &mut recipe.build_on(threads), &recipe, args.extras)?;
    if context.json {
        output::json(&answer.json())
    } else {
        output::line(answer.in_full(recipe.name()))
    }
}
