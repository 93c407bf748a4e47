//! Dice notation and board files.

#![no_main]

use oddsmith::dice::{Dice, Expression, Pool};
use oddsmith::ring::{Board, Chance};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = text.parse::<Expression>();
    let _ = Expression::parse_version_1(text);
    let _ = text.parse::<Dice>();
    let _ = text.parse::<Pool>();
    let _ = text.parse::<Chance>();
    let _ = Board::from_toml(text);
});
