//! What it is worth to make a table's goal on one board rather than another.
//!
//! Both of these boards have just made their 128. On the first it merges with the other 128 at once.
//! On the second it is walled in, and the game is as good as lost.
//!
//! ```text
//! 4096 2048 1024   2        4096 2048 1024   2
//!  512  256  128 128         512  256  128   8
//!    4    8    2   .         128   16    4   2
//!    2    .    .   .           2    4    .   8
//! ```

use oddsmith_engine::{Bitboard, Board, Cell, FourChance, Size, Tile};
use oddsmith_ntuple::Network;

use crate::danger;

/// About the chance to come through the merges that follow `after`, on which the goal has been made.
///
/// The solver does not know the locked tiles, so those of the board `typical` stand in for them.
pub(super) fn worth(network: &Network, typical: &Board, four: FourChance, after: Bitboard) -> f64 {
    let tile = |cell: Cell| match typical.tile(cell) {
        Tile::EMPTY => after.tile(cell),
        locked => locked,
    };
    let after = Board::from_fn(Size::STANDARD, tile);
    let after = danger::lowered(network, &after);

    // Looking one spawn ahead counts a sudden loss in full, which no search could lessen.
    let risk_after = |cell, tile| {
        let chances = danger::glance(network, after.with_tile(cell, tile));
        danger::risk_with_search(1.0 - chances.into_iter().fold(0.0, f32::max))
    };
    let (cells, four) = (after.empty_cells(Size::STANDARD), four.to_f64());
    let risk =
        |cell| (1.0 - four) * risk_after(cell, Tile::TWO) + four * risk_after(cell, Tile::FOUR);
    1.0 - cells.clone().map(risk).sum::<f64>() / cells.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_beside_its_twin_is_worth_more_than_one_that_is_walled_in() {
        let (network, typical) = (
            Network::from(oddsmith_ntuple::NeuralNetwork::bundled().unwrap()),
            "cba0987000000000".parse().unwrap(),
        );
        let [beside, walled_in] = ["fff1fff723101000", "fff1fff374211203"].map(|packed| {
            let after = packed.parse::<Board>().unwrap().to_bitboard().unwrap();
            worth(&network, &typical, FourChance::STANDARD, after)
        });
        assert!(beside > 0.98 && walled_in < 0.6, "{beside} {walled_in}");
    }
}
