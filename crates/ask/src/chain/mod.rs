//! Questions about Markov chains and decision processes.

mod export;
mod source;

pub use export::{Export, ExportFormat, Exported};
pub use source::{About, ReadingSummary, Source};
