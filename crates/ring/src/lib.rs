#![doc = include_str!("../README.md")]

mod dice;
mod error;
pub mod limits;
mod policy;
mod random;
mod ring;
mod targets;
mod walk;

pub use dice::{Dice, DiceError, Roll};
pub use error::{Error, Result};
pub use oddsmith_markov::{self as markov, BigRational, Expectation, ratio};
pub use policy::{Move, Policy, Rule, Situation};
pub use ring::{Cell, Direction, Ring};
pub use walk::{Duration, Walk};
