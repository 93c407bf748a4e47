//! Each search against its plain twin, and the traps that other engines fell into.

mod alpha_beta;
mod expectimax;
mod forecasts;
mod large;
mod limits;
mod safety;
mod signature;
mod traps;
mod wrappers;

use std::sync::Arc;

use oddsmith_engine::{Bitboard, Board, GameId, Rules, Size, Tile};
use oddsmith_eval::{Contract, Evaluator};
use oddsmith_search::{AlphaBeta, Depth, Expectimax, Limits, Minimax, Search};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2048);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Two hundred boards from self-play.
fn positions() -> impl Iterator<Item = Board> {
    include_str!("../data/positions.txt")
        .lines()
        .map(|line| line.parse().unwrap())
}

fn depth(moves: u32) -> Depth {
    Depth::new(moves).unwrap()
}

/// Every search that looks ahead.
fn tree_searches<E: Evaluator + 'static>(
    evaluator: E,
    limits: impl Into<Limits>,
) -> Vec<Box<dyn Search>> {
    // With one type of evaluator, the searches are compiled only once.
    let evaluator: Arc<dyn Evaluator> = Arc::new(evaluator);
    let limits = limits.into();
    vec![
        Box::new(Minimax::new(evaluator.clone(), limits.clone())),
        Box::new(AlphaBeta::new(evaluator.clone(), limits.clone())),
        Box::new(Expectimax::new(evaluator, limits)),
    ]
}

/// Values without any pattern, so that no ordering or cache can be right by luck.
#[derive(Clone, Copy, Debug)]
struct Noise {
    seed: u64,
    /// Few levels make ties common.
    levels: u64,
    learned: bool,
}

impl Evaluator for Noise {
    fn evaluate(&self, after: Bitboard) -> f32 {
        let mixed = (after.bits() ^ self.seed).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let level = ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) % self.levels;
        if self.learned {
            level as f32
        } else {
            level as f32 - 500.0
        }
    }

    fn contract(&self) -> Contract {
        if self.learned {
            Contract::POINTS_TO_COME
        } else {
            Contract::HEURISTIC.with_loss(-2000.0)
        }
    }
}

fn noise() -> impl Strategy<Value = Noise> {
    (any::<u64>(), select(vec![3, 40, 1000]), any::<bool>()).prop_map(|(seed, levels, learned)| {
        Noise {
            seed,
            levels,
            learned,
        }
    })
}

/// Crowded boards of any size, on which losses are near, with rules to match.
fn situations() -> impl Strategy<Value = (Board, Rules)> {
    let exponents = prop::array::uniform16(prop_oneof![1 => Just(0), 7 => 1..=7u8]);
    let four = select(vec!["0.1", "0.1", "0.5", "0", "1"]);
    (
        select(
            Size::all()
                .filter(|size| size.fits_bitboard())
                .collect::<Vec<_>>(),
        ),
        exponents,
        four,
    )
        .prop_map(|(size, exponents, four)| {
            let board = Board::from_fn(size, |cell| {
                Tile::from_exponent(exponents[cell.index()]).unwrap()
            });
            (board, Rules::new(size, four.parse().unwrap()))
        })
}

fn under<S: Search>(rules: Rules, mut search: S) -> S {
    search.start(rules, GameId::default());
    search
}

/// The tiles that can spawn, with their chances.
fn spawn_chances(rules: Rules) -> impl Iterator<Item = (Tile, f64)> {
    let four = rules.four().to_f64();
    [(Tile::TWO, 1.0 - four), (Tile::FOUR, four)]
        .into_iter()
        .filter(|&(_, chance)| chance > 0.0)
}
