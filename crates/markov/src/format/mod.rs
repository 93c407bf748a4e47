//! Models as files: matrices as CSV and Storm's DRN, in and out, and Graphviz out.
//!
//! ```
//! use oddsmith_markov::format::{Dynamics, Model};
//!
//! let model = Model::parse(";rain;sun\nrain;0,5;50%\nsun;1/4;3/4\n")?;
//! let sun = model.select("sun")?;
//! let Dynamics::Chain(chain) = model.dynamics() else { unreachable!() };
//! assert_eq!(chain.steps(|state| sun.contains(state))?.start().to_string(), "2");
//! assert!(model.to_drn().contains("0 : 1/4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checker;
mod csv;
mod dot;
mod drn;
mod error;
mod model;
mod reward;
mod rounding;

pub use self::checker::Repair;
pub use self::error::FormatError;
pub use self::model::{Action, Dynamics, Model};
pub use self::reward::Reward;
use crate::Error;
use crate::limits::MAX_FILE;

/// What a reader may change. By default, nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ReadOptions {
    repair: bool,
    transpose: bool,
}

impl ReadOptions {
    /// Mends rows that do not sum to 1; [`Model::repairs`] then says how.
    #[must_use]
    pub fn with_repair(self, repair: bool) -> Self {
        Self { repair, ..self }
    }

    /// Reads a matrix whose columns, not rows, are the distributions.
    #[must_use]
    pub fn with_transpose(self, transpose: bool) -> Self {
        Self { transpose, ..self }
    }
}

impl Model {
    /// Reads a matrix or a DRN model, told apart by their content.
    ///
    /// # Errors
    ///
    /// If the text is neither, a row is not a distribution, or a [limit](crate::limits) is passed.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        Self::parse_with(text, ReadOptions::default())
    }

    /// [`parse`](Self::parse) with options.
    pub fn parse_with(text: &str, options: ReadOptions) -> Result<Self, FormatError> {
        Error::check("bytes in a file", text.len() as u64, MAX_FILE as u64)?;
        let text = text.trim_start_matches('\u{FEFF}');
        if !text.contains('\n') && text.contains('\r') {
            return Self::parse_with(&text.replace('\r', "\n"), options);
        }
        if drn::recognise(text) {
            drn::read(text, options)
        } else {
            csv::read(text, options)
        }
    }
}

/// `text` on one line.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control(), " ")
}
