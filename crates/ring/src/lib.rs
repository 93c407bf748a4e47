#![doc = include_str!("../README.md")]

mod board;
mod dice;
mod error;
pub mod limits;
mod policy;
mod random;
mod ring;
#[cfg(feature = "serde")]
mod serial;
#[cfg(feature = "proptest")]
pub mod strategies;
mod targets;
mod walk;

pub use board::{Board, Effect};
pub use error::{Error, Result};
pub use oddsmith_dice::{Dice, DiceError, Roll};
pub use oddsmith_markov::{self as markov, BigRational, Expectation, ToPrimitive, ratio};
pub use policy::{Move, Policy, Rule, Situation};
pub use ring::{Cell, Direction, Ring};
pub use walk::{Advice, Choice, Position, RollAdvice, TurnCount, Walk};
