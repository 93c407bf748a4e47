#![doc = include_str!("../README.md")]

mod answers;
#[cfg(feature = "serde")]
pub mod as_text;
mod bounds;
mod budget;
mod chain;
mod choices;
mod classes;
mod decimal;
mod distribution;
mod error;
mod expectation;
mod fixed;
pub mod format;
mod fraction;
pub mod games;
mod graph;
mod horizon;
mod integer;
pub mod limits;
mod lowest_terms;
mod number;
mod optimise;
mod process;
mod progress;
mod rows;
#[cfg(feature = "serde")]
mod serial;
mod simd;
mod solver;
mod start;
mod states;
mod stop;
#[cfg(feature = "proptest")]
pub mod strategies;
mod values;

pub use bounds::Bounds;
pub use chain::Chain;
pub use choices::Goal;
pub use classes::Class;
pub use decimal::Decimal;
pub use distribution::Distribution;
pub use error::{BadRow, Error, Result};
pub use expectation::Expectation;
pub use num_bigint::{self, BigInt};
pub use num_rational::{self, BigRational};
pub use num_traits::ToPrimitive;
pub use number::{NumberError, parse_number};
pub use oddsmith_base::{Cancel, SimdLevel};
pub use process::{DecisionProcess, Optimum, Plan};
pub use progress::{Progress, Stage};
pub use simd::cap_simd;
pub use states::State;
pub use stop::Stop;
pub use values::{Moments, Values};

/// The fraction `numerator / denominator`, for constants in code.
///
/// ```
/// assert_eq!(oddsmith_markov::ratio(2, 6).to_string(), "1/3");
/// ```
///
/// # Panics
///
/// If `denominator` is zero, as integer division does.
pub fn ratio(numerator: i64, denominator: i64) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}
