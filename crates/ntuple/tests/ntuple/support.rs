//! Small networks, and boards to try them on.

use std::num::{NonZeroU32, NonZeroUsize};

use oddsmith_engine::{Bitboard, FourChance, GameId, Size, Spawner, Tile};
use oddsmith_eval::Evaluator;
use oddsmith_ntuple::{Method, Network, Objective, Shape, TrainOptions, Trainer};
use proptest::test_runner::{Config, RngSeed};

pub(crate) const ONE: NonZeroUsize = NonZeroUsize::MIN;
pub(crate) const SURVIVAL: Objective = Objective::Survival {
    horizon: NonZeroU32::new(300).unwrap(),
};

pub(crate) fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn shape() -> Shape {
    "0123,4567,0145".parse().unwrap()
}

/// A trainer that uses every feature.
pub(crate) fn elaborate_trainer() -> Trainer {
    let shape = shape().with_stages([512]).unwrap();
    let shape = shape.with_ranking(Tile::from_value(256).unwrap()).unwrap();
    let mut options = TrainOptions::new(Method::Tc);
    (options.restarts, options.late_starts, options.optimism) = (1, 0.9, -1.0);
    options.tidiness = 0.001;
    Trainer::new(shape, SURVIVAL, options).unwrap()
}

pub(crate) fn trained(games: u64) -> Trainer {
    let options = TrainOptions::new(Method::Tc);
    let mut trainer = Trainer::new(shape(), Objective::Points, options).unwrap();
    trainer.train(games, ONE).unwrap();
    trainer
}

pub(crate) fn bytes(network: &Network) -> Vec<u8> {
    let mut bytes = Vec::new();
    network.write(&mut bytes).unwrap();
    bytes
}

/// The mean score of games without search, which training never saw.
pub(crate) fn mean_score(network: &Network, games: u64) -> f64 {
    let worth_of_point = f32::from(network.contract().adds_gains());
    let mut points = 0;
    for game in 0..games {
        let mut spawner = Spawner::new(GameId::new(77, game), FourChance::STANDARD);
        let mut spawn = |after: Bitboard| {
            let spawn = spawner.draw(after.empty_cells(Size::STANDARD)).unwrap();
            after.with_tile(spawn.cell, spawn.tile)
        };
        let mut after = spawn(Bitboard::EMPTY);
        loop {
            let board = spawn(after);
            let moves = board.slides(Size::STANDARD).into_iter().zip(board.gains());
            let value =
                |&(after, gain): &(_, u32)| network.evaluate(after) + gain as f32 * worth_of_point;
            let legal = moves.filter(|&(after, _)| after != board);
            let Some(best) = legal.max_by(|a, b| value(a).total_cmp(&value(b))) else {
                break;
            };
            (after, points) = (best.0, points + best.1);
        }
    }
    f64::from(points) / games as f64
}
