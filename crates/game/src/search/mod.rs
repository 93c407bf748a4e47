//! Depth-limited search of any [`Game`](crate::Game) on a user's [`Evaluator`].
//!
//! ```text
//!   AlphaBeta, Minimax    hold the settings, and start a search
//!     root                the depths to search, and the choice among the first actions
//!       crate::tree       the recursion below the root
//!         scoring         what its leaves are worth
//! ```

mod analysis;
mod evaluator;
mod root;
mod scoring;
mod searches;

pub use analysis::Analysis;
pub use evaluator::Evaluator;
pub use searches::{AlphaBeta, Minimax};
