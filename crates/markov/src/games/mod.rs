//! Turn-based stochastic games for one player or two with opposed interests: exact values or proved
//! bounds, and a policy for each player.
//!
//! The solver of `oddsmith-game`, whose trait is the easier way to write rules, uses this module
//! for fractions and for the bounds that floats cannot prove. A payoff is the result of the game
//! plus the rewards on the way.
//!
//! ```
//! use oddsmith_markov::games::{GameSolver, Outcome};
//! use oddsmith_markov::{Goal, ratio};
//!
//! // Two players take turns to roll a die, and the first six wins.
//! let solution = GameSolver::new().exact("first", |&state, position| {
//!     let (goal, won, other) = match state {
//!         "first" => (Goal::Max, "first won", "second"),
//!         "second" => (Goal::Min, "second won", "first"),
//!         _ => return position.over((state == "first won").into()),
//!     };
//!     let outcomes = [Outcome::new(won, 1), Outcome::new(other, 5)];
//!     position.choice(goal).add(Some("roll"), 0, outcomes)
//! })?;
//! assert_eq!(solution.value(), ratio(6, 11));
//! # Ok::<(), oddsmith_markov::Error>(())
//! ```

mod components;
mod solution;
mod solver;
mod table;

pub use self::components::Components;
pub use self::solution::Solution;
pub use self::solver::GameSolver;
pub use self::table::{Moves, Outcome, Position};
