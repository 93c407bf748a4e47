//! Training networks, and solving small boards and endgames.
//!
//! [`Solve`] needs files only if it is to write a table. [`Train`] and [`BuildTables`] always do.

mod checkpoints;
mod settings;
mod solve;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod train;

pub use self::settings::{MethodName, NetworkSettings, ObjectiveName, Start};
pub use self::solve::{Solve, Solved};
pub use self::tables::{BuildTables, BuiltTables};
pub use self::train::{Train, Trained, TrainingEvent};
