//! Draws the largest tiles into a formation's locked cells.

use oddsmith_engine::{Bitboard, Board, Lowering, Size, Symmetry, Tile};
use oddsmith_eval::{Contract, Evaluator};
use oddsmith_ntuple::Network;
use oddsmith_solve::Formation;

/// The share by which each step of disorder raises a risk. A network plays badly in a shape that is
/// forced on it, so this only settles choices that are close, however small their risks are.
const COST: f32 = 0.01;
/// Tiles up to 64 come and go, and are in order anywhere.
const LARGEST_SMALL_EXPONENT: u8 = 6;

/// A network's value, lessened where a tile on a free cell exceeds one on a locked cell.
#[derive(Clone, Debug)]
pub(super) struct Steering {
    network: Network,
    /// All bits of the cells that are not locked.
    free: u64,
}

impl Steering {
    pub(super) fn new(network: Network, formation: Formation) -> Self {
        let nibbles = formation
            .locked_cells()
            .map(|cell| 15 << (4 * cell.index()));
        Self {
            network,
            free: !nibbles.sum::<u64>(),
        }
    }

    /// The turn of `board` that comes closest to the formation. Values hold for that turn only.
    pub(super) fn facing(&self, board: &Board) -> Symmetry {
        let board = Lowering::new(board, Tile::BITBOARD_MAX).apply(board);
        let free_sum = |&symmetry: &Symmetry| {
            let image = board.transformed(symmetry, Size::STANDARD);
            Bitboard::from_bits(image.bits() & self.free).tile_sum()
        };
        let closest = Symmetry::ALL.into_iter().min_by_key(free_sum);
        closest.unwrap_or(Symmetry::Identity)
    }

    /// The doublings by which the tiles on free cells exceed the smallest on a locked one.
    #[inline]
    fn disorder(&self, after: Bitboard) -> u8 {
        let least = exponents(after.bits() | self.free)
            .into_iter()
            .fold(u8::MAX, u8::min);
        let excess = |exponent: u8| exponent.saturating_sub(least.max(LARGEST_SMALL_EXPONENT));
        exponents(after.bits() & self.free)
            .into_iter()
            .map(excess)
            .sum()
    }
}

/// In an order that suits one vector register.
#[inline]
fn exponents(bits: u64) -> [u8; 16] {
    const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    (u128::from(bits >> 4 & LOW_NIBBLES) << 64 | u128::from(bits & LOW_NIBBLES)).to_le_bytes()
}

impl Evaluator for Steering {
    fn evaluate(&self, after: Bitboard) -> f32 {
        let mut value = [0.0];
        self.evaluate_batch(&[after], &mut value);
        value[0]
    }

    /// That of the network, without its symmetry.
    fn contract(&self) -> Contract {
        let inner = self.network.contract();
        let kind = if inner.adds_gains() {
            Contract::POINTS_TO_COME.with_dips_below_loss()
        } else {
            Contract::HEURISTIC
        };
        let contract = kind.with_loss(inner.loss()).with_ceiling(inner.ceiling());
        contract.with_simd(inner.simd()).only_for(Size::STANDARD)
    }

    fn evaluate_batch(&self, afterstates: &[Bitboard], values: &mut [f32]) {
        self.network.evaluate_batch(afterstates, values);
        for (value, &after) in values.iter_mut().zip(afterstates) {
            let risk = (1.0 - *value).abs().min(*value);
            *value -= COST * f32::from(self.disorder(after)) * risk;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_large_tiles_outside_the_formation_cost_anything() {
        let network = Network::bundled().unwrap();
        let steering = Steering::new(network.clone(), "xxxxx00000000000".parse().unwrap());
        for (packed, disorder) in [
            ("dcba987600000000", 0),
            ("dcba160000000000", 0),
            ("dcba190070000000", 4),
            ("dcba890000000000", 1),
        ] {
            let board: Board = packed.parse().unwrap();
            let after = board.to_bitboard().unwrap();
            let plain = network.evaluate(after);
            let cost = COST * disorder as f32 * plain.min(1.0 - plain);
            assert_eq!(steering.evaluate(after), plain - cost, "{packed}");
        }
        let ordered: Board = "dcba987600000000".parse().unwrap();
        for symmetry in Symmetry::ALL {
            assert_eq!(
                steering.facing(&ordered.transformed(symmetry)),
                symmetry.inverse()
            );
        }
    }
}
