//! `oddsmith advise`: the value of every move on a board.

mod answer;
mod args;
mod batch;
mod text;

use oddsmith::engine::Rules;
use oddsmith::search::Threads;

pub(crate) use self::answer::{Answer, Extras};
pub(crate) use self::args::Args;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{self, MIB};
use crate::output;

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
    let (board, player) = (*reading.board(), args.player.description(context)?);
    let recipe = player.recipe(Rules::new(board.size(), args.rules.four))?;
    let threads = Threads::new(context.threads.get()).map_err(Error::failure)?;
    let answer = Answer::find(board, &mut recipe.build_on(threads), &recipe, args.extras)?;
    if context.json {
        output::json(&answer.json())
    } else {
        output::line(answer.in_full(recipe.name()))
    }
}
