//! Building blocks for a search that is specialised to one game.
//!
//! Most programs need only [`AlphaBeta`](crate::AlphaBeta), which is built from these parts. Use them
//! directly when knowledge of your game can make the search faster: a smaller key for the
//! transposition table, a cheaper move ordering, or leaves that are evaluated in batches. The 2048
//! searches of `oddsmith-search` do all three.
//!
//! | Part | Its job |
//! |---|---|
//! | [`Guide`] | You implement this: a game, the values of its leaves, and hints for the search |
//! | [`Tree`] | Values a state at a fixed depth. [`Unpruned`] is minimax, and [`Pruned`] is alpha-beta |
//! | [`deepen`] | Runs deeper and deeper passes within [`Limits`](crate::Limits) |
//! | [`Budget`], [`Meter`] | Count evaluations, and tell a pass when to stop |
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use oddsmith_game::tree::{Guide, Memory, Meter, Pruned, TableSize, Tree, Window, deepen};
//! use oddsmith_game::{Game, Limits, Turn};
//!
//! /// A lone player may double a number or add 3 to it, and wants it high.
//! struct Grow;
//!
//! impl Game for Grow {
//!     type State = u32;
//!     type Action = u32;
//!
//!     fn turn(&self, _: &u32) -> Turn { Turn::Max }
//!     fn actions(&self, &number: &u32) -> impl IntoIterator<Item = u32> { [number, 3] }
//!     fn play(&self, number: &u32, added: u32) -> u32 { number + added }
//! }
//!
//! impl Guide for Grow {
//!     type Key = u32;
//!
//!     fn key(&self, &number: &u32) -> u32 { number }
//!     fn hash(&self, &key: &u32, _: u8) -> u64 { u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) }
//!     fn ended(&self, _: &u32, result: i64, _: u8) -> f32 { result as f32 }
//!     fn estimate(&self, &number: &u32, _: u8, meter: &mut Meter<'_>) -> f32 {
//!         meter.count(1);
//!         number as f32
//!     }
//! }
//!
//! let (limits, mut memory): (Limits, _) = (Limits::nodes(10_000), Memory::default());
//! let deepest = deepen(&limits, 1..=4, |depth, _, budget| {
//!     let mut tree = Pruned::new(&Grow, budget, &mut memory, depth, TableSize::Bits(10));
//!     ControlFlow::Continue(tree.value(&1, depth, Window::ALL))
//! });
//! assert_eq!((deepest.depth, deepest.result), (4, 32.0));
//! ```
//!
//! # How alpha-beta prunes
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
mod deepening;
mod guide;
mod line;
mod memory;
mod pruned;
mod star;
mod unpruned;
mod window;

pub use budget::{Budget, Meter};
pub use deepening::{Deepest, deepen};
pub use guide::{Found, Guide};
pub use line::Tree;
pub use memory::{Memory, TableSize};
pub use pruned::Pruned;
pub use unpruned::Unpruned;
pub use window::{Side, Window};
