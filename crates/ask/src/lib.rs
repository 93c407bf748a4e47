#![doc = include_str!("../README.md")]

#[cfg(feature = "arena")]
pub mod arena;
mod as_text;
pub mod chain;
pub mod coach;
mod context;
pub mod dice;
mod error;
pub mod learning;
mod probability;
pub mod review;
pub mod ring;

pub use context::Context;
pub use error::{Error, Result, Span};
pub use probability::Probability;

/// A request that oddsmith can answer.
pub trait Question {
    /// The answer. Its serialised form is the JSON that the command prints.
    type Answer: serde::Serialize;

    /// Validates the request, fills in its defaults, and computes the answer.
    ///
    /// # Errors
    ///
    /// If the request is invalid or over a limit, or the context's control cancels it.
    fn answer(&self, context: &Context) -> Result<Self::Answer>;
}
