//! `dice`: the probability of each total of one or more rolls.

mod plot;
mod text;

use std::path::PathBuf;

use oddsmith_ask::dice::Rolls;
use oddsmith_ask::{Question, Span};
use unicode_width::UnicodeWidthStr;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::Output;
use crate::{output, progress};

/// The characters of a roll that are shown on each side of a fault, and of the fault itself.
const AROUND_FAULT: usize = 40;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A roll such as 4d6dl1, 'd20+5 >= 15', 'count(10d10>=8)' or 'let p = 5d6; matches(p) >= 3'
    #[arg(value_name = "ROLL", allow_hyphen_values = true)]
    roll: String,
    /// More rolls, to compare with the first; put one that starts with a minus in brackets
    #[arg(value_name = "OTHER", allow_negative_numbers = true)]
    others: Vec<String>,
    /// Give a value to a parameter of the rolls; may be repeated
    #[arg(long, value_name = "NAME=N", value_parser = parse_setting)]
    set: Vec<(String, i64)>,
    /// Draw the probabilities as an SVG chart
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

fn parse_setting(text: &str) -> Result<(String, i64), &'static str> {
    let setting = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.trim().to_lowercase(), value.trim().parse().ok()?)));
    setting.ok_or("expected a name and a whole number, as in strength=7")
}

pub(crate) fn run(args: Args, context: &Context) -> Result {
    let plot = Output::plot(args.plot.as_deref())?;
    let request = Rolls {
        dice: [args.roll].into_iter().chain(args.others).collect(),
        set: args.set.into_iter().collect(),
    };
    let answer =
        request.answer(&oddsmith_ask::Context::from(context).with_control(progress::control()));
    let answer = answer.map_err(|error| pointed_out(error, &request))?;
    if let Some(plot) = plot {
        plot.write(plot::svg(&answer.rolls)?)?;
    }
    if context.json {
        return output::json(&answer);
    }
    output::line(text::answer(&answer))
}

/// The message, above the roll with the fault underlined.
fn pointed_out(error: oddsmith_ask::Error, request: &Rolls) -> Error {
    let Some(Span { index, start, end }) = error.span() else {
        return match error.field() {
            Some("set") => error.at("--set").into(),
            _ => error.into(),
        };
    };
    let on_one_line = |c: char| if c.is_control() { ' ' } else { c };
    let text: Vec<char> = request.dice[index].chars().map(on_one_line).collect();
    let end = end.min(start + 2 * AROUND_FAULT);
    let (first, last) = (
        start.saturating_sub(AROUND_FAULT),
        text.len().min(end + AROUND_FAULT),
    );
    let [before, fault, after] =
        [first..start, start..end, end..last].map(|part| String::from_iter(&text[part]));
    let before = if first > 0 {
        format!("…{before}")
    } else {
        before
    };
    let after = if last < text.len() {
        format!("{after}…")
    } else {
        after
    };
    let (indent, marks) = (" ".repeat(before.width()), "^".repeat(fault.width().max(1)));
    oddsmith_ask::Error::new(
        error.kind(),
        format!("{error}\n  {before}{fault}{after}\n  {indent}{marks}"),
    )
    .into()
}
