//! Questions about a recorded game of 2048: its mistakes, and its conversion to and from a replay.
//!
//! ```
//! use oddsmith_ask::{Context, Question, review::ReviewRequest};
//!
//! let request: ReviewRequest = serde_json::from_str(r#"{ "replay": "2x2-1_00000g001" }"#)?;
//! let answer = request.answer(&Context::new())?;
//! assert_eq!((answer.moves, answer.exact_moves), (1, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod judge;
mod record;
mod request;

pub use self::answer::{Mistake, ReviewAnswer, Walkthrough};
pub use self::judge::Judge;
pub use self::record::{Ending, MAX_REPLAY_BYTES, Paste, Pasted, Record};
pub use self::request::ReviewRequest;
