//! Depth-limited search of any [`Game`](crate::Game) on a user's [`Evaluator`].
//!
//! ```text
//!   AlphaBeta, Minimax    hold the settings, and start a search
//!     deepening           one depth after another, and the actions at the root
//!       crate::tree       the recursion below the root
//!         scoring         what its leaves are worth
//! ```

mod analysis;
mod deepening;
mod evaluator;
mod scoring;
mod searches;

pub use analysis::Analysis;
pub use evaluator::Evaluator;
pub use searches::{AlphaBeta, Minimax};
