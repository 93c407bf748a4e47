#![doc = include_str!("../README.md")]

mod answers;
mod averager;
mod budget;
mod chain;
mod choices;
mod classes;
mod context;
mod elimination;
mod enclosure;
mod error;
mod fixed;
#[cfg(feature = "format")]
pub mod format;
pub mod games;
mod graph;
mod horizon;
pub mod limits;
mod optimise;
mod process;
mod query;
mod race;
mod rewards;
mod rows;
#[cfg(feature = "serde")]
mod serial;
mod solver;
mod start;
mod states;
#[cfg(feature = "proptest")]
pub mod strategies;
mod values;

pub use chain::Chain;
pub use choices::Goal;
pub use classes::Class;
pub use error::{BadRow, Error, Result};
pub use oddsmith_base::{Control, Simd};
#[cfg(feature = "serde")]
pub use oddsmith_exact::as_text;
pub use oddsmith_exact::{
    BigInt, BigRational, Bounds, Decimal, Distribution, Expectation, Number, NumberError, Numbers,
    ToPrimitive, num_bigint, num_rational, ratio,
};
use oddsmith_exact::{fraction, integer};
pub use process::{DecisionProcess, Optimum, Plan};
pub use query::{BoundedQuery, Query};
pub use start::Start;
pub use states::State;
pub use values::{Moments, Values};
