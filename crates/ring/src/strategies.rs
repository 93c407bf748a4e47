//! Proptest strategies for dice and boards. Those for chains are in
//! [`markov::strategies`](crate::markov::strategies).
//!
//! ```
//! use oddsmith_ring::{Cell, Policy, Walk, strategies};
//! use proptest::prelude::*;
//!
//! proptest!(ProptestConfig::with_cases(10), |(dice in strategies::dice(), board in strategies::board(8))| {
//!     let nearest = Walk::new(board, dice, [Cell(0)])?;
//!     let optimal = nearest.clone().with_policy(Policy::Optimal { rerolls: 0 });
//!     prop_assert!(optimal.within(Cell(1), 2)?[2] >= nearest.within(Cell(1), 2)?[2]);
//! });
//! ```

pub use oddsmith_dice::strategies::dice;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;

use crate::limits::MAX_CELLS;
use crate::markov::Distribution;
use crate::markov::strategies::distribution;
use crate::{Board, Cell, Effect, Ring};

/// A board of 2 to `max_cells` unnamed cells, a third of which have effects.
///
/// Every effect may also do nothing, so a turn always ends.
pub fn board(max_cells: usize) -> impl Strategy<Value = Board> {
    let cells = (2..=max_cells.clamp(2, MAX_CELLS)).prop_flat_map(|size| {
        let effect = prop_oneof![
            (0..size).prop_map(|cell| Effect::GoTo(Cell(cell))),
            (1..=2u32).prop_map(Effect::LoseTurns),
            Just(Effect::RollAgain),
        ];
        vec(weighted(1.0 / 3.0, distribution(effect, 2)), size)
    });
    cells.prop_map(|cells| {
        let or_nothing = |&effect: &Effect| {
            Distribution::weighted([(effect, 3), (Effect::Nothing, 1)])
                .expect("the weights are positive")
        };
        let tables = cells.iter().enumerate();
        let tables = tables
            .filter_map(|(cell, table)| Some((Cell(cell), table.as_ref()?.and_then(or_nothing))));
        let board = Ring::new(cells.len()).and_then(|ring| Board::from(ring).with_effects(tables));
        board.expect("the effects end")
    })
}
