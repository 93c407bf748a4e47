#![doc = include_str!("../README.md")]

// An expression passes through these stages:
//
//   text --notation--> syntax tree --plan--> term --totals--> Distribution<i64>   (`Expression`)
//                                                 `-rolls---> Distribution<Roll>  (`Dice`)
//
// `plan` fills in the parameters and works out each single die. `totals` first estimates the size
// and work of the whole term, and only then counts.

mod budget;
mod counts;
mod dice;
mod error;
mod expression;
mod hands;
pub mod limits;
mod notation;
mod operator;
mod plan;
mod redraw;
mod roll;
mod rolls;
#[cfg(feature = "serde")]
mod serial;
#[cfg(feature = "proptest")]
pub mod strategies;
mod term;
mod throws;
mod totals;

pub use dice::Dice;
pub use error::{DiceError, ExpressionError};
pub use expression::Expression;
pub use notation::{Note, is_name};
pub use oddsmith_exact::{self as exact, BigRational, Decimal, Distribution, ratio};
pub use roll::Roll;
pub use throws::is_double;
