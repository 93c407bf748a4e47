#![doc = include_str!("../README.md")]

mod dice;
mod error;
mod expression;
pub mod limits;
mod odds;
mod parse;
#[cfg(feature = "serde")]
mod serial;
#[cfg(feature = "proptest")]
pub mod strategies;
mod throws;

pub use dice::{Dice, Roll};
pub use error::DiceError;
pub use oddsmith_markov::{self as markov, BigRational, Distribution, ratio};
pub use throws::is_double;
