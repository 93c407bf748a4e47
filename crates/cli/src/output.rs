//! Printing that returns an error where `println!` would panic, and that keeps the control
//! characters in users' text away from the terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::error::{Error, Result};

/// Prints `text` and a newline to standard output.
pub(crate) fn line(text: impl Display) -> Result {
    stream(|out| writeln!(out, "{}", printable_lines(text)))
}

/// Prints `value` as one line of JSON.
pub(crate) fn json(value: &impl Serialize) -> Result {
    stream(|out| {
        value.serialize(&mut Serializer::with_formatter(&mut *out, PrintableJson))?;
        writeln!(out)
    })
}

/// JSON only requires escapes below U+0020, but a terminal also obeys U+007F to U+009F.
struct PrintableJson;

impl Formatter for PrintableJson {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.is_ascii() && !text.contains('\u{7f}') {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match c.is_control() {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

/// Lends a buffered standard output to `write`, and flushes it.
pub(crate) fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)
        .and_then(|()| out.flush())
        .map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Error::ClosedPipe,
            _ => Error::failure(format!("cannot write to standard output: {error}")),
        })
}

/// Prints a line to standard error.
pub(crate) fn message(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", printable_lines(text));
}

/// `text` on one line, with each control character written as its escape, such as `\u{1b}`.
pub(crate) fn printable(text: impl Display) -> String {
    escaped(text, char::is_control)
}

fn printable_lines(text: impl Display) -> String {
    escaped(text, |c| c.is_control() && !matches!(c, '\n' | '\t'))
}

fn escaped(text: impl Display, is_unsafe: impl Fn(char) -> bool) -> String {
    let text = text.to_string();
    if !text.contains(&is_unsafe) {
        return text;
    }
    let mut safe = String::new();
    for c in text.chars() {
        if is_unsafe(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
