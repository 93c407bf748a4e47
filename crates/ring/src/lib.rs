#![doc = include_str!("../README.md")]

mod board;
mod error;
pub mod limits;
mod policy;
mod policy_name;
mod ring;
#[cfg(feature = "proptest")]
pub mod strategies;
mod targets;
mod walk;

pub use board::{Board, Chance, Doubles, Effect, Encounter, End, Link, Move, Region, Shape};
pub use error::{Error, Result};
pub use oddsmith_dice::{Dice, DiceError, Expression, ExpressionError, Roll};
pub use oddsmith_markov::{self as markov, BigRational, Expectation, ToPrimitive, ratio};
pub use policy::{Policy, Rule, Situation};
pub use policy_name::PolicyName;
pub use ring::{Cell, Direction, Ring};
pub use walk::{Advice, Choice, Journey, Moment, Position, RollAdvice, Status, TurnCount, Walk};
