#![doc = include_str!("../README.md")]

// An expression passes through three stages:
//
//   text --notation--> syntax tree --check--> term --evaluate--> Odds
//
// `notation` reads the text, and refuses what has two readings. `check` resolves names, tells pools
// from numbers, and decides where each named roll is enumerated. `evaluate` computes, with the
// polynomial arithmetic of `counts` for sums and the face-by-face pass of `pool` for the rest.

mod budget;
mod check;
mod counts;
mod dice;
mod error;
mod evaluate;
mod evaluator;
mod expression;
pub mod limits;
mod notation;
mod odds;
mod operator;
pub mod pool;
#[cfg(feature = "serde")]
mod serial;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use dice::{Dice, Roll, is_double};
pub use error::{DiceError, ExpressionError, Reading};
pub use evaluator::Evaluator;
pub use expression::{Expression, is_name};
pub use odds::{Odds, Total};
pub use oddsmith_base::Control;
pub use oddsmith_exact::{self as exact, BigRational, Decimal, Distribution, ratio};
pub use pool::{Pool, PoolFunction, Set};
