//! The recursion under every search, from any one state down to the horizon.
//!
//! This is no part of the stable API. It is public for `oddsmith-search`, which pins this crate's
//! version: 2048 makes its first move on a wider board, and values its last in vector batches.
//!
//! A [`Guide`] is a game together with the values of its leaves. A [`Tree`] values its states, and
//! there are two: [`Unpruned`] is the definition, and [`Pruned`] gives the same values faster.
//!
//! ```text
//!   Max            ( )           Max is sure of 3 after its first action.
//!               /       \        It searches the second in the window (3, ∞).
//!   Min       (3)       (≤2)     Min finds a 2 there, so Max will not come this way,
//!            /   \     /    \    and the leaf `?` is never evaluated.
//!           3     5   2      ?
//! ```
//!
//! The sooner the best action is tried, the more is skipped. `Pruned` starts with a *hint*: the action
//! that was best here at the last depth, or the last one to cut a search short at this depth (the
//! killer heuristic). After a chance event, it is the action that was best after the previous event.

mod budget;
mod guide;
mod line;
mod memory;
mod pruned;
mod star;
mod unpruned;
mod window;

pub use budget::{Budget, Meter};
pub use guide::{Found, Guide};
pub use line::Tree;
pub use memory::Memory;
pub use pruned::Pruned;
pub use unpruned::Unpruned;
pub use window::{Side, Window};
