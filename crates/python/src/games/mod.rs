//! Games whose rules are a Python class.

mod players;
mod rules;
mod seated;
mod solving;

pub(crate) use players::{play, search};
pub(crate) use solving::{Solved, solve};
