//! Exact values, proved bounds and optimal policies, from the same rules that search uses.
//!
//! Start with [`Solver`]. Fractions come from `oddsmith-markov`. Bounds are computed in intervals
//! of floats that are rounded outwards, with the [hints](crate::Game::is_stored) of the game:
//!
//! ```text
//! explore     finds the stored states, from the first stage to the last
//!    │
//! backward    solves the stages from the last to the first
//!    ├─ a stage that only leads to later stages is evaluated straight from the rules
//!    └─ any other is compiled to a program, and its cycles are iterated and then verified
//!    │
//! symmetry    checks the canonical forms against the values
//! ```
//!
//! Each step reads the rules through one walk, which goes from a stored state through the
//! unstored ones to the next stored states. Where floats prove nothing, because of endless play
//! or the number of digits, the bounds come from the long arithmetic that gives the fractions.

mod backward;
mod compile;
mod cycles;
mod explore;
mod fault;
mod interval;
mod long;
mod lookahead;
mod players;
mod policy;
mod program;
mod rules;
mod solution;
mod solver;
mod symmetry;
mod table;
mod walk;
mod workers;

pub use oddsmith_markov::{BigRational, Bounds, Error, ratio};

pub use self::policy::{Policy, PolicyError};
pub use self::solution::Solution;
pub use self::solver::Solver;
