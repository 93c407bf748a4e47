//! `oddsmith advise`: the value of every move on a board.

mod args;
mod batch;
mod text;

use oddsmith_ask::Question;
use oddsmith_ask::coach::{Advise, GivenBoard};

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
    let request = Advise {
        board: GivenBoard(*reading.board()),
        options: args.options(),
        player: args.player.settings()?,
        rules: args.rules.settings(),
    };
    let answer = request.answer(&context.into())?;
    if context.json {
        output::json(&answer)
    } else {
        output::line(text::in_full(&answer))
    }
}
