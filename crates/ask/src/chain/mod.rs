//! Questions about Markov chains and decision processes.
//!
//! ```
//! use oddsmith_ask::chain::{Numbers, Source, Steps};
//! use oddsmith_ask::{Context, Question};
//!
//! let request = Steps {
//!     source: Source { text: ",dry,wet\ndry,3/4,1/4\nwet,1/2,1/2".into(), ..Source::default() },
//!     target: Some("wet".into()),
//!     ..Steps::default()
//! };
//! let Numbers::Exact(means) = request.answer(&Context::new())?.result.values else {
//!     unreachable!("no digits were asked for");
//! };
//! assert_eq!(means[0].to_string(), "4");
//! # Ok::<(), oddsmith_ask::Error>(())
//! ```

mod answer;
mod export;
mod given;
mod length;
mod long_run;
mod reach;
mod session;
mod source;
mod steps;
mod whereabouts;

pub use answer::{Answer, Assumptions, Numbers, Policy, StateValues};
pub use export::{Export, ExportFormat, Exported, Saved};
pub use given::{Rewards, Start, Target};
pub use length::{Length, Lengths, Quantile, Turns};
pub use long_run::{Absorption, ByClass, Class, ClassList, Classes, Stationary};
pub use reach::Reach;
pub use source::{About, ReadingSummary, Source};
pub use steps::Steps;
pub use whereabouts::{After, Visits};
