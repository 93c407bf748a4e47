//! Each evaluator against a plain reading of its definition.

mod contract;
mod large;
mod matrices;
mod parameters;
mod replies;
mod rounding;
mod score;

use oddsmith_engine::{Bitboard, Board, Size, Tile};
use proptest::{prelude::*, test_runner::RngSeed};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2048);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Boards from nearly empty to full, with small or large tiles.
fn boards(size: Size) -> impl Strategy<Value = Bitboard> {
    let exponents = (1..=15u8, 1..30u32).prop_flat_map(|(top, fill)| {
        prop::array::uniform16(prop_oneof![4 => Just(0), fill => 1..=top])
    });
    exponents.prop_map(move |exponents| {
        let board = Board::from_fn(size, |cell| {
            Tile::from_exponent(exponents[cell.index()]).unwrap()
        });
        board.to_bitboard().unwrap()
    })
}

fn bitboard(rows: &[impl AsRef<[u32]>]) -> Bitboard {
    Board::from_rows(rows).unwrap().to_bitboard().unwrap()
}
