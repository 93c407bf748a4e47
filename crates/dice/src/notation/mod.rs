//! Reads the dice language into a syntax tree, and says a tree in words.
//!
//! ```text
//! block     = {"let" name "=" block ";"} either {"given" either}
//! either    = both {"or" both}
//! both      = {"not"} test {"and" {"not"} test}
//! test      = sum [relation sum]
//! sum       = product {("+" | "-") product}
//! product   = ["-"] atom {"*" ["-"] atom}
//! atom      = number | name | "(" block ")" | call | pool {modifier}
//!           | "if" block "then" block "else" (either | block that starts with "let")
//! call      = ("max" | "min" | "pick" | "abs" | "repeat" | "matches" | "straight" | "distinct"
//!              | "beats") "(" block {"," block} ")"
//!           | ("floor" | "ceil") "(" product "/" ["-"] atom ")" | "count(" atom relation sum ")"
//! pool      = [number | "(" block ")"] die | "{" block {"," block} "}" | "draw(" block "," die ")"
//!           | ("pool" | "highest" | "lowest" | "explode") "(" block {"," block} ")"
//! die       = ("d" | "w" | "k") (number | "%") | "dF" | ["d"] "{" faces {"," faces} "}"
//! faces     = face [".." face] [":" weight]
//! modifier  = ("k" | "kh" | "kl" | "dl" | "dh") [number] | "d" number
//!           | ("r" | "rr" | "ro") [relation] face | ("!" | "!!") [[relation] face]
//! relation  = "<" | "<=" | "=" | "==" | "!=" | ">=" | ">"
//! ```
//!
//! Letter case does not matter. Keywords and functions are recognised by their position, so most of
//! them can still name a parameter.

mod ambiguity;
mod calls;
mod parser;
mod pool;
mod scanner;
pub(crate) mod tree;
mod upgrade;
mod words;

pub(crate) use parser::{Comparisons, parse};
pub(crate) use upgrade::upgraded;
pub(crate) use words::in_words;
