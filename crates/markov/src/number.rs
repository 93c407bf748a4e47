//! What the file readers need to know about the text of a number.

use crate::{NumberError, parse_number};

/// The start of a text, made safe to put in a message.
pub(crate) fn quote(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(60).collect();
    if chars.next().is_some() {
        start + "…"
    } else {
        start
    }
}

/// Whether `text` has the form of a number, even one that is refused for its value.
pub(crate) fn looks_like_number(text: &str) -> bool {
    text == "0" || !matches!(parse_number(text), Err(NumberError::Malformed(_)))
}
