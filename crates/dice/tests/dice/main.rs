//! The crate as its users see it.

mod brute_force;
mod explosions;
mod known_answers;
mod moving;
mod notation;
mod pools;
mod refusals;

use oddsmith_dice::{Distribution, Expression};

#[track_caller]
fn totals(text: &str) -> Distribution<i64> {
    let totals = text
        .parse::<Expression>()
        .and_then(|expression| expression.totals());
    totals.unwrap_or_else(|error| panic!("{text}: {error}"))
}
