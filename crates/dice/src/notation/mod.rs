//! Reads dice notation into a syntax tree. Letter case does not matter, nor do spaces, except
//! within a number or a name.
//!
//! ```text
//! test     = sum [relation sum]
//! sum      = product {("+" | "-") product}
//! product  = ["-"] atom {"*" ["-"] atom}
//! atom     = number | name | pool | "(" test ")" | "count(" pool relation sum ")"
//!          | ("pick" | "max" | "min") "(" test {"," test} ")"
//! pool     = ([number] die | "explode(" test ["," number] ")") {modifier}
//! die      = ("d" | "w" | "k") (number | "%") | "dF" | ["d"] "{" face {"," face} "}"
//! face     = ["-"] number [":" weight]
//! modifier = ("k" | "kh" | "kl" | "dl" | "dh") [number] | "d" number
//!          | ("r" | "ro") [relation] ["-"] number | "!" | "!!"
//! relation = "<" | "<=" | "=" | "==" | "!=" | ">=" | ">"
//! ```

mod arithmetic;
mod note;
mod parser;
mod pool;
mod scanner;
pub(crate) mod tree;

pub(crate) use arithmetic::parse;
pub use note::Note;
pub(crate) use parser::{Parsed, Rules};

/// Whether `text` can name a parameter: it is one word that is neither a die nor a function.
///
/// ```
/// use oddsmith_dice::is_name;
///
/// assert!(is_name("strength") && is_name("dex_2"));
/// assert!(!is_name("d6") && !is_name("max") && !is_name("armour class"));
/// ```
pub fn is_name(text: &str) -> bool {
    let parsed = parse(text, Rules::EXPRESSION);
    parsed
        .is_ok_and(|parsed| matches!(&parsed.names[..], [(_, place)] if place.len() == text.len()))
}
